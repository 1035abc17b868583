% Searching and replacing within atoms.

longest(Text, Part) :- aggregate_all(max(L, S), (sub_atom(Text, _, L, _, S), atom_chars(S, Cs), reverse(Cs, Cs)), max(_, Part)).
replace(Old, New, Text, Changed) :- atomic_list_concat(Parts, Old, Text), atomic_list_concat(Parts, New, Changed).

%? longest(forgeeksskeegfor, Part), replace(ee, '3', Part, Changed), print([Part, Changed]), nl
%> [geeksskeeg,g3kssk3g]

%? findall(B, sub_atom(mississippi, B, _, _, ssi), Places), print(Places), nl
%> [2,5]
