% Text as lines, as bytes, and as a template.

:- module(strings,
          [string_lines/2, dedent_lines/3, indent_lines/3, indent_lines/4, interpolate_string/4, string_bytes/3]).

:- meta_predicate indent_lines(1, +, +, -), interpolate_string(:, -, +, +).

%! string_lines(?String, ?Lines): String is the strings Lines, each ended by a line feed.
string_lines(String, Lines) :-
    (   var(String)
    ->  append(Lines, [''], Parts), atomics_to_string(Parts, '\n', String)
    ;   is_list(Lines), ground(Lines)
    ->  atomics_to_string(Lines, '\n', Joined), once(( atom_string(String, Joined) ; string_concat(Joined, '\n', String) ))
    ;   split_string(String, '\n', '', Parts),
        ( append(Ended, [Last], Parts), string_length(Last, 0) -> Lines = Ended ; Lines = Parts )
    ).

%! dedent_lines(+Text, -String, +Options): Remove the indent that all lines share, with a tab width or the chars that indent.
dedent_lines(Text, String, Options) :-
    '$known_options'(dedent_lines/3, Options, [tab, chars]),
    option(tab(Tab), Options, 0),
    option(chars(Chars), Options, " \t"),
    string_codes(Chars, Blanks),
    split_string(Text, "\n", "", Lines),
    maplist(string_codes, Lines, Rows),
    maplist(split_indent(Blanks, Tab), Rows, Parts),
    findall(Indent, member(Indent-[_|_], Parts), Indents),
    ( Indents = [First|Others] -> foldl(shared_front, Others, First, Shared) ; Shared = [] ),
    maplist(dedented(Shared), Parts, Shorter),
    atomics_to_string(Shorter, '\n', String).

% With a tab width, the indent is made of spaces alone.
split_indent(Blanks, Tab, Codes, Indent-Rest) :-
    leading(Codes, Blanks, Written, Rest),
    (   Tab > 0
    ->  foldl(next_column(Tab), Written, 0, Width), format(codes(Indent), '~*c', [Width, 32])
    ;   Indent = Written
    ).

leading(Codes, Blanks, Indent, Rest) :-
    (   Codes = [Code|Later], memberchk(Code, Blanks)
    ->  Indent = [Code|More], leading(Later, Blanks, More, Rest)
    ;   Indent = [], Rest = Codes
    ).

next_column(Tab, Code, Before, After) :- ( Code == 0'\t -> After is Before + Tab - Before mod Tab ; After is Before + 1 ).

shared_front(Codes, Others, Shared) :-
    ( Codes = [Code|Rest], Others = [Code|More] -> Shared = [Code|Later], shared_front(Rest, More, Later) ; Shared = [] ).

dedented(Shared, Indent-Rest, Line) :-
    ( Rest == [] -> Line = "" ; append(Shared, Spare, Indent), append(Spare, Rest, Codes), string_codes(Line, Codes) ).

%! indent_lines(+Prefix, +Text, -String): Put Prefix before each line of Text that is not blank.
indent_lines(Prefix, Text, String) :- indent_lines(has_ink, Prefix, Text, String).

has_ink(Line) :- \+ split_string(Line, "", " \t", [""]).

%! indent_lines(:Test, +Prefix, +Text, -String): Put Prefix before each line for which Test succeeds.
indent_lines(Test, Prefix, Text, String) :-
    string_lines(Text, Lines),
    maplist(indented(Test, Prefix), Lines, Longer),
    ( sub_string(Text, _, _, 0, "\n") -> string_lines(String, Longer) ; atomics_to_string(Longer, '\n', String) ).

indented(Test, Prefix, Line, Longer) :- ( call(Test, Line) -> string_concat(Prefix, Line, Longer) ; Longer = Line ).

%! interpolate_string(:Template, -String, +Map, +Options): Fill in {Name} and {Name,Default} from a list of Name=Value; with goals(true), {@Goal} stands for what Goal writes.
interpolate_string(Qualified, String, Map, Options) :-
    strip_module(Qualified, Module, Template),
    '$known_options'(interpolate_string/4, Options, [goals]),
    option(goals(Goals), Options, false),
    text_to_string(Template, Text),
    split_string(Text, "{", "", [First|Pieces]),
    with_output_to(string(String), ( write(First), maplist(write_piece(Module, Goals, Map), Pieces) )).

write_piece(Module, Goals, Map, Piece) :-
    (   once(sub_string(Piece, Before, 1, After, "}")),
        sub_string(Piece, 0, Before, _, Hole),
        filler(Hole, Module, Goals, Map, Goal)
    ->  once(Goal), sub_string(Piece, _, After, 0, Rest), write(Rest)
    ;   format('{~w', [Piece])
    ).

filler(Hole, Module, true, Map, Module:Goal) :-
    string_concat(@, Text, Hole),
    term_string(Goal, Text, [variable_names(Bindings), module(Module)]),
    maplist(bind_from(Map), Bindings).
filler(Hole, _, _, Map, write(Value)) :-
    atomic_list_concat([Name|Default], ',', Hole),
    atom_chars(Name, [First|Rest]),
    char_type(First, prolog_var_start),
    forall(member(Char, Rest), char_type(Char, csym)),
    (   memberchk(Name=Found, Map) -> Value = Found
    ;   Default == [] -> existence_error(template_var, Name)
    ;   atomic_list_concat(Default, ',', Value)
    ).

bind_from(Map, Binding) :- ignore(memberchk(Binding, Map)).

%! string_bytes(?Text, ?Bytes, +Encoding): Bytes are Text in an Encoding such as utf8.
string_bytes(Text, Bytes, Encoding) :-
    (   var(Text)
    ->  '$recode'(Bytes, octet, Encoding, Text)
    ;   '$recode'(Text, Encoding, octet, Octets), string_codes(Octets, Bytes)
    ).
