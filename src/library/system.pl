:- module(system, []).

% The control constructs and meta-predicates that are not written in Rust, and that nearly every program needs.
% Where the compiler can see their goals, it compiles most of them in place instead.
% The rest of this module is in system/, and is loaded on first use.

:- meta_predicate
    \+(0), not(0), once(0), ignore(0), forall(0, 0), findall(?, 0, -), setup_call_cleanup(0, 0, 0).

% The cut that has left these goals has put up a shield against limits.
'$shielded_clean_up'([Goal]) :-
    !,
    ignore(Goal),
    '$unshield'.
'$shielded_clean_up'(Goals) :-
    '$clean_up'(Goals),
    '$unshield'.

% Every cleanup goal runs, and the first exception wins.
'$clean_up'([]).
'$clean_up'([Goal|Goals]) :-
    ignore(catch(Goal, Ball, '$clean_up_then'(throw(Ball), '$clean_up'(Goals)))),
    '$clean_up'(Goals).

'$clean_up_then'(fail, Goal) :-
    call(Goal),
    !,
    fail.
'$clean_up_then'(throw(Ball), Goal) :-
    ignore(catch(Goal, _, true)),
    throw(Ball).

%! \+(:Goal): Goal has no solution.
\+ Goal :- \+ Goal.

%! not(:Goal): Goal has no solution; the old spelling of \+.
not(Goal) :- \+ Goal.

%! once(:Goal): The first solution of Goal.
once(Goal) :- call(Goal), !.

%! ignore(:Goal): The first solution of Goal, or else succeed all the same.
ignore(Goal) :- ignore(Goal).

%! forall(:Condition, :Action): Action holds for every solution of Condition.
forall(Condition, Action) :- \+ ( call(Condition), \+ Action ).

%! findall(?Template, :Goal, -List): List has a copy of Template for each solution of Goal.
findall(Template, Goal, List) :- findall(Template, Goal, List).

'$member'([First|Rest], Item) :- '$member'(Rest, First, Item).

'$member'(_, Item, Item).
'$member'([Next|Rest], _, Item) :- '$member'(Rest, Next, Item).

%! setup_call_cleanup(:Setup, :Goal, :Cleanup): Run Setup once, then Goal, and Cleanup once Goal is over, however it ends.
setup_call_cleanup(Setup, Goal, Cleanup) :-
    '$shield',
    once(Setup),
    '$unshielded_call_cleanup'(Goal, Cleanup).

% A host's query. Result has the values of its variables, and the goals that are pending on them.
'$answer'(Goal, Values, Result) :-
    call(Goal),
    (   term_attvars(Values, [])
    ->  Result = Values-[]
    ;   copy_term(Values, Copy, Goals),
        Result = Copy-Goals
    ).

% For a host.
'$take_constraints'(Result) :-
    Result = Values-_, copy_term(Values, Copy, Goals), setarg(1, Result, Copy), setarg(2, Result, Goals).

'$retract_counting'(Pattern, Count) :- findall(x, retract(user:Pattern), Gone), length(Gone, Count).
