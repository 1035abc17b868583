% Predicates of Quintus Prolog and of the Edinburgh Prologs before it.

:- module(quintus,
          [ genarg/3, simple/1, prolog_flag/2, atom_char/2, compile/1, skip_line/0, skip_line/1, date/1, 'C'/3,
            displayq/1, display/2, fileerrors/2, no_style_check/1, unknown/2
          ]).

:- meta_predicate compile(:).

%! genarg(?Position, +Term, ?Argument): An older name of arg/3, which enumerates.
genarg(Position, Term, Argument) :- functor(Term, _, Arity), between(1, Arity, Position), arg(Position, Term, Argument).

%! simple(@Term): Term is atomic or a variable.
simple(Term) :- \+ compound(Term).

%! prolog_flag(?Flag, ?Value): An older name of current_prolog_flag/2.
prolog_flag(Flag, Value) :- current_prolog_flag(Flag, Value).

%! atom_char(?Char, ?Code): An older name of char_code/2.
atom_char(Char, Code) :- char_code(Char, Code).

%! compile(:Files): An older name of consult/1.
compile(Files) :- consult(Files).

%! skip_line: Read up to and including the end of the line.
skip_line :- skip(0'\n).

%! skip_line(+Stream): The same, in Stream.
skip_line(Stream) :- skip(Stream, 0'\n).

%! date(-Date): Date is today, as date(Year, Month, Day).
date(Date) :- get_time(Now), stamp_date_time(Now, Local, local), date_time_value(date, Local, Date).

%! C(?List, ?First, ?Rest): List is [First|Rest], as older translations of grammar rules say.
'C'([First|Rest], First, Rest).

%! displayq(@Term): Write Term with quotes and no operators.
displayq(Term) :- write_term(Term, [quoted(true), ignore_ops(true)]).

%! display(+Stream, @Term): Like display/1, to Stream.
display(Stream, Term) :-
    ( current_prolog_flag(iso, true) -> More = [] ; More = [no_lists(true)] ),
    write_term(Stream, Term, [quoted(true), ignore_ops(true)|More]).

%! fileerrors(-Old, +New): A file that cannot be opened always raises an error, so Old is true.
fileerrors(true, New) :- ( New == true -> true ; '$no_effect'('fileerrors/2') ).

%! no_style_check(+Check): Turn off single_var, discontiguous, multiple or all.
no_style_check(Check) :-
    must_be(oneof([single_var, discontiguous, multiple, all]), Check),
    ( memberchk(Check, [single_var, all]) -> style_check(-singleton) ; true ),
    ( memberchk(Check, [discontiguous, all]) -> style_check(-discontiguous) ; true ),
    ( Check == multiple -> '$no_effect'('no_style_check(multiple)') ; true ).

%! unknown(-Old, +New): An older form of the flag unknown, whose value error is called trace.
unknown(Old, New) :-
    current_prolog_flag(unknown, Value),
    ( Value == error -> Old = trace ; Old = Value ),
    ( New == trace -> set_prolog_flag(unknown, error) ; set_prolog_flag(unknown, New) ).
