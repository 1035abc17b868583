% File names with wildcards.

:- module(ferz_wildcards, [wildcard_match/2, wildcard_match/3, expand_file_name/2]).

%! wildcard_match(+Pattern, +Text): Text matches Pattern, which may hold *, ?, [a-z] and {one,other}.
wildcard_match(Pattern, Text) :- parsed(Pattern, Items), matches(Items, Text).

%! wildcard_match(+Pattern, +Text, +Options): The same, perhaps with case_sensitive(false).
wildcard_match(Pattern, Text, Options) :-
    '$known_options'(wildcard_match/3, Options, [case_sensitive]),
    (   option(case_sensitive(false), Options)
    ->  string_lower(Pattern, LowerPattern), string_lower(Text, LowerText), wildcard_match(LowerPattern, LowerText)
    ;   wildcard_match(Pattern, Text)
    ).

parsed(Pattern, Items) :-
    string_codes(Pattern, Codes),
    ( items([], Items, Codes, []) -> true ; syntax_error(unclosed_bracket_in_pattern) ).

items(Stops, Items) -->
    ( [Code], { \+ memberchk(Code, Stops) } -> item(Code, Item), { Items = [Item|Rest] }, items(Stops, Rest) ; { Items = [] } ).

item(0'*, many) --> !.
item(0'?, among([0-inf])) --> !.
item(0'[, among(Ranges)) --> !, ranges(Ranges).
item(0'{, either(Choices)) --> !, choices(Choices).
item(First, among([Code-Code])) --> literal(First, Code).

literal(First, Code) --> ( { First == 0'\\ }, [Code] -> [] ; { Code = First } ).

ranges([]) --> `]`, !.
ranges([Low-High|Ranges]) -->
    [First], literal(First, Low), ( `-`, [High], { High \== 0'] } -> [] ; { High = Low } ), ranges(Ranges).

choices([Items|Choices]) --> items(`,}`, Items), ( `,` -> choices(Choices) ; `}`, { Choices = [] } ).

% Every place in the text that the pattern so far can reach is followed at once, so nothing is tried twice.
matches(Items, Text) :-
    string_codes(Text, Codes),
    compound_name_arguments(Row, codes, Codes),
    length(Codes, Length),
    reach(Row, Length, [0], Items, Places),
    memberchk(Length, Places).

reach(Row, Length, Starts, Items, Places) :- foldl(advance(Row, Length), Items, Starts, Places).

advance(Row, Length, Item, Before, After) :-
    (   Before == [] -> After = []
    ;   Item == many -> Before = [First|_], numlist(First, Length, After)
    ;   Item = among(Ranges) -> convlist(step(Row, Ranges), Before, After)
    ;   Item = either(Choices), maplist(reach(Row, Length, Before), Choices, Sets), ord_union(Sets, After)
    ).

step(Row, Ranges, Place, Next) :-
    Next is Place + 1,
    arg(Next, Row, Code),
    member(Low-High, Ranges),
    between(Low, High, Code).

%! expand_file_name(+Pattern, -Files): Files are the sorted names that match Pattern, after ~ and $NAME are filled in.
expand_file_name(Pattern, Files) :-
    string_codes(Pattern, Written),
    ( Written = [0'~|Path], ( Path = [] ; Path = [0'/|_] ) -> append(`$HOME`, Path, Codes) ; Codes = Written ),
    filled(Filled, Codes, []),
    atom_codes(Whole, Filled),
    (   has_wildcard(Whole)
    ->  atomic_list_concat(Names, /, Whole), findall(File, found(Names, '', File), Found), sort(Found, Files)
    ;   Files = [Whole]
    ).

filled(Codes) -->
    (   `$`, ( `{`, word([First|Rest]), `}` -> [] ; word([First|Rest]) )
    ->  {   atom_codes(Name, [First|Rest]),
            ( getenv(Name, Value) -> format(codes(Codes, Later), '~w', [Value]) ; existence_error(variable, Name) )
        },
        filled(Later)
    ;   [Code] -> { Codes = [Code|Later] }, filled(Later)
    ;   { Codes = [] }
    ).

word(Codes) --> ( [Code], { code_type(Code, csym) } -> { Codes = [Code|Rest] }, word(Rest) ; { Codes = [] } ).

has_wildcard(Text) :- split_string(Text, "*?[{", "", [_, _|_]).

% Folder is empty, or ends in a slash. Only a pattern that starts with a dot matches a hidden name.
found([Pattern|Patterns], Folder, File) :-
    (   has_wildcard(Pattern)
    ->  parsed(Pattern, Items),
        atom_concat(Folder, '.', Listed),
        exists_directory(Listed),
        access_file(Listed, read),
        directory_files(Listed, Names),
        member(Name, Names),
        ( sub_atom(Name, 0, _, _, '.') -> sub_atom(Pattern, 0, _, _, '.') ; true ),
        matches(Items, Name)
    ;   Name = Pattern
    ),
    atom_concat(Folder, Name, Path),
    (   Patterns == []
    ->  access_file(Path, exist), File = Path
    ;   atom_concat(Path, /, Inner), found(Patterns, Inner, File)
    ).
