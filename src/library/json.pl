% JSON, as dicts or as json([Key=Value, ...]) terms.

:- module(json,
          [ json_read_dict/2, json_read_dict/3, json_write_dict/2, json_write_dict/3, atom_json_dict/3,
            json_read/2, json_read/3, json_write/2, json_write/3, atom_json_term/3, is_json_term/1, is_json_term/2
          ]).

%! json_read_dict(+Stream, -Value): Read one value: an object is a dict, a string a string, and true, false and null are atoms.
json_read_dict(Stream, Value) :- json_read_dict(Stream, Value, []).

%! json_read_dict(+Stream, -Value, +Options): The same, with value_string_as, tag, default_tag, null, true, false or end_of_file.
json_read_dict(Stream, Value, Options) :- read_whole(dict, Stream, Value, Options).

%! json_read(+Stream, -Value): Read one value: an object is json([Key=Value, ...]), a string an atom, and null @(null).
json_read(Stream, Value) :- json_read(Stream, Value, []).

%! json_read(+Stream, -Value, +Options): The same, with string, null, true, false or end_of_file.
json_read(Stream, Value, Options) :- read_whole(term, Stream, Value, Options).

%! json_write_dict(+Stream, +Value): Write what json_read_dict/2 reads.
json_write_dict(Stream, Value) :- json_write_dict(Stream, Value, []).

%! json_write_dict(+Stream, +Value, +Options): The same, with width (0 for one line), step, tab, tag, null, true, false or serialize_unknown.
json_write_dict(Stream, Value, Options) :- write_whole(dict, Stream, Value, Options).

%! json_write(+Stream, +Value): Write what json_read/2 reads.
json_write(Stream, Value) :- json_write(Stream, Value, []).

%! json_write(+Stream, +Value, +Options): The same, with the options of json_write_dict/3.
json_write(Stream, Value, Options) :- write_whole(term, Stream, Value, Options).

%! atom_json_dict(?Text, ?Value, +Options): Read Text, or else write Value as(atom), as(string) or as(codes).
atom_json_dict(Text, Value, Options) :- convert(dict, Text, Value, Options).

%! atom_json_term(?Text, ?Value, +Options): The same for the terms of json_read/2.
atom_json_term(Text, Value, Options) :- convert(term, Text, Value, Options).

%! is_json_term(@Term): json_write/2 can write Term.
is_json_term(Term) :- is_json_term(Term, []).

%! is_json_term(@Term, +Options): json_write/3 can write Term.
is_json_term(Term, Options) :-
    style(term, Options, Style),
    acyclic_term(Term),
    catch(tree(Term, Style, _), error(Formal, Context), ( Formal = resource_error(_), throw(error(Formal, Context)) )).

convert(Form, Text, Value, Options) :-
    (   nonvar(Text)
    ->  setup_call_cleanup(open_string(Text, Stream),
                           ( read_whole(Form, Stream, Found, Options), expect(Stream, -1, text_after_value) ),
                           close(Stream)),
        Value = Found
    ;   option(as(Type), Options, atom),
        Sink =.. [Type, Text],
        with_output_to(Sink, write_whole(Form, current_output, Value, Options))
    ).

style(Form, Written, Style) :-
    dict_options(Given, Written),
    dict_options(Given, Options),
    '$known_options'(json, Options, [ null, true, false, string, value_string_as, tag, default_tag, end_of_file, width,
                                      step, tab, indent, serialize_unknown, as ]),
    defaults(Form, Defaults),
    Style = Defaults.put(Given).put(_{form: Form, string: Given.get(value_string_as, Given.get(string, Defaults.string))}).

defaults(dict, _{null: null, true: true, false: false, string: string}).
defaults(term, _{null: @(null), true: @(true), false: @(false), string: atom}).

% Reading. No character after a value is taken from the stream.

read_whole(Form, Stream, Value, Options) :-
    style(Form, Options, Style),
    next(Stream, Code),
    (   Code == -1, End = Style.get(end_of_file), End \== error
    ->  Value = End
    ;   value(Code, Stream, Style, Found),
        Value = Found
    ).

next(Stream, Code) :- get_code(Stream, First), ( is_blank(First) -> next(Stream, Code) ; Code = First ).

