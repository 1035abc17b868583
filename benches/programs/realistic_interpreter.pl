% An interpreter of a small imperative language, with its variables in a list, sums Collatz steps.

main :- program(Program), run(Program, [], Variables), memberchk(total=Total, Variables), print(Total), nl.

program([ set(total, num(0)), set(start, num(1)),
          while(op(<, var(start), num(1200)),
                [ set(n, var(start)),
                  while(op(>, var(n), num(1)),
                        [ if(op(==, op(mod, var(n), num(2)), num(0)),
                             [set(n, op(//, var(n), num(2)))],
                             [set(n, op(+, op(*, num(3), var(n)), num(1)))]),
                          set(total, op(+, var(total), num(1)))
                        ]),
                  set(start, op(+, var(start), num(1)))
                ])
        ]).

run([], State, State).
run([Statement|Statements], State0, State) :- step(Statement, State0, State1), run(Statements, State1, State).

step(set(Name, Expression), State0, State) :- value(Expression, State0, Value), store(State0, Name, Value, State).
step(if(Test, Then, Else), State0, State) :-
    ( value(Test, State0, true) -> run(Then, State0, State) ; run(Else, State0, State) ).
step(while(Test, Body), State0, State) :-
    ( value(Test, State0, true) -> run(Body, State0, State1), step(while(Test, Body), State1, State) ; State = State0 ).

store([], Name, Value, [Name=Value]).
store([Name=_|Rest], Name, Value, [Name=Value|Rest]) :- !.
store([Other|Rest0], Name, Value, [Other|Rest]) :- store(Rest0, Name, Value, Rest).

value(num(Number), _, Number).
value(var(Name), State, Value) :- memberchk(Name=Value, State).
value(op(Operator, Left, Right), State, Value) :-
    value(Left, State, A), value(Right, State, B), operate(Operator, A, B, Value).

operate(+, A, B, C) :- C is A + B.
operate(*, A, B, C) :- C is A * B.
operate(//, A, B, C) :- C is A // B.
operate(mod, A, B, C) :- C is A mod B.
operate(<, A, B, C) :- ( A < B -> C = true ; C = false ).
operate(>, A, B, C) :- ( A > B -> C = true ; C = false ).
operate(==, A, B, C) :- ( A =:= B -> C = true ; C = false ).
