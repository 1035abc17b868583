% What a user of library(clpfd) sees: domains, pending goals, errors, and the order of answers.

:- use_module(library(clpfd)).

all(Template, Goal) :- findall(Template, Goal, Found), print(Found), nl.

pending(Goal) :-
    \+ \+ ( term_variables(Goal, Vars), call(Goal), copy_term(Vars, Copy, Goals),
            numbervars(Copy-Goals, 0, _), maplist([Qualified, Plain]>>strip_module(Qualified, _, Plain), Goals, Shown),
            print(Shown), nl
          ).

raises(Goal) :- catch(( Goal, Error = nothing ), error(Error, _), true), print(Error), nl.

factorial(0, 1).
factorial(N, F) :- N #> 0, M #= N - 1, F #= N * G, factorial(M, G).

size([], 0).
size([_|Items], N) :- N #> 0, N #= M + 1, size(Items, M).

ratio(A, B, Ratio) :- Ratio #= A // B.

%? factorial(22, F), print(F), nl, all(N, factorial(N, F)), all(N, factorial(N, 1)), all(N, factorial(N, 5))
%> 1124000727777607680000
%> [22]
%> [0,1]
%> []
%? all(X, 2^X #= 2^100), all(X, X^3 #= -(10^30)), all(X, X #= 2^(-1)), all(X, X #= (-1)^(-3))
%> [100]
%> [-10000000000]
%> []
%> [-1]
%? all(R, ratio(7, 2, R)), all(R, ratio(7, -2, R)), all(R, ratio(7, 0, R)), all(R, ratio(3 + 4, 2, R)), all(x, ratio(7, 2, 1 + 2))
%> [3]
%> [-3]
%> []
%> [3]
%> [x]
%? raises(ratio(7.0, 2, _)), raises(ratio(7, 2, three))
%> domain_error(clpfd_expression,7.0)
%> domain_error(clpfd_expression,three)

%? pending(( X in 1..9, X #> 3, X #< 7 )), pending(_ #= _ + 1), pending(_ #< _), pending(3*_ #>= _ + _ - 2)
%> [A in 4..6]
%> [A#=B+1]
%> [A#<B]
%> [3*A#>=B+C-2]
%? pending(_ #<==> _ #= 3), pending(( X #= 1 #\/ X #= 5 )), pending(Y * Y #= 49), pending(all_different([_, _]))
%> [A in 0..1,B#=3#<==>A]
%> [A in 1\/5]
%> [A in -7\/7]
%> [all_different([A,B])]
%? pending(( X in 1..3 \/ 7, _ #= 2 * X + 1 )), pending(( A in 1..2, B in 4..5, A #\= B ))
%> [A in 1..3\/7,B#=2*A+1,B in 3..7\/15]
%> [A in 1..2,B in 4..5]

% The pending goals, called again, have the same solutions.
%? Vs = [X,Y,Z], Vs ins 0..4, X*Y #= Z + 1 #\/ X // Y #= 3, copy_term(Vs, Ws, Goals), maplist(call, Goals), all(Vs, label(Vs)), all(Ws, label(Ws))
%> [[1,1,0],[1,2,1],[1,3,2],[1,4,3],[2,1,1],[2,2,3],[3,1,0],[3,1,1],[3,1,2],[3,1,3],[3,1,4],[4,1,3]]
%> [[1,1,0],[1,2,1],[1,3,2],[1,4,3],[2,1,1],[2,2,3],[3,1,0],[3,1,1],[3,1,2],[3,1,3],[3,1,4],[4,1,3]]

%? maplist(raises, [_ in a..3, _ in 1.._, a in 1..3, _ #= 6 / 2, 2 #<==> _, sum([_], is, 1), chain([_], #\=)])
%> domain_error(clpfd_domain,a..3)
%> instantiation_error
%> type_error(integer,a)
%> domain_error(clpfd_expression,6/2)
%> domain_error(clpfd_reifiable_expression,2)
%> domain_error(scalar_product_relation,is)
%> domain_error(chain_relation,#\=)
%? maplist(raises, [label([_]), label(no), labeling([ff, ff], []), labeling([up, down], []), ( X #< Y, X-Y = 1-b )])
%> instantiation_error
%> type_error(list,no)
%> domain_error(nonrepeating_labeling_options,[ff,ff])
%> domain_error(consistent_labeling_options,[up,down])
%> type_error(integer,b)

%? [X,Y] ins 1..3, all(X-Y, labeling([min], [X,Y])), all(X-Y, labeling([max, down], [X,Y]))
%> [1-1,1-2,1-3,2-1,3-1,2-2,2-3,3-2,3-3]
%> [3-3,3-2,3-1,2-3,1-3,2-2,2-1,1-2,1-1]
%? [X,Y] ins 1..2, Y #\= _, all(X-Y, labeling([ffc], [X,Y])), all(X-Y, labeling([max(X+Y), max(X)], [X,Y]))
%> [1-1,2-1,1-2,2-2]
%> [2-2,2-1,1-2,1-1]

%? zcompare(O, X, 3), X #> 5, zcompare(P, Y, 3), P = (=), print(O-Y), nl
%> (>)-3
%? L = [_,_,_], automaton(L, [source(a), sink(c)], [arc(a,0,a), arc(a,1,b), arc(b,1,c), arc(c,0,c)]), all(L, label(L))
%> [[0,1,1],[1,1,0]]
%? X in 0..4, disjoint2([r(X,2,0,2), r(1,2,1,2)]), all(X, label([X]))
%> [3,4]
%? global_cardinality([X,Y], [1-1, 2-1], [cost(C, [[1,2], [3,7]])]), all(X-Y-C, label([X,Y]))
%> [1-2-8,2-1-5]
%? B #<==> tuples_in([[X,Y]], [[1,2], [2,1]]), [X,Y] ins 1..2, all(B, label([X,Y]))
%> [0,1,1,0]

% Other attributes, and copies
%? freeze(X, writeln(woken)), dif(X, Y), [X,Y] ins 1..2, X #> 1, all(Y, label([Y]))
%> woken
%> [1]
%? X #< Y, [X,Y] ins 1..3, findall(X-Y, true, [2-B]), print(B), nl, fd_dom(Y, D), print(D), nl
%> 3
%> 2..3

% Propagation that would never end, or not soon
%? X #> Y, Y #> X, X #> 0, Z #> 0, Z #= Z*Z + 1, W #> 0, W #> 2^W, all(x, X = 1000), all(x, Z = 2)
%> []
%> []
%?? all(x, ( X #> Y, Y #> X, [X,Y] ins 0..400000 ))
%> []
%?? numlist(1, 5000, L), size(L, N), print(N), nl
%> 5000
%?? length(L, 3000), L ins 0..1, sum(L, #=, 1000), label(L), sum_list(L, S), print(S), nl
%> 1000

% Deep, shared and cyclic expressions
%?? numlist(1, 100000, L), foldl([N, E, N - E]>>true, L, Y, Deep), X #= Deep, Y = 1, print(X), nl
%> 50001
%?? length(L, 60), foldl([_, E, E + E]>>true, L, Y, Shared), X #= Shared, Y = 1, print(X), nl
%> 1152921504606846976
%?? E = E + 1, catch(_ #= E, error(domain_error(Domain, _), _), true), print(Domain), nl
%> clpfd_expression

%? consult(example(queens_clpfd)), all(Qs, queens(4, Qs))
%> [[2,4,1,3],[3,1,4,2]]

% `whynot` names the constraint that failed, and the domain that it emptied.
too_far(X, Y) :- X in 1..5, Y in 1..5, X + Y #= 8, X #= Y + 5.
crowded(X, Y, Z) :- [X, Y, Z] ins 1..3, X #\= Y, Y #\= Z, X #\= Z, [X, Y, Z] ins 1..2, label([X, Y, Z]).

hint(Goal) :-
    with_output_to(string(Text), whynot(Goal)),
    split_string(Text, "\n", "", Lines),
    forall(( member(Line, Lines), sub_string(Line, 0, _, _, "hint") ), writeln(Line)).

%? hint(too_far(_, _))
%> hint: _A #= _B+5 (behaviour.pl:126) leaves no value for _A, which was in 3..5
%? hint(crowded(_, _, _))
%> hint: no choice of values works; with the first, _B #\= _C (behaviour.pl:127) cannot hold with the values that are left