is_blank(0'\s).
is_blank(0'\t).
is_blank(0'\n).
is_blank(0'\r).
is_blank(0xFEFF).

expect(Stream, Wanted, Problem) :- next(Stream, Code), ( Code == Wanted -> true ; refuse(Stream, Code, Problem) ).

refuse(Stream, Code, Problem) :-
    ( Code == -1 -> Named = unexpected_end_of_file ; Named = Problem ),
    line_count(Stream, Line),
    line_position(Stream, Column),
    format(atom(Place), 'line ~d, column ~d', [Line, Column]),
    throw(error(syntax_error(json(Named)), context(_, Place))).

value(0'", Stream, Style, Text) :- !,
    string(Stream, Codes),
    text(Style.string, Codes, Text).
value(0'[, Stream, Style, Items) :- !,
    next(Stream, Code),
    items(Code, Stream, Style, Items).
value(0'{, Stream, Style, Object) :- !,
    next(Stream, Code),
    members(Code, Stream, Style, Pairs),
    object(Style.form, Pairs, Style, Object).
value(Code, Stream, Style, Value) :-
    (   word(Code, Word, Rest)
    ->  forall(member(Letter, Rest), ( get_code(Stream, Got), ( Got == Letter -> true ; refuse(Stream, Got, json_expected(Word)) ) )),
        Value = Style.Word
    ;   ( Code == 0'- ; between(0'0, 0'9, Code) )
    ->  numeral(Stream, Codes),
        ( phrase(number, [Code|Codes]), catch(number_codes(Value, [Code|Codes]), error(syntax_error(_), _), fail) -> true ; refuse(Stream, Code, illegal_number) )
    ;   refuse(Stream, Code, illegal_json)
    ).

word(0't, true, `rue`).
word(0'f, false, `alse`).
word(0'n, null, `ull`).

numeral(Stream, Codes) :-
    peek_code(Stream, Code),
    (   ( between(0'0, 0'9, Code) ; memberchk(Code, `+-.eE`) )
    ->  get_code(Stream, _), Codes = [Code|More], numeral(Stream, More)
    ;   Codes = []
    ).

number --> ( "-" -> [] ; [] ), digits, ( "." -> digits ; [] ), ( ( "e" ; "E" ) -> ( "+" ; "-" ; [] ), digits ; [] ).

digits --> [Code], { between(0'0, 0'9, Code) }, ( digits -> [] ; [] ).

text(Type, Codes, Text) :-
    (   Type == string -> string_codes(Text, Codes)
    ;   Type == atom -> atom_codes(Text, Codes)
    ;   must_be(oneof([codes]), Type), Text = Codes
    ).

items(0'], _, _, []) :- !.
items(Code, Stream, Style, [Item|Items]) :-
    value(Code, Stream, Style, Item),
    after_item(Stream, 0'], illegal_array, Next),
    items(Next, Stream, Style, Items).

members(0'}, _, _, []) :- !.
members(Code, Stream, Style, [Key=Value|Pairs]) :-
    ( Code == 0'" -> string(Stream, Codes), atom_codes(Key, Codes) ; refuse(Stream, Code, illegal_object) ),
    expect(Stream, 0':, illegal_object),
    next(Stream, First),
    value(First, Stream, Style, Value),
    after_item(Stream, 0'}, illegal_object, Next),
    members(Next, Stream, Style, Pairs).

after_item(Stream, Closing, Problem, Next) :-
    next(Stream, Code),
    (   Code == 0', -> next(Stream, Next)
    ;   Code == Closing -> Next = Code
    ;   refuse(Stream, Code, Problem)
    ).

object(term, Pairs, _, json(Pairs)).
object(dict, Pairs, Style, Dict) :-
    (   selectchk(Style.get(tag)=Name, Pairs, Others), atomic(Name)
    ->  atom_string(Tag, Name), dict_create(Dict, Tag, Others)
    ;   dict_create(Dict, Style.get(default_tag, _), Pairs)
    ).

string(Stream, Codes) :-
    get_code(Stream, Code),
    (   Code == 0'" -> Codes = []
    ;   Code == 0'\\ -> get_code(Stream, Letter), unescaped(Letter, Stream, Meant), Codes = [Meant|More], string(Stream, More)
    ;   Code == -1 -> refuse(Stream, Code, illegal_string)
    ;   Codes = [Code|More], string(Stream, More)
    ).

unescaped(Letter, Stream, Code) :-
    (   ( escape(Meant, Letter) ; Letter == 0'/, Meant = Letter )
    ->  Code = Meant
    ;   Letter == 0'u, unit(Stream, High),
        (   between(0xD800, 0xDFFF, High)
        ->  High < 0xDC00, get_code(Stream, 0'\\), get_code(Stream, 0'u), unit(Stream, Low), between(0xDC00, 0xDFFF, Low),
            Code is 0x10000 + (High - 0xD800) << 10 + Low - 0xDC00
        ;   Code = High
        )
    ->  true
    ;   refuse(Stream, Letter, illegal_string_escape)
    ).

unit(Stream, Unit) :- foldl(hex_digit(Stream), [_, _, _, _], 0, Unit).

hex_digit(Stream, _, Before, After) :-
    get_code(Stream, Code), Code >= 0, code_type(Code, xdigit(Weight)), After is Before * 16 + Weight.

escape(0'", 0'").
escape(0'\\, 0'\\).
escape(0'\b, 0'b).
escape(0'\f, 0'f).
escape(0'\n, 0'n).
escape(0'\r, 0'r).
escape(0'\t, 0't).

% Writing. A value first becomes a tree of object(Pairs), array(Items), quoted(Text) and plain(Atomic), so nothing
% is written of one that has no JSON.

write_whole(Form, Stream, Value, Options) :-
    style(Form, Options, Style),
    must_be(acyclic, Value),
    tree(Value, Style, Tree),
    Page = page(Stream, Style.get(width, 72), Style.get(step, 2), Style.get(tab, 8)),
    put(Tree, Style.get(indent, 0), Page).

tree(Value, Style, Tree) :-
    (   var(Value) -> instantiation_error(Value)
    ;   ( integer(Value) ; float(Value), abs(Value) < inf ) -> Tree = plain(Value)
    ;   float(Value) -> domain_error(finite_number, Value)
    ;   rational(Value) -> Float is float(Value), Tree = plain(Float)
    ;   member(Word, [null, true, false]), Value == Style.Word -> Tree = plain(Word)
    ;   is_list(Value) -> Tree = array(Items), maplist(item_tree(Style), Value, Items)
    ;   ( atom(Value) ; string(Value) ) -> Tree = quoted(Value)
    ;   pairs(Value, Style, Pairs) -> Tree = object(Members), maplist(member_tree(Style), Pairs, Members)
    ;   Style.get(serialize_unknown) == true -> format(string(Text), '~w', [Value]), Tree = quoted(Text)
    ;   type_error(json_term, Value)
    ).

item_tree(Style, Value, Tree) :- tree(Value, Style, Tree).

pairs(json(Pairs), _, Pairs) :- is_list(Pairs).
pairs(Dict, Style, Pairs) :-
    is_dict(Dict),
    dict_pairs(Dict, Tag, Own),
    ( atom(Tag), Key = Style.get(tag), Key \== '' -> Pairs = [Key-Tag|Own] ; Pairs = Own ).

member_tree(Style, Pair, Key-Tree) :-
    must_be(compound, Pair),
    ( ( Pair = (Key=Value) ; Pair = Key-Value ; Pair =.. [Key, Value] ) -> must_be(atomic, Key) ; type_error(pair, Pair) ),
    tree(Value, Style, Tree).

put(plain(Text), _, Page) :- say(Page, Text).
put(quoted(Text), _, Page) :- put_quoted(Text, Page).
put(array(Items), Indent, Page) :- put_group(array(Items), Items, '[', ' ]', ']', Indent, Page).
put(object(Pairs), Indent, Page) :- put_group(object(Pairs), Pairs, '{', '}', '}', Indent, Page).
put(Key-Tree, Indent, Page) :- put_quoted(Key, Page), say(Page, :), put(Tree, Indent, Page).

say(page(Stream, _, _, _), Text) :- write(Stream, Text).

put_group(Tree, Parts, Opening, Ending, Closing, Indent, Page) :-
    Page = page(Stream, Width, Step, _),
    line_position(Stream, Column),
    ( Column > Indent -> say(Page, ' ') ; true ),
    say(Page, Opening),
    (   Parts == []
    ->  say(Page, Closing)
    ;   ( Width == 0 ; Room is Width - Indent, fits(Tree, Room, _) )
    ->  put_parts(Parts, say(Page, ' '), Indent, Page),
        say(Page, Ending)
    ;   Inner is Indent + Step,
        new_line(Inner, Page),
        put_parts(Parts, new_line(Inner, Page), Inner, Page),
        new_line(Indent, Page),
        say(Page, Closing)
    ).

put_parts([Part|Parts], Between, Indent, Page) :-
    put(Part, Indent, Page),
    ( Parts == [] -> true ; say(Page, ','), call(Between), put_parts(Parts, Between, Indent, Page) ).

new_line(Indent, page(Stream, _, _, Tab)) :-
    ( Tab > 1 -> divmod(Indent, Tab, Tabs, Spaces) ; Tabs = 0, Spaces = Indent ),
    format(Stream, '~n~*c~*c', [Tabs, 0'\t, Spaces, 0'\s]).

% About how much of Room is left after Tree on one line.
fits(Tree, Room, Left) :-
    (   Tree = plain(Text) -> atom_length(Text, Length), Left is Room - Length
    ;   Tree = quoted(Text) -> atom_length(Text, Length), Left is Room - Length - 2
    ;   Tree = Key-Value -> atom_length(Key, Length), Rest is Room - Length - 4, fits(Value, Rest, Left)
    ;   arg(1, Tree, Parts), Inside is Room - 2, Inside >= 0, parts_fit(Parts, Inside, Left)
    ),
    Left >= 0.

parts_fit([], Room, Room).
parts_fit([Part|Parts], Room, Left) :-
    fits(Part, Room, After),
    ( Parts == [] -> Left = After ; Rest is After - 2, parts_fit(Parts, Rest, Left) ).

put_quoted(Text, page(Stream, _, _, _)) :-
    atom_codes(Text, Codes),
    escaped(Codes, 0, Escaped),
    format(Stream, '"~s"', [Escaped]).

% A slash after < is escaped, so that the text cannot end a script in a web page.
escaped([], _, []).
escaped([Code|Codes], Before, Escaped) :-
    (   escape(Code, Letter) -> Escaped = [0'\\, Letter|Rest]
    ;   Code == 0'/, Before == 0'< -> Escaped = [0'\\, Code|Rest]
    ;   Code < 0'\s -> format(codes(Escaped, Rest), '\\u~|~`0t~16r~4+', [Code])
    ;   Escaped = [Code|Rest]
    ),
    escaped(Codes, Code, Rest).
