% A grammar reads a list of words, and builds a tree as it goes.
% The variable Number makes the verb agree with its subject.
%
%     ?- phrase(sentence(Tree), [the, queen, attacks, a, pawn]).
%     ?- phrase(sentence(_), [the, pawns, Verb, the, queen]).
%     ?- phrase(sentence(_), [the, queens, attacks, a, pawn]).
%
% The last one fails. "Why not?" says which word was expected.

sentence(s(Subject, Action)) -->
    noun_phrase(Number, Subject),
    verb_phrase(Number, Action).

noun_phrase(Number, np(Article, Noun)) -->
    article(Number, Article),
    noun(Number, Noun).

verb_phrase(Number, vp(Verb, Object)) -->
    verb(Number, Verb),
    noun_phrase(_, Object).

article(_, the) --> [the].
article(singular, a) --> [a].

noun(singular, queen) --> [queen].
noun(singular, pawn) --> [pawn].
noun(plural, queen) --> [queens].
noun(plural, pawn) --> [pawns].

verb(singular, attack) --> [attacks].
verb(singular, guard) --> [guards].
verb(plural, attack) --> [attack].
verb(plural, guard) --> [guard].
