% Named, typed settings of a module.

:- module(settings, [setting/2, setting/4, set_setting/2, restore_setting/1, current_setting/1]).

:- meta_predicate setting(:, ?), setting(:, +, +, +), set_setting(:, +), restore_setting(:), current_setting(:).

:- dynamic declared/4, changed/3.

%! setting(:Name, +Type, +Default, +Comment): Declare a setting; Default may be env(Variable, Otherwise), or an expression for a number.
setting(Qualified, Type, Default, _) :-
    strip_module(Qualified, Module, Name),
    must_be(atom, Name),
    retractall(declared(Name, Module, _, _)),
    assertz(declared(Name, Module, Type, Default)).

%! setting(:Name, ?Value): The setting Name has Value.
setting(Qualified, Value) :-
    declaration(Qualified, Module, Name, Type, Default),
    ( changed(Name, Module, Found) -> true ; default(Default, Module, Type, Found) ),
    Value = Found.

declaration(Qualified, Module, Name, Type, Default) :-
    strip_module(Qualified, Module, Name),
    ( declared(Name, Module, Type, Default) *-> true ; nonvar(Name), existence_error(setting, Module:Name) ).

default(Default, Module, Type, Value) :-
    (   var(Default) -> Value = Default
    ;   Default = env(Variable, Otherwise)
    ->  ( getenv(Variable, Text) -> from_text(Type, Text, Value) ; default(Otherwise, Module, Type, Value) )
    ;   Default = setting(Other) -> setting(Module:Other, Value)
    ;   Type == float -> Value is float(Default)
    ;   memberchk(Type, [number, integer, nonneg, positive_integer, between(_, _)]) -> Value is Default
    ;   Value = Default
    ).

from_text(Type, Text, Value) :- ( Type == atom -> Value = Text ; term_to_atom(Value, Text) ).

%! set_setting(:Name, +Value): Change a setting, and broadcast settings(changed(Module:Name, Old, Value)).
set_setting(Qualified, Value) :-
    once(declaration(Qualified, Module, Name, Type, _)),
    must_be(Type, Value),
    setting(Module:Name, Old),
    retractall(changed(Name, Module, _)),
    assertz(changed(Name, Module, Value)),
    ( Old == Value -> true ; broadcast(settings(changed(Module:Name, Old, Value))) ).

%! restore_setting(:Name): Give a setting its default again.
restore_setting(Qualified) :- strip_module(Qualified, Module, Name), retractall(changed(Name, Module, _)).

%! current_setting(:Name): Name is a declared setting.
current_setting(Qualified) :- strip_module(Qualified, Module, Name), declared(Name, Module, _, _).
