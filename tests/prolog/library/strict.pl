% Text, arithmetic and the libraries in ISO Prolog.

% options: --iso

formal(Goal) :- catch((Goal, Formal = none), error(Formal, _), true), writeq(Formal), nl.

%? formal(atom_length(12, _)), formal(atom_length(ab, -2)), formal(atom_concat(x, 7, _)), formal(sub_atom(ab, _, _, _, 1))
%> type_error(atom,12)
%> domain_error(not_less_than_zero,-2)
%> type_error(atom,7)
%> type_error(atom,1)

%? formal(atom_chars(_, [x, 121])), formal(atom_codes(_, [120, y])), formal(char_code(_, -5)), formal(atom_chars(x, [x|y]))
%> type_error(character,121)
%> type_error(integer,y)
%> representation_error(character_code)
%> type_error(list,[x|y])

%? A is 9 / 3, B is 3 ** 2, C is round(-0.5), atom_length([], D), writeq([A, B, C, D]), nl, formal(_ is 3 ^ (-1)), formal(_ is [1])
%> [3.0,9.0,0,2]
%> type_error(float,3)
%> type_error(evaluable,'.'/2)

%? flatten([[], [2, [1]]], L), foldl(plus, L, 0, S), predsort(compare, L, P), list_to_assoc([k-v], A), get_assoc(k, A, V), writeq([S, P, V])
%> [3,[1,2],v]

%? findall(Part, sub_term(Part, f(g(x), 1)), Parts), writeq(Parts)
%> [f(g(x),1),g(x),x,1]
