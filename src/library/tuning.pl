% What programs call to tune another Prolog's memory, compiler or debugger.

:- module(ferz_tuning,
          [ garbage_collect_atoms/0, garbage_collect_clauses/0, trim_stacks/0, set_prolog_stack/2,
            compile_predicates/1, leash/1, visible/1, expects_dialect/1, predicate_options/3, (volatile)/1,
            noprofile/1, redefine_system_predicate/1, license/1, license/2, non_terminal/1, mode/1
          ]).

%! garbage_collect_atoms: The same as garbage_collect/0.
garbage_collect_atoms :- garbage_collect.

%! garbage_collect_clauses: The same as garbage_collect/0.
garbage_collect_clauses :- garbage_collect.

%! trim_stacks: The same as garbage_collect/0.
trim_stacks :- garbage_collect.

%! set_prolog_stack(+Stack, +Setting): Warn that this has no effect; one limit covers all memory.
set_prolog_stack(_, _) :- '$no_effect'('set_prolog_stack/2').

%! compile_predicates(+Indicators): Warn that this has no effect; dynamic predicates are compiled as they are used.
compile_predicates(_) :- '$no_effect'('compile_predicates/1').

%! leash(+Ports): Warn that this has no effect on the tracer.
leash(_) :- '$no_effect'('leash/1').

%! visible(+Ports): Warn that this has no effect on the tracer.
visible(_) :- '$no_effect'('visible/1').

%! expects_dialect(+Dialect): Warn that this has no effect, unless Dialect is swi.
expects_dialect(Dialect) :- ( Dialect == swi -> true ; '$no_effect'('expects_dialect/1') ).

%! predicate_options(+Indicator, +Position, +Options): A declaration for checking tools. It has no effect.
predicate_options(_, _, _).

%! volatile(+Indicators): A declaration for saved states. It has no effect.
volatile(_).

%! noprofile(+Indicators): A declaration for a profiler. It has no effect.
noprofile(_).

%! redefine_system_predicate(+Head): It is not needed: a program may define any name but those of ISO Prolog.
redefine_system_predicate(_).

%! license(+Licence): A declaration for readers. It has no effect.
license(_).

%! license(+Licence, +Component): The same.
license(_, _).

%! non_terminal(+Indicators): A declaration for tools. It has no effect.
non_terminal(_).

%! mode(+Declarations): A declaration for older compilers. It has no effect.
mode(_).
