% Random small problems, solved with constraints and by trying every value. The seeds are fixed.

:- use_module(library(clpfd)).

%?? agree(comparison, 1, 1000)
%> 1000 agree
%?? agree(operation, 1, 400)
%> 400 agree
%?? agree(formula, 1, 500)
%> 500 agree
%?? agree(global, 1, 600)
%> 600 agree
%?? agree(huge, 1, 500)
%> 500 agree
%?? agree(wide, 1, 600)
%> 600 agree
%? forall(member(Kind, [comparison, operation, formula, global, huge]), agree(Kind, 1, 1))
%> 1 agree
%> 1 agree
%> 1 agree
%> 1 agree
%> 1 agree
%?? forall(between(1, 1000, Seed), prunes_fully(Seed)), writeln(full)
%> full
%?? forall(between(1, 300, Seed), comes_cheapest_first(Seed)), writeln(sorted)
%> sorted
%?? forall(between(1, 400, Seed), compiles_alike(Seed)), writeln(alike)
%> alike

agree(Kind, First, Last) :-
    aggregate_all(count, ( between(First, Last, Seed), agrees(Kind, Seed) ), Count),
    format("~d agree~n", [Count]).

agrees(Kind, Seed) :-
    set_random(seed(Seed)),
    problem(Kind, Vars, Sets, Constraint),
    findall(Vars, ( maplist(member, Vars, Sets), holds(Constraint) ), Tried),
    Vars = [A, B|_],
    random_member(Alias, [true, true, true, true, A = B]),
    findall(Vars, ( member(Vars, Tried), Alias ), Expected),
    random_permutation([maplist(among, Vars, Sets), Constraint, Alias], Steps),
    maplist(random_member, Options, [[leftmost, ff, ffc, min, max], [up, down], [step, enum, bisect]]),
    findall(Vars, ( maplist(call, Steps), labeling(Options, Vars) ), Found),
    findall(Vars, ( Constraint, maplist(member, Values, Sets), Vars = Values, Alias ), Unified),
    (   msort(Found, Expected), Unified == Expected
    ->  true
    ;   print(seed(Seed, Steps, Options, expected(Expected), found(Found), unified(Unified))), nl, fail
    ).

among(Var, Set) :- foldl([Value, Others, Others \/ Value]>>true, Set, 1..0, Domain), Var in Domain.

% Problems

