% Comma-separated values. A row is a compound term with an argument for each field.

:- module(prolog_csv,
          [ csv//1, csv//2, csv_read_file/2, csv_read_file/3, csv_read_stream/3, csv_read_file_row/3,
            csv_read_row/3, csv_options/2, csv_write_file/2, csv_write_file/3, csv_write_stream/3
          ]).

%! csv_read_file(+File, -Rows): Rows has a row(Field, ...) for each record of File; numerals become numbers.
csv_read_file(File, Rows) :- csv_read_file(File, Rows, []).

%! csv_read_file(+File, -Rows, +Options): The same, with separator, functor, arity, match_arity, convert, strip, case, ignore_quotes, skip_header or those of open/4.
csv_read_file(File, Rows, Options) :-
    for_file(File, Options, Own, Opening),
    read_file_to_string(File, Text, Opening),
    text_rows(Text, Rows, Own).

for_file(File, Options, Own, Opening) :-
    '$options_named'([encoding, bom, type, newline], Options, Opening, Others),
    (   atomic(File), file_name_extension(_, Extension, File), downcase_atom(Extension, tsv)
    ->  append(Others, [separator(0'\t)], Own)
    ;   Own = Others
    ).

%! csv_read_stream(+Stream, -Rows, +Options): The same for what is left in Stream.
csv_read_stream(Stream, Rows, Options) :- read_string(Stream, _, Text), text_rows(Text, Rows, Options).

%! csv(?Rows)//: The codes of Rows.
csv(Rows) --> csv(Rows, []).

%! csv(?Rows, +Options)//: The same, with the Options of csv_read_file/3.
csv(Rows, Options, Codes, Rest) :-
    (   var(Codes)
    ->  with_output_to(codes(Codes, Rest), csv_write_stream(current_output, Rows, Options))
    ;   text_rows(Codes, Rows, Options), Rest = []
    ).

%! csv_options(-Compiled, +Options): Compiled stands for Options in csv_read_row/3.
csv_options(csv(Separator, Quoting, field(Strip, Case, Convert), Name, Arity, Match), Options) :-
    '$known_options'(library(csv), Options,
                     [separator, functor, arity, match_arity, convert, strip, case, ignore_quotes, skip_header]),
    option(separator(Mark), Options, 0',),
    ( atom(Mark) -> char_code(Mark, Separator) ; Separator = Mark ),
    ( option(ignore_quotes(true), Options) -> Quoting = false ; Quoting = true ),
    option(strip(Strip), Options, false),
    option(case(Case), Options, preserve),
    option(convert(Convert), Options, true),
    option(functor(Name), Options, row),
    option(arity(Arity), Options, _),
    option(match_arity(Match), Options, true),
    maplist(must_be, [boolean, boolean, boolean, oneof([preserve, up, down])], [Strip, Convert, Match, Case]).

text_rows(Source, Rows, Options) :-
    text_to_string(Source, Text),
    body(Text, Options, Skipped, Body, Settled),
    csv_options(Format, Settled),
    records(Body, Format, Records, Open),
    ( Open == none -> true ; Line is Open + Skipped, unclosed(Line) ),
    ( option(separator(_), Settled) -> true ; suspect_separator(Records) ),
    % Only its first record can say how wide a table is that starts with an empty line.
    ( member(Wide, Records), Wide = _-[_|_] -> row(Format, Skipped, Wide, _) ; true ),
    convlist(row(Format, Skipped), Records, Found),
    Rows = Found.

% Leaves out so many lines: a spreadsheet's note of its separator, or the comments that come first.
body(Text, Options, Skipped, Body, Settled) :-
    (   sub_string(Text, 0, 4, _, "sep="),
        member(End, ["\r\n", "\n"]), sub_string(Text, 5, Length, After, End), Length > 0
    ->  string_code(5, Text, Separator), sub_string(Text, _, After, 0, Body),
        Skipped = 1, Settled = [separator(Separator)|Options]
    ;   option(skip_header(Lead), Options)
    ->  split_string(Text, "\n", "", Lines), without_comments(Lines, Lead, 0, Skipped, Kept),
        atomics_to_string(Kept, '\n', Body), Settled = Options
    ;   Skipped = 0, Body = Text, Settled = Options
    ).

without_comments(Lines, Lead, Count, Skipped, Kept) :-
    (   Lines = [Line|Rest], ( string_concat(Lead, _, Line) ; split_string(Line, "", " \t\r", [""]) )
    ->  More is Count + 1, without_comments(Rest, Lead, More, Skipped, Kept)
    ;   Skipped = Count, Kept = Lines
    ).

records(Text, csv(Separator, Quoting, _, _, _, _), Records, Open) :-
    '$csv_records'(Text, Separator, Quoting, Records, Open).

unclosed(Line) :-
    format(atom(Note), 'line ~d: close the quote, or give ignore_quotes(true)', [Line]),
    throw(error(syntax_error(unclosed_quote), context(_, Note))).

suspect_separator(Records) :-
    (   Records = [_, _|_], other_separator(Records, Option)
    ->  format(atom(Text), 'these records have no commas between their fields; is ~w missing?', [Option]),
        '$print_message'(warning, Text)
    ;   true
    ).

other_separator([_-[First]|Records], Option) :-
    member(Mark-Option, [";"-'separator(0\';)', "\t"-'separator(0\'\\t)']),
    forall(member(_-[Field|_], [_-[First]|Records]), sub_string(Field, _, _, _, Mark)).

% It fails for an empty line in a table of several columns.
row(csv(_, _, Reading, Name, Arity, Match), Skipped, Line-Written, Row) :-
    ( Written == [] -> ( Match == true -> Arity = 1 ; true ), Fields = [""] ; Fields = Written ),
    length(Fields, Width),
    ( ( Arity = Width ; Match == false ) -> true ; Place is Line + Skipped, misfit(Place, Arity, Width) ),
    values(Fields, Reading, Values),
    Row =.. [Name|Values].

misfit(Line, Arity, Width) :-
    format(atom(Note), 'line ~d has ~d fields, not ~w; is separator/1 right, or match_arity(false) needed?',
           [Line, Width, Arity]),
    throw(error(domain_error(row_arity(Arity), Width), context(_, Note))).

values([], _, []).
values([Field|Fields], Reading, [Value|Values]) :-
    Reading = field(Strip, Case, Convert),
    ( Strip == true -> split_string(Field, "", " \t", [Text]) ; Text = Field ),
    (   Convert == true, atom_number(Text, Number) -> Value = Number
    ;   Case == preserve -> atom_string(Value, Text)
    ;   Case == up -> upcase_atom(Text, Value)
    ;   downcase_atom(Text, Value)
    ),
    values(Fields, Reading, Values).

%! csv_read_row(+Stream, -Row, +Compiled): Read one record, or end_of_file; csv_options/2 makes Compiled.
csv_read_row(Stream, Row, Format) :- next_row(Stream, Format, _, Found), Row = Found.

next_row(Stream, Format, Line, Row) :-
    line_count(Stream, Here),
    (   at_end_of_stream(Stream)
    ->  Row = end_of_file
    ;   next_record(Stream, Format, Here, [], Fields),
        ( row(Format, 0, Here-Fields, Row) -> Line = Here ; next_row(Stream, Format, Line, Row) )
    ).

% Within quotes, only a line with an odd number of them can end the record.
next_record(Stream, Format, Line, Earlier, Fields) :-
    ( at_end_of_stream(Stream) -> unclosed(Line) ; read_string(Stream, "\n", "", _, Text) ),
    Pieces = ["\n", Text|Earlier],
    (   ( Earlier == [] -> true ; split_string(Text, "\"", "", Parts), length(Parts, Count), Count mod 2 =:= 0 ),
        reverse(Pieces, InOrder),
        atomics_to_string(InOrder, Whole),
        records(Whole, Format, [_-Found|_], none)
    ->  Fields = Found
    ;   next_record(Stream, Format, Line, Pieces, Fields)
    ).

%! csv_read_file_row(+File, -Row, +Options): Each row of File in turn, of any width; the option line(Line) says where it starts.
csv_read_file_row(File, Row, Options) :-
    select_option(line(Line), Options, Rest, _),
    for_file(File, Rest, Own, Opening),
    '$options_named'([skip_header], Own, Header, _),
    '$known_options'(csv_read_file_row/3, Header, []),
    append(Own, [match_arity(false)], Settled),
    csv_options(Format, Settled),
    setup_call_cleanup(open(File, read, Stream, Opening), each_row(Stream, Format, Line, Row), close(Stream)).

each_row(Stream, Format, Line, Row) :-
    next_row(Stream, Format, Here, Found),
    Found \== end_of_file,
    ( Line-Row = Here-Found ; each_row(Stream, Format, Line, Row) ).

%! csv_write_file(+File, +Rows): Write a record for each of Rows, with quotes where they are needed.
csv_write_file(File, Rows) :- csv_write_file(File, Rows, []).

%! csv_write_file(+File, +Rows, +Options): The same, with a separator or the options of open/4.
csv_write_file(File, Rows, Options) :-
    must_be(list, Rows),
    for_file(File, Options, Own, Opening),
    setup_call_cleanup(open(File, write, Stream, Opening), csv_write_stream(Stream, Rows, Own), close(Stream)).

%! csv_write_stream(+Stream, +Rows, +Options): The same, to Stream.
csv_write_stream(Stream, Rows, Options) :-
    must_be(list, Rows),
    csv_options(csv(Separator, _, _, _, _, _), Options),
    char_code(Mark, Separator),
    atom_concat('"\r\n', Mark, Special),
    forall(member(Row, Rows),
           ( Row =.. [_|Values], maplist(field_text(Special), Values, Fields),
             atomics_to_string(Fields, Mark, Line), format(Stream, '~w\r\n', [Line]) )).

field_text(Special, Value, Field) :-
    must_be(atomic, Value),
    atom_string(Value, Text),
    (   split_string(Text, Special, "", [_])
    ->  Field = Text
    ;   split_string(Text, "\"", "", Parts), atomics_to_string(Parts, '""', Doubled),
        atomics_to_string(['"', Doubled, '"'], Field)
    ).
