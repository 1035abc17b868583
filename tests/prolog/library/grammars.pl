% The grammar libraries. The expected values are SWI-Prolog's.

%? check
%> 45 checked

:- include('table.prolog').
:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).

gives(phrase(sequence(digit, _), `12`, _), [[[49, 50], []], [[49], [50]], [[], [49, 50]]]).
gives(phrase(sequence(digit, `,`, _), `1,2`, _), [[[49, 50], []]]).
gives(phrase(sequence(digit, `,`, _), `1,`, _), []).
gives(phrase(sequence(digit, `,`, _), `a`, _), [[[], [97]]]).
gives(phrase(sequence(`[`, digit, `,`, `]`, _), `[1,2]`, _), [[[49, 50], []]]).
gives(phrase(sequence(`[`, digit, `,`, `]`, _), `[]`, _), [[[], []]]).
gives(phrase(sequence(integer, `,`, [1, 2]), _), [[[49, 44, 50]]]).
gives(phrase(optional(digit(A), {A=no}), `1`, _), [[49, []]]).
gives(phrase(foreach(member(A, [1, 2]), integer(A), `,`), _), [[_, [49, 44, 50]]]).
gives(phrase(integer(_), `+1`), [[1]]).
gives(phrase(integer(12), `12`), [[]]).
gives(phrase(integer(12), _), [[[49, 50]]]).
gives(phrase(integer(1), `12`, _), [[[50]]]).
gives(phrase(float(_), `1`), []).
gives(phrase(float(1.5), _), [[[49, 46, 53]]]).
gives(phrase(number(_), `1.`, _), [[1, [46]]]).
gives(phrase(number(_), `1e3`, _), [[1000.0, []]]).
gives(phrase(number(_), `1.5E-3x`, _), [[0.0015, [120]]]).
gives(phrase(number(_), `.5`, _), []).
gives(phrase(number(_), `+1.5`, _), [[1.5, []]]).
gives(phrase(xinteger(_), `fFg`, _), [[255, [103]]]).
gives(phrase(xinteger(255), _), [[[102, 102]]]).
gives(phrase(xdigits(_), `a1`), [[[10, 1]]]).
gives(phrase(atom(a), _), [[[97]]]).
raises(phrase(atom(_), [97]), instantiation_error).
gives(phrase(eol, `\r\na`, _), [[[97]]]).
gives(phrase(eol, [], _), [[[]]]).
gives(phrase(blanks_to_nl, ` \n a`, _), [[[32, 97]]]).
gives(phrase(blanks_to_nl, ` a`, _), []).
gives(phrase(alpha_to_lower(_), `A`), [[97]]).
gives(phrase(alpha_to_lower(_), `_`), []).
gives(phrase(alpha_to_lower(_), `1`), []).
gives(phrase(alpha_to_lower(97), _), [[[97]]]).
gives(phrase(prolog_var_name(_), `Ab_1 `, _), [['Ab_1', [32]]]).
gives(phrase(string_without(",", _), `a,`, _), [[[97], [44]]]).
gives(phrase(blank, _), []).
gives(phrase(whites, _), [[[]]]).
gives(phrase(digit(_), _), [[48, [48]], [49, [49]], [50, [50]], [51, [51]]]).
gives(phrase(digits(_), ['1'], _), [[['1'], []]]).
gives(phrase(integer(_), ['1', '2'], _), [[12, []]]).
raises(phrase(integer(a), _), type_error(evaluable, a/0)).
gives(phrase(nonblanks(_), [a, b]), [[[a, b]]]).
gives(phrase(string(_), `a`, _), [[[], [97]], [[97], []]]).
gives(phrase(digit(49), _), [[[49]]]).
gives(phrase(digits(`12`), _), [[[49, 50]]]).
