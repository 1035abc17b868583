% Text as lines.

:- module(strings, [string_lines/2]).

%! string_lines(?String, ?Lines): String is the strings Lines, each ended by a line feed.
string_lines(String, Lines) :-
    (   var(String)
    ->  append(Lines, [''], Parts), atomics_to_string(Parts, '\n', String)
    ;   split_string(String, '\n', '', Parts),
        ( append(Ended, [Last], Parts), string_length(Last, 0) -> Lines = Ended ; Lines = Parts )
    ).
