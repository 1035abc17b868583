% An authoriser with 200,000 facts, whose groups form rings of twenty.
:- dynamic in_group/2, part_of/2, grant/3, filed/2, score/2.

decide(User, Action, Document, Verdict) :-
    (   filed(Document, Folder), in_group(User, Own), reaches(Own, Group, [Own]), grant(Group, Action, Folder)
    ->  Verdict = allow
    ;   Verdict = deny
    ).

reaches(Group, Group, _).
reaches(Part, Group, Seen) :- part_of(Part, Next), \+ memberchk(Next, Seen), reaches(Next, Group, [Next|Seen]).

fact(in_group(User, Group)) :- between(0, 99999, N), named(u, N, User), named(g, N * 7 mod 2000, Group).
fact(part_of(Part, Group)) :- between(0, 1999, N), named(g, N, Part), named(g, N // 20 * 20 + (N + 1) mod 20, Group).
fact(filed(Document, Folder)) :- between(0, 47999, N), named(d, N, Document), named(f, N mod 997, Folder).
fact(grant(Group, read, Folder)) :- between(0, 49999, N), named(g, N mod 2000, Group), named(f, N * 31 mod 997, Folder).

named(Letter, Expression, Name) :- Number is Expression, atom_concat(Letter, Number, Name).

:- forall(fact(Fact), assertz(Fact)).
