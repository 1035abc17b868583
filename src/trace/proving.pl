
% Proofs as terms. A goal is proved `live`, with all its effects, or in a `replay` of a table, with none.

%! why(:Goal, -Proof): Call Goal; each answer has a proof(Goal, Source, Proofs), where Source is File:Line, asserted, table or builtin.
why(Qualified, Proof) :-
    strip_module(Qualified, Module, Goal),
    prove(Goal, live-Module, Nodes, []),
    ( Nodes = [Node] -> true ; Node = own(Goal, '', Nodes) ),
    (   proof(Node, plain, Found, 0, 0) -> true
    ;   replaying(proof(Node, replay, Found, 100000, _)) -> true
    ;   proof(Node, replay, Found, 0, _)
    ),
    Proof = Found.

% Room is how many more tabled goals may be opened, since a proof can use one many times over.
proof(Node, Manner, proof(Goal, Source, Proofs), Room, Left) :-
    (   Node = tabled(_, _, _:Goal), Room =:= 0
    ->  Manner == replay, Found = '', Children = [], Less = 0
    ;   expanded(Node, Goal, Found, Children),
        ( Node = tabled(_, _, _) -> Less is Room - 1 ; Less = Room )
    ),
    (   compound(Found)
    ->  arg(2, Found, File), arg(3, Found, Line),
        ( File == [] -> Source = asserted ; Source = File:Line )
    ;   Node = tabled(_, _, _) -> Source = (table)
    ;   Source = builtin
    ),
    proofs(Children, Manner, Proofs, Less, Left).

proofs([], _, [], Room, Room).
proofs([Node|Nodes], Manner, [Proof|Proofs], Room, Left) :-
    proof(Node, Manner, Proof, Room, Less),
    proofs(Nodes, Manner, Proofs, Less, Left).

resolved(Manner, Module, Goal, own(Goal, Source, Children)) :-
    '$level'(Level),
    '$trace_slot'(Module:Goal, Slot),
    '$trace_rule'(Module:Goal, Slot, Body, Source),
    prove(Body, Manner-Module, Level, Children, []).

% In is the manner and the module.
prove(Goal, In, Nodes, Rest) :- '$level'(Level), prove(Goal, In, Level, Nodes, Rest).

prove(Goal, _, _, _, _) :- var(Goal), !, instantiation_error(Goal).
prove(true, _, _, Nodes, Nodes) :- !.
prove(!, _, Level, Nodes, Nodes) :- !, '$cut'(Level).
prove((First, Second), In, Level, Nodes, Rest) :- !,
    prove(First, In, Level, Nodes, Later),
    prove(Second, In, Level, Later, Rest).
prove((If -> Then ; Else), In, Level, Nodes, Rest) :- !,
    ( prove(If, In, Nodes, Later) -> prove(Then, In, Level, Later, Rest) ; prove(Else, In, Level, Nodes, Rest) ).
prove((If *-> Then ; Else), In, Level, Nodes, Rest) :- !,
    ( prove(If, In, Nodes, Later) *-> prove(Then, In, Level, Later, Rest) ; prove(Else, In, Level, Nodes, Rest) ).
prove((Either ; Or), In, Level, Nodes, Rest) :- !,
    ( prove(Either, In, Level, Nodes, Rest) ; prove(Or, In, Level, Nodes, Rest) ).
prove('|'(Either, Or), In, Level, Nodes, Rest) :- !, prove((Either ; Or), In, Level, Nodes, Rest).
prove((If -> Then), In, Level, Nodes, Rest) :- !, prove((If -> Then ; fail), In, Level, Nodes, Rest).
prove((If *-> Then), In, Level, Nodes, Rest) :- !, prove((If *-> Then ; fail), In, Level, Nodes, Rest).
prove(Module:Goal, Manner-_, Level, Nodes, Rest) :- atom(Module), !, prove(Goal, Manner-Module, Level, Nodes, Rest).
prove(call(Goal), In, _, Nodes, Rest) :- !, prove(Goal, In, Nodes, Rest).
prove(once(Goal), In, _, Nodes, Rest) :- !, once(prove(Goal, In, Nodes, Rest)).
prove(Goal, Manner-Module, _, [Node|Rest], Rest) :-
    '$trace_kind'(Module:Goal, Kind),
    (   Kind = own(Home)
    ->  ( Home == Module -> Seen = Goal ; qualified(Goal, Module, Seen) ),
        resolved(Manner, Home, Seen, Node)
    ;   Manner == live -> called(Kind, Goal, Module, Node)
    ;   replayed(Kind, Goal, Module, Node)
    ).

% A goal as another module's predicate gets it.
qualified(Goal, Module, Seen) :-
    (   predicate_property(Module:Goal, meta_predicate(Kinds))
    ->  Goal =.. [Name|Arguments], Kinds =.. [_|Each],
        maplist(qualified_argument(Module), Each, Arguments, Given),
        Seen =.. [Name|Given]
    ;   Seen = Goal
    ).

qualified_argument(Module, Kind, Argument, Given) :-
    (   ( integer(Kind) ; memberchk(Kind, [:, ^, //]) )
    ->  strip_module(Module:Argument, Own, Plain), Given = Own:Plain
    ;   Given = Argument
    ).

called(Kind, Goal, Module, Node) :-
    call(Module:Goal),
    ( Kind = tabled(Home) -> copy_term_nat(Home:Goal, Call), Node = tabled(Call, Call, Home:Goal) ; Node = plain(Goal) ).

replayed(tabled(Home), Goal, _, tabled(Call, Answer, Home:Goal)) :-
    copy_term_nat(Home:Goal, Call),
    copy_term(Call, Answer),
    derivation(Answer, _),
    copy_term(Answer, Home:Goal).
replayed(output, Goal, _, plain(Goal)).
replayed(pure, Goal, Module, plain(Goal)) :-
    ( checked(Goal, replay-Module, Checked) -> call(Checked) ; call(Module:Goal) ).

checked(\+ Goal, In, \+ prove(Goal, In, _, _)).
checked(not(Goal), In, \+ prove(Goal, In, _, _)).
checked(forall(If, Then), In, forall(prove(If, In, _, _), prove(Then, In, _, _))).
checked(findall(Template, Goal, List), In, findall(Template, prove(Goal, In, _, _), List)).
checked(tnot(Goal), _-Module, call_delays(tnot(Module:Goal), true)).
checked(undefined, _, fail).
