:- module(time, [call_with_time_limit/2, call_with_inference_limit/3]).

% Limits that a program sets on a goal of its own. Unlike the host's, these can be caught.
% An alarm's depth is its place among those that are set; clearing one clears all above it.

:- meta_predicate call_with_time_limit(+, 0), call_with_inference_limit(0, +, -).

%! call_with_time_limit(+Seconds, :Goal): The first solution of Goal; it throws time_limit_exceeded if that takes longer.
call_with_time_limit(Seconds, Goal) :-
    Duration is float(Seconds),
    '$alarm_depth'(Depth),
    setup_call_cleanup('$set_alarm'(Depth, Duration), once(Goal), '$clear_alarm'(Depth)).

%! call_with_inference_limit(:Goal, +Limit, -Result): Call Goal; Result is !, true if it may have more solutions, or inference_limit_exceeded.
call_with_inference_limit(Goal, Limit, Result) :-
    must_be(nonneg, Limit),
    '$alarm_depth'(Depth),
    catch(counted(Goal, Limit, Depth, Found), Ball, rang(Ball, Depth, Found)),
    Result = Found.

counted(Goal, Limit, Depth, Result) :-
    ( '$set_alarm'(Depth, Limit) ; '$clear_alarm'(Depth), fail ),
    call_cleanup(Goal, Finished = true),
    '$clear_alarm'(Depth),
    (   Finished == true
    ->  !,
        Result = !
    ;   ( Result = true ; '$set_alarm'(Depth, Limit), fail )
    ).

rang(Ball, Depth, Ball) :-
    Ball == inference_limit_exceeded,
    '$alarm_depth'(Depth),
    !.
rang(Ball, Depth, _) :-
    '$clear_alarm'(Depth),
    throw(Ball).
