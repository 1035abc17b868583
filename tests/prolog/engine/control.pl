% The reach of cut, exceptions and cleanup.

all(Template, Goal) :- findall(Template, Goal, List), print(List), nl.
outcome(Goal) :- catch(( Goal -> Result = yes ; Result = no ), error(Result, _), true), print(Result), nl.

coin(heads).
coin(tails).

cut_in_condition(Side) :- coin(Side), ( coin(_), ! -> true ).
cut_in_condition(edge).
cut_in_branch(Side) :- coin(Side), ( Side == tails -> ! ; true ).
cut_in_branch(edge).
cut_in_negation(Side) :- coin(Side), \+ ( coin(_), !, fail ).
cut_in_findall(Sides) :- findall(Side, ( coin(Side), ! ), Sides).
cut_in_findall(none).
cut_by_variable(Side) :- Cut = !, coin(Side), Cut.
soft(Side) :- ( coin(Side) *-> true ; Side = none ).

%? all(S, cut_in_condition(S)), all(S, cut_in_branch(S)), all(S, cut_in_negation(S))
%> [heads,tails,edge]
%> [heads,tails]
%> [heads,tails]
%? all(S, cut_in_findall(S)), all(S, cut_by_variable(S)), all(S, soft(S))
%> [[heads],none]
%> [heads,tails]
%> [heads,tails]

% A goal is checked, and its variables wrapped, before any of it runs.
%? outcome(call(( write(early), 1 ))), all(S, call(( Cut = !, coin(S), Cut )))
%> type_error(callable,(write(early),1))
%> [heads,tails]

% Guards that exclude each other leave no choice point, but only while nothing has been bound.
sign(Number, Sign) :- Number > 0, Sign = plus.
sign(Number, Sign) :- Number =< 0, Sign = minus.
aliased(Number, 1) :- Number > 0.
aliased(Number, 0) :- Number =< 0.
%? call_cleanup(sign(3, Sign), writeln(done)), writeln(Sign), all(N, aliased(N, N))
%> done
%> plus
%> [1,0]

% A catch that has been left no longer catches, until backtracking goes into it again.
left_catch :- catch(catch(coin(_), _, writeln(wrong)), _, writeln(wrong)), throw(late).
reentered(Side) :- catch(( coin(Side), ( Side == tails -> throw(again) ; true ) ), again, Side = caught).
%? catch(left_catch, Ball, writeln(Ball)), all(S, reentered(S))
%> late
%> [heads,caught]
%? catch(( catch(call_cleanup(coin(_), writeln(cleaned)), _, writeln(wrong)), throw(out) ), Ball, writeln(Ball))
%> cleaned
%> out

% An exception drops the findall/3 that it leaves, and no other.
%? all(S, ( coin(S), catch(findall(_, throw(away), _), away, true) ))
%> [heads,tails]

% Cleanup runs at once, even if a failure follows the cut; the first exception wins.
cut_then_fail :- call_cleanup(coin(_), writeln(cleaned)), !, fail.
%? outcome(cut_then_fail)
%> cleaned
%> no
%? catch(once(( call_cleanup(coin(_), throw(outer)), call_cleanup(coin(_), throw(inner)) )), Ball, writeln(Ball))
%> inner
%? catch(call_cleanup(throw(first), throw(second)), Ball, writeln(Ball))
%> first

% Compiled arithmetic means what called arithmetic does.
halves(Number) :- 0 is Number mod 2.
near_edge(Small, Large, Back) :- Large is Small + 1, Back is Large - 1.
%? all(N, ( between(1, 6, N), halves(N) )), near_edge(1152921504606846975, L, B), writeln(L-B)
%> [2,4,6]
%> 1152921504606846976-1152921504606846975

% A program's own definition wins over a built-in that compiled code has already used.
next(Number, Next) :- succ(Number, Next).
%? next(1, A), assertz(succ(1, mine)), next(1, B), writeln(A-B)
%> 2-mine

% Integers of two words and more, as compiled code and as the evaluator work them out.
compiled(A, B, [Sum, Difference, Product, Quotient, Rest, Bits]) :-
    Sum is A + B, Difference is A - B, Product is A * B, Bits is (A /\ B) xor (A >> 3),
    ( B =:= 0 -> Quotient = 0, Rest = 0 ; Quotient is A // B, Rest is A mod B ).
evaluated(A, B, Values) :-
    ( B =:= 0 -> Divisions = [0, 0] ; Divisions = [A // B, A mod B] ),
    append([[A + B, A - B, A * B], Divisions, [(A /\ B) xor (A >> 3)]], Expressions),
    maplist(is, Values, Expressions).
edge(Value) :- member(Bits, [0, 60, 63, 64, 127, 128, 192]), member(Step, [-1, 0, 1]), member(Sign, [1, -1]), Value is Sign * (2 ** Bits + Step).
%?? all(A-B, ( edge(A), edge(B), compiled(A, B, Values), \+ evaluated(A, B, Values) ))
%> []

% Limits that a program sets on its own goals.
spin :- spin.
%?? catch(call_with_time_limit(0.01, spin), Ball, writeln(Ball)), catch(call_with_time_limit(0.01, sleep(60)), Again, writeln(Again))
%> time_limit_exceeded
%> time_limit_exceeded
%? all(S-R, call_with_inference_limit(coin(S), 100, R)), all(R, call_with_inference_limit(spin, 100, R))
%> [heads-true,tails-!]
%> [inference_limit_exceeded]
%? call_with_inference_limit(call_with_inference_limit(spin, 100000, Inner), 300, Outer), ( var(Inner) -> writeln(Outer) ; true )
%> inference_limit_exceeded

% A soft cut drops only its own else, even where an index or a guard has already ruled that out.
softly_keyed(Key, Side) :- ( coin(Side) *-> true ; Key = none ).
softly_guarded(Number, Side) :- ( Number > 0, coin(Side) *-> true ; Number =< 0 ).
%? all(S, softly_keyed(some, S)), all(S, softly_guarded(1, S))
%> [heads,tails]
%> [heads,tails]
