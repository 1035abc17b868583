% Expansion hooks with positions, functions of the program's own, and search paths.

all(Goal) :- all(Goal, Goal).

all(Shown, Goal) :-
    catch(findall(Shown, Goal, Found), error(Found, _), true),
    \+ \+ ( numbervars(Found, 0, _), print(Found), nl ).

save(File, Text) :- setup_call_cleanup(open(File, write, Out), format(Out, Text, []), close(Out)).

term_expansion(twice(Fact), Position, [Fact, Fact], Position).
goal_expansion(half(X, Y), Position, Y is X / 2, Position).
goal_expansion(positive(X), ( X > 0 -> true )).

twice(echo).
halves(Ys) :- findall(Y, ( member(X, [2, 4]), half(X, Y) ), Ys).
branches(X, Side) :- ( positive(X) ; Side = right ).

%? all(echo), all(halves(_))
%> [echo,echo]
%> [halves([1,2])]
%? all(branches(1, _))
%> [branches(1,A),branches(1,right)]

:- arithmetic_function(double/1).
double(X, Y) :- Y is 2 * X.
quadruple(X, Y) :- Y is double(double(X)).
large(X) :- double(X + 1) > 10.

%? all(quadruple(3, _)), all(large(4)), all(large(5)), all(V, arithmetic_expression_value(1 + double(2), V))
%> [quadruple(3,12)]
%> []
%> [large(5)]
%> [5]

:- op(700, xfx, likes).
:- dynamic likes/2.

%? all(_ likes _)
%> []

%? make_directory(lib), save('lib/own.pl', ":- module(own, [own/1]). own(found)."), assertz(file_search_path(library, lib)), use_module(library(own)), G = own(_), all(G)
%> [own(found)]
%? make_directory_path('top/sub'), save('top/sub/part.pl', "part(1)."), assertz(file_search_path(top, top)), assertz(file_search_path(sub, top(sub))), consult(sub(part)), G = part(_), all(G), all(consult(sub(none)))
%> [part(1)]
%> existence_error(source_sink,sub(none))
%? assertz(file_search_path(place, '/a')), assertz(file_search_path(place, '/b')), all(P, expand_file_search_path(place(c/d), P))
%> ['/a/c/d','/b/c/d']
