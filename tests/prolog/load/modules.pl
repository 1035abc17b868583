% Modules. Each check writes the files that it loads.

save(File, Text) :- setup_call_cleanup(open(File, write, Out), write(Out, Text), close(Out)).

all(Goal) :- catch(findall(Goal, Goal, Found), error(Found, _), true), print(Found), nl.

shapes :-
    save('shapes.pl', ":- module(shapes, [sides/2, round/1, word//0, twice/1, op(700, xfx, ~>)]).
        :- meta_predicate twice(0).
        sides(Shape, N) :- table_of(Shape, N).
        table_of(square, 4).
        round(circle).
        word --> [w].
        twice(Goal) :- Goal, Goal.
        say :- write(shapes).").

say :- write(user).

%? shapes, use_module(shapes), all(sides(_, _)), all(table_of(_, _)), all(shapes:table_of(_, _)), phrase(word, [w]), print('~>'(a, b))
%> [sides(square,4)]
%> existence_error(procedure,table_of/2)
%> [shapes:table_of(square,4)]
%> a~>b
%? shapes, [shapes], twice(say), twice(shapes:say)
%> userusershapesshapes
%? shapes, use_module(shapes, [sides/2 as edges]), all(edges(_, _)), all(sides(_, _)), print('~>'(a, b))
%> [edges(square,4)]
%> existence_error(procedure,sides/2)
%> ~>(a,b)
%? shapes, use_module(shapes, except([round/1])), all(round(_)), all(sides(_, _))
%> existence_error(procedure,round/1)
%> [sides(square,4)]
%? shapes, save('front.pl', ":- module(front, []). :- reexport(shapes, [round/1, op(_, _, _)])."), use_module(front), all(round(_)), print('~>'(a, b))
%> [round(circle)]
%> a~>b
%? shapes, use_module(shapes, []), import(shapes:round/1), all(round(_)), current_module(shapes), module_property(shapes, exports(E)), print(E)
%> [round(circle)]
%> [sides/2,round/1,word/2,twice/1]
%? save('a.pl', ":- module(a, [even/1]). :- use_module(b). even(0). even(s(N)) :- odd(N)."), save('b.pl', ":- module(b, [odd/1]). :- use_module(a). odd(s(N)) :- even(N)."), [a], even(s(s(0)))
%? save('m.pl', ":- module(m, [p/1, q/1]). p(1). q(1)."), [m], p(1), save('m.pl', ":- module(m, [p/1]). p(2)."), [m], all(p(_)), all(q(_))
%> [p(2)]
%> existence_error(procedure,q/1)
%? save('m.pl', ":- module(m, [p/0]). p. :- initialization(user:(p, write(imported)))."), [m]
%> imported
%? save('m.pl', ":- module(m, [lost/0])."), [m]
%! exports lost/0
%? save('a.pl', ":- module(a, [p/1]). p(a)."), save('b.pl', ":- module(b, [p/1]). p(b)."), [a, b], all(p(_))
%> [p(a)]
%! cannot import p/1 from b
%= 2
%? save('a.pl', ":- module(m, [])."), save('b.pl', ":- module(m, [])."), [a, b]
%! b.pl:1
%= 2
%? save('m.pl', ":- module(pairs, [mine/0]). mine."), [m], mine, pairs_keys([a-1], Keys), print(Keys)
%> [a]
%? all(blanks([], _)), use_module(library(dcg/basics)), all(blanks([], _)), all(unzip(_, _, _))
%> existence_error(procedure,blanks/2)
%> [blanks([],[])]
%> existence_error(procedure,unzip/3)
