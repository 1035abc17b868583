% Changing the sequence of a goal's solutions.

:- module(solution_sequences,
          [ limit/2, offset/2, call_nth/2, distinct/1, distinct/2, reduced/1, reduced/3, order_by/2,
            group_by/4, findnsols/4, findnsols/5
          ]).

:- meta_predicate
    limit(+, 0), offset(+, 0), call_nth(0, ?), distinct(0), distinct(?, 0), order_by(+, 0), group_by(?, ?, 0, -),
    findnsols(+, ?, 0, -), findnsols(+, ?, 0, -, ?), reduced(0), reduced(?, 0, +).

numbered(Goal, Number) :-
    State = count(0, _),
    call(Goal),
    arg(1, State, Before),
    Number is Before + 1,
    nb_setarg(1, State, Number).

%! limit(+Count, :Goal): The first Count solutions of Goal.
limit(Count, Goal) :- Count == infinite, !, call(Goal).
limit(Count, Goal) :- Count > 0, numbered(Goal, Number), ( Number >= Count -> ! ; true ).

%! offset(+Count, :Goal): The solutions of Goal after the first Count.
offset(Count, Goal) :-
    ( Count < 0 -> domain_error(not_less_than_zero, Count) ; true ),
    numbered(Goal, Number),
    Number > Count.

%! call_nth(:Goal, ?Nth): Goal succeeds for the Nth time.
call_nth(Goal, Nth) :-
    (   var(Nth) -> numbered(Goal, Number), Nth = Number
    ;   must_be(integer, Nth), Nth < 1 -> domain_error(not_less_than_one, Nth)
    ;   numbered(Goal, Number), Number =:= Nth, !
    ).

%! distinct(:Goal): The solutions of Goal, without repeats.
distinct(Goal) :- term_variables(Goal, Witness), distinct(Witness, Goal).

%! distinct(?Witness, :Goal): The solutions of Goal that bind Witness in a new way.
distinct(Witness, Goal) :- empty_nb_set(Seen), call(Goal), with_constraints(Witness, Key), add_nb_set(Key, Seen, true).

with_constraints(Term, Key) :-
    ( term_attvars(Term, []) -> Key = Term ; copy_term(Term, Copy, Goals), Key = '$constrained'(Copy, Goals) ).

%! reduced(:Goal): The same as distinct/1.
reduced(Goal) :- distinct(Goal).

%! reduced(?Witness, :Goal, +Options): Like distinct/2, but forget what was seen at each size_limit(Count) solutions.
reduced(Witness, Goal, Options) :-
    '$known_options'(reduced/3, Options, [size_limit]),
    option(size_limit(Limit), Options, 32),
    empty_nb_set(Empty),
    State = seen(Empty, _),
    call(Goal),
    with_constraints(Witness, Key),
    arg(1, State, Seen),
    add_nb_set(Key, Seen, true),
    size_nb_set(Seen, Size),
    ( Size > Limit -> empty_nb_set(Fresh), nb_setarg(1, State, Fresh) ; true ).

%! order_by(+Specs, :Goal): The solutions of Goal, sorted by a list of asc(Term) and desc(Term).
order_by(Specs, Goal) :-
    must_be(list, Specs),
    ( Specs == [] -> domain_error(non_empty_list, Specs) ; true ),
    maplist(criterion, Specs, Keys, Orders),
    term_variables(Goal, Variables),
    append(Keys, [Variables], Columns),
    Row =.. [row|Columns],
    findall(Row, Goal, Rows),
    sort_by(Orders, 1, Rows, Sorted),
    member(Row, Sorted).

criterion(Spec, Key, Order) :-
    (   var(Spec) -> instantiation_error(Spec)
    ;   Spec = asc(Key) -> Order = (@=<)
    ;   Spec = desc(Key) -> Order = (@>=)
    ;   domain_error(order_specifier, Spec)
    ).

% Stable sorts, the least significant column first.
sort_by([], _, Rows, Rows).
sort_by([Order|Orders], Column, Rows, Sorted) :-
    Next is Column + 1,
    sort_by(Orders, Next, Rows, Partly),
    sort(Column, Order, Partly, Sorted).

%! group_by(?By, ?Template, :Goal, -Bag): Bag has the instances of Template, for each binding of By.
group_by(By, Template, Goal, Bag) :-
    term_variables(By, Grouping),
    term_variables(Grouping-Goal, All),
    append(Grouping, Others, All),
    bagof(Template, Others^Goal, Bag).

%! findnsols(+Count, @Template, :Goal, -List): Like findall/3, but Count solutions at a time.
findnsols(Count, Template, Goal, List) :- findnsols(Count, Template, Goal, List, []).

%! findnsols(+Count, @Template, :Goal, -List, ?Tail): The same, with List ending in Tail.
findnsols(Count, Template, Goal, List, Tail) :-
    must_be(nonneg, Count),
    (   Count =:= 0
    ->  List = Tail
    ;   copy_term(Template-Goal, Item-Copy),
        functor(Buffer, buffer, 2),
        nb_setarg(1, Buffer, 0),
        nb_setarg(2, Buffer, slots(empty)),
        (   call_cleanup(Copy, Last = true),
            push(Buffer, Item, Held),
            ( Last == true -> ! ; Held =:= Count )
        ;   true
        ),
        Buffer = buffer(Size, Slots),
        nb_setarg(1, Buffer, 0),
        findall(Found, (between(1, Size, Place), arg(Place, Slots, Found)), List, Tail)
    ).

% The slots double when full, so that an item is copied a bounded number of times on average.
push(Buffer, Item, Size) :-
    Buffer = buffer(Before, Slots),
    Size is Before + 1,
    (   functor(Slots, _, Before)
    ->  Slots =.. [Name|Items], append(Items, Items, Twice), Wider =.. [Name|Twice], nb_setarg(2, Buffer, Wider)
    ;   true
    ),
    arg(2, Buffer, Current),
    nb_setarg(Size, Current, Item),
    nb_setarg(1, Buffer, Size).
