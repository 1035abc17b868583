% Making new atoms.

:- module(gensym, [gensym/2, reset_gensym/0, reset_gensym/1]).

:- dynamic issued/2.

%! gensym(+Base, -Atom): Atom is Base followed by the next number, from 1.
gensym(Base, Atom) :-
    must_be(atomic, Base),
    ( retract(issued(Base, Last)) -> Next is Last + 1 ; Next = 1 ),
    assertz(issued(Base, Next)),
    atomic_list_concat([Base, Next], Atom).

%! reset_gensym: Start every base of gensym/2 from 1 again.
reset_gensym :- reset_gensym(_).

%! reset_gensym(+Base): Start Base from 1 again.
reset_gensym(Base) :- retractall(issued(Base, _)).
