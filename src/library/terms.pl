% Comparing terms, mapping over their parts, and naming their variables.

:- module(terms,
          [ variant/2, subsumes/2, subsumes_chk/2, same_functor/2, mapargs/3, mapsubterms/3, foldsubterms/4,
            nonground/2, term_singletons/2, numbervars/4, same_functor/3, same_functor/4, mapsubterms_var/3,
            foldsubterms/5, term_subsumer/3, is_most_general_term/1, functor/4, write_length/3,
            term_factorized/3
          ]).

:- meta_predicate
    mapargs(2, ?, ?), mapsubterms(2, ?, ?), mapsubterms_var(2, ?, ?), foldsubterms(3, +, +, -),
    foldsubterms(4, +, ?, +, -).

%! variant(@Term, @Other): The two terms differ only in the names of their variables.
variant(Term, Other) :- Term =@= Other.

%! subsumes(?General, @Specific): Specific is an instance of General, and they are unified.
subsumes(General, Specific) :- subsumes_term(General, Specific), General = Specific.

%! subsumes_chk(@General, @Specific): An older name of subsumes_term/2.
subsumes_chk(General, Specific) :- subsumes_term(General, Specific).

%! same_functor(?Term, ?Other): The two terms have one name and arity.
same_functor(Term, Other) :- same_functor(Term, Other, _, _).

%! same_functor(?Term, ?Other, ?Arity): The same, where they have Arity arguments.
same_functor(Term, Other, Arity) :- same_functor(Term, Other, _, Arity).

%! same_functor(?Term, ?Other, ?Name, ?Arity): The same, where they are called Name.
same_functor(Term, Other, Name, Arity) :-
    (   var(Term), nonvar(Other) -> same_functor(Other, Term, Name, Arity)
    ;   compound(Term) -> compound_name_arity(Term, Name, Arity), \+ atomic(Other), compound_name_arity(Other, Name, Arity)
    ;   functor(Term, Name, Arity), functor(Other, Name, Arity)
    ).

%! mapargs(:Goal, ?Term, ?Mapped): Goal holds of the arguments at each place of two terms with one functor.
mapargs(Goal, Term, Mapped) :-
    same_functor(Term, Mapped),
    arguments(Term, Olds),
    arguments(Mapped, News),
    maplist(Goal, Olds, News).

arguments(Term, Arguments) :- ( compound(Term) -> compound_name_arguments(Term, _, Arguments) ; Arguments = [] ).

%! mapsubterms(:Goal, +Term, -Mapped): Replace each outermost subterm for which call(Goal, Old, New) succeeds.
mapsubterms(Goal, Term, Mapped) :-
    (   var(Term) -> Mapped = Term
    ;   call(Goal, Term, New) -> Mapped = New
    ;   mapargs(mapsubterms(Goal), Term, Mapped)
    ).

%! mapsubterms_var(:Goal, +Term, -Mapped): The same, and Goal is also called on variables.
mapsubterms_var(Goal, Term, Mapped) :-
    (   call(Goal, Term, New) -> Mapped = New
    ;   var(Term) -> Mapped = Term
    ;   mapargs(mapsubterms_var(Goal), Term, Mapped)
    ).

%! foldsubterms(:Goal, +Term, +Start, -End): Fold over each outermost subterm for which Goal succeeds.
foldsubterms(Goal, Term, Start, End) :-
    (   var(Term) -> End = Start
    ;   call(Goal, Term, Start, Next) -> End = Next
    ;   arguments(Term, Arguments), foldl(foldsubterms(Goal), Arguments, Start, End)
    ).

%! foldsubterms(:Goal, +Term, ?Mapped, +Start, -End): Map and fold at once, by call(Goal, Old, New, Before, After).
foldsubterms(Goal, Term, Mapped, Start, End) :-
    (   var(Term) -> Mapped = Term, End = Start
    ;   call(Goal, Term, New, Start, Next) -> Mapped = New, End = Next
    ;   same_functor(Term, Mapped), arguments(Term, Olds), arguments(Mapped, News),
        foldl(foldsubterms(Goal), Olds, News, Start, End)
    ).

%! nonground(@Term, -Variable): Variable is the first variable of Term.
nonground(Term, Variable) :- term_variables(Term, [Variable|_]).

%! term_singletons(@Term, -Variables): The variables that stand just once in Term.
term_singletons(Term, Singletons) :- must_be(acyclic, Term), '$singletons'(Term, Singletons).

