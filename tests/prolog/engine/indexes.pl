% Random changes and lookups, inside each other, beside a plain list of the same clauses. The seeds are fixed.

:- dynamic row/3.

%? agrees(1, 40), writeln(agreed)
%> agreed
%?? findall(Seed, ( between(1, 30, Seed), \+ agrees(Seed, 1500) ), Wrong), print(Wrong), nl
%> []

agrees(Seed, Steps) :-
    set_random(seed(Seed)),
    retractall(row(_, _, _)),
    nb_setval(rows, []),
    Shapes is Seed mod 3,
    forall(between(1, Steps, Step), act(Shapes, Step)).

act(Shapes, Step) :-
    random_between(1, 20, Action),
    Row = row(A, B, Step),
    maplist(argument(Shapes), [A, B]),
    (   Action =< 7 -> assertz(Row), nb_getval(rows, Old), append(Old, [Row], New), nb_setval(rows, New)
    ;   Action =< 10 -> asserta(Row), nb_getval(rows, Old), nb_setval(rows, [Row|Old])
    ;   Action =< 15 -> take(row(A, _, _))
    ;   random_member(Goal, [row(A, B, Id), row(A, _, Id), row(_, B, Id), row(_, _, Id)]),
        nb_getval(rows, Rows),
        findall(Id, member(Goal, Rows), Expected),
        findall(Id, ( Goal, disturb(Shapes) ), Expected)
    ).

argument(Shapes, Argument) :-
    maplist(random_between(1, 4), [N, M]),
    nth0(Shapes, [[N, N, key], [N, f(N, M), 1.5], [N, N, f(N, M), f(_, M), g(h(N)), _]], Choices),
    random_member(Argument, Choices).

take(Pattern) :-
    nb_getval(rows, Old),
    Pattern = row(_, _, Id),
    (   findall(Id, once(retract(Pattern)), [Taken])
    ->  findall(Id, once(member(Pattern, Old)), [Taken]),
        exclude([row(_, _, Own)]>>(Own == Taken), Old, New),
        nb_setval(rows, New)
    ;   \+ member(Pattern, Old)
    ).

% A walk that is under way must not notice.
disturb(Shapes) :-
    (   maybe(0.03) -> flag(extra, Last, Last - 1), act_once(Shapes, Last)
    ;   maybe(0.003) -> forall(between(1, 400, _), ( assertz(row(gone, gone, gone)), retract(row(gone, gone, gone)) ))
    ;   true
    ).

act_once(Shapes, Id) :-
    argument(Shapes, A),
    (   maybe -> take(row(A, _, _))
    ;   assertz(row(A, late, Id)), nb_getval(rows, Old), append(Old, [row(A, late, Id)], New), nb_setval(rows, New)
    ).

% Each of these would take minutes if a lookup read the whole table.
%?? forall(between(1, 100000, I), ( assertz(row(I, hub, 0)), assertz(row(hub, I, 0)) )), forall(between(1, 100000, I), row(hub, I, _))
%?? forall(between(1, 100000, I), assertz(row(at(I, I), 0, 0))), forall(between(1, 100000, I), row(at(_, I), _, _))
%?? forall(between(1, 200000, I), ( asserta(row(top, I, 0)), asserta(row(top, 0, 0)), once(retract(row(top, _, _))) ))
