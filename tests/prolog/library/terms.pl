% Naming variables, roots, trees and older names.

%? check
%> 22 checked

:- include('table.prolog').

gives(numbervars(f(X, _, X), 0, _, [singletons(true)]), [['$VAR'(0), '$VAR'('_'), 1]]).
gives(numbervars(f(_, _), 3, _, [functor_name(v)]), [[v(3), v(4), 5]]).
gives(term_singletons(f(X, _, g(X, _)), _), [[_, Y, Z, [Y, Z]]]).
gives(varnumbers(f('$VAR'(0), '$VAR'(1), '$VAR'(0)), _), [[f(X, _, X)]]).
gives(comma_list((a, (b, c), d), _), [[[a, b, c, d]]]).
gives(comma_list(_, [a, b, c]), [[(a, b, c)]]).
gives(nth_integer_root_and_remainder(2, 17, _, _), [[4, 1]]).
gives(nth_integer_root_and_remainder(3, -28, _, _), [[-3, -1]]).
gives(nth_integer_root_and_remainder(2, 9999999999999999999999, _, _), [[99999999999, 199999999998]]).
gives(( floor(2.5, _), ceiling(2.5, _), sqrt(4, _) ), [[2, 3, 2.0]]).
gives(on_exception(_, raise_exception(a), true), [[a]]).
gives(( set_flag(level, 3), get_flag(level, _) ), [[3]]).
gives(second_attribute(_), [[2]]).
gives(changed_tree(_), [[[b-2, c-3]]]).
gives(predicate_property(findall(a, b, c), meta_predicate(_)), [[findall(?, 0, -)]]).
raises(numbered_constraint, type_error(free_of_attvar, _)).
raises(nth_integer_root_and_remainder(2, -1, _, _), evaluation_error(undefined)).
raises(put_attrs(a, []), uninstantiation_error(a)).
raises($(member(3, [1, 2])), determinism_error(member(3, [1, 2]), det, fail, goal)).
gives(refuses_cycle(last), [[]]).
gives(refuses_cycle(sum_list), [[]]).
gives(refuses_cycle(max_list), [[]]).

second_attribute(Value) :- put_attrs(X, att(a, 1, att(b, 2, []))), get_attr(X, b, Value).

numbered_constraint :-
    dif(X, a),
    catch(numbervars(X, 0, _, []), error(type_error(Type, _), _), type_error(Type, _)).

changed_tree(Pairs) :-
    list_to_rbtree([b-1, a-2], Start),
    \+ rb_insert_new(Start, a, 0, _),
    rb_insert(Start, c, 3, Longer),
    rb_apply(Longer, b, succ, Raised),
    rb_del_min(Raised, a, 2, End),
    rb_visit(End, Pairs).

refuses_cycle(Walk) :-
    List = [1, 2|List],
    catch(( call(Walk, List, _), fail ), error(type_error(list, _), _), true).