%! numbervars(?Term, +Start, -End, +Options): Like numbervars/3, with singletons(Bool), functor_name(Name) or attvar(bind|skip|error).
numbervars(Term, Start, End, Options) :-
    must_be(integer, Start),
    '$known_options'(numbervars/4, Options, [functor_name, attvar, singletons]),
    option(functor_name(Name), Options, '$VAR'),
    option(attvar(Treatment), Options, error),
    must_be(oneof([bind, skip, error]), Treatment),
    term_variables(Term, All),
    (   Treatment == bind -> maplist(del_attrs, All)
    ;   Treatment == error, term_attvars(All, [_|_]) -> type_error(free_of_attvar, Term)
    ;   true
    ),
    option(singletons(Marks), Options, false),
    must_be(boolean, Marks),
    (   Marks == true, acyclic_term(Term)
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

%! term_subsumer(@Term, @Other, -General): General is the most specific term of which both are instances.
term_subsumer(Term, Other, General) :- must_be(acyclic, Term-Other), generalised(Term, Other, Found, t, _), General = Found.

% One variable stands for each pair of parts that differ.
generalised(Term, Other, General, Before, After) :-
    (   compound(Term), compound(Other),
        compound_name_arity(Term, Name, Arity), compound_name_arity(Other, Name, Arity)
    ->  maplist(compound_name_arguments, [Term, Other], [Name, Name], [Terms, Others]),
        foldl(generalised, Terms, Others, Generals, Before, After),
        compound_name_arguments(General, Name, Generals)
    ;   Term == Other -> General = Term, After = Before
    ;   get_assoc(Term-Other, Before, General) -> After = Before
    ;   put_assoc(Term-Other, Before, General, After)
    ).

%! term_factorized(@Term, -Skeleton, -Bindings): Skeleton has a variable for each compound part that Term repeats, as the list of Variable=Part says.
term_factorized(Term, Skeleton, Bindings) :-
    count_parts(Term, t, Counts),
    assoc_to_list(Counts, Entries),
    factored(Counts, Term, Skeleton),
    convlist(factor(Counts), Entries, Bindings).

count_parts(Term, Before, After) :-
    (   \+ compound(Term) -> After = Before
    ;   get_assoc(Term, Before, _) -> put_assoc(Term, Before, repeated(_), After)
    ;   put_assoc(Term, Before, once, Noted), arguments(Term, Arguments), foldl(count_parts, Arguments, Noted, After)
    ).

factored(Counts, Term, Skeleton) :-
    (   \+ compound(Term) -> Skeleton = Term
    ;   get_assoc(Term, Counts, repeated(Variable)) -> Skeleton = Variable
    ;   mapargs(factored(Counts), Term, Skeleton)
    ).

factor(Counts, Term-repeated(Variable), Variable=Part) :- mapargs(factored(Counts), Term, Part).

%! is_most_general_term(@Term): Term is an atom, or a compound or a list of different variables.
is_most_general_term(Term) :-
    (   is_list(Term) -> Parts = Term
    ;   compound(Term) -> Term \= [_|_], compound_name_arguments(Term, _, Parts)
    ;   atom(Term), Parts = []
    ),
    term_variables(Parts, Variables),
    Variables == Parts,
    term_attvars(Parts, []).

%! functor(?Term, ?Name, ?Arity, ?Type): Like functor/3, where Type is compound, atom, callable or atomic.
functor(Term, Name, Arity, Type) :-
    (   compound(Term) -> compound_name_arity(Term, Name, Arity)
    ;   var(Term), Type == compound -> compound_name_arity(Term, Name, Arity)
    ;   var(Term), Arity == 0, atom(Name) -> must_be(nonvar, Type), Term = Name
    ;   functor(Term, Name, Arity)
    ),
    (   var(Type) -> ( compound(Term) -> Type = compound ; atom(Term) -> Type = atom ; Type = atomic )
    ;   must_be(oneof([compound, atom, callable, atomic]), Type), call(Type, Term)
    ).

%! write_length(@Term, -Length, +Options): write_term/2 would write Length characters; it fails beyond a max_length(Most).
write_length(Term, Length, Options) :-
    select_option(max_length(Most), Options, Writing, inf),
    with_output_to(string(Text), write_term(Term, Writing)),
    string_length(Text, Length),
    Length =< Most.
