% Assertions, and messages that are switched on by topic.

:- module(debug, [assertion/1, debug/1, nodebug/1, debugging/1, debug/3]).

:- meta_predicate assertion(0).

:- dynamic enabled/1.

%! assertion(:Goal): Raise an error if Goal fails or raises one; its bindings are undone.
assertion(Goal) :-
    (   \+ catch(Goal, error(Formal, Context), throw(error(assertion_error(error(Formal, Context), Goal), _)))
    ->  throw(error(assertion_error(fail, Goal), _))
    ;   true
    ).

%! debug(+Topic): Switch on the messages of debug/3 whose topic unifies with Topic.
debug(Topic) :- nodebug(Topic), assertz(enabled(Topic)).

%! nodebug(+Topic): Switch off the messages of Topic.
nodebug(Topic) :- retractall(enabled(Topic)).

%! debugging(?Topic): The messages of Topic are switched on.
debugging(Topic) :- enabled(Topic).

%! debug(+Topic, +Format, +Arguments): Print a line on standard error if Topic is switched on.
debug(Topic, Format, Arguments) :-
    (   \+ enabled(Topic)
    ->  true
    ;   format(atom(Message), Format, Arguments), format(user_error, '~N% ~w~n', [Message])
    ).
