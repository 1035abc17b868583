% Atoms, strings and characters. The expected values are SWI-Prolog's.

%? check
%> 247 checked

:- include('table.prolog').

gives(atom_length([], _), [[0]]).
gives(atom_length([a], _), [[1]]).
raises(atom_length(f(x), _), type_error(text, f(x))).
gives(atom_length("ab", _), [[2]]).
gives(atom_length(a, -1), []).
raises(atom_length(a, b), type_error(integer, b)).
gives(atom_length(1.5, _), [[3]]).
gives(string_length([a, b], _), [[2]]).
gives(string_length([], _), [[0]]).
raises(string_length(f(x), _), type_error(text, f(x))).
raises(string_length(_, _), instantiation_error).
raises(string_length(a, b), type_error(integer, b)).
gives(atom_chars(_, "ab"), [[ab]]).
gives(atom_chars(_, [97]), [[a]]).
raises(atom_chars(_, [a, 1]), type_error(character, 1)).
raises(atom_chars(_, ab), type_error(list, ab)).
raises(atom_chars(f(x), _), type_error(atom, f(x))).
gives(atom_chars(12, _), [[['1', '2']]]).
gives(atom_chars(ab, "ab"), [[]]).
gives(atom_chars(ab, [97, 98]), [[]]).
gives(atom_codes(_, [a]), [[a]]).
raises(atom_codes(_, [-1]), type_error(character_code, -1)).
raises(atom_codes(_, [a|_]), instantiation_error).
gives(atom_codes(_, []), [['']]).
raises(atom_chars([a], _), type_error(atom, [a])).
raises(atom_codes(_, [1114112]), type_error(character_code, 1114112)).
raises(atom_codes(_, 12), type_error(list, 12)).
gives(atom_string([], _), [[""]]).
gives(atom_string(_, 12), [['12']]).
gives(atom_string(_, [a]), [[a]]).
gives(atom_string([a], _), [["a"]]).
raises(atom_string(_, _), instantiation_error).
gives(atom_string(a, a), [[]]).
gives(atom_string(12, "12"), [[]]).
gives(string_chars([], _), [[[]]]).
gives(string_chars([a, b], _), [[[a, b]]]).
gives(string_chars(_, "ab"), [["ab"]]).
raises(string_chars(_, ab), type_error(list, ab)).
raises(string_chars(f(x), _), type_error(text, f(x))).
gives(string_codes(_, [a]), [["a"]]).
gives(string_codes(12, _), [[[49, 50]]]).
raises(string_chars(_, _), instantiation_error).
raises(string_chars(_, [a|_]), instantiation_error).
gives(string_chars(ab, "ab"), [[]]).
raises(string_codes(_, 12), type_error(list, 12)).
gives(string_to_atom(_, 12), [["12"]]).
gives(string_to_atom([a], _), [[a]]).
gives(string_to_atom([], _), [['']]).
raises(string_to_atom(_, _), instantiation_error).
gives(string_to_atom(12, _), [['12']]).
gives(string_to_atom("12", 12), [[]]).
raises(char_code(_, _), instantiation_error).
raises(char_code("a", _), type_error(character, "a")).
raises(char_code(97, _), type_error(character, 97)).
raises(char_code(_, -1), type_error(character_code, -1)).
raises(char_code(_, 1114112), type_error(character_code, 1114112)).
raises(char_code(_, a), type_error(integer, a)).
raises(char_code(ab, _), type_error(character, ab)).
gives(name(_, "1a"), [['1a']]).
gives(name(_, "-1.5"), [[-1.5]]).
gives(name(_, []), [['']]).
gives(name(1.5, _), [[[49, 46, 53]]]).
gives(name(_, [32, 49]), [[' 1']]).
raises(name(f(x), _), type_error(atomic, f(x))).
raises(name(_, _), instantiation_error).
gives(name("a", _), [[[97]]]).
gives(name(_, [a]), [[a]]).
gives(atom_number(_, 1), [['1']]).
raises(atom_number(_, _), instantiation_error).
raises(atom_number(1, _), type_error(atom, 1)).
gives(atom_number("1", _), [[1]]).
gives(atom_number(' 1', _), []).
gives(atom_number('1 ', _), []).
gives(atom_number('+1', _), [[1]]).
gives(atom_number('- 1', _), []).
gives(atom_number('1e3', _), [[1000.0]]).
gives(atom_number('0\'a', _), [[97]]).
raises(atom_number(_, a), type_error(number, a)).
gives(atom_number('', _), []).
gives(atom_number('1.0Inf', _), [[1.0Inf]]).
gives(atom_number(inf, _), []).
gives(atom_number('1_000', _), [[1000]]).
raises(atom_number([49, 50], _), type_error(atom, [49, 50])).
gives(atom_number('1', a), []).
gives(atom_number('--1', _), []).
gives(atom_number('1.', _), []).
gives(atom_number('1 000', _), [[1000]]).
gives(number_codes(_, " 1"), [[1]]).
raises(number_codes(_, "1 "), syntax_error(illegal_number)).
gives(number_codes(_, "+1"), [[1]]).
raises(number_codes(_, "- 1"), syntax_error(illegal_number)).
raises(number_codes(_, ""), syntax_error(illegal_number)).
raises(number_codes(_, []), syntax_error(illegal_number)).
raises(number_codes(a, _), type_error(number, a)).
raises(number_codes(_, _), instantiation_error).
gives(number_codes(1, "01"), [[]]).
raises(number_codes(_, '12'), type_error(list, '12')).
raises(number_chars(_, [1]), syntax_error(illegal_number)).
raises(number_chars(_, ['1', 2]), type_error(character, 2)).
gives(number_chars(1, ['0', '1']), [[]]).
gives(number_codes(_, ['1']), [[1]]).
raises(number_chars(a, ['1']), type_error(number, a)).
gives(number_codes(12, "12"), [[]]).
gives(number_string(_, " 1 "), []).
gives(number_string(_, "1\n"), []).
gives(number_string(_, [49, 50]), [[12]]).
raises(number_string(_, _), instantiation_error).
raises(number_string(a, _), type_error(number, a)).
gives(number_string(_, "+1"), [[1]]).
gives(number_string(_, "- 1"), []).
gives(number_string(_, ""), []).
gives(number_string(1, "01"), [[]]).
gives(number_string(_, "1."), []).
gives(atom_concat(1, 2, _), [['12']]).
gives(atom_concat(_, 2, 12), [['1']]).
gives(atom_concat(1, 2, 12), [[]]).
gives(atom_concat("a", b, "ab"), [[]]).
raises(atom_concat(_, _, _), instantiation_error).
gives(atom_concat(A, A, abab), [[ab]]).
raises(atom_concat(a, _, _), instantiation_error).
gives(string_concat(_, _, ab), [["", "ab"], ["a", "b"], ["ab", ""]]).
gives(string_concat(a, b, ab), [[]]).
raises(string_concat(a, _, _), instantiation_error).
gives(text_to_string([], _), [[""]]).
gives(text_to_string([a], _), [["a"]]).
raises(text_to_string(_, _), instantiation_error).
raises(text_to_string(f(x), _), type_error(text, f(x))).
gives(sub_atom(123, 1, 1, _, _), [[1, '2']]).
gives(sub_atom(123, _, _, _, 2), [[1, 1, 1]]).
gives(sub_atom("ab", _, _, _, "b"), [[1, 1, 0]]).
raises(sub_atom(ab, -1, _, _, _), domain_error(not_less_than_zero, -1)).
raises(sub_atom(ab, a, _, _, _), type_error(integer, a)).
gives(sub_atom(ab, _, _, 1, _), [[0, 1, a], [1, 0, '']]).
gives(sub_atom(ab, _, _, _, ''), [[0, 0, 2], [1, 0, 1], [2, 0, 0]]).
gives(sub_atom(aaa, _, _, _, aa), [[0, 2, 1], [1, 2, 0]]).
raises(sub_atom(ab, _, _, _, f(x)), type_error(atom, f(x))).
raises(sub_atom(f(x), _, _, _, _), type_error(atom, f(x))).
raises(sub_atom([a], _, _, _, _), type_error(atom, [a])).
gives(sub_atom(ab, _, _, _, a), [[0, 1, 1]]).
gives(sub_atom(ab, 1, _, _, _), [[0, 1, ''], [1, 0, b]]).
raises(sub_string([a, b], _, _, _, [b]), type_error(string, [a, b])).
gives(sub_string(ab, _, 1, _, _), [[0, 1, "a"], [1, 0, "b"]]).
gives(sub_string(ab, _, _, _, b), [[1, 1, 0]]).
gives(sub_atom_icasechk('ABC', _, b), [[1]]).
raises(atomic_list_concat([a, f(x)], _), type_error(text, f(x))).
raises(atomic_list_concat([a, [b]], _), type_error(text, [b])).
raises(atomic_list_concat(a, _), type_error(list, a)).
raises(atomic_list_concat([a|_], _), instantiation_error).
raises(atomic_list_concat(_, '', ab), domain_error(non_empty_atom, '')).
gives(atomic_list_concat([a, _], -, 'a-b'), [[b]]).
gives(atomic_list_concat([1, _], -, '1-b'), []).
gives(atomic_list_concat(_, -, ''), [[['']]]).
raises(atomic_list_concat(_, _, a), instantiation_error).
raises(atomic_list_concat(_, -, _), instantiation_error).
gives(atomic_list_concat([1, 2], 12), []).
gives(atomic_list_concat([a, b], "ab"), []).
gives(atomic_list_concat(_, 1, 212), [[['2', '2']]]).
raises(atomic_list_concat([a, b], f(x), _), type_error(text, f(x))).
gives(atomic_list_concat(_, "ab", xabyab), [[[x, y, '']]]).
raises(atomic_list_concat([a, _], ab), instantiation_error).
raises(atomic_list_concat(_, -, f(x)), type_error(atomic, f(x))).
raises(atomic_list_concat(_, -, [97, 45, 98]), type_error(atomic, [97, 45, 98])).
gives(concat_atom([a, b], _), [[ab]]).
gives(concat_atom([a, b], -, _), [['a-b']]).
gives(atomics_to_string([a, 1, "b"], _), [["a1b"]]).
gives(atomics_to_string([a, 1], ", ", _), [["a, 1"]]).
gives(atomics_to_string(_, ",", "a,b"), [[[a, b]]]).
raises(atomics_to_string([f(x)], _), type_error(text, f(x))).
gives(upcase_atom(12, _), [['12']]).
gives(upcase_atom("aß", _), [['Aß']]).
raises(upcase_atom(_, _), instantiation_error).
raises(upcase_atom([a], _), type_error(atomic, [a])).
gives(upcase_atom(a, "A"), [[]]).
raises(string_upper([a], _), type_error(atomic, [a])).
gives(string_lower('İΣ', _), [["iσ"]]).
raises(string_upper(f(x), _), type_error(atomic, f(x))).
gives(string_upper(a, 'A'), [[]]).
gives(string_code(0, "a", _), []).
gives(string_code(2, "a", _), []).
raises(string_code(-1, "a", _), domain_error(not_less_than_zero, -1)).
gives(string_code(_, "a", _), [[1, 97]]).
gives(string_code(1, [a], _), [[97]]).
gives(split_string("/a//b/", "/", "/", _), [[["a", "b"]]]).
gives(split_string("  a  b  ", " ", " ", _), [[["a", "b"]]]).
gives(split_string(" a ", " ", "", _), [[["", "a", ""]]]).
gives(split_string("  ", " ", " ", _), [[[""]]]).
gives(split_string([a, b], [b], [], _), [[["a", ""]]]).
raises(split_string(_, "", "", _), instantiation_error).
gives(split_string("a,b", ",", "", [a, b]), []).
gives(split_string("a , b,  ,c", ",", " ", _), [[["a", "b", "", "c"]]]).
gives(split_string("a, ,b", ", ", ", ", _), [[["a", "b"]]]).
gives(split_string("a, b,  c", ", ", " ", _), [[["a", "", "b", "", "c"]]]).
gives(split_string("a , b", ", ", " ", _), [[["a", "", "", "b"]]]).
gives(split_string("a ,b", ", ", " ", _), [[["a", "", "b"]]]).
raises(split_string(f(x), "", "", _), type_error(text, f(x))).
gives(split_string("a\n\nb\n", "\n", "\n", _), [[["a", "b"]]]).
gives(split_string("a.  b", " .", ".", _), [[["a", "", "", "b"]]]).
gives(normalize_space(string(_), " a\n\tb "), [["a b"]]).
gives(normalize_space(codes(_), 'a  b'), [[[97, 32, 98]]]).
gives(normalize_space(atom(_), 12), [['12']]).
raises(normalize_space(atom(_), _), instantiation_error).
gives(char_type(_, to_lower(a)), [[a]]).
gives(char_type(_, to_lower('A')), [[a]]).
gives(char_type(a, to_lower(_)), [['A']]).
gives(char_type('A', to_lower(_)), [['A']]).
gives(char_type(_, to_upper(a)), [['A']]).
gives(char_type(_, to_upper('A')), [['A']]).
gives(char_type(a, to_upper(_)), [[a]]).
gives(char_type('A', to_upper(_)), [[a]]).
gives(char_type('1', to_lower(_)), [['1']]).
gives(char_type(_, to_lower('1')), [['1']]).
gives(char_type(a, to_lower(a)), [[]]).
gives(char_type(a, to_lower('A')), [[]]).
gives(char_type('A', to_lower(a)), []).
gives(char_type('A', to_upper(a)), [[]]).
gives(char_type(a, to_upper('A')), []).
gives(char_type(_, upper(a)), [['A']]).
gives(char_type(_, upper('A')), []).
gives(char_type(_, lower('A')), [[a]]).
gives(char_type(_, lower(a)), []).
gives(char_type(a, upper(_)), []).
gives(code_type(65, upper(_)), [[97]]).
gives(code_type(_, upper(97)), [[65]]).
gives(code_type(a, lower(_)), [[65]]).
gives(char_type(97, lower(_)), [['A']]).
gives(char_type(_, upper(97)), [['A']]).
gives(code_type(_, to_lower(65)), [[97]]).
gives(code_type(65, to_lower(_)), [[65]]).
gives(char_type("a", alpha), [[]]).
raises(char_type(ab, alpha), type_error(character, ab)).
raises(char_type(a, foo), type_error(char_type, foo)).
raises(char_type(a, foo(_)), type_error(char_type, foo(_))).
raises(char_type(_, _), instantiation_error).
gives(findall(A, char_type(' ', A), _), [[_, [ascii, white, print, space, to_lower(' '), to_upper(' ')]]]).
gives(findall(A, char_type(€, A), _), [[_, [prolog_symbol, print, graph, punct, to_lower(€), to_upper(€)]]]).
gives(findall(A, char_type('\u00A0', A), _), [[_, [print, graph, punct, to_lower('\u00A0'), to_upper('\u00A0')]]]).
gives(findall(A, code_type(-1, A), _), [[_, [end_of_file]]]).
gives(char_type(_, digit(_)), [['0', 0], ['1', 1], ['2', 2], ['3', 3]]).
gives(char_type(_, xdigit(11)), [[b]]).
gives(char_type(_, digit(11)), []).
gives(char_type(_, upper), [['A'], ['B'], ['C'], ['D']]).
gives(char_type(_, digit(a)), []).
raises(code_type(-2, alpha), type_error(character, -2)).
gives(char_type(1, digit), []).
raises(char_type(1.5, digit), type_error(character, 1.5)).
gives(char_type(a, upper(foo)), []).
gives(string_to_list(_, [97]), [["a"]]).
