% The directives of format/2.

shown(Template, Arguments) :-
    catch(format(string(Text), Template, Arguments), error(Text, _), true),
    writeq(Text),
    nl.

portray(secret(_)) :- write('<hidden>').

%? shown("~w|~q|~a|~s|~i~k", ['X y', 'X y', "z", `ok`, gone, 1+'B'])
%> "X y|'X y'|z|ok|+(1,'B')"
%? shown("~d ~3d ~D ~1D ~I", [-7, -42, 9876543, 12345678, 20000])
%> "-7 -0.042 9,876,543 1,234,567.8 20_000"
%? shown("~1f ~0f ~3f ~e ~2e", [0.96, 7, 2/3, 0.5, 98765])
%> "1.0 7 0.667 5.000000e-01 9.88e+04"
%? shown("~g ~g ~g ~3g", [0.5, 1.0e-7, 123456789.0, 99.96])
%> "0.5 1e-07 1.23457e+08 100"
%? X is 7^30, shown("~1f ~36r ~12R", [X, X, -143])
%> "22539340290692258087863249.0 2tyc7gtlvzmrc6dw1 -BB"
%? shown("~2c~*c~~~2n", [0'é, 2, 0'.])
%> "éé..~\n\n"
%? shown("~w~t~6|~t~w~6+~t~w~t~7+|", [ab, cd, ef])
%> "ab        cd  ef   |"
%? shown("~`.t~w~`-t~8|~w~2+~w", [abc, long, end])
%> "..abc---longend"
%? shown("one~n~t~w~5|~Ntwo~N~N", [x])
%> "one\n    x\ntwo\n"
%? write('ab'), format("~t~w~6|~n", [c])
%> ab   c
%? shown("~w", []), shown("~w", [a, b]), shown("~d", [2.5]), shown("~a", [g(1)]), shown("~y", [1])
%> format('not enough arguments')
%> format('too many arguments')
%> format_argument_type(d,2.5)
%> format_argument_type(a,g(1))
%> existence_error(format_character,y)
%? shown("<~@|~t~@~8|>", [write(one), forall(member(X, [1, 2]), write(X))])
%> "<one| 12>"
%? shown("~p ~p", [secret(1), 'A']), print(secret(2)), nl
%> "<hidden> 'A'"
%> <hidden>
%? shown("~W", [g('$VAR'(1), 'A'), [numbervars(true), quoted(true)]])
%> "g(B,'A')"
%? format(codes(Codes, [0'!]), "~w", [hi]), format(chars(Chars), "~w", [hi]), print(Codes-Chars), nl
%> [104,105,33]-[h,i]
%? format(atom(Long), "~70000f", [0.5]), atom_length(Long, Length), writeln(Length)
%> 70002
