% Roman numerals, by joining and splitting atoms.

numeral(1000, 'M'). numeral(900, 'CM'). numeral(500, 'D'). numeral(400, 'CD'). numeral(100, 'C'). numeral(90, 'XC').
numeral(50, 'L'). numeral(40, 'XL'). numeral(10, 'X'). numeral(9, 'IX'). numeral(5, 'V'). numeral(4, 'IV'). numeral(1, 'I').
roman(0, '') :- !.
roman(N, Roman) :- numeral(V, Sign), V =< N, !, M is N - V, roman(M, Rest), atom_concat(Sign, Rest, Roman).
arabic('', 0) :- !.
arabic(Roman, N) :- numeral(V, Sign), atom_concat(Sign, Rest, Roman), !, arabic(Rest, M), N is M + V.

%? maplist(roman, [4, 49, 1987, 3888], Romans), maplist(arabic, Romans, Numbers), print([Romans, Numbers]), nl
%> [['IV','XLIX','MCMLXXXVII','MMMDCCCLXXXVIII'],[4,49,1987,3888]]
