% Operators for a while.

:- module(operators, [push_operators/1, push_operators/2, push_op/3, pop_operators/0, pop_operators/1]).

:- meta_predicate push_operators(:), push_operators(:, -), push_op(+, +, :).

% pushed(Undo), the latest first.
:- dynamic pushed/1.

%! push_operators(:Operators): Declare a list of op(Priority, Type, Name) until pop_operators/0.
push_operators(Operators) :- push_operators(Operators, Undo), asserta(pushed(Undo)).

%! push_operators(:Operators, -Undo): The same, until pop_operators(Undo).
push_operators(Qualified, Undo) :-
    strip_module(Qualified, Module, Operators),
    must_be(list, Operators),
    foldl(push(Module), Operators, [], Undo).

%! push_op(+Priority, +Type, :Name): Like op/3, until the next pop_operators/0.
push_op(Priority, Type, Name) :-
    ( retract(pushed(Earlier)) -> true ; Earlier = [] ),
    push(user, op(Priority, Type, Name), Earlier, Undo),
    asserta(pushed(Undo)).

%! pop_operators: Take back the latest push_operators/1.
pop_operators :- once(retract(pushed(Undo))), pop_operators(Undo).

%! pop_operators(+Undo): Take back a push_operators/2.
pop_operators(Undo) :- must_be(list, Undo), forall(member(op(Priority, Type, Name), Undo), op(Priority, Type, Name)).

push(Outer, Operator, Earlier, Undo) :-
    ( Operator = op(Priority, Type, Qualified) -> true ; type_error(op, Operator) ),
    strip_module(Outer:Qualified, Module, Named),
    ( is_list(Named) -> Names = Named ; Names = [Named] ),
    findall(Old, ( member(Name, Names), standing(Type, Module:Name, Old) ), Undo, Earlier),
    op(Priority, Type, Module:Names).

% What a declaration of this Type replaces.
standing(Type, Name, op(Priority, Kept, Name)) :-
    (   member(Fixity, [[fx, fy], [xfx, xfy, yfx], [xf, yf]]), memberchk(Type, Fixity),
        member(Kept, Fixity), current_op(Priority, Kept, Name)
    ->  true
    ;   Priority = 0, Kept = Type
    ).
