% Cleaning up text that people typed.

clean(Text, Number) :- string_codes(Text, Codes), partition([C]>>code_type(C, digit), Codes, Digits, Others),
    \+ (member(O, Others), code_type(O, alpha)), ( Digits = [0'1|Ten] -> true ; Ten = Digits ), length(Ten, 10), string_codes(Number, Ten).

%? convlist(clean, ["+1 (223) 456-7890", "223.456.789", "523-abc-7890"], Numbers), print(Numbers), nl
%> ["2234567890"]

%? normalize_space(string(S), "  too   many\n gaps "), string_length(S, N), string_code(1, S, C), string_concat(Front, " gaps", S), print([S, N, C, Front]), nl
%> ["too many gaps",13,116,"too many"]
