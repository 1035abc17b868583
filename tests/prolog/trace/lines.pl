% What a trace, a proof and an explained failure say.

sound(cat, miaow).
sound(dog, woof).
sound(cow, moo).
same(X, X).
pair(f(a), b).
first(X) :- member(X, [1, 2, 3]), X > 1, !.
first(none).
size([], 0).
size([_|Tail], Size) :- size(Tail, Rest), Size is Rest + 1.
noisy(Animal) :- sound(Animal, Sound), same(Sound, woof).
married(ann).
single(X) :- \+ married(X), member(X, [ann, bob]).
sign(X, Sign) :- ( size([a, b, c], X) -> Sign = three ; Sign = other ).
unfinished(X) :- Y is X + Z, same(Y, Z).
count(0) :- !.
count(N) :- M is N - 1, count(M).

%? trace, sound(cow, S)
%! clause 1 (lines.pl:3) does not match: argument 1 needs cat, but the goal has cow
%! clause 3 (lines.pl:5) matches; binds S = moo

%? trace, \+ ( sound(cat, S), fail )
%! undo S = miaow
%! clause 3 (lines.pl:5) does not match

%? trace, \+ same(1, 2), \+ pair(f(X), X), \+ pair(f(c), _)
%! argument 2 needs X = 2, but argument 1 made X = 1
%! argument 2 needs X = b, but the head has already made X = a
%! argument 1 needs a, but the goal has c

%? trace, first(X)
%! Call: 1 > 1   % X > 1
%! cut removes clause 2, and any other answers to member(2, [1, 2, 3])

% A name outlasts collections and constraints, and a clause's next use has new ones.
%? trace, dif(N, 7), size([a, b], N)
%! Call: size([], Rest_2)
%! Exit: 2 is 1+1; binds N = 2

%? trace, maplist(sound, [dog], _)
%!   Call: sound(dog, _B)

%? numlist(1, 500, List), trace, \+ same(List, short)
%! |...], short)

%? trace([limit(2)]), count(5), writeln(done)
%> done
%! limit of 2 steps

%?? trace, count(300000), writeln(done)
%> done
%! [25] Call
%! limit of 100000 steps

%? spy(nowhere/3)
%! does not define nowhere/3

%? catch(spy(f(x)), error(Error, _), true), writeln(Error)
%> type_error(predicate_indicator,f(x))

%? spy(same/2), nospy(same), noisy(_), trace, notrace, noisy(_)

%? trace, unfinished(1)
%! Exception: Y is 1+Z throws
%! lines.pl:16
%! Z has no value
%= 2

%? why(size([a], N)), writeln(N)
%> size([a], 1)     % clause 2 (lines.pl:11)
%> ├─ size([], 0)   % clause 1 (lines.pl:10)
%> └─ 1 is 0+1      % Size is Rest+1 (lines.pl:11)
%> 1

%? why(noisy(_))
%> noisy(dog)            % clause 1 (lines.pl:12)
%> ├─ sound(dog, woof)   % clause 2 (lines.pl:4)
%> └─ same(woof, woof)   % clause 1 (lines.pl:6)

%? \+ why(noisy(cow))
%> noisy(cow) fails. It gets furthest here:
%>   noisy(cow)   % clause 1 (lines.pl:12)
%>     same(moo, woof) fails: no clause matches
%>       clause 1 (lines.pl:6) does not match: argument 2 needs X = woof, but argument 1 made X = moo

%? whynot(single(Who))
%> single(Who) fails. It gets furthest here:
%>   single(Who)
%>     clause 1 (lines.pl:14) matches
%>     \+ married(Who) fails   % \+ married(X) (lines.pl:14)
%>       because married(ann) holds
%> hint: Who was unbound, so this asked whether there is no such Who at all; bind it first

% The condition gets further, but it is only a test.
%? whynot(sign(1, three))
%> sign(1, three) fails. It gets furthest here:
%>   sign(1, three)
%>     clause 1 (lines.pl:15) matches
%>     three = other fails   % Sign = other (lines.pl:15)

%? whynot(sound(dog, S)), var(S)
%> It does not fail. This is its first proof:
%> sound(dog, woof)   % clause 2 (lines.pl:4)

%? catch(why(throw(out)), out, true), catch(why(why(true)), error(permission_error(_, _, _), _), true), why(married(_))
%> married(ann)   % clause 1 (lines.pl:13)
