
%! why(:Goal): Find the first solution of Goal, and print its proof as a tree.
why(Goal) :-
    '$inquire'(proof(1), Goal),
    '$inquiry_report'(true, Report, Holds),
    format('~N~w', [Report]),
    Holds == true.

%! whynot(:Goal): Say why Goal fails or does not end.
whynot(Goal) :-
    \+ \+ '$inquire'(failure, Goal),
    '$inquiry_report'(false, Report, _),
    format('~N~w', [Report]).

%! whynot(:Goal, -Failure): Goal has no answer, and Failure is failure(Steps, Text), with a step(Goal, Source, Notes) for each goal down to the one to blame.
whynot(Goal, Failure) :-
    \+ \+ '$inquire'(proof(1), Goal),
    '$inquiry_failure'(Failure).

% Leaves an explanation to be taken.
'$inquire'(Question, Goal) :-
    (   catch(current_prolog_flag(inquiry_time, Allowed), error(domain_error(_, _), _), fail)
    ->  Seconds is float(Allowed)
    ;   Seconds = 3.0
    ),
    setup_call_cleanup('$inquiry_begin'(Goal, Seconds), examine(Question, Goal), '$inquiry_end').

examine(proof(Number), Goal) :-
    (   search(answer(Number), Goal)
    ->  true
    ;   blame(Goal)
    ).
examine(failure, Goal) :-
    (   \+ search(answer(1), Goal)
    ->  blame(Goal)
    ;   \+ search(further, Goal)
    ).
examine(loop, Goal) :-
    \+ search(survey, Goal).

% A cut is to blame if the goal succeeds without it.
blame(Goal) :-
    '$inquiry_failed'(Cuts),
    ignore(( '$member'(Cuts, Cut), \+ \+ search(without(Cut), Goal) )).

search(Manner, Goal) :-
    catch(( '$inquiry_start'(Manner), solve(Goal, user, 0), answered ), Ball, abandoned(Ball)).

answered :-
    '$inquiry_tabled'(Goals),
    table_proofs(Goals, Proofs),
    '$inquiry_answer'(Proofs).

abandoned(Ball) :-
    Ball \== '$inquiry_over',
    (   subsumes_term(error(resource_error(memory), _), Ball)
    ->  \+ '$inquiry_raised'(true)
    ;   ( Ball == time_limit_exceeded ; Ball == inference_limit_exceeded )
    ->  true
    ;   \+ '$inquiry_raised'(false)
    ),
    throw(Ball).
