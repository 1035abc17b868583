% Lambda expressions. A lambda is copied before each call, but for the variables left of its slash.

:- module(yall,
          [ (>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6, (>>)/7, (>>)/8, (>>)/9,
            (/)/2, (/)/3, (/)/4, (/)/5, (/)/6, is_lambda/1, lambda_calls/2
          ]).

:- meta_predicate
    >>(?, 0), >>(?, :, ?), >>(?, :, ?, ?), >>(?, :, ?, ?, ?), >>(?, :, ?, ?, ?, ?), >>(?, :, ?, ?, ?, ?, ?),
    >>(?, :, ?, ?, ?, ?, ?, ?), >>(?, :, ?, ?, ?, ?, ?, ?, ?),
    /(?, 0), /(?, 1, ?), /(?, 2, ?, ?), /(?, 3, ?, ?, ?), /(?, 4, ?, ?, ?, ?).

%! >>(+Parameters, :Body): Call a copy of Body; Parameters is a list, or {Shared}/List.
>>(Head, Body) :- call_lambda(Head, Body, []).

%! >>(+Parameters, :Body, ?A1): Call a copy of the lambda Parameters>>Body on one argument.
>>(Head, Body, A) :- ( compiled(Head, Body, 1, Step) -> call(Step, A) ; call_lambda(Head, Body, [A]) ).

%! >>(+Parameters, :Body, ?A1, ?A2): The same on two arguments; spare ones are added to Body.
>>(Head, Body, A, B) :- ( compiled(Head, Body, 2, Step) -> call(Step, A, B) ; call_lambda(Head, Body, [A, B]) ).

%! >>(+Parameters, :Body, ?A1, ?A2, ?A3): The same on three arguments.
>>(Head, Body, A, B, C) :-
    ( compiled(Head, Body, 3, Step) -> call(Step, A, B, C) ; call_lambda(Head, Body, [A, B, C]) ).

%! >>(+Parameters, :Body, ?A1, ?A2, ?A3, ?A4): The same on four arguments.
>>(Head, Body, A, B, C, D) :- call_lambda(Head, Body, [A, B, C, D]).

%! >>(+Parameters, :Body, ?A1, ?A2, ?A3, ?A4, ?A5): The same on five arguments.
>>(Head, Body, A, B, C, D, E) :- call_lambda(Head, Body, [A, B, C, D, E]).

%! >>(+Parameters, :Body, ?A1, ?A2, ?A3, ?A4, ?A5, ?A6): The same on six arguments.
>>(Head, Body, A, B, C, D, E, F) :- call_lambda(Head, Body, [A, B, C, D, E, F]).

%! >>(+Parameters, :Body, ?A1, ?A2, ?A3, ?A4, ?A5, ?A6, ?A7): The same on seven arguments.
>>(Head, Body, A, B, C, D, E, F, G) :- call_lambda(Head, Body, [A, B, C, D, E, F, G]).

%! /(+Shared, :Body): Call a copy of Body that shares the variables of Shared, written {X,Y}.
/(Shared, Body) :- call_lambda(Shared/[], Body, []).

%! /(+Shared, :Body, ?A1): The same with one argument added.
/(Shared, Body, A) :- call_lambda(Shared/[], Body, [A]).

%! /(+Shared, :Body, ?A1, ?A2): The same with two arguments added.
/(Shared, Body, A, B) :- call_lambda(Shared/[], Body, [A, B]).

%! /(+Shared, :Body, ?A1, ?A2, ?A3): The same with three arguments added.
/(Shared, Body, A, B, C) :- call_lambda(Shared/[], Body, [A, B, C]).

%! /(+Shared, :Body, ?A1, ?A2, ?A3, ?A4): The same with four arguments added.
/(Shared, Body, A, B, C, D) :- call_lambda(Shared/[], Body, [A, B, C, D]).

%! is_lambda(@Term): Term is Parameters>>Body.
is_lambda(Term) :- nonvar(Term), Term = (Head>>Body), callable(Body), parameters(Head, _).

%! lambda_calls(+Lambda, -Goal): Goal is the body of Lambda, which is called with its arguments, and with any spare ones.
lambda_calls(Call, Goal) :-
    Call =.. [>>, Head, Body|Arguments],
    parameters(Head, Parameters),
    same_length(Parameters, Taken),
    append(Taken, Spare, Arguments),
    extend_goal(Body, Spare, Goal).

parameters(Head, Parameters) :- ( nonvar(Head), Head = _/Parameters -> true ; Parameters = Head ), is_list(Parameters).

compiled(Head, Body, Arity, Step) :- '$closure'(system:(Head>>Body), Arity, Step), Step \= _:(_>>_).

call_lambda(Head, Body, Arguments) :-
    renamed(Head, Body, Parameters, Goal),
    bind(Parameters, Arguments, Goal, Head>>Body).

renamed(Head, Body, Parameters, Goal) :-
    copy_term_nat(Head-Body, Copy),
    Copy = Fresh-Goal,
    (   is_list(Fresh)
    ->  Parameters = Fresh
    ;   nonvar(Fresh), Fresh = Twin/Parameters
    ->  Head = Shared/_, Twin = Shared, must_be(list, Parameters)
    ;   must_be(list, Head)
    ).

bind([], Spare, Goal, _) :- ( Spare == [] -> call(Goal) ; Call =.. [call, Goal|Spare], call(Call) ).
bind([Parameter|Parameters], Arguments, Goal, Lambda) :-
    (   Arguments = [Argument|Rest]
    ->  Parameter = Argument, bind(Parameters, Rest, Goal, Lambda)
    ;   domain_error(lambda_parameters, Lambda)
    ).
