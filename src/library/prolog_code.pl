% Goals, heads and predicate indicators as data.

:- module(prolog_code,
          [ comma_list/2, semicolon_list/2, mkconj/3, mkdisj/3, pi_head/2, head_name_arity/3, most_general_goal/2,
            extend_goal/3, is_control_goal/1, is_predicate_indicator/1
          ]).

%! comma_list(?Conjunction, ?Goals): Goals is the list of the parts of Conjunction.
comma_list(Conjunction, Goals) :- joined(',', Conjunction, Goals).

%! semicolon_list(?Disjunction, ?Goals): Goals is the list of the branches of Disjunction.
semicolon_list(Disjunction, Goals) :- joined(;, Disjunction, Goals).

joined(Name, Whole, Goals) :-
    (   var(Whole), nonvar(Goals)
    ->  must_be(list, Goals), reverse(Goals, [Last|Earlier]), foldl(join(Name), Earlier, Last, Whole)
    ;   parts(Name, Whole, Goals, [])
    ).

join(Name, Goal, Later, Whole) :- Whole =.. [Name, Goal, Later].

parts(Name, Goal, Goals, Rest) :-
    (   compound(Goal), compound_name_arguments(Goal, Name, [First, Second])
    ->  parts(Name, First, Goals, Later), parts(Name, Second, Later, Rest)
    ;   Goals = [Goal|Rest]
    ).

%! mkconj(@First, @Second, -Goal): Goal is (First, Second), without a needless true.
mkconj(First, Second, Goal) :-
    ( First == true -> Goal = Second ; Second == true -> Goal = First ; Goal = (First, Second) ).

%! mkdisj(@Either, @Or, -Goal): Goal is (Either ; Or), without a needless false.
mkdisj(Either, Or, Goal) :- ( is_false(Either) -> Goal = Or ; is_false(Or) -> Goal = Either ; Goal = (Either ; Or) ).

is_false(Goal) :- ( Goal == false ; Goal == fail ).

%! pi_head(?Indicator, ?Head): Head is a head of the predicate Name/Arity or Name//Arity, with its module.
pi_head(Indicator, Head) :-
    (   ( nonvar(Indicator) -> Indicator = Module:Inner, Head = Module:Plain ; nonvar(Head), Head = Module:Plain )
    ->  Indicator = Module:Inner, pi_head(Inner, Plain)
    ;   nonvar(Indicator), Indicator = Name//Written
    ->  Arity is Written + 2, head_name_arity(Head, Name, Arity)
    ;   Indicator = Name/Arity, head_name_arity(Head, Name, Arity)
    ).

%! head_name_arity(?Head, ?Name, ?Arity): Like functor/3, with the module of Head on Name.
head_name_arity(Head, Name, Arity) :-
    (   ( nonvar(Head) -> Head = Module:Plain ; nonvar(Name), Name = Module:_ )
    ->  Head = Module:Plain, Name = Module:Inner, head_name_arity(Plain, Inner, Arity)
    ;   compound(Head) -> compound_name_arity(Head, Name, Arity)
    ;   functor(Head, Name, Arity)
    ).

%! most_general_goal(+Goal, -General): General is Goal with new variables for arguments.
most_general_goal(Goal, General) :-
    head_name_arity(Goal, Name, Arity),
    head_name_arity(Fresh, Name, Arity),
    General = Fresh.

%! extend_goal(+Goal, +Extra, -Longer): Longer is Goal with the arguments Extra after its own.
extend_goal(Goal, Extra, Longer) :-
    (   var(Goal) -> Longer =.. [call, Goal|Extra]
    ;   Goal = Module:Plain -> Longer = Module:Inner, extend_goal(Plain, Extra, Inner)
    ;   Goal =.. Parts, append(Parts, Extra, All), Longer =.. All
    ).

%! is_control_goal(@Goal): Goal is a conjunction, a disjunction, an if-then or a negation.
is_control_goal(Goal) :- nonvar(Goal), memberchk(Goal, [(_, _), (_ ; _), '|'(_, _), (_ -> _), (_ *-> _), \+ _]).

%! is_predicate_indicator(@Term): Term is Name/Arity or Name//Arity, perhaps with a module.
is_predicate_indicator(Term) :-
    ground(Term),
    strip_module(Term, _, Plain),
    memberchk(Plain, [Name/Arity, Name//Arity]),
    atom(Name),
    is_of_type(nonneg, Arity).
