% Goals that wait for a variable. Its attribute is one goal, or and(Earlier, Later).

:- module(freeze, [freeze/2, frozen/2]).

:- meta_predicate freeze(?, 0).

%! freeze(?Var, :Goal): Call Goal as soon as Var is bound.
freeze(Var, Goal) :- attr_unify_hook(Goal, Var).

attr_unify_hook(Goals, Value) :-
    (   nonvar(Value) -> run(Goals)
    ;   get_attr(Value, freeze, Earlier) -> put_attr(Value, freeze, and(Earlier, Goals))
    ;   put_attr(Value, freeze, Goals)
    ).

run(Goals) :- ( Goals = and(Earlier, Later) -> run(Earlier), run(Later) ; call(Goals) ).

attribute_goals(Var) --> { get_attr(Var, freeze, Goals) }, pending(Goals, Var).

pending(Goals, Var) -->
    ( { Goals = and(Earlier, Later) } -> pending(Earlier, Var), pending(Later, Var) ; [freeze(Var, Goals)] ).

%! frozen(@Term, -Goal): Goal is the freeze/2, dif/2 and when/2 goals that wait on Term, or true.
frozen(Term, Goal) :-
    term_attvars(Term, Vars),
    foldl(waiting, Vars, Goals, []),
    ( Goals = [First|Rest] -> conjunction(Rest, First, Goal) ; Goal = true ).

waiting(Var) --> foldl(waiting(Var), [freeze, dif, when]).

waiting(Var, Module, Goals, Rest) :-
    ( get_attr(Var, Module, _) -> Module:attribute_goals(Var, Goals, Rest) ; Goals = Rest ).

conjunction([], Goal, Goal).
conjunction([Next|Goals], Goal, (Goal, Rest)) :- conjunction(Goals, Next, Rest).
