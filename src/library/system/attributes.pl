% Running the goals that bindings wake, and showing those that still wait.

:- module(system, ['$wake'/1, copy_term/3, call_residue_vars/2]).

:- meta_predicate call_residue_vars(0, -).

% The goals that bindings have woken, newest first.
'$wake'([Goal|Older]) :-
    (   Older == []
    ->  true
    ;   '$wake'(Older)
    ),
    '$run_woken'(Goal).

'$run_woken'('$bound'(Attributes, Value)) :- !,
    '$bound'(Attributes, Value).
'$run_woken'(Goal) :-
    call(Goal).

'$bound'([], _).
'$bound'(att(Module, Attribute, More), Value) :-
    call(Module:attr_unify_hook, Attribute, Value),
    '$bound'(More, Value).

%! copy_term(+Term, -Copy, -Goals): Copy has no attributes, and Goals would put Term's constraints on it.
copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Variables),
    (   Variables == []
    ->  Goals = [],
        copy_term(Term, Copy)
    ;   findall(Plain,
                ( '$residual_goals'(Variables, Residual, []),
                  copy_term_nat(Term-Residual, Plain)
                ),
                [Copy-Goals])
    ).

'$residual_goals'([], Goals, Goals).
'$residual_goals'([Variable|Variables], Goals, Rest) :-
    (   get_attrs(Variable, Attributes)
    ->  '$attribute_goals'(Attributes, Variable, Goals, Later)
    ;   Goals = Later
    ),
    '$residual_goals'(Variables, Later, Rest).

'$attribute_goals'([], _, Goals, Goals).
'$attribute_goals'(att(Module, Value, More), Variable, Goals, Rest) :-
    (   nonvar(Variable)
    ->  Goals = Later
    ;   current_predicate(Module:attribute_goals/3),
        call(Module:attribute_goals, Variable, Goals, Later)
    ->  true
    ;   Goals = [put_attr(Variable, Module, Value)|Later]
    ),
    '$attribute_goals'(More, Variable, Later, Rest).

%! call_residue_vars(:Goal, -Variables): Call Goal; Variables are those that it leaves with constraints, reachable or not.
call_residue_vars(Goal, Variables) :-
    '$residues'(Outer, [noting]),
    call(Goal),
    '$residues'(Noted, Outer),
    reverse(Noted, InOrder),
    include(attvar, InOrder, Constrained),
    term_variables(Constrained, Found),
    ( Outer == [] -> true ; append(Noted, Outer, Both), '$residues'(_, Both) ),
    Variables = Found.
