% Facts and rules: the gods of Olympus, and their elders.
%
%     ?- grandparent(cronus, Who).
%     ?- sibling(ares, Who).
%     ?- ancestor(Who, hermes).
%     ?- grandparent(zeus, ares).
%
% The last one fails. Press "Why not?" to see where.

% parent(?Parent, ?Child)
parent(gaia, cronus).
parent(gaia, rhea).
parent(cronus, zeus).
parent(cronus, hera).
parent(zeus, ares).
parent(zeus, athena).
parent(zeus, hermes).
parent(hermes, pan).

% grandparent(?Elder, ?Child)
% Elder is a parent of a parent of Child.
grandparent(Elder, Child) :-
    parent(Elder, Parent),
    parent(Parent, Child).

% sibling(?One, ?Other)
% They share a parent, and are not the same.
sibling(One, Other) :-
    parent(Parent, One),
    parent(Parent, Other),
    One \= Other.

% ancestor(?Elder, ?Child)
% Elder is a parent of Child, or of one of its ancestors.
ancestor(Elder, Child) :-
    parent(Elder, Child).
ancestor(Elder, Child) :-
    parent(Elder, Between),
    ancestor(Between, Child).
