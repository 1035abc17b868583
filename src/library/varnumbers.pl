% From '$VAR' terms back to variables.

:- module(varnumbers, [varnumbers/2, varnumbers/3, varnumbers_names/3, max_var_number/3, var_number/2]).

%! varnumbers(+Term, -Copy): Copy is Term with a new variable for each '$VAR'(Number).
varnumbers(Term, Copy) :- renewed(integer, Term, Copy, _).

%! varnumbers(+Term, +Start, -Copy): The same for the numbers from Start on.
varnumbers(Term, Start, Copy) :- must_be(integer, Start), renewed(is_from(Start), Term, Copy, _).

is_from(Start, Number) :- must_be(integer, Number), Number >= Start.

%! varnumbers_names(+Term, -Copy, -Bindings): The same for any '$VAR'(Name); Bindings has Name=Variable pairs.
varnumbers_names(Term, Copy, Bindings) :-
    renewed(atomic, Term, Copy, Variables),
    assoc_to_list(Variables, Pairs),
    maplist(binding, Pairs, Bindings).

binding(Name-Variable, Name=Variable).

renewed(Test, Term, Copy, Variables) :-
    must_be(acyclic, Term),
    foldsubterms(renew(Test), Term, Copy, t, Variables).

renew(Test, '$VAR'(Name), Variable, Before, After) :-
    call(Test, Name),
    ( get_assoc(Name, Before, Variable) -> After = Before ; put_assoc(Name, Before, Variable, After) ).

%! max_var_number(+Term, +Least, -Max): Max is the largest of Least and the numbers of Term's '$VAR' terms.
max_var_number(Term, Least, Max) :- must_be(acyclic, Term), foldsubterms(larger, Term, Least, Max).

larger('$VAR'(Number), Before, After) :- integer(Number), After is max(Before, Number).

%! var_number(@Term, -Number): Term is '$VAR'(Number).
var_number(Term, Number) :- nonvar(Term), Term = '$VAR'(Number).
