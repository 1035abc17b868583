% Finding and counting subterms.

:- module(occurs,
          [ sub_term/2, sub_var/2, contains_term/2, contains_var/2, free_of_term/2, free_of_var/2,
            occurrences_of_term/3, occurrences_of_var/3
          ]).

%! sub_term(?Part, +Term): Part unifies with Term or a term within it, outermost first.
sub_term(Term, Term).
sub_term(Part, Term) :-
    compound(Term),
    compound_name_arguments(Term, _, Arguments),
    member(Argument, Arguments),
    sub_term(Part, Argument).

%! sub_var(@Part, +Term): Part is identical to Term or a term within it.
sub_var(Part, Term) :- sub_term(Found, Term), Found == Part.

%! contains_term(?Part, +Term): The first solution of sub_term/2.
contains_term(Part, Term) :- sub_term(Part, Term), !.

%! contains_var(@Part, +Term): The first solution of sub_var/2.
contains_var(Part, Term) :- sub_var(Part, Term), !.

%! free_of_term(@Part, +Term): Nothing in Term unifies with Part.
free_of_term(Part, Term) :- \+ sub_term(Part, Term).

%! free_of_var(@Part, +Term): Nothing in Term is identical to Part.
free_of_var(Part, Term) :- \+ sub_var(Part, Term).

%! occurrences_of_term(@Part, +Term, -Count): Count subterms of Term unify with Part.
occurrences_of_term(Part, Term, Count) :- aggregate_all(count, sub_term(Part, Term), Count).

%! occurrences_of_var(@Part, +Term, -Count): Count subterms of Term are identical to Part.
occurrences_of_var(Part, Term, Count) :- aggregate_all(count, sub_var(Part, Term), Count).
