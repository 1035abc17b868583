% Grammar rules, => rules, and the expansion hooks.

all(Goal) :- catch(findall(Goal, Goal, Found), error(Found, _), true), \+ \+ ( numbervars(Found, 0, _), print(Found) ), nl.

greeting --> [hello], name, ( "!" | [] ).
name --> [Name], { atom(Name) }, !.
peek(Next), [Next] --> [Next].
other_than(Item) --> \+ [Item], [_].
wrapped(Body) --> "(", Body, call(closing, 0')).
closing(Code, [Code|Rest], Rest).
broken --> [x], { _ is foo + 1 }.

%? all(phrase(greeting, [hello, you|_])), all(phrase(peek(_), [a], _)), all(phrase(other_than(a), [b])), all(phrase(wrapped("x"), _))
%> [phrase(greeting,[hello,you,33]),phrase(greeting,[hello,you])]
%> [phrase(peek(a),[a],[a])]
%> [phrase(other_than(a),[b])]
%> [phrase(wrapped("x"),[40,120,41])]
%? all(phrase(_, [])), all(phrase(1, [])), all(phrase(name, x)), all(phrase([a|b], _)), all(phrase(([a], ! ; [b]), _))
%> instantiation_error
%> type_error(callable,1)
%> type_error(list,x)
%> type_error(list,[a|b])
%> [phrase(([a],!;[b]),[a])]
%? all(dcg_translate_rule((m:a --> [x], b), _))
%> [dcg_translate_rule((m:a-->[x],b),(m:a(A,B):-A=[x|C],b(C,B)))]
%?? Body = ([a], Body), catch(phrase(Body, _), error(Error, _), true), print(Error)
%> resource_error(memory)
%? phrase(broken, [x])
%! rules.pl:11:19
%= 2

size([], Size) => Size = empty.
size([_], Size) => Size = one.
size([Same, Same], Size) => Size = twins.
:- true.
size([First|_], Size), integer(First) => Size = numbers.
size(never, _) => fail.

committed(X) :- member(X, [1, 2]), $, true.

%? all(size([], _)), all(size([_], _)), all(size([A, A], _)), all(size([1, 2], _)), all(size(never, _))
%> [size([],empty)]
%> [size([A],one)]
%> [size([A,A],twins)]
%> [size([1,2],numbers)]
%> []
%? all(size(_, _)), all(size([_, _], _))
%> existence_error(matching_rule,size(A,B))
%> existence_error(matching_rule,size([A,B],C))
%? all(committed(_))
%> [committed(1)]

term_expansion(squares(Limit), Facts) :- findall(square(N, S), ( between(1, Limit, N), S is N * N ), Facts).
term_expansion(nothing, []).
term_expansion(end_of_file, [ended, end_of_file]).

goal_expansion(double(X, Y), Y is 2 * X).
goal_expansion(square(N, S), ( nonvar(N), square(N, S) )).

squares(2).
nothing.
doubled(Ys) :- findall(Y, ( member(X, [1, 2]), \+ \+ double(X, _), double(X, Y) ), Ys).
guarded(N) :- square(N, _).
twice(Y) --> [X], { double(X, Y) }.

%? all(square(_, _)), all(nothing), all(doubled(_)), all(guarded(_)), all(phrase(twice(_), [4])), ended
%> [square(1,1),square(2,4)]
%> existence_error(procedure,nothing/0)
%> [doubled([2,4])]
%> []
%> [phrase(twice(8),[4])]
%? all(expand_term((a --> { double(1, 2) }), _))
%> [expand_term((a-->{double(1,2)}),(a(A,B):-2 is 2*1,B=A))]
