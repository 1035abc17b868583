% Under a small limit, garbage must be collected and excess refused.
% options: --memory 16M

runs_out(Goal) :- catch(( Goal, writeln(finished) ), error(resource_error(_), _), writeln(refused)).
still_works :- numlist(1, 50000, List), sum_list(List, Sum), writeln(Sum).
count_down(0, _) :- !.
count_down(Count, Step) :- call(Step, Count), Less is Count - 1, count_down(Less, Step).
use(_).

:- dynamic stored/1, ran/0.

terms(N) :- use(f(N, [N, N, N], 1.5)).
big_integers(N) :- Big is 7 ** 200 + N, use(Big).
atoms(N) :- atom_concat('a name that is long enough to add up ', N, Atom), use(Atom).
strings(N) :- number_string(N, String), use(String).
facts(N) :- assertz(stored(N-[a, b, c])), retract(stored(_)).
rules(N) :- assertz((ran :- use(N))), ran, retract((ran :- _)).
catches(N) :- catch(use(f(N)), _, true), catch(throw(f(N)), _, true).
assignments(N) :- b_setval(cell, f(N)), nb_setval(other, g(N)).
bindings(_) :- ( member(X, [a, b]) -> use(X) ).

%?? count_down(1000000, terms), count_down(300000, big_integers), count_down(1000000, bindings), writeln(flat)
%> flat
%?? count_down(400000, atoms), count_down(400000, strings), writeln(flat)
%> flat
%?? count_down(300000, facts), count_down(50000, rules), writeln(flat)
%> flat
%?? count_down(300000, catches), count_down(1000000, assignments), writeln(flat)
%> flat

% A list is not kept for a clause that will not look at it again.
endless(N, List) :- freeze(List, ( List = [N|Rest], Next is N + 1, endless(Next, Rest) )).
skip(0, _) :- !.
skip(Count, [_|Rest]) :- Less is Count - 1, skip(Less, Rest).
streams :- endless(1, List), skip(400000, List), writeln(flat).
%?? streams
%> flat

deeper(N) :- Next is N + 1, deeper(Next), use(N).
longer(List) :- longer([more|List]).
choices :- choices.
choices.
hoard(N, Atoms) :- atom_concat(hoarded, N, Atom), Next is N + 1, hoard(Next, [Atom|Atoms]).

%?? forall(member(G, [deeper(0), longer([]), choices, hoard(0, []), deeper(0)]), runs_out(G)), still_works
%> refused
%> refused
%> refused
%> refused
%> refused
%> 1250025000
%?? runs_out(findall(row(a, b), repeat, _)), runs_out(( repeat, assertz(stored(row)), fail )), retractall(stored(_)), still_works
%> refused
%> refused
%> 1250025000
%?? runs_out(length(_, 100000000)), runs_out(functor(_, f, 100000000)), runs_out(_ is 3 ** (10 ** 10)), still_works
%> refused
%> refused
%> refused
%> 1250025000
%?? catch(deeper(0), error(resource_error(_), context(Where, _)), true), writeln(Where)
%> deeper/1
%?? runs_out(call_cleanup(longer([]), still_works))
%> 1250025000
%> refused
%?? G = runs_out(with_output_to(string(_), ( repeat, write(overflowing), fail ))), G, G, still_works
%> refused
%> refused
%> 1250025000
