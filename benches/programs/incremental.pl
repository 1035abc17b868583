% Access rights in 100 organisations: one membership changes, and then a question is asked about each.
:- table within/3 as incremental.
:- dynamic([belongs/3], [incremental(true)]).

within(Organisation, Member, Group) :- belongs(Organisation, Member, Group).
within(Organisation, Member, Group) :- within(Organisation, Member, Part), belongs(Organisation, Part, Group).

main :-
    forall(( between(1, 100, Organisation), between(1, 40, Member), between(1, 2, Step) ),
           ( Group is Member + Step, assertz(belongs(Organisation, Member, Group)) )),
    aggregate_all(count, ( between(1, 3000, Round), change(Round), between(1, 100, Asked), granted(Asked) ), Count),
    print(Count), nl.

change(Round) :-
    Organisation is Round * 7 mod 100 + 1,
    ( retract(belongs(Organisation, 42, root)) -> true ; assertz(belongs(Organisation, 42, root)) ).

granted(Organisation) :- within(Organisation, 1, root).
