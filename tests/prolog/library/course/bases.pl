% Spelling integers in other bases.

digits(0, _, []) :- !.
digits(N, Base, [D|Ds]) :- D is N mod Base, M is N // Base, digits(M, Base, Ds).
spell(N, Base, Text) :- must_be(between(2, 16), Base), digits(N, Base, Ds), reverse(Ds, Ws), maplist([W, C]>>char_type(C, xdigit(W)), Ws, Cs), atom_chars(Text, Cs).

%? _N is 2 ** 70 - 255, spell(_N, 16, Hex), atom_concat('0x', Hex, _Source), atom_number(_Source, Back), print([Hex, Back]), nl
%> ['3fffffffffffffff01',1180591620717411303169]

%? catch(spell(5, 1, _), error(Error, _), true), print(Error), nl
%> type_error(between(2,16),1)
