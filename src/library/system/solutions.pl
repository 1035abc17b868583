% All solutions, beyond findall/3.

:- module(system, [(^)/2, findall/4, bagof/3, setof/3, '$retract_each'/2, '$memberchk'/2, '$no_matching_rule'/1]).

:- meta_predicate ^(?, 0), findall(?, 0, -, ?), bagof(?, ^, -), setof(?, ^, -).

%! ^(?Variables, :Goal): Call Goal; in bagof/3 and setof/3, do not group by Variables.
_ ^ Goal :-
    (   current_prolog_flag(iso, false)
    ->  call(Goal)
    ;   % ISO Prolog has no such predicate.
        current_prolog_flag(unknown, error),
        throw(error(existence_error(procedure, (^)/2), _))
    ).

%! findall(?Template, :Goal, -List, ?Tail): Like findall/3, for a list that ends in Tail.
findall(Template, Goal, List, Tail) :-
    '$bag_open'([]),
    (   call(Goal),
        '$bag_add'(Template),
        fail
    ;   '$bag_close'(List, Tail)
    ).

%! bagof(?Template, ^Goal, -List): List has Template for each solution, grouped by Goal's free variables; it fails with none.
bagof(Template, Quantified, List) :-
    '$free_variables'(Template, Quantified, List, Goal, Free),
    (   Free == []
    ->  findall(Template, Goal, Found),
        Found \== [],
        List = Found
    ;   findall(Free-Template, Goal, Pairs),
        '$group_variants'(Pairs, Groups),
        '$member'(Groups, Free-List)
    ).

%! setof(?Template, ^Goal, -Set): Like bagof/3, but sorted and without repeats.
setof(Template, Goal, Set) :-
    '$check_partial_list'(Set),
    bagof(Template, Goal, List),
    sort(List, Set).

% memberchk/2, where woken goals have a say or the list is open.
'$memberchk'(Element, [First|Rest]) :-
    (   Element = First
    ->  true
    ;   memberchk(Element, Rest)
    ).

'$retract_each'(Module, Head) :-
    \+ ( retract(Module:(Head :- _)), fail ).

'$no_matching_rule'(Goal) :-
    functor(Goal, Name, Arity),
    throw(error(existence_error(matching_rule, Goal), context(Name/Arity, _))).
