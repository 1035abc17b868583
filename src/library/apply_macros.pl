% In SWI-Prolog this library compiles phrase/2,3 away, and its check for lists with it. Programs lean on that.

:- module(apply_macros, [expand_phrase/2]).

%! expand_phrase(+Phrase, -Goal): Goal does what a call of phrase/2,3 does, on any state; so does phrase/3 once this library is loaded.
expand_phrase(phrase(Grammar, List), Goal) :- expand_phrase(phrase(Grammar, List, []), Goal).
expand_phrase(phrase(Grammar, List, Rest), Goal) :-
    nonvar(Grammar),
    dcg_translate_rule((start --> Grammar), (start(Before, After) :- Body)),
    Goal = (Before = List, After = Rest, Body).
