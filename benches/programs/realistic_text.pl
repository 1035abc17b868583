% Lines of text are split into words, which are folded to lower case, stemmed, counted and joined again.

main :-
    numlist(1, 3000, Numbers), maplist(line, Numbers, Lines),
    forall(between(1, 6, _), commonest(Lines, _)),
    commonest(Lines, Summary), print(Summary), nl.

line(Number, Line) :-
    Shelf is Number mod 113, Days is Number * 7 mod 31,
    atomics_to_string(["The Lending desk is holding ", Days, " books, for Readers waiting at shelf-", Shelf, "."], Line).

atomics_to_string(Parts, String) :- atomic_list_concat(Parts, Atom), atom_string(Atom, String).

commonest(Lines, Summary) :-
    foldl(words, Lines, Words, []), msort(Words, Sorted), clumped(Sorted, Counts),
    transpose_pairs(Counts, ByCount), reverse(ByCount, Ranked), length(Top, 5), append(Top, _, Ranked),
    pairs_values(Top, Names), atomic_list_concat(Names, ' ', Joined), upcase_atom(Joined, Summary).

words(Line, Words, Rest) :-
    split_string(Line, " ", ".,", Pieces), maplist(stem, Pieces, Stems), append(Stems, Rest, Words).

stem(Piece, Stem) :-
    string_lower(Piece, Lower),
    (   string_concat(Root, "ing", Lower) -> true
    ;   sub_string(Lower, Before, 1, 0, "s"), Before > 2 -> sub_string(Lower, 0, Before, _, Root)
    ;   Root = Lower
    ),
    atom_string(Stem, Root).
