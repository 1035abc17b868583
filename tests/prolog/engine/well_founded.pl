% Random programs with negation, answered by tables and by a plain bottom-up evaluator. Facts come and go between
% the queries, and the tables follow them. The seeds are fixed.

:- dynamic([fact/2, mark/1], [incremental(true)]).
:- table (p/2, q/2, r/1, s/1) as (incremental, dynamic).
:- dynamic rule/3.

derived([p(_, _), q(_, _), r(_), s(_)]).

%? agrees(1), writeln(agreed)
%> agreed
%?? findall(Seed, ( between(1, 400, Seed), \+ agrees(Seed) ), Wrong), print(Wrong), nl
%> []
%?? aggregate_all(count, ( between(1, 60, Seed), make_program(Seed), model(True, Possible), True \== Possible ), N), N > 10

agrees(Seed) :-
    make_program(Seed),
    forall(between(1, 4, _),
           ( model(True, Possible),
             forall(between(1, 4, _), ( random_goal(Goal), answers_as(Goal, True, Possible) )),
             change_a_fact
           )).

answers_as(Goal, True, Possible) :-
    findall(Goal-Truth, ( call_delays(Goal, Delays), ( Delays == true -> Truth = true ; Truth = undefined ) ), Found),
    findall(Goal-Truth, ( member(Goal, Possible), ( memberchk(Goal, True) -> Truth = true ; Truth = undefined ) ), Expected),
    msort(Found, Expected).

% Programs

make_program(Seed) :-
    set_random(seed(Seed)),
    derived(Heads),
    maplist(retractall, [rule(_, _, _), fact(_, _), mark(_)|Heads]),
    forall(between(1, 7, _), change_a_fact),
    random_between(4, 9, Rules),
    forall(between(1, Rules, _), add_rule).

change_a_fact :-
    random_atom([fact(_, _), fact(_, _), mark(_)], [1, 2, 3], Fact),
    ( retract(Fact) -> true ; assertz(Fact) ).

random_goal(Goal) :- derived(Heads), random_atom(Heads, [_, _, _, 1, 2, 3], Goal).

random_atom(Shapes, Arguments, Atom) :-
    random_member(Shape, Shapes),
    copy_term(Shape, Atom),
    Atom =.. [_|Own],
    maplist(one_of(Arguments), Own).

one_of(Items, Item) :- random_member(Item, Items).

% The positive goals bind every variable of the head and of the negated goals.
add_rule :-
    derived(Heads),
    random_between(1, 2, Positives), length(Held, Positives),
    maplist(random_atom([fact(_, _), fact(_, _), fact(_, _), mark(_)|Heads], [_, _, _]), Held),
    term_variables(Held, Bound),
    random_between(0, 2, Negatives), length(Denied, Negatives),
    maplist(random_atom(Heads, [2|Bound]), Denied),
    random_atom(Heads, Bound, Head),
    assertz(rule(Head, Held, Denied)),
    foldl(and(tnot), Denied, true, Tests),
    foldl(and(call), Held, Tests, Body),
    assertz((Head :- Body)).

and(call, Goal, Rest, (Goal, Rest)).
and(tnot, Goal, Rest, (tnot(Goal), Rest)).

% The alternating fixpoint

model(True, Possible) :- alternate([], True, Possible).

alternate(Known, True, Possible) :-
    consequences(Known, [], Over),
    consequences(Over, [], Under),
    ( Under == Known -> True = Known, Possible = Over ; alternate(Under, True, Possible) ).

% The least model, if just the atoms of Assumed cannot be denied.
consequences(Assumed, Sofar, All) :-
    findall(Head,
            ( rule(Head, Held, Denied), maplist(holds(Sofar), Held), \+ ( member(Atom, Denied), memberchk(Atom, Assumed) ) ),
            Heads),
    sort(Heads, Next),
    ( Next == Sofar -> All = Sofar ; consequences(Assumed, Next, All) ).

holds(Sofar, Atom) :- ( ( Atom = fact(_, _) ; Atom = mark(_) ) -> call(Atom) ; member(Atom, Sofar) ).
