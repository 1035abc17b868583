% Goals that wait for a condition. Each time that it is woken, a condition is reduced to what is left of it
% and to the variables whose binding could change that.

:- module(when, [when/2]).

:- meta_predicate when(+, 0).

%! when(@Condition, :Goal): Call Goal once nonvar/1, ground/1 or ?=/2 tests, joined by , and ; hold.
when(Condition, Goal) :- must_be_condition(Condition), await(Condition, Condition, Goal).

must_be_condition(Condition) :-
    (   var(Condition) -> instantiation_error(Condition)
    ;   ( Condition = (A, B) ; Condition = (A ; B) ) -> must_be_condition(A), must_be_condition(B)
    ;   memberchk(Condition, [nonvar(_), ground(_), ?=(_, _), true]) -> true
    ;   domain_error(when_condition, Condition)
    ).

await(Condition, Written, Goal) :-
    (   unmet(Condition, Left, Blockers)
    ->  term_variables(Blockers, Vars), maplist(suspend(watcher(_Woken, Vars, Left, Written, Goal)), Vars)
    ;   call(Goal)
    ).

% Fails if the condition holds.
unmet(nonvar(Term), nonvar(Term), Term) :- var(Term).
unmet(ground(Term), Left, Blocker) :- unmet(all_ground([Term]), Left, Blocker).
unmet(all_ground([Term|Terms]), Left, Blocker) :-
    term_variables(Term, Vars),
    (   Vars = [Blocker|_]
    ->  append(Vars, Terms, Open), Left = all_ground(Open)
    ;   unmet(all_ground(Terms), Left, Blocker)
    ).
unmet(?=(A, B), ?=(A, B), Unifier) :- unifiable(A, B, Unifier), Unifier \== [].
unmet((A, B), Left, Blockers) :-
    ( unmet(A, LeftOfA, Blockers) -> Left = (LeftOfA, B) ; unmet(B, Left, Blockers) ).
unmet((A ; B), (LeftOfA ; LeftOfB), OfA-OfB) :- unmet(A, LeftOfA, OfA), unmet(B, LeftOfB, OfB).

suspend(Watcher, Var) :-
    ( get_attr(Var, when, Watchers) -> put_attr(Var, when, [Watcher|Watchers]) ; put_attr(Var, when, [Watcher]) ).

attr_unify_hook(Watchers, _) :- reverse(Watchers, OldestFirst), maplist(wake, OldestFirst).

wake(watcher(Woken, _, Left, Written, Goal)) :- ( var(Woken) -> Woken = true, await(Left, Written, Goal) ; true ).

attribute_goals(Var) -->
    { get_attr(Var, when, Watchers), reverse(Watchers, OldestFirst) },
    foldl(pending(Var), OldestFirst).

% A watcher on several variables is shown by the first.
pending(Var, watcher(Woken, [Owner|_], _, Written, Goal)) -->
    ( { var(Woken), Owner == Var } -> [when(Written, Goal)] ; [] ).
