% The libraries at their edges. The expected values are SWI-Prolog's.

%?? check
%> 247 checked

:- include('table.prolog').

gives(nth0(-1, [a], _), []).
gives(nth1(0, [a], _), []).
gives(nth1(-1, [a], _), []).
raises(nth0(a, [a], _), type_error(integer, a)).
gives(nth0(1, _, x), [[[_, x|_]]]).
gives(nth0(_, _, x), [[0, [x|_]], [1, [_, x|_]], [2, [_, _, x|_]], [3, [_, _, _, x|_]]]).
gives(nth1(_, [a, b], _, _), [[1, a, [b]], [2, b, [a]]]).
raises(nth1(0, [a], _, _), type_error(positive_integer, 0)).
raises(nth0(-1, [a], _, _), type_error(nonneg, -1)).
gives(nth1(_, _, x, [a, b]), [[1, [x, a, b]], [2, [a, x, b]], [3, [a, b, x]]]).
gives(nth0(_, [a, b], _), [[0, a], [1, b]]).
gives(last(_, a), [[[a]], [[_, a]], [[_, _, a]], [[_, _, _, a]]]).
gives(last([a, b], _), [[b]]).
gives(reverse(_, [1, 2]), [[[2, 1]]]).
gives(reverse(_, _), [[[], []], [[A], [A]], [[B, C], [C, B]], [[D, E, F], [F, E, D]]]).
gives(reverse([1|_], [2, 1]), [[[2]]]).
gives(reverse(a, _), []).
raises(append(_, _), instantiation_error).
gives(append([_, _], [1]), [[[], [1]], [[1], []]]).
raises(append(a, _), type_error(list, a)).
raises(append([[1]|_], _), instantiation_error).
gives(permutation(_, [1, 2, 3]), [[[1, 2, 3]], [[1, 3, 2]], [[2, 1, 3]], [[3, 1, 2]]]).
gives(permutation(_, _), [[[], []], [[A], [A]], [[B, C], [B, C]], [[D, E], [E, D]]]).
gives(permutation([1, 2], [2, 1]), [[]]).
raises(permutation(a, _), type_error(list, a)).
gives(permutation([1, 2], [1]), []).
gives(permutation([1|_], [2, 1]), [[[2]]]).
gives(flatten(a, _), [[[a]]]).
gives(flatten(_, _), [[A, [A]]]).
gives(flatten([a, _, [b|_]], _), [[A, B, [a, A, b, B]]]).
gives(flatten([[]], _), [[[]]]).
gives(flatten([a, [b]], [a, [b]]), []).
gives(numlist(3, 2, _), []).
gives(numlist(3, 1, _), []).
raises(numlist(a, 2, _), type_error(integer, a)).
raises(numlist(_, 2, _), instantiation_error).
raises(numlist(1, 2.0, _), type_error(integer, 2.0)).
raises(sum_list([a], _), type_error(evaluable, a/0)).
gives(sum_list([1+2], _), [[3]]).
gives(max_list([1+2], _), [[1+2]]).
gives(max_list([1, 2.0, 2], _), [[2.0]]).
gives(max_member(_, []), []).
gives(max_member(_, [1, 1.0]), [[1]]).
gives(max_member(@=<, _, [1, 3, 2]), [[3]]).
gives(min_member(@=<, _, [2, 1, 3]), [[1]]).
gives(delete([a, _, f(_)], a, _), [[_, A, [f(A)]]]).
gives(delete([f(1), g], f(_), _), [[_, [g]]]).
gives(subtract([_, b], [a], _), [[a, [b]]]).
gives(union([a, a], [b], _), [[[a, a, b]]]).
gives(intersection([a, a], [a], _), [[[a, a]]]).
gives(subset([_], [a, b]), [[a]]).
gives(list_to_set([A, _, A, a], _), [[B, C, [B, C, a]]]).
raises(list_to_set(a, _), type_error(list, a)).
raises(list_to_set([a|_], _), instantiation_error).
gives(is_set(a), []).
gives(is_set([a|_]), []).
gives(select(_, [a, b], _), [[a, [b]], [b, [a]]]).
gives(select(b, [a, b], _), [[[a]]]).
gives(member(_, [a, b]), [[a], [b]]).
gives(nextto(_, _, [a, b]), [[a, b]]).
gives(selectchk(a, [a, a], b, _), [[[b, a]]]).
gives(same_length(_, _), [[[], []], [[_], [_]], [[_, _], [_, _]], [[_, _, _], [_, _, _]]]).
gives(proper_length([a|_], _), []).
gives(clumped([A, A, _], _), [[B, C, [B-2, C-1]]]).
gives(pairs_keys([a], _), []).
gives(pairs_keys_values([a-1], _, _), [[[a], [1]]]).
gives(pairs_keys(_, [a]), [[[a-_]]]).
gives(pairs_values(_, [a]), [[[_-a]]]).
gives(select(_, [a, b], _, _), [[a, A, [A, b]], [b, B, [a, B]]]).
gives(prefix([a], [a, b]), [[]]).
gives(maplist(succ, [1], [2, 3]), []).
raises(foldl(plus, _, 0, 0), instantiation_error).
gives(partition([A, B]>>compare(B, A, 2), [1, 2, 3], _, _, _), [[_, _, [1], [2], [3]]]).
raises(partition([_, A]>>(A=a), [1], _, _, _), type_error(oneof([<, =, >]), a)).
gives(scanl(plus, [1, 2], 0, _), [[[0, 1, 3]]]).
gives(include(=(_), [a, b], _), [[a, [a]]]).
gives(maplist(succ, _, [1]), [[[0]]]).
gives(maplist(=(a), _), [[[]], [[a]], [[a, a]], [[a, a, a]]]).
gives(maplist(_, []), [[_]]).
gives(call([A]>>(_=A), 1), [[_, _]]).
gives(call({A}/[B]>>(A=B), 1), [[1, _]]).
raises(call([_, _]>>true, 1), domain_error(lambda_parameters, [_, _]>>(user:true))).
raises(call(a>>true, 1), type_error(list, a)).
raises(call(_>>true, 1), instantiation_error).
gives(call({A}/member(A), [1]), [[1]]).
gives([]>>true, [[]]).
gives(call([A]>>A, true), [[_]]).
gives(call([_, A]>>(A=_), _, _), [[_, _, _, _, _]]).
raises(call([_|_]>>true, 1), instantiation_error).
gives(predsort([A, B, C]>>compare(A, B, C), [c, a, b, a], _), [[_, _, _, [a, b, c]]]).
gives(predsort([_, _, _]>>fail, [c, a], _), []).
gives(predsort([A, B-_, C-_]>>compare(A, B, C), [a-1, b-1, a-2, a-3, b-2], _), [[_, _, _, _, _, [a-1, b-1]]]).
gives(predsort([A, _, _]>>member(A, [<, >]), [a, b], _), [[_, _, _, [a, b]], [_, _, _, [b, a]]]).
gives(predsort([x, _, _]>>true, [a, b], _), []).
gives(list_to_assoc([a-1, b-2, c-3, d-4], _), [[t(c, 3, <, t(b, 2, <, t(a, 1, -, t, t), t), t(d, 4, -, t, t))]]).
gives(list_to_assoc([a-1, b-2], _), [[t(b, 2, <, t(a, 1, -, t, t), t)]]).
raises(list_to_assoc([a-1, a-2], _), domain_error(unique_key_pairs, [a-1, a-2])).
raises(list_to_assoc([a], _), type_error(pair, a)).
raises(list_to_assoc(_, _), instantiation_error).
gives(empty_assoc(_), [[t]]).
raises(get_assoc(a, foo, _), type_error(btree, foo)).
raises(get_assoc(a, _, _), instantiation_error).
raises(ord_list_to_assoc([b-1, a-1], _), domain_error(key_ordered_pairs, [b-1, a-1])).
gives((list_to_assoc([a-1, b-2, c-3], A), gen_assoc(a, A, _)), [[t(b, 2, -, t(a, 1, -, t, t), t(c, 3, -, t, t)), 1]]).
gives(max_assoc(t, _, _), []).
gives(ord_union([a, b], [b, c], _, _), [[[a, b, c], [c]]]).
gives(ord_intersection([a, b], [b, c], _, _), [[[b], [c]]]).
gives(ord_intersection([], _), []).
gives(ord_intersection([[a, b], [b]], _), [[[b]]]).
gives(ord_selectchk(_, [a], _), [[a, []]]).
gives(ord_selectchk(f(_), [f(1)], _), [[1, []]]).
gives(ord_memberchk(_, [a]), []).
gives(ord_union([], _), [[[]]]).
raises(aggregate_all(max(A), member(A, [a, c, b]), _), type_error(evaluable, a/0)).
gives(aggregate_all(max(A), member(A, [1+1, 3]), _), [[_, 3]]).
raises(aggregate_all(max(A-B), member(A-B, [1-a, 2-b]), _), type_error(evaluable, a/0)).
gives(aggregate_all(max(A, B), member(A-B, [1-a, 2-b, 2-c]), _), [[_, _, max(2, b)]]).
gives(aggregate_all(max(_, _), fail, _), []).
raises(aggregate_all(sum(A), member(A, [a]), _), type_error(evaluable, a/0)).
raises(aggregate_all(foo, true, _), domain_error(aggregate_template, foo)).
raises(aggregate_all(_, true, _), instantiation_error).
raises(aggregate_all(foo(bar), true, _), domain_error(aggregate_template, bar)).
gives(aggregate_all(count-max(_), fail, _), []).
gives(aggregate_all(count-sum(_), fail, _), [[_, 0-0]]).
gives(aggregate_all(count, A, member(A, [a, b, a]), _), [[_, 2]]).
gives(aggregate_all(bag(A), A, member(A, [b, a, b]), _), [[_, [a, b]]]).
gives(aggregate(count, A, member(A, [a, b, a]), _), [[_, 2]]).
gives(aggregate(count, member(_, [a, b, a]), _), [[a, 2], [b, 1]]).
raises(aggregate(max(A), member(A, [a, c, b]), _), type_error(evaluable, a/0)).
gives(aggregate(max(A), member(A, [1+1]), _), [[_, 2]]).
gives(aggregate_all(bag(A), B^member(A-B, [1-2]), _), [[_, _, [1]]]).
gives(aggregate_all(max(A), member(A, [1, 1.0]), _), [[_, 1.0]]).
gives(aggregate_all(max(A), member(A, [1+1]), _), [[_, 2]]).
gives(foreach(member(A, [1, 2]), _=A), []).
gives(foreach(fail, fail), [[]]).
gives(random_between(3, 1, _), []).
raises(random_between(a, 1, _), type_error(integer, a)).
gives(random_member(_, []), []).
raises(random(1, 1, _), domain_error(not_less_than_one, 0)).
raises(random(a, b, _), type_error(number, a)).
raises(random_member(_, a), type_error(list, a)).
gives(randseq(3, 2, _), []).
gives(random_select(_, [a], _), [[a, []]]).
gives(random_select(a, _, []), [[[a]]]).
gives(randset(2, 2, _), [[[1, 2]]]).
gives(random_permutation(_, [a]), [[[a]]]).
raises(random_permutation(_, _), instantiation_error).
gives(limit(0, true), []).
gives(limit(2, member(_, [a, b, c])), [[a], [b]]).
gives(limit(infinite, member(_, [a])), [[a]]).
gives(limit(inf, member(_, [a])), [[a]]).
raises(limit(a, true), type_error(evaluable, a/0)).
gives(limit(-1, true), []).
raises(offset(-1, true), domain_error(not_less_than_zero, -1)).
gives(call_nth(member(_, [a, b]), _), [[a, 1], [b, 2]]).
raises(call_nth(true, 0), domain_error(not_less_than_one, 0)).
raises(call_nth(true, -1), domain_error(not_less_than_one, -1)).
raises(call_nth(true, a), type_error(integer, a)).
gives(call_nth(member(_, [a, b, c]), 2), [[b]]).
gives(distinct(member(_, [a, _, _, a])), [[a, _, _], [A, A, _], [B, _, B]]).
raises(order_by([foo(_)], true), domain_error(order_specifier, foo(_))).
raises(order_by([], true), domain_error(non_empty_list, [])).
gives(order_by([asc(A), desc(B)], member(A-B, [2-a, 1-a, 1-b, 1-a])), [[1, b], [1, a], [1, a], [2, a]]).
gives(group_by(A, B, member(A-B, [1-a, 2-b, 1-c]), _), [[1, _, [a, c]], [2, _, [b]]]).
gives(findnsols(2, A, member(A, [a, b, c, d]), _), [[_, [a, b]], [_, [c, d]]]).
gives(findnsols(2, _, fail, _), [[_, []]]).
gives(findnsols(0, A, member(A, [a]), _), [[_, []]]).
gives(findnsols(2, A, member(A, [a, b, c]), _, _), [[_, [a, b|B], B], [_, [c|C], C]]).
gives(findnsols(2, A, (member(A, [a, b, c]), A\==c), _), [[_, [a, b]], [_, []]]).
raises(must_be(nonneg, -1), type_error(nonneg, -1)).
raises(must_be(nonneg, a), type_error(nonneg, a)).
raises(must_be(positive_integer, a), type_error(positive_integer, a)).
raises(must_be(boolean, a), type_error(boolean, a)).
raises(must_be(oneof([a]), b), type_error(oneof([a]), b)).
raises(must_be(between(1, 3), 5), type_error(between(1, 3), 5)).
raises(must_be(between(1, 3), a), type_error(between(1, 3), a)).
raises(must_be(between(1.0, 3), a), type_error(between(1.0, 3), a)).
raises(must_be(list(integer), [a]), type_error(integer, a)).
raises(must_be(list(integer), [1|_]), instantiation_error).
raises(must_be(list, [a|b]), type_error(list, [a|b])).
raises(must_be(foo, a), existence_error(type, foo)).
raises(must_be(var, a), uninstantiation_error(a)).
raises(must_be(ground, f(_)), instantiation_error).
raises(must_be(callable, 1), type_error(callable, 1)).
raises(must_be(chars, [1]), type_error(char, 1)).
raises(must_be(codes, [a]), type_error(code, a)).
raises(must_be(text, 1), type_error(text, 1)).
raises(must_be(char, ab), type_error(char, ab)).
raises(must_be(pair, a), type_error(pair, a)).
raises(must_be(list_or_partial_list, a), type_error(list, a)).
raises(must_be(atom, f(_)), type_error(atom, f(_))).
raises(must_be(negative_integer, 1), type_error(negative_integer, 1)).
raises(must_be(nonvar, _), instantiation_error).
raises(must_be(symbol, 1), type_error(symbol, 1)).
raises(must_be(oneof([a]), _), instantiation_error).
raises(must_be(code, a), type_error(code, a)).
gives(is_of_type(foo, a), []).
raises(must_be(chars, [a|_]), instantiation_error).
raises(must_be(stream, a), type_error(stream, a)).
raises(must_be(bool, a), existence_error(type, bool)).
raises(assertion(fail), assertion_error(fail, user:fail)).
gives(assertion(_=1), [[_]]).
gives(option(a(_), [a=1]), [[1]]).
gives(option(a(2), [a(1), a(2)]), []).
gives(option(a(_), [], 3), [[3]]).
gives(option(a(2), [a(1)], 2), []).
gives(select_option(a(_), [b(1), a(2)], _), [[2, [b(1)]]]).
gives(select_option(a(_), [b(1)], _, d), [[d, [b(1)]]]).
gives(merge_options([b(1), a=1], [a(2), c(3)], _), [[[a(1), b(1), c(3)]]]).
gives((dif(f(A, _), f(1, 2)), A=2), [[2, _]]).
gives(frozen(_, _), [[_, true]]).
raises(when(_, a), instantiation_error).
raises(when(foo, a), domain_error(when_condition, foo)).
gives(swritef(_, '%w %w', [a]), [["a %w"]]).
gives(swritef(_, '%5L|%5R|%5C|', [a, b, c]), [["a    |    b|  c  |"]]).
gives(date_time_stamp(date(2011, 4, 25, 0, 0, 0, 0, -, -), _), [[1303689600.0]]).
gives(date_time_stamp(date(2011, 14, 35, 0, 0, 1.5, 3600, -, -), _), [[1330995601.5]]).
gives(date_time_stamp(date(2011, 4, 25), _), [[1303689600.0]]).
gives(stamp_date_time(1303689600, _, 'UTC'), [[date(2011, 4, 25, 0, 0, 0.0, 0, 'UTC', -)]]).
gives(stamp_date_time(-1.5, _, 0), [[date(1969, 12, 31, 23, 59, 58.5, 0, -, -)]]).
gives(stamp_date_time(0, _, 3600), [[date(1969, 12, 31, 23, 0, 0.0, 3600, -, -)]]).
gives(stamp_date_time(0, _, local), [[date(1970, 1, 1, 0, 0, 0.0, 0, 'UTC', false)]]).
raises(stamp_date_time(0, _, _), instantiation_error).
gives(date_time_value(_, date(1, 2, 3, 4, 5, 6, 7, 8, 9), _), [[year, 1], [month, 2], [day, 3], [hour, 4]]).
gives(date_time_value(date, date(1, 2, 3, 4, 5, 6, 7, 8, 9), _), [[date(1, 2, 3)]]).
gives(date_time_value(time, date(1, 2, 3, 4, 5, 6, 7, 8, 9), _), [[time(4, 5, 6)]]).
gives(date_time_value(time_zone, date(1, 2, 3, 4, 5, 6, 7, -, -), _), []).
gives(date_time_value(year, date(1, 2, 3), _), []).
gives(day_of_the_week(date(2024, 1, 7), _), [[7]]).
gives(day_of_the_year(date(2024, 3, 1), _), [[61]]).
gives(sub_term(_, f(a, g(b))), [[f(a, g(b))], [a], [g(b)], [b]]).
gives(occurrences_of_term(a, f(a, _), _), [[_, 2]]).
gives(mapargs(succ, f(1), _), [[f(2)]]).
gives(mapsubterms([a, b]>>true, f(a, g(a), _), _), [[A, f(b, g(b), A)]]).
gives(foldsubterms([A, B, C]>>(integer(A), C is B+A), f(1, g(2)), 0, _), [[_, _, _, 3]]).
gives(top_sort([a-[], b-[c], c-[], d-[a]], _), [[[b, c, d, a]]]).
gives(top_sort([a-[b, c], b-[d], c-[d], d-[]], _), [[[a, c, b, d]]]).
gives(top_sort([a-[a]], _), []).
gives(empty_heap(_), [[heap(nil, 0)]]).
gives(string_lines("a\nb\n", _), [[["a", "b"]]]).
gives(string_lines(_, ["a", b]), [["a\nb\n"]]).
gives(compose([a-[b], b-[]], [b-[c], c-[]], _), [[[a-[c], b-[], c-[]]]]).
gives(del_vertices([a-[b], b-[]], [b], _), [[[a-[]]]]).
gives(pow(2, 3, _), [[8]]).
gives(findall(A, findnsols(5, B, between(1, 12, B), A), _), [[_, _, [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12]]]]).
gives(aggregate_all(count, distinct(A, (between(1, 1000, B), A is B mod 300)), _), [[_, _, 300]]).
gives(forall(between(1, 70, A), (findall(B-B, between(1, A, B), C), list_to_assoc(C, D), is_assoc(D))), [[_, _, _, _]]).
