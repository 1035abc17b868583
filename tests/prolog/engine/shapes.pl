% Terms and clauses of unusual size or shape.

nest(0, Term, Term) :- !.
nest(Depth, Inner, Term) :- Less is Depth - 1, nest(Less, node(Inner, leaf), Term).
double(0, Term, Term) :- !.
double(Depth, Inner, Term) :- Less is Depth - 1, double(Less, pair(Inner, Inner), Term).
join(Name, [First|Rest], Body) :- foldl(joined(Name), Rest, First, Body).
joined(Name, Goal, Later, Body) :- Body =.. [Name, Goal, Later].
use(_).

through_builtins(Term) :-
    copy_term(Term, Copy), Term =@= Copy, Term = Copy, Term == Copy,
    findall(Term, true, [_]), catch(throw(Term), _, true), term_variables(Term, _),
    msort([Term, Copy], _), assertz(kept(Term)), kept(Copy), garbage_collect, retract(kept(_)),
    writeln(survived).

%?? nest(300000, _, Term), through_builtins(Term)
%> survived
%? double(80, _, Term), through_builtins(Term)
%> survived
%? Term = f(Term, [_|Term]), through_builtins(Term)
%> survived
%?? nest(300000, X, Term), assertz((wrap(X, T) :- use(Term), T = Term)), wrap(a, Made), nest(300000, a, Made), writeln(same)
%> same

% Long bodies: of calls with every variable live, of goals with no call, of branches, and nested.
%?? length(Vs, 30000), maplist([V, use(V)]>>true, Vs, Goals), join(',', Goals, Body), assertz((long(Vs) :- Body, Body)), long(L), length(L, N), writeln(N)
%> 30000
%?? length(Vs, 30000), foldl([V, V is P + 1, P, V]>>true, Vs, Goals, 0, Last), reverse(Goals, R), join(',', R, Body), assertz((sum(Last) :- Body)), sum(S), writeln(S)
%> 30000
%?? numlist(1, 30000, Ns), maplist([N, X, X = N]>>true, Ns, Xs, Goals), maplist(=(Y), Xs), join(;, Goals, Body), assertz((any(Y) :- Body)), aggregate_all(count, any(_), C), writeln(C)
%> 30000
%?? numlist(1, 30000, Ns), foldl([_, G, \+ G]>>true, Ns, true, Body), assertz((even :- Body)), even, writeln(even)
%> even

% A disjunction that shares hundreds of variables, and a predicate with thousands of arguments.
%? length(Vs, 400), numlist(1, 400, Ns), assertz((wide(Vs) :- ( fail ; Vs = Ns ), use(Vs))), wide(L), sum_list(L, S), writeln(S)
%> 80200
%?? length(As, 5000), reverse(As, Bs), H =.. [outer|As], B =.. [inner|Bs], assertz((H :- B, use(x))), numlist(1, 5000, Ns), F =.. [inner|Ns], assertz(F), H, As = [First|_], writeln(First)
%> 5000

%? Body = (true, Body), catch(assertz((loop :- Body)), error(Formal, _), writeln(Formal))
%> representation_error(acyclic_term)
