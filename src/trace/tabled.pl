
% Seeing through a table. Its answers are always the table's own, found with nothing shown. Then its clauses are
% run again, with no output and no other effect, to show how.

% In a search, the clauses of each tabled goal are shown once; any later call of it is a single step.
answers_to_show(failing, Goal, []) :-
    \+ ( '$trace_fold', '$trace_pass'(Goal) ).
answers_to_show(all, Goal, Answers) :-
    findall(Goal, ( '$trace_fold', '$trace_pass'(Goal) ), Answers).

reopened(_, [], Frame) :- !,
    ports(( clauses(Frame), fail ), Frame).
reopened(Goal, Answers, Frame) :-
    empty_nb_set(Known),
    forall(member(Answer, Answers), add_nb_set(Answer, Known)),
    empty_nb_set(Given),
    (   ports(( clauses(Frame), derived(Goal, Known, Given) ), Frame)
    ;   % An answer that joins several, such as a sum, comes from no one clause.
        exclude(is_among(Given), Answers, Others),
        Others \== [],
        ( '$trace_watched'(Goal, Rest, _) -> ports(member(Goal, Others), Rest) ; member(Goal, Others) )
    ).

is_among(Set, Answer) :- add_nb_set(Answer, Set, false).

% One more step shows whether the table takes what a clause has derived.
derived(Module:Goal, Known, Given) :-
    '$trace_written'(new_answer(Goal), system, 0, Frame),
    IsNew = ( is_among(Known, Module:Goal), add_nb_set(Module:Goal, Given, true) ),
    ( compound(Frame) -> ports(IsNew, Frame) ; call(IsNew) ).

% A proof is the first derivation of each answer, which rests only on earlier ones, and so is finite.
% Pairs of an index and a goal become pairs of that index and a list of step(Depth, Goal, Source).
table_proofs([], []) :- !.
table_proofs(Goals, Proofs) :-
    (   replaying(maplist(table_proof, Goals, Found))
    ->  Proofs = Found
    ;   findall(Index-[step(0, Goal, 'from its table, which is too large to prove')], member(Index-(_:Goal), Goals), Proofs)
    ).

replaying(Goal) :-
    context_module(Here),
    table(Here:derivation(_, first)),
    call_cleanup(catch(with_output_to(string(_), call_with_inference_limit(Goal, 20000000, Result)), error(_, _), fail),
                 abolish_table_subgoals(Here:derivation(_, _))),
    Result \== inference_limit_exceeded.

table_proof(Index-(Module:Goal), Index-Steps) :-
    '$trace_kind'(Module:Goal, tabled(Home)),
    copy_term_nat(Home:Goal, Call),
    unfold([0-tabled(Call, Call, Home:Goal)], 1001, Steps).

unfold(Waiting, Room, Steps) :-
    (   Waiting = [Depth-Node|Later], Room > 0
    ->  expanded(Node, Goal, Source, Children),
        Steps = [step(Depth, Goal, Source)|Rest],
        Inside is Depth + 1,
        foldl(at_depth(Inside), Children, Next, Later),
        Left is Room - 1,
        unfold(Next, Left, Rest)
    ;   Steps = []
    ).

at_depth(Depth, Node, [Depth-Node|Rest], Rest).

expanded(plain(Goal), Goal, '', []).
expanded(own(Goal, Source, Children), Goal, Source, Children).
expanded(tabled(Call, Answer, _:Goal), Goal, Source, Children) :-
    copy_term(Call, Derived),
    (   derivation(Derived, Tree), Derived =@= Answer, Tree = own(Goal, Source, Children)
    ->  true
    ;   Children = [],
        (   \+ \+ ( call_delays(Derived, true), Derived =@= Answer )
        ->  Source = 'from its table'
        ;   Source = 'undefined: neither true nor false'
        )
    ).

% With modes, only the answers that the table has kept count.
derivation(Module:Goal, Tree) :-
    copy_term(Module:Goal, Call),
    resolved(replay, Module, Goal, Tree),
    ( '$table_state'(Call, _, moded) -> \+ \+ ( call(Call), Call =@= Module:Goal ) ; true ).
