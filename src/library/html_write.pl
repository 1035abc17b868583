% HTML from terms. A grammar makes a list of tokens, in which nl(N) asks for N line breaks; of several in a row,
% the largest counts.

:- module(html_write,
          [ html//1, page//1, page//2, html_begin//1, html_end//1, html_quoted//1, html_quoted_attribute//1,
            print_html/1, print_html/2, html_print_length/2, (html_meta)/1, op(1150, fx, html_meta)
          ]).

:- meta_predicate html(:, ?, ?), page(:, ?, ?), page(:, :, ?, ?), html_meta(:).

%! html(:Content)//: The tokens of text, Tag(Content), Tag(Attributes, Content), Format-Arguments, &(Entity), \Grammar, \RawList or a list of those.
html(Content) --> { must_be(acyclic, Content) }, content(user, Content).

content(Module, Content) -->
    (   { var(Content) } -> { instantiation_error(Content) }
    ;   { is_list(Content) } -> foldl(content(Module), Content)
    ;   { Content = Other:Inner } -> content(Other, Inner)
    ;   { Content = \Raw, is_list(Raw) } -> foldl(raw(Module), Raw)
    ;   { Content = \Grammar } -> phrase(Module:Grammar)
    ;   { Content = &(Entity) } -> ( { integer(Entity) } -> ['&#', Entity, ;] ; [&, Entity, ;] )
    ;   { Content = Format-Arguments } -> { format(string(Text), Format, Arguments) }, html_quoted(Text)
    ;   { atomic(Content) } -> html_quoted(Content)
    ;   { Content =.. [Tag, Attributes], is_void(Tag) } -> opening(Tag, Attributes)
    ;   { Content =.. [Tag, Inner] } -> element(Module, Tag, [], Inner)
    ;   { Content =.. [Tag, Attributes, Inner] } -> element(Module, Tag, Attributes, Inner)
    ;   { type_error(html_content, Content) }
    ).

raw(Module, Content) -->
    (   { var(Content) } -> { instantiation_error(Content) }
    ;   { is_list(Content) } -> foldl(raw(Module), Content)
    ;   { Content = \_ } -> content(Module, Content)
    ;   { Content = Format-Arguments } -> { format(string(Text), Format, Arguments) }, [Text]
    ;   { must_be(atomic, Content) }, [Content]
    ).

% The empty token keeps a blank line at the end of a head.
element(Module, Tag, Attributes, Content) -->
    opening(Tag, Attributes),
    ( { memberchk(Tag, [script, style]) } -> raw(Module, Content) ; content(Module, Content) ),
    ( { Tag == head } -> [''] ; [] ),
    ( { is_void(Tag) } -> [] ; html_end(Tag) ).

%! page(:Content)//: A whole document, whose Content is its head and its body.
page(Content) --> ['<!DOCTYPE html>'], html(html(Content)).

%! page(:Head, :Body)//: The same, from what is in each.
page(Head, Body) -->
    page([head([Head, '', meta(['http-equiv'('content-type'), content('text/html; charset=UTF-8')])]), body(Body)]).

%! html_begin(+Element)//: The tokens that open Tag or Tag(Attribute, ...).
html_begin(Element) --> { Element =.. [Tag|Attributes] }, opening(Tag, Attributes).

%! html_end(+Tag)//: The tokens that close it.
html_end(Element) -->
    { functor(Element, Tag, _), breaks(Tag, _, _, Before, After) },
    break(Before), ['</', Tag, >], break(After).

opening(Tag, Attributes) -->
    { breaks(Tag, Before, After, _, _), flatten([Attributes], Each) },
    break(Before), [<, Tag], foldl(attribute, Each), [>], break(After).

break(Count) --> ( { Count == (-) } -> [] ; [nl(Count)] ).

attribute(Attribute) -->
    (   { atom(Attribute) } -> [' ', Attribute]
    ;   { must_be(compound, Attribute) },
        { ( Attribute = (Name=Value) ; Attribute =.. [Name, Value] ) -> true ; type_error(html_attribute, Attribute) },
        [' ', Name, '="'], value(Value), ['"']
    ).

value(Value) -->
    (   { var(Value) } -> { instantiation_error(Value) }
    ;   { Value == [] } -> []
    ;   { Value = [First|Rest] } -> value(First), ( { Rest == [] } -> [] ; [' '], value(Rest) )
    ;   { Value = Path+Pairs, is_list(Pairs) }
    ->  value(Path), ( { Pairs == [] } -> [] ; { uri_query_components(Search, Pairs) }, [?], value(Search) )
    ;   { Value = Front+Back } -> value(Front), value(Back)
    ;   { Value = encode(Text) } -> { uri_encoded(query_value, Text, Encoded) }, value(Encoded)
    ;   { Value = Format-Arguments } -> { format(string(Text), Format, Arguments) }, value(Text)
    ;   html_quoted_attribute(Value)
    ).

%! html_quoted(+Text)//: Text, with entities for <, > and &.
html_quoted(Text) --> { xml_quote_cdata(Text, Quoted, utf8) }, [Quoted].

%! html_quoted_attribute(+Text)//: The same, and for the double quote.
html_quoted_attribute(Text) --> { xml_quote_attribute(Text, Quoted, utf8) }, [Quoted].

is_void(Tag) :- memberchk(Tag, [area, base, br, col, frame, hr, img, input, link, meta, param]).

% The line breaks before and after the tag that opens an element, and the one that closes it.
breaks(Tag, A, B, C, D) :- ( layout(Tags, A, B, C, D), memberchk(Tag, Tags) -> true ; [A, B, C, D] = [-, -, -, -] ).

layout([address, blockquote, center, dl, form, frameset, ol, table], 2, 1, 1, 2).
layout([base, body, caption, frame, head, hr, html, link, meta, script, select, style, ul], 1, 1, 1, 1).
layout([area, div, li, option, param, title, tr], 1, 0, 0, 1).
layout([h1, h2, h3, h4], 2, 0, 0, 2).
layout([col, img, input, td], 0, 0, 0, 0).
layout([br], 0, 1, -, -).
layout([dd], 0, 0, -, -).
layout([dt], 1, 0, -, -).
layout([p], 2, 1, -, -).
layout([pre], 2, 1, 0, 2).
layout([textarea], 1, 1, 0, 1).

%! print_html(+Tokens): Write what html//1 or page//2 has made.
print_html(Tokens) :- current_output(Stream), print_html(Stream, Tokens).

%! print_html(+Stream, +Tokens): The same, to Stream.
print_html(Stream, Tokens) :-
    must_be(list, Tokens),
    foldl(print_token(Stream), Tokens, 0, Owed),
    print_token(Stream, '', Owed, _).

print_token(Stream, Token, Owed, Left) :-
    ( nonvar(Token), Token = nl(Count) -> Left is max(Owed, Count) ; format(Stream, '~*n~w', [Owed, Token]), Left = 0 ).

%! html_print_length(+Tokens, -Length): print_html/1 writes Length characters.
html_print_length(Tokens, Length) :- with_output_to(string(Text), print_html(Tokens)), string_length(Text, Length).

%! html_meta(:Heads): Like meta_predicate/1, where html marks an argument that is content.
html_meta(Qualified) :-
    strip_module(Qualified, Module, Heads),
    comma_list(Heads, Each),
    forall(member(Head, Each), ( mapargs(meta_argument, Head, Plain), meta_predicate(Module:Plain) )).

meta_argument(Kind, Plain) :- ( Kind == html -> Plain = (:) ; Plain = Kind ).
