% Predicates that older programs call, in terms of today's.

:- module(backcomp,
          [ concat/3, concat_atom/2, concat_atom/3, string_to_list/2, checklist/2, sublist/3, merge/3, abs/2,
            pow/3, truncate/2
          ]).

:- meta_predicate checklist(1, ?), sublist(1, +, -).

%! concat(?Front, ?Back, ?Whole): An older name of atom_concat/3.
concat(Front, Back, Whole) :- atom_concat(Front, Back, Whole).

%! concat_atom(+Parts, -Atom): An older name of atomic_list_concat/2.
concat_atom(Parts, Atom) :- atomic_list_concat(Parts, Atom).

%! concat_atom(?Parts, +Separator, ?Atom): An older name of atomic_list_concat/3.
concat_atom(Parts, Separator, Atom) :- atomic_list_concat(Parts, Separator, Atom).

%! string_to_list(?String, ?Codes): An older name of string_codes/2.
string_to_list(String, Codes) :- string_codes(String, Codes).

%! checklist(:Goal, ?List): An older name of maplist/2.
checklist(Goal, List) :- maplist(Goal, List).

%! sublist(:Test, +List, -Passed): An older name of include/3.
sublist(Test, List, Passed) :- include(Test, List, Passed).

%! merge(+Sorted, +Other, -Merged): Merged has the elements of two sorted lists, duplicates too, in order.
merge(Sorted, Other, Merged) :- append(Sorted, Other, Both), msort(Both, Merged).

%! abs(+Number, -Magnitude): Magnitude is abs(Number).
abs(Number, Magnitude) :- Magnitude is abs(Number).

%! pow(+Base, +Exponent, -Power): Power is Base ** Exponent.
pow(Base, Exponent, Power) :- Power is Base ** Exponent.

%! truncate(+Number, -Integer): Integer is truncate(Number).
truncate(Number, Integer) :- Integer is truncate(Number).
