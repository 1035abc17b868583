% Counting, summing and collecting the solutions of a goal.

:- module(aggregate, [aggregate_all/3, aggregate_all/4, aggregate/3, aggregate/4, foreach/2]).

:- meta_predicate
    aggregate_all(?, ^, -), aggregate_all(?, ?, ^, -), aggregate(?, ^, -), aggregate(?, ?, ^, -), foreach(0, 0).

%! aggregate_all(+Spec, :Goal, -Result): Take the count, sum(E), max(E), min(E), max(E, W), min(E, W), bag(T) or set(T) over Goal.
aggregate_all(Spec, Quantified, Result) :-
    unquantified(Quantified, Goal),
    (   Spec == count
    ->  total(1, Goal, Result)
    ;   nonvar(Spec), Spec = sum(Expression)
    ->  total(Expression, Goal, Result)
    ;   plan(Spec, Row, Plan), findall(Row, Goal, Rows), summary(Plan, Rows, Result)
    ).

% Runs in constant space, however many the solutions.
total(Expression, Goal, Total) :-
    State = total(0, _),
    (   call(Goal), arg(1, State, Before), After is Before + Expression, nb_setarg(1, State, After), fail
    ;   arg(1, State, Total)
    ).

unquantified(Term, Goal) :-
    (   var(Term) -> Goal = Term
    ;   Term = _^Inner -> unquantified(Inner, Goal)
    ;   Term = Module:Inner -> Goal = Module:Plain, unquantified(Inner, Plain)
    ;   Goal = Term
    ).

%! aggregate_all(+Spec, @Key, :Goal, -Result): The same, with one solution for each distinct Key.
aggregate_all(Spec, Key, Quantified, Result) :-
    unquantified(Quantified, Goal),
    plan(Spec, Row, Plan),
    findall(Key-Row, Goal, Found),
    sort(Found, Pairs),
    pairs_values(Pairs, Rows),
    summary(Plan, Rows, Result).

%! aggregate(+Spec, :Goal, -Result): Like aggregate_all/3, for each binding of the free variables of Goal.
aggregate(Spec, Goal, Result) :- plan(Spec, Row, Plan), bagof(Row, Goal, Rows), summary(Plan, Rows, Result).

%! aggregate(+Spec, @Key, :Goal, -Result): The same, with one solution for each distinct Key.
aggregate(Spec, Key, Goal, Result) :-
    plan(Spec, Row, Plan),
    setof(Key-Row, Goal, Pairs),
    pairs_values(Pairs, Rows),
    summary(Plan, Rows, Result).

% Row is what to collect from each solution, and Plan what to do with the rows.
plan(Spec, Row, Plan) :-
    (   var(Spec) -> instantiation_error(Spec)
    ;   operation(Spec, Row, Plan) -> true
    ;   compound(Spec) -> Spec =.. [Name|Specs], maplist(plan, Specs, Row, Plans), Plan = columns(Name, Plans)
    ;   domain_error(aggregate_template, Spec)
    ).

operation(count, 1, sum).
operation(sum(Expression), Expression, sum).
operation(max(Expression), Expression, max).
operation(min(Expression), Expression, min).
operation(max(Expression, Witness), Expression-Witness, best(max, >)).
operation(min(Expression, Witness), Expression-Witness, best(min, <)).
operation(bag(Template), Template, bag).
operation(set(Template), Template, set).

summary(sum, Rows, Sum) :- sum_list(Rows, Sum).
summary(max, Rows, Max) :- max_list(Rows, Expression), Max is Expression.
summary(min, Rows, Min) :- min_list(Rows, Expression), Min is Expression.
summary(best(Name, Beats), [First|Rows], Result) :-
    foldl(better(Beats), Rows, First, Expression-Witness),
    Value is Expression,
    Result =.. [Name, Value, Witness].
summary(bag, Rows, Rows).
summary(set, Rows, Set) :- sort(Rows, Set).
summary(columns(Name, Plans), Rows, Result) :-
    foldl(column, Plans, Results, Rows, _),
    Result =.. [Name|Results].

better(Beats, Value-Witness, Record-Holder, Best) :-
    ( call(Beats, Value, Record) -> Best = Value-Witness ; Best = Record-Holder ).

column(Plan, Result, Rows, Narrower) :- maplist(first_and_rest, Rows, Column, Narrower), summary(Plan, Column, Result).

first_and_rest([First|Rest], First, Rest).

%! foreach(:Generator, :Goal): Call an instance of Goal for each solution of Generator, keeping its bindings.
foreach(Generator, Goal) :-
    term_variables(Generator, Generated),
    outline(8, Generated, Goal, Outline, Pairs, []),
    pairs_keys_values(Pairs, Holes, Parts),
    findall(Generated, Generator, Solutions),
    maplist(call_instance(Generated-Holes-Outline, Parts), Solutions).

% Makes a hole of each part that has no generated variable. Those are not copied, so a goal may change them in place.
outline(Depth, Generated, Term, Outline, Pairs, Rest) :-
    term_variables(Generated-Term, All),
    append(Generated, Others, All),
    (   term_variables(Term, Own), same_length(Own, Others)
    ->  Pairs = [Outline-Term|Rest]
    ;   compound(Term), Depth > 0
    ->  Less is Depth - 1,
        compound_name_arguments(Term, Name, Arguments),
        foldl(outline(Less, Generated), Arguments, Outlines, Pairs, Rest),
        compound_name_arguments(Outline, Name, Outlines)
    ;   Outline = Term, pairs_keys_values(Kept, Others, Others), append(Kept, Rest, Pairs)
    ).

call_instance(Pattern, Parts, Solution) :- copy_term_nat(Pattern, Solution-Parts-Goal), call(Goal).
