% Writing XML from terms element(Name, Attributes, Content).

:- module(sgml_write,
          [xml_write/2, xml_write/3, xml_quote_cdata/2, xml_quote_cdata/3, xml_quote_attribute/2, xml_quote_attribute/3]).

%! xml_write(+Content, +Options): Write an element(Name, Attributes, Content) or a list of them as XML, with header, layout, indent or net.
xml_write(Content, Options) :- xml_write(current_output, Content, Options).

%! xml_write(+Stream, +Content, +Options): The same, to Stream.
xml_write(Sink, Content, Options) :-
    '$known_options'(xml_write/3, Options, [header, layout, indent, net]),
    ( Sink == user -> Stream = user_output ; Stream = Sink ),
    option(net(Net), Options, true),
    ( option(layout(false), Options) -> Indent = none ; option(indent(Indent), Options, 0) ),
    ( option(header(false), Options) -> true ; format(Stream, '<?xml version="1.0" encoding="UTF-8"?>~n~n', []) ),
    ( is_list(Content) -> Items = Content ; Items = [Content] ),
    maplist(item(Stream, Net, Indent), Items).

item(Stream, Net, Indent, Item) :-
    (   var(Item) -> instantiation_error(Item)
    ;   Item = element(Name, Attributes, Content) -> element(Stream, Net, Indent, Name, Attributes, Content)
    ;   Item = pi(Instruction) -> format(Stream, '<?~w?>', [Instruction])
    ;   atomic(Item) -> escaped(Stream, [<, >, &], Item)
    ;   type_error(sgml_content, Item)
    ).

element(Stream, Net, Indent, Name, Attributes, Content) :-
    must_be(list, Content),
    new_line(Stream, Indent),
    format(Stream, '<~w', [Name]),
    attributes(Stream, Indent, Attributes),
    (   Content == [], Net == true
    ->  write(Stream, '/>')
    ;   write(Stream, >),
        (   Indent \== none, Content \== [], \+ ( member(Item, Content), atomic(Item) )
        ->  Inner is Indent + 2, maplist(item(Stream, Net, Inner), Content), new_line(Stream, Indent)
        ;   maplist(item(Stream, Net, none), Content)
        ),
        format(Stream, '</~w>', [Name])
    ).

% Long attributes get a line each.
attributes(Stream, Indent, Attributes) :-
    maplist(attribute_text, Attributes, Texts),
    atomics_to_string(Texts, ' ', Line),
    string_length(Line, Length),
    (   Indent \== none, Length >= 60
    ->  Inner is Indent + 4, forall(member(Text, Texts), ( new_line(Stream, Inner), write(Stream, Text) ))
    ;   forall(member(Text, Texts), format(Stream, ' ~w', [Text]))
    ).

attribute_text(Attribute, Text) :-
    ( Attribute = (Name=Value) -> true ; Attribute =.. [Name, Value] ),
    ( is_list(Value) -> atomic_list_concat(Value, ' ', Whole) ; Whole = Value ),
    format(string(Text), '~w="~@"', [Name, escaped(current_output, [<, &, '"'], Whole)]).

new_line(Stream, Indent) :-
    (   Indent == none
    ->  true
    ;   Tabs is Indent // 8, Spaces is Indent mod 8, format(Stream, '~N~*c~*c', [Tabs, 9, Spaces, 32])
    ).

%! xml_quote_cdata(+Text, -Quoted): Quoted is Text with entities for <, > and &, and for what is not ASCII.
xml_quote_cdata(Text, Quoted) :- xml_quote_cdata(Text, Quoted, ascii).

%! xml_quote_cdata(+Text, -Quoted, +Encoding): The same, for ascii, iso_latin_1, utf8 or unicode.
xml_quote_cdata(Text, Quoted, Encoding) :- quoted([<, >, &], Encoding, Text, Quoted).

%! xml_quote_attribute(+Text, -Quoted): Like xml_quote_cdata/2, and for the double quote too.
xml_quote_attribute(Text, Quoted) :- xml_quote_attribute(Text, Quoted, ascii).

%! xml_quote_attribute(+Text, -Quoted, +Encoding): The same, for an Encoding.
xml_quote_attribute(Text, Quoted, Encoding) :- quoted([<, >, &, '"'], Encoding, Text, Quoted).

quoted(Special, Encoding, Text, Quoted) :-
    must_be(atom, Encoding),
    ( highest_code(Encoding, Highest) -> true ; domain_error(encoding, Encoding) ),
    string_chars(Text, Chars),
    maplist(spelt(Special, Highest), Chars, Parts),
    ( Parts == Chars, atomic(Text) -> Quoted = Text ; atomic_list_concat(Parts, Quoted) ).

highest_code(ascii, 0x7F).
highest_code(iso_latin_1, 0xFF).
highest_code(utf8, 0x10FFFF).
highest_code(unicode, 0x10FFFF).

spelt(Special, Highest, Char, Spelling) :-
    (   memberchk(Char, Special) -> entity(Char, Spelling)
    ;   char_code(Char, Code), Code > Highest -> atomic_list_concat(['&#', Code, ;], Spelling)
    ;   Spelling = Char
    ).

escaped(Stream, Special, Text) :- quoted(Special, utf8, Text, Quoted), write(Stream, Quoted).

entity(<, '&lt;').
entity(>, '&gt;').
entity(&, '&amp;').
entity('"', '&quot;').
