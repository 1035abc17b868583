% Assertions, and messages that are switched on by topic.

:- module(debug,
          [assertion/1, debug/0, nodebug/0, debug/1, nodebug/1, debugging/1, debugging/2, debug/3]).

:- meta_predicate assertion(0), debug(+, +, :).

:- dynamic enabled/1, disabled/1.

%! assertion(:Goal): Raise an error if Goal fails or raises one; its bindings are undone.
assertion(Goal) :-
    (   \+ catch(Goal, error(Formal, Context), throw(error(assertion_error(error(Formal, Context), Goal), _)))
    ->  throw(error(assertion_error(fail, Goal), _))
    ;   true
    ).

%! debug: Set the flag debug. The tracer and spy points work without it.
debug :- set_prolog_flag(debug, true).

%! nodebug: Clear the flag debug, and stop tracing.
nodebug :- notrace, set_prolog_flag(debug, false).

%! debug(+Topic): Switch on the messages of debug/3 whose topic unifies with Topic.
debug(Topic) :- forget(Topic), assertz(enabled(Topic)).

%! nodebug(+Topic): Switch off the messages of Topic.
nodebug(Topic) :- forget(Topic), ( var(Topic) -> true ; assertz(disabled(Topic)) ).

forget(Topic) :- retractall(enabled(Topic)), retractall(disabled(Topic)).

%! debugging(?Topic): The messages of Topic are switched on.
debugging(Topic) :- enabled(Topic).

%! debugging(?Topic, ?Enabled): The messages of Topic have been switched on (true) or off (false).
debugging(Topic, true) :- enabled(Topic).
debugging(Topic, false) :- disabled(Topic).

%! debug(+Topic, +Format, :Arguments): Print a line on standard error if Topic is switched on.
debug(Topic, Format, Qualified) :-
    (   \+ enabled(Topic)
    ->  true
    ;   strip_module(Qualified, Module, Arguments),
        Module:format(atom(Message), Format, Arguments),
        format(user_error, '~N% ~w~n', [Message])
    ).
