% Run-length coding of strings.

:- use_module(library(dcg/basics)).
encode(Text, Packed) :- string_chars(Text, Chars), clumped(Chars, Runs), maplist(piece, Runs, Pieces), atomics_to_string(Pieces, Packed).
piece(Char-1, Char) :- !.
piece(Char-Count, Piece) :- atom_concat(Count, Char, Piece).
unpack([]) --> eos, !.
unpack(Codes) --> ( integer(N) -> [] ; { N = 1 } ), [C], { length(Run, N), maplist(=(C), Run), append(Run, Rest, Codes) }, unpack(Rest).
decode(Packed, Text) :- string_codes(Packed, In), phrase(unpack(Out), In), string_codes(Text, Out).

%? encode("aaabccccccccccccd  e", Packed), decode(Packed, Text), print([Packed, Text]), nl
%> ["3ab12cd2 e","aaabccccccccccccd  e"]
