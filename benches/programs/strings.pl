% Making, splitting, searching and converting text.
line(Number, Line) :- format(string(Line), "item ~d, shelf ~w, price ~2f", [Number, top, 1.5]).

digest(Line, Size) :-
    split_string(Line, ",", " ", Fields),
    maplist(string_upper, Fields, Loud),
    atomic_list_concat(Loud, '|', Joined),
    sub_atom(Joined, Before, _, _, 'SHELF'),
    !,
    string_concat(Line, Joined, Both),
    string_chars(Both, Chars),
    length(Chars, Length),
    Size is Before + Length.

main :-
    aggregate_all(sum(Size), ( between(1, 100000, Number), line(Number, Line), digest(Line, Size) ), Total),
    print(Total), nl.
