% Comparing terms, mapping over their parts, and naming their variables.

:- module(terms,
          [ variant/2, subsumes/2, subsumes_chk/2, same_functor/2, mapargs/3, mapsubterms/3, foldsubterms/4,
            nonground/2, term_singletons/2, numbervars/4, varnumbers/2, comma_list/2
          ]).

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

%! nonground(@Term, -Variable): Variable is the first variable of Term.
nonground(Term, Variable) :- term_variables(Term, [Variable|_]).

%! term_singletons(@Term, -Variables): The variables that stand just once in Term.
term_singletons(Term, Singletons) :- must_be(acyclic, Term), '$singletons'(Term, Singletons).

%! numbervars(?Term, +Start, -End, +Options): Like numbervars/3, with singletons(Bool), functor_name(Name) or attvar(bind|skip|error).
numbervars(Term, Start, End, Options) :-
    must_be(integer, Start),
    option(functor_name(Name), Options, '$VAR'),
    option(attvar(Treatment), Options, error),
    must_be(oneof([bind, skip, error]), Treatment),
    term_variables(Term, All),
    (   Treatment == bind -> maplist(del_attrs, All)
    ;   Treatment == error, term_attvars(All, [_|_]) -> type_error(free_of_attvar, Term)
    ;   true
    ),
    (   option(singletons(true), Options), acyclic_term(Term)
    ->  term_singletons(Term, Singletons), maplist(name_variable(Name, '_'), Singletons)
    ;   true
    ),
    foldl(number_variable(Name), All, Start, End).

name_variable(Name, Label, Variable) :- ( attvar(Variable) -> true ; Variable =.. [Name, Label] ).

number_variable(Name, Variable, Number, Next) :-
    (   var(Variable), \+ attvar(Variable)
    ->  name_variable(Name, Number, Variable), Next is Number + 1
    ;   Next = Number
    ).

%! varnumbers(+Term, -Copy): Copy is Term with a new variable for each '$VAR'(Number).
varnumbers(Term, Copy) :-
    must_be(acyclic, Term),
    foldsubterms(note_number, Term, t, Variables),
    mapsubterms(numbered(Variables), Term, Copy).

note_number('$VAR'(Number), Before, After) :- integer(Number), put_assoc(Number, Before, _, After).

numbered(Variables, '$VAR'(Number), Variable) :- get_assoc(Number, Variables, Variable).

%! comma_list(?Conjunction, ?Goals): Goals is the list of the parts of Conjunction.
comma_list(Conjunction, Goals) :-
    (   var(Conjunction), nonvar(Goals)
    ->  must_be(list, Goals), reverse(Goals, [Last|Earlier]), foldl(conjoin, Earlier, Last, Conjunction)
    ;   conjuncts(Conjunction, Goals, [])
    ).

conjoin(Goal, Later, (Goal, Later)).

conjuncts(Goal, Goals, Rest) :-
    (   nonvar(Goal), Goal = (First, Second)
    ->  conjuncts(First, Goals, Later), conjuncts(Second, Later, Rest)
    ;   Goals = [Goal|Rest]
    ).
