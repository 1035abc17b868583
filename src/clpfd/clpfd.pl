% Constraints over integers. The domains and the propagators are the '$fd_' built-ins; here are the checks
% of arguments, the connectives, the search, and the constraints that are made of others.

:- module(clpfd,
          [ op(760, yfx, #<==>), op(750, xfy, #==>), op(750, yfx, #<==), op(740, yfx, #\/), op(730, yfx, #\),
            op(720, yfx, #/\), op(710, fy, #\), op(700, xfx, #>), op(700, xfx, #<), op(700, xfx, #>=),
            op(700, xfx, #=<), op(700, xfx, #=), op(700, xfx, #\=), op(700, xfx, in), op(700, xfx, ins),
            op(450, xfx, ..),
            (#=)/2, (#\=)/2, (#<)/2, (#>)/2, (#=<)/2, (#>=)/2, (in)/2, (ins)/2,
            (#\)/1, (#\)/2, (#/\)/2, (#\/)/2, (#==>)/2, (#<==)/2, (#<==>)/2,
            all_different/1, all_distinct/1, sum/3, scalar_product/4, tuples_in/2, element/3,
            global_cardinality/2, global_cardinality/3, circuit/1, chain/2, lex_chain/1, zcompare/3,
            cumulative/1, cumulative/2, serialized/2, disjoint2/1, automaton/3, transpose/2,
            indomain/1, label/1, labeling/2,
            fd_var/1, fd_inf/2, fd_sup/2, fd_size/2, fd_dom/2, fd_degree/2
          ]).

%! #=(?Left, ?Right): the two integer expressions are equal.
Left #= Right :- '$fd_compare'(=:=, Left, Right).

%! #\=(?Left, ?Right): the two integer expressions differ.
Left #\= Right :- '$fd_compare'(=\=, Left, Right).

%! #<(?Left, ?Right): the integer expression Left is less than Right.
Left #< Right :- '$fd_compare'(<, Left, Right).

%! #>(?Left, ?Right): the integer expression Left is greater than Right.
Left #> Right :- '$fd_compare'(>, Left, Right).

%! #=<(?Left, ?Right): the integer expression Left is at most Right.
Left #=< Right :- '$fd_compare'(=<, Left, Right).

%! #>=(?Left, ?Right): the integer expression Left is at least Right.
Left #>= Right :- '$fd_compare'(>=, Left, Right).

%! in(?Var, +Domain): Var is an integer in Domain, such as 1..9, 0..sup or 1..3 \/ 7.
Var in Domain :- '$fd_in'([Var], Domain).

%! ins(+Vars, +Domain): each of Vars is an integer in Domain.
Vars ins Domain :- '$fd_in'(Vars, Domain).

comparison(#=, =:=).
comparison(#\=, =\=).
comparison(#<, <).
comparison(#>, >).
comparison(#=<, =<).
comparison(#>=, >=).

integers(Vars) :- Vars ins inf..sup.

attr_unify_hook(State, Other) :- '$fd_bound'(State, Other).

% Connectives

%! #\(?Constraint): Constraint does not hold.
#\ P :- truth(P, 0).

%! #\(?P, ?Q): exactly one of the two constraints holds.
P #\ Q :- truth(P #\ Q, 1).

%! #/\(?P, ?Q): both constraints hold.
P #/\ Q :- truth(P, 1), truth(Q, 1).

%! #\/(?P, ?Q): at least one of the two constraints holds.
P #\/ Q :- ( acyclic_term(P-Q), alternatives(P #\/ Q, Var, Domain) -> Var in Domain ; truth(P #\/ Q, 1) ).

%! #==>(?P, ?Q): if the constraint P holds, so does Q.
P #==> Q :- truth(P #==> Q, 1).

%! #<==(?P, ?Q): if the constraint Q holds, so does P.
P #<== Q :- truth(Q #==> P, 1).

%! #<==>(?P, ?Q): both constraints hold or neither does; a variable stands for a truth value, 0 or 1.
P #<==> Q :- ( var(Q) -> truth(Q, Truth), truth(P, Truth) ; truth(P, Truth), truth(Q, Truth) ).

% A disjunction that only lists values for one variable is a domain.
alternatives(Formula, Var, Domain) :-
    nonvar(Formula),
    (   Formula = (P #\/ Q)
    ->  alternatives(P, Var, First), alternatives(Q, Other, Second), Var == Other, Domain = First \/ Second
    ;   Formula = (Var #= Domain)
    ->  var(Var), integer(Domain)
    ;   Formula = (Var in Domain), var(Var)
    ).

truth(Formula, Truth) :-
    Truth in 0..1,
    (   var(Formula) -> Formula in 0..1, Formula = Truth
    ;   ( Formula == 0 ; Formula == 1 ) -> Formula = Truth
    ;   connective(Formula, P, Q, Shown, PTruth, QTruth, Comparison, Left, Right)
    ->  truth(P, PTruth),
        truth(Q, QTruth),
        '$fd_reify'(Comparison, Left, Right, Truth, reified(Shown, Truth), _)
    ;   Formula = (#\ P) -> truth(P, Opposite), '$fd_reify'(=:=, Opposite, 0, Truth, reified(#\ Opposite, Truth), _)
    ;   Formula = (Var in Domain) -> '$fd_member'(Var, Domain, Truth, reified(Formula, Truth))
    ;   ( Formula = ?(Var) ; Formula = #(Var) ) -> integers([Var]), Var = Truth
    ;   Formula = tuples_in(Tuples, Rows)
    ->  must_be(list(list), Tuples),
        must_be(list(list(integer)), Rows),
        foldl(and_among(Rows), Tuples, 1, Each),
        truth(Each, Truth)
    ;   compound(Formula), compound_name_arguments(Formula, Name, [Left, Right]), comparison(Name, Comparison)
    ->  comparison_truth(Comparison, Left, Right, Truth)
    ;   domain_error(clpfd_reifiable_expression, Formula)
    ).

% Each connective is a comparison of the truth values of its two sides.
connective(P #/\ Q, P, Q, A #/\ B, A, B, >=, A+B, 2).
connective(P #\/ Q, P, Q, A #\/ B, A, B, >=, A+B, 1).
connective(P #\ Q, P, Q, A #\ B, A, B, =\=, A, B).
connective(P #==> Q, P, Q, A #==> B, A, B, =<, A, B).
connective(Q #<== P, P, Q, A #==> B, A, B, =<, A, B).
connective(P #<==> Q, P, Q, A #<==> B, A, B, =:=, A, B).

% A comparison is false when one of its operations has no value.
comparison_truth(Comparison, Left, Right, Truth) :-
    (   Truth == 1
    ->  '$fd_compare'(Comparison, Left, Right)
    ;   Holds in 0..1,
        '$fd_reify'(Comparison, Left, Right, Holds, [], Partial),
        foldl(and_defined, Partial, Holds, All),
        truth(All, Truth)
    ).

% Where the operation has no value, a harmless operand takes the place of Y.
and_defined(Result = Operation, Others, Others #/\ Defined) :-
    Operation =.. [Name, X, Y],
    (   Name == (^)
    ->  Defined #<==> Y #>= 0 #\/ abs(X) #= 1,
        Result #= X ^ (Y * Defined)
    ;   Defined #<==> Y #\= 0,
        Total =.. [Name, X, Y + 1 - Defined],
        Result #= Total
    ).

and_among(Rows, Tuple, Others, Others #/\ Among) :- foldl(or_row(Tuple), Rows, 0, Among).

or_row(Tuple, Row, Others, Either) :-
    ( foldl(and_equal, Tuple, Row, 1, Same) -> Either = (Others #\/ Same) ; Either = Others ).

and_equal(Var, Value, Others, Others #/\ Var #= Value).

% Constraints on lists

%! all_different(+Vars): no two of Vars are equal; a value is ruled out once a variable has taken it.
all_different(Vars) :- '$fd_different'(Vars, all_different(Vars)).

%! all_distinct(+Vars): no two of Vars are equal; every value that no solution uses is ruled out.
all_distinct(Vars) :- '$fd_distinct'(Vars, all_distinct(Vars)).

%! sum(+Vars, +Relation, ?Expression): the sum of Vars is in Relation, such as #= or #<, to Expression.
sum(Vars, Relation, Expression) :-
    integers(Vars),
    foldl(add(1), Vars, 0, Sum),
    relate(Relation, Sum, Expression).

%! scalar_product(+Factors, +Vars, +Relation, ?Expression): like sum/3, with each of Vars times an integer.
scalar_product(Factors, Vars, Relation, Expression) :-
    must_be(list(integer), Factors),
    integers(Vars),
    foldl(add, Factors, Vars, 0, Sum),
    relate(Relation, Sum, Expression).

add(Factor, Var, Sum, Sum + Factor * Var).

relate(Relation, Left, Right) :-
    must_be(nonvar, Relation),
    ( comparison(Relation, Comparison) -> true ; domain_error(scalar_product_relation, Relation) ),
    '$fd_compare'(Comparison, Left, Right).

%! tuples_in(+Tuples, +Rows): each of Tuples, a list of variables, equals one of Rows, lists of integers.
tuples_in(Tuples, Rows) :-
    must_be(list(list), Tuples),
    must_be(list(list(integer)), Rows),
    maplist(tuple_in(Rows), Tuples).

tuple_in(Rows, Tuple) :- '$fd_table'(Tuple, Rows, tuples_in([Tuple], Rows)).

%! element(?Index, +Vars, ?Value): Value is the one of Vars at Index, counting from 1.
element(Index, Vars, Value) :- '$fd_element'(Index, Vars, Value, element(Index, Vars, Value)).

%! global_cardinality(+Vars, +Pairs): each of Vars is a key of the Key-Count Pairs, and each Key occurs Count times.
global_cardinality(Vars, Pairs) :- global_cardinality(Vars, Pairs, []).

%! global_cardinality(+Vars, +Pairs, +Options): the same; cost(Cost, Rows) adds up each variable's price for its key.
global_cardinality(Vars, Pairs, Options) :-
    integers(Vars),
    must_be(list, Pairs),
    must_be(list, Options),
    maplist(key_and_count, Pairs, Keys, Counts),
    ( sort(Keys, Sorted), same_length(Keys, Sorted) -> true ; domain_error(gcc_unique_key_pairs, Pairs) ),
    foldl(or_value, Keys, 1..0, Domain),
    Vars ins Domain,
    maplist(occurrences(Vars), Keys, Counts),
    length(Vars, Length),
    sum(Counts, #=, Length),
    foldl(add(1), Vars, 0, Total),
    scalar_product(Keys, Counts, #=, Total),
    (   memberchk(cost(Cost, Rows), Options)
    ->  must_be(list(list(integer)), Rows),
        maplist(price(Keys), Vars, Rows, Prices),
        sum(Prices, #=, Cost)
    ;   true
    ).

key_and_count(Pair, Key, Count) :-
    must_be(nonvar, Pair),
    ( Pair = Key-Count -> must_be(integer, Key), integers([Count]) ; domain_error(gcc_pair, Pair) ).

or_value(Value, Domain, Domain \/ Value).

occurrences(Vars, Key, Count) :- maplist(is_value(Key), Vars, Truths), sum(Truths, #=, Count).

is_value(Key, Var, Truth) :- Truth in 0..1, '$fd_reify'(=:=, Var, Key, Truth, [], _).

price(Keys, Var, Row, Price) :- element(Index, Keys, Var), element(Index, Row, Price).

%! circuit(+Vars): going from each place in the list to the place that its variable names visits all in one round.
circuit(Vars) :-
    integers(Vars),
    length(Vars, Length),
    Vars ins 1..Length,
    '$fd_distinct'(Vars, circuit(Vars)),
    foldl(lone_path, Vars, Paths, 1, _),
    Places =.. [places|Paths],
    maplist(close_only_when_whole(Places), Paths),
    maplist(join_when_known(Places), Paths).

% The known steps form paths. The places at both ends of one hold path(Next, First, Last, Length).
lone_path(Next, path(Next, Place, Place, 1), Place, Later) :- Later is Place + 1.

close_only_when_whole(Places, path(Next, First, _, Length)) :-
    ( functor(Places, _, Length) -> true ; Next #\= First ).

join_when_known(Places, Path) :- arg(1, Path, Next), when_fixed(Next, join(Places, Path), []).

join(Places, path(Next, First, _, Before)) :-
    (   Next == First
    ->  functor(Places, _, Before)
    ;   arg(Next, Places, path(_, _, Last, After)),
        Length is Before + After,
        arg(First, Places, Start), setarg(3, Start, Last), setarg(4, Start, Length),
        arg(Last, Places, End), setarg(2, End, First), setarg(4, End, Length),
        close_only_when_whole(Places, End)
    ).

when_fixed(Var, Goal, Shown) :- ( var(Var) -> '$fd_watch'(fixed, [Var], clpfd:Goal, Shown) ; call(Goal) ).

%! chain(+Vars, +Relation): each of Vars is in Relation, one of #=, #<, #>, #=< and #>=, to the next.
chain(Vars, Relation) :-
    integers(Vars),
    must_be(ground, Relation),
    ( comparison(Relation, _), Relation \== (#\=) -> true ; domain_error(chain_relation, Relation) ),
    neighbours(Vars, Relation).

neighbours(Items, Goal) :-
    ( Items = [First, Second|Rest] -> call(Goal, First, Second), neighbours([Second|Rest], Goal) ; true ).

%! lex_chain(+Lists): each of Lists is at most the next, in dictionary order.
lex_chain(Lists) :- must_be(list(list), Lists), maplist(integers, Lists), neighbours(Lists, not_after).

not_after([], _).
not_after([X|Xs], [Y|Ys]) :-
    X #=< Y,
    (   Xs == []
    ->  true
    ;   Same #<==> X #= Y,
        when_fixed(Same, not_after_if(Same, Xs, Ys), lex_chain([[X|Xs], [Y|Ys]]))
    ).

not_after_if(0, _, _).
not_after_if(1, Xs, Ys) :- not_after(Xs, Ys).

%! zcompare(?Order, ?Left, ?Right): like compare/3, for integers that need not be known yet.
zcompare(Order, Left, Right) :-
    (   integer(Left), integer(Right)
    ->  compare(Found, Left, Right), Order = Found
    ;   integers([Left, Right]),
        await_order(Order, Left, Right),
        freeze(Order, zcompare_known(Order, Left, Right))
    ).

zcompare_known(<, Left, Right) :- Left #< Right.
zcompare_known(=, Left, Right) :- Left #= Right.
zcompare_known(>, Left, Right) :- Left #> Right.

await_order(Order, Left, Right) :-
    (   nonvar(Order) -> true
    ;   Left == Right -> Order = (=)
    ;   is_below(Left, Right) -> Order = (<)
    ;   is_below(Right, Left) -> Order = (>)
    ;   '$fd_watch'(bounds, [Left, Right], clpfd:await_order(Order, Left, Right), zcompare(Order, Left, Right))
    ).

is_below(Left, Right) :- fd_sup(Left, High), fd_inf(Right, Low), integer(High), integer(Low), High < Low.

%! cumulative(+Tasks): no two task(Start, Duration, End, Use, Name) that use anything run at once.
cumulative(Tasks) :- cumulative(Tasks, [limit(1)]).

%! cumulative(+Tasks, +Options): at no time do the running Tasks use more than limit(Limit) between them.
cumulative(Tasks, Options) :-
    must_be(list(nonvar), Tasks),
    must_be(list(nonvar), Options),
    (   Options == [] -> Limit = 1
    ;   Options = [limit(Limit)] -> must_be(integer, Limit)
    ;   domain_error(cumulative_options_empty_or_limit, Options)
    ),
    maplist(task, Tasks),
    maplist(fits_at_start(Tasks, Limit), Tasks).

task(task(Start, Duration, End, Use, _)) :- Duration #> 0, Use #>= 0, End #= Start + Duration.

% The use only rises when a task starts.
fits_at_start(Tasks, Limit, Task) :- foldl(add_use(Task), Tasks, 0, Total), Total #=< Limit.

add_use(Task, Other, Sum, Sum + Running * Use) :-
    Task = task(Time, _, _, _, _),
    Other = task(Start, _, End, Use, _),
    ( Task == Other -> Running = 1 ; Running #<==> Start #=< Time #/\ Time #< End ).

%! serialized(+Starts, +Durations): the tasks with these starts and integer durations do not overlap.
serialized(Starts, Durations) :-
    must_be(list(integer), Durations),
    integers(Starts),
    pairs_keys_values(Tasks, Starts, Durations),
    each_pair(Tasks, one_at_a_time).

one_at_a_time(A-ALength, B-BLength) :- A + ALength #=< B #\/ B + BLength #=< A.

%! disjoint2(+Rectangles): the terms Name(X, Width, Y, Height) do not overlap.
disjoint2(Rectangles) :- must_be(list(compound), Rectangles), each_pair(Rectangles, apart).

apart(A, B) :-
    A =.. [_, AX, AWidth, AY, AHeight],
    B =.. [_, BX, BWidth, BY, BHeight],
    AX + AWidth #=< BX #\/ BX + BWidth #=< AX #\/ AY + AHeight #=< BY #\/ BY + BHeight #=< AY.

each_pair([], _).
each_pair([First|Rest], Goal) :- maplist(call(Goal, First), Rest), each_pair(Rest, Goal).

%! automaton(+Vars, +Nodes, +Arcs): Vars spell a path of arc(From, Integer, To) from a source(Node) to a sink(Node).
automaton(Vars, Nodes, Arcs) :-
    integers(Vars),
    must_be(list(ground), Nodes),
    must_be(list(ground), Arcs),
    findall(Node, ( member(arc(From, _, To), Arcs), member(Node, [From, To]) ; member(source(Node), Nodes) ), Named),
    sort(Named, States),
    findall([I, Label, J], ( member(arc(From, Label, To), Arcs), nth1(I, States, From), nth1(J, States, To) ), Rows),
    foldl(transition, Vars, Steps, First, Last),
    findall([I], ( member(source(Node), Nodes), nth1(I, States, Node) ), Sources),
    findall([I], ( member(sink(Node), Nodes), nth1(I, States, Node) ), Sinks),
    tuples_in([[First]], Sources),
    tuples_in([[Last]], Sinks),
    tuples_in(Steps, Rows).

transition(Label, [From, Label, To], From, To).

%! transpose(+Rows, ?Columns): Columns are the columns of Rows, a list of lists of one length.
transpose(Rows, Columns) :-
    must_be(list(list), Rows),
    (   Rows = [First|_]
    ->  maplist(same_length(First), Rows),
        foldl(column, First, Columns, Rows, _)
    ;   Columns = []
    ).

column(_, Column, Rows, Rests) :- maplist(head_and_tail, Rows, Column, Rests).

head_and_tail([Head|Tail], Head, Tail).

% Search

%! indomain(?Var): Var takes each value of its finite domain, in ascending order.
indomain(Var) :- label([Var]).

%! label(+Vars): give each of Vars a value, from left to right and in ascending order.
label(Vars) :- '$fd_check_finite'(Vars), search(Vars, how(leftmost, up, step)).

%! labeling(+Options, +Vars): label/1 with leftmost, ff, ffc, min or max; up or down; step, enum or bisect; min(Expr), max(Expr).
labeling(Options, Vars) :-
    must_be(list, Options),
    '$fd_check_finite'(Vars),
    How = how(_, _, _),
    foldl(labeling_option(Options, How), Options, Costs, []),
    foldl(default(How), [leftmost, up, step], 1, _),
    cheapest_first(Costs, Vars, How).

labeling_option(Options, How, Option, Costs, Rest) :-
    (   var(Option) -> instantiation_error(Option)
    ;   Option = min(Expression) -> Costs = [Expression|Rest]
    ;   Option = max(Expression) -> Costs = [-Expression|Rest]
    ;   option_place(Option, Place)
    ->  Costs = Rest,
        arg(Place, How, Earlier),
        (   var(Earlier) -> Earlier = Option
        ;   Earlier == Option -> domain_error(nonrepeating_labeling_options, Options)
        ;   domain_error(consistent_labeling_options, Options)
        )
    ;   domain_error(labeling_option, Option)
    ).

option_place(Option, Place) :-
    (   memberchk(Option, [leftmost, ff, ffc, min, max]) -> Place = 1
    ;   memberchk(Option, [up, down]) -> Place = 2
    ;   memberchk(Option, [step, enum, bisect]) -> Place = 3
    ).

default(How, Option, Place, Next) :- ignore(arg(Place, How, Option)), Next is Place + 1.

search(Vars, How) :-
    How = how(Selection, Order, Branching),
    '$fd_select'(Selection, Vars, Var, Open),
    (   Open == []
    ->  true
    ;   branch(Branching, Order, Var),
        search(Open, How)
    ).

branch(step, Order, Var) :-
    ( Order == up -> '$fd_measure'(inf, Var, Value) ; '$fd_measure'(sup, Var, Value) ),
    ( '$fd_compare'(=:=, Var, Value) ; '$fd_compare'(=\=, Var, Value) ).
branch(enum, Order, Var) :-
    branch(step, Order, Var),
    ( var(Var) -> branch(enum, Order, Var) ; true ).
branch(bisect, Order, Var) :-
    fd_inf(Var, Low),
    fd_sup(Var, High),
    Middle is min((Low + High) // 2, High - 1),
    ( Order == up -> ( Var #=< Middle ; Var #> Middle ) ; ( Var #> Middle ; Var #=< Middle ) ).

cheapest_first([], Vars, How) :- search(Vars, How).
cheapest_first([Expression|Costs], Vars, How) :-
    Cost #= Expression,
    first_cost(true, Cost, Vars, How, Found),
    least_cost(Found, 1, Cost, Vars, How, Least),
    (   Cost #= Least, cheapest_first(Costs, Vars, How)
    ;   Cost #> Least, cheapest_first([Cost|Costs], Vars, How)
    ).

first_cost(Demand, Cost, Vars, How, Found) :-
    findall(Cost, once(( Demand, search(Vars, How), must_be(integer, Cost) )), [Found]).

% The improvement asked for doubles for as long as it can be had.
least_cost(Best, Gain, Cost, Vars, How, Least) :-
    (   first_cost(Cost #=< Best - Gain, Cost, Vars, How, Better)
    ->  Next is 2 * Gain,
        least_cost(Better, Next, Cost, Vars, How, Least)
    ;   Gain > 1
    ->  least_cost(Best, 1, Cost, Vars, How, Least)
    ;   Least = Best
    ).

% Reflection

%! fd_var(@Term): Term is a variable with a domain.
fd_var(Term) :- get_attr(Term, clpfd, _).

%! fd_inf(?Var, -Least): Least is the least value that Var may take, or inf.
fd_inf(Var, Least) :- '$fd_measure'(inf, Var, Least).

%! fd_sup(?Var, -Greatest): Greatest is the greatest value that Var may take, or sup.
fd_sup(Var, Greatest) :- '$fd_measure'(sup, Var, Greatest).

%! fd_size(?Var, -Size): Size is the number of values that Var may take, or sup.
fd_size(Var, Size) :- '$fd_measure'(size, Var, Size).

%! fd_dom(?Var, -Domain): Domain has the values that Var may take, written as for in/2.
fd_dom(Var, Domain) :- '$fd_domain'(Var, Domain).

%! fd_degree(?Var, -Count): Count is the number of constraints that wait on Var.
fd_degree(Var, Count) :- '$fd_measure'(degree, Var, Count).

attribute_goals(Var) -->
    { fd_dom(Var, Domain), '$fd_take_goals'(Var, Constraints, IsConstrained) },
    ( { Domain == inf..sup, IsConstrained == true } -> [] ; [clpfd:(Var in Domain)] ),
    foldl(residual, Constraints).

residual(Constraint) --> { readable(Constraint, Goal) }, [clpfd:Goal].

readable(Constraint, Goal) :-
    (   Constraint = linear(Comparison, Terms, Constant, Truth)
    ->  linear_goal(Comparison, Terms, Constant, Linear),
        readable(reified(Linear, Truth), Goal)
    ;   Constraint = reified(Formula, Truth)
    ->  ( Truth == 1 -> Goal = Formula ; Truth == 0 -> Goal = (#\ Formula) ; Goal = (Formula #<==> Truth) )
    ;   Goal = Constraint
    ).

% The sum of Terms and Constant compares with 0. The side of the first term is written first.
linear_goal(Comparison, Terms, Constant, Goal) :-
    Terms = [First*_|_],
    Sign is sign(First),
    foldl(add_if_positive(Sign), Terms, 0, Left),
    foldl(add_if_positive(-Sign), Terms, 0, Others),
    (   Comparison == (=<), Constant =:= 1, Others \== 0
    ->  Right = Others,
        ( Sign > 0 -> Name = (#<) ; Name = (#>) )
    ;   Offset is -Sign * Constant,
        plus_constant(Others, Offset, Right),
        ( Comparison == (=<), Sign < 0 -> Name = (#>=) ; once(comparison(Name, Comparison)) )
    ),
    Goal =.. [Name, Left, Right].

add_if_positive(Sign, Coefficient*Var, Before, Sum) :-
    Factor is Sign * Coefficient,
    ( Factor =:= 1 -> Term = Var ; Term = Factor*Var ),
    ( Factor < 0 -> Sum = Before ; Before == 0 -> Sum = Term ; Sum = Before+Term ).

plus_constant(Sum, Constant, Total) :-
    (   Sum == 0 -> Total = Constant
    ;   Constant =:= 0 -> Total = Sum
    ;   Constant > 0 -> Total = Sum+Constant
    ;   Magnitude is -Constant, Total = Sum-Magnitude
    ).
