% Comparing terms, and mapping over their parts.

:- module(terms, [variant/2, subsumes/2, subsumes_chk/2, same_functor/2, mapargs/3, mapsubterms/3, foldsubterms/4]).

:- meta_predicate mapargs(2, ?, ?), mapsubterms(2, ?, ?), foldsubterms(3, +, +, -).

%! variant(@Term, @Other): The two terms differ only in the names of their variables.
variant(Term, Other) :- Term =@= Other.

%! subsumes(?General, @Specific): Specific is an instance of General, and they are unified.
subsumes(General, Specific) :- subsumes_term(General, Specific), General = Specific.

%! subsumes_chk(@General, @Specific): An older name of subsumes_term/2.
subsumes_chk(General, Specific) :- subsumes_term(General, Specific).

%! same_functor(?Term, ?Other): The two terms have one name and arity.
same_functor(Term, Other) :-
    (   nonvar(Term)
    ->  functor(Term, Name, Arity), functor(Other, Name, Arity)
    ;   functor(Other, Name, Arity), functor(Term, Name, Arity)
    ).

%! mapargs(:Goal, ?Term, ?Mapped): Goal holds of the arguments at each place of two terms with one functor.
mapargs(Goal, Term, Mapped) :-
    same_functor(Term, Mapped),
    Term =.. [_|Olds],
    Mapped =.. [_|News],
    maplist(Goal, Olds, News).

%! mapsubterms(:Goal, +Term, -Mapped): Replace each outermost subterm for which call(Goal, Old, New) succeeds.
mapsubterms(Goal, Term, Mapped) :-
    (   var(Term) -> Mapped = Term
    ;   call(Goal, Term, New) -> Mapped = New
    ;   mapargs(mapsubterms(Goal), Term, Mapped)
    ).

%! foldsubterms(:Goal, +Term, +Start, -End): Fold over each outermost subterm for which Goal succeeds.
foldsubterms(Goal, Term, Start, End) :-
    (   var(Term) -> End = Start
    ;   call(Goal, Term, Start, Next) -> End = Next
    ;   Term =.. [_|Arguments], foldl(foldsubterms(Goal), Arguments, Start, End)
    ).
