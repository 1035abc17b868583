% A grammar of JSON reads a document of records from its codes, again and again.

main :-
    numlist(1, 400, Ids), maplist(record_text, Ids, Texts),
    atomic_list_concat(Texts, ',\n  ', Inner), atomic_list_concat(['[', Inner, ']'], Text), atom_codes(Text, Codes),
    forall(between(1, 40, _), phrase(value(_), Codes)),
    phrase(value(Records), Codes), foldl(add_price, Records, 0, Sum), print(Sum), nl.

record_text(Id, Text) :-
    Price is Id * 37 mod 1000,
    format(atom(Text), '{"id": ~d, "name": "item number ~d", "price": ~d, "tags": ["a\\"b", "c", null, true]}',
           [Id, Id, Price]).

add_price(object(Pairs), Sum0, Sum) :- memberchk(price-Price, Pairs), Sum is Sum0 + Price.

value(Value) --> blank, bare(Value), blank.

bare(object(Pairs)) --> "{", !, blank, ( "}" -> { Pairs = [] } ; pairs(Pairs), "}" ).
bare(Values) --> "[", !, blank, ( "]" -> { Values = [] } ; values(Values), "]" ).
bare(Atom) --> "\"", !, characters(Codes), { atom_codes(Atom, Codes) }.
bare(true) --> "true", !.
bare(false) --> "false", !.
bare(null) --> "null", !.
bare(Number) --> numeral(Code), numerals(Codes), { number_codes(Number, [Code|Codes]) }.

pairs([Key-Value|Pairs]) --> value(Key), ":", value(Value), ( "," -> pairs(Pairs) ; { Pairs = [] } ).

values([Value|Values]) --> value(Value), ( "," -> values(Values) ; { Values = [] } ).

characters([]) --> "\"", !.
characters([Code|Codes]) --> "\\", !, [Code], characters(Codes).
characters([Code|Codes]) --> [Code], characters(Codes).

numerals([Code|Codes]) --> numeral(Code), !, numerals(Codes).
numerals([]) --> [].

numeral(Code) --> [Code], { code_type(Code, digit) }.

blank --> [Code], { code_type(Code, space) }, !, blank.
blank --> [].
