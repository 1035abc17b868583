% Writing XML from terms element(Name, Attributes, Content).

:- module(sgml_write, [xml_write/2, xml_write/3]).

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
    (   Indent \== none, Length > 60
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

escaped(Stream, Special, Text) :-
    string_chars(Text, Chars),
    forall(member(Char, Chars),
           ( memberchk(Char, Special) -> entity(Char, Entity), format(Stream, '&~w;', [Entity]) ; put_char(Stream, Char) )).

entity(<, lt).
entity(>, gt).
entity(&, amp).
entity('"', quot).