problem(comparison, Vars, Sets, Constraint) :- variables(3, -4, 4, Vars, Sets), comparison(Vars, 2, Constraint).
problem(operation, [X, Y, Z], [Xs, Ys, Zs], Z #= Operation) :-
    random_member(Name, [*, //, div, mod, rem, ^, min, max]),
    Operation =.. [Name, X, Y],
    maplist(random_run, [12, 5, 12], [Xs, Ys, Zs]).
problem(formula, Vars, Sets, Formula) :-
    variables(3, -2, 3, Vars, Sets),
    formula(Vars, 2, Formula).
problem(huge, [X, Y], [Xs, Ys], Constraint) :-
    random_member(Middle, [1 << 60, -(1 << 60), 1 << 63, -(1 << 63), 1 << 100]),
    Low is Middle - 2, High is Middle + 2,
    random_set(Low, High, Xs),
    ( maybe -> random_set(Low, High, Ys) ; random_set(-3, 3, Ys) ),
    random_member(Name, [+, -, *, //, div, mod, rem, min, max]),
    Operation =.. [Name, X, Y],
    maplist(random_member, [X0, Y0], [Xs, Ys]),
    ( value(Operation, [X-X0, Y-Y0], Target) -> true ; Target = 0 ),
    relation(Relation, _),
    Constraint =.. [Relation, Operation, Target].
% Values near the ends of the words of a bit set, and too far apart for one.
problem(wide, Vars, Sets, Constraint) :-
    Vars = [A, B, C],
    random_member(Step, [1, 29, 59, 60, 61, 240]),
    random_between(-70, 70, Offset),
    variables(3, -4, 4, Vars, Small),
    maplist(maplist(multiple(Step)), Small, Sets),
    relation(Relation, _),
    random_member(Left, [A + Step, Step - A, abs(A), A + C, A - 2 * C, A + Offset, A * C]),
    Comparison =.. [Relation, Left, B],
    random_member(Constraint,
                  [ Comparison, Comparison, Comparison #<==> C #> 0, all_different(Vars), all_distinct(Vars),
                    element(A, [B, Step, C, 0], B)
                  ]).
problem(global, Vars, Sets, Constraint) :-
    variables(4, 0, 4, Vars, Sets),
    Vars = [A, B, C, D],
    relation(Relation, _),
    random_list(4, -3, 3, [P, Q, R, S]),
    findall(Row, ( between(1, 25, _), random_list(3, 0, 4, Row) ), Rows),
    random_member(Constraint,
                  [ all_different(Vars), all_distinct(Vars), scalar_product([P, Q, R], [A, B, C], Relation, D + S),
                    element(A, [B, 2, C], D), tuples_in([[A, B, C], [B, C, D]], Rows), circuit(Vars),
                    global_cardinality([A, B, C], [0-D, 1-1, 3-_]), lex_chain([[A, B], [C, D]]),
                    serialized([A, B, C, D], [1, 2, 1, 1]),
                    cumulative([task(A, 2, _, 1, _), task(B, 3, _, 2, _), task(C, 1, _, D, _)], [limit(3)])
                  ]).

multiple(Step, Factor, Product) :- Product is Step * Factor.

variables(Count, Low, High, Vars, Sets) :-
    length(Vars, Count), length(Sets, Count), maplist(random_set(Low, High), Sets).

random_list(Length, Low, High, List) :- length(List, Length), maplist(random_between(Low, High), List).

random_set(Low, High, Set) :-
    random_between(1, 9, Length), random_list(Length, Low, High, List), sort(List, Set).

random_run(Reach, Run) :- Low is -Reach, random_list(2, Low, Reach, Ends), msort(Ends, [From, To]), numlist(From, To, Run).

relation(Relation, Test) :- findall(R-T, test(R, T), Pairs), random_member(Relation-Test, Pairs).

test(#=, =:=).
test(#\=, =\=).
test(#<, <).
test(#>, >).
test(#=<, =<).
test(#>=, >=).

comparison(Vars, Depth, Comparison) :-
    relation(Relation, _),
    expression(Vars, Depth, Left),
    expression(Vars, 1, Right),
    Comparison =.. [Relation, Left, Right].

expression(Vars, Depth, Expression) :-
    (   ( Depth =:= 0 ; maybe(0.2) )
    ->  ( maybe(0.7) -> random_member(Expression, Vars) ; random_between(-3, 4, Expression) )
    ;   Less is Depth - 1,
        expression(Vars, Less, A),
        expression(Vars, Less, B),
        expression(Vars, 0, Small),
        random_member(Expression,
                      [ A + B, A + B, A - B, A - B, A * B, A * B, A // B, A div B, A mod B, A rem B, A ^ Small, -A, abs(A),
                        min(A, B), max(A, B), A /\ B, A \/ B, A xor B, \ A, A << abs(Small), A >> abs(Small)
                      ])
    ).

formula(Vars, Depth, Formula) :-
    (   Depth =:= 0
    ->  ( maybe(0.8) -> comparison(Vars, 1, Formula) ; random_member(Var, Vars), Formula = (Var in -1..0 \/ 2) )
    ;   Less is random(Depth),
        formula(Vars, Less, P),
        formula(Vars, Less, Q),
        random_member(Formula, [#\ P, P #\ Q, P #/\ Q, P #\/ Q, P #==> Q, P #<== Q, P #<==> Q])
    ).

% What each constraint means, on integers

holds(#\ P) :- \+ holds(P).
holds(P #\ Q) :- \+ holds(P #<==> Q).
holds(P #/\ Q) :- holds(P), holds(Q).
holds(P #\/ Q) :- ( holds(P) -> true ; holds(Q) ).
holds(P #==> Q) :- ( holds(P) -> holds(Q) ; true ).
holds(P #<== Q) :- holds(Q #==> P).
holds(P #<==> Q) :- holds(P #==> Q), holds(Q #==> P).
holds(X in -1..0 \/ 2) :- memberchk(X, [-1, 0, 2]).
holds(all_different(List)) :- is_set(List).
holds(all_distinct(List)) :- is_set(List).
holds(scalar_product([P, Q, R], [A, B, C], Relation, Right)) :- Goal =.. [Relation, P*A + Q*B + R*C, Right], holds(Goal).
holds(element(Index, List, Value)) :- nth1(Index, List, Value).
holds(tuples_in(Tuples, Rows)) :- subset(Tuples, Rows).
holds(circuit(List)) :- nth1(1, List, A), nth1(A, List, B), nth1(B, List, C), nth1(C, List, 1), is_set([1, A, B, C]).
holds(global_cardinality(List, Pairs)) :-
    forall(member(Key, List), memberchk(Key-_, Pairs)),
    forall(member(Key-Count, Pairs), aggregate_all(count, member(Key, List), Count)).
holds(lex_chain([First, Second])) :- First @=< Second.
holds(serialized(Starts, Lengths)) :-
    maplist([Start, Length, task(Start, Length, _, 1, _)]>>true, Starts, Lengths, Tasks),
    holds(cumulative(Tasks, [limit(1)])).
holds(cumulative(Tasks, [limit(Limit)])) :-
    forall(between(0, 8, Time),
           ( aggregate_all(sum(Use), ( member(task(Start, Length, _, Use, _), Tasks), Start =< Time, Time < Start + Length ), Sum),
             Sum =< Limit
           )).
holds(Comparison) :-
    Comparison =.. [Relation, Left, Right],
    test(Relation, Test),
    value(Left, [], A),
    value(Right, [], B),
    call(Test, A, B).

value(Expression, Bindings, Value) :-
    (   var(Expression) -> once(( member(Var-Value, Bindings), Var == Expression ))
    ;   integer(Expression) -> Value = Expression
    ;   Expression =.. [Name|Arguments],
        values(Arguments, Bindings, Values),
        Operation =.. [Name|Values],
        \+ ( Operation = Base ^ Exponent, Exponent < 0, abs(Base) =\= 1 ),
        catch(Value is Operation, error(evaluation_error(_), _), fail)
    ).

values([], _, []).
values([Argument|Arguments], Bindings, [Value|Values]) :- value(Argument, Bindings, Value), values(Arguments, Bindings, Values).

% all_distinct/1 leaves exactly the values that some solution uses.
prunes_fully(Seed) :-
    set_random(seed(Seed)),
    length(Sets, 6),
    maplist([Set]>>( random_between(2, 5, Length), random_list(Length, 1, 7, List), sort(List, Set) ), Sets),
    findall(Values, foldl(unused, Sets, Values, [], _), Solutions),
    (   maplist(among, Vars, Sets), all_distinct(Vars)
    ->  transpose(Solutions, Columns),
        maplist(has_domain, Vars, Columns)
    ;   Solutions == []
    ).

unused(Set, Value, Used, [Value|Used]) :- member(Value, Set), \+ memberchk(Value, Used).

has_domain(Var, Values) :- among(Fresh, Values), fd_dom(Fresh, Domain), fd_dom(Var, Domain).

comes_cheapest_first(Seed) :-
    set_random(seed(Seed)),
    variables(3, -4, 4, Vars, Sets),
    expression(Vars, 2, Cost),
    findall(Value-Vars, ( maplist(member, Vars, Sets), value(Cost, [], Value) ), Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Expected),
    findall(Vars, ( maplist(among, Vars, Sets), labeling([min(Cost)], Vars) ), Expected).

% A comparison in a clause, where known integers take a short cut, says what it says when it is called.
:- dynamic compiled/1.

compiles_alike(Seed) :-
    set_random(seed(Seed)),
    Vars = [X, _, _],
    comparison(Vars, 2, First),
    expression(Vars, 2, Expression),
    random_member(Second, [X #= Expression, Expression #= X, true]),
    retractall(compiled(_)),
    assertz(( compiled(Vars) :- Second, First )),
    maplist([Var]>>random_member(Var, [_, -2, 0, 1, 3, 1 + 1]), Vars),
    term_variables(Vars, Open),
    findall(Vars, ( compiled(Vars), Open ins -3..3, label(Open) ), Found),
    findall(Vars, ( call(Second), call(First), Open ins -3..3, label(Open) ), Found).
