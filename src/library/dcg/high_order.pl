% Grammar rules that take grammar rules.

:- module(dcg_high_order, [sequence//2, sequence//3, sequence//5, optional//2, foreach//2, foreach//3]).

:- meta_predicate
    sequence(3, ?, ?, ?), sequence(3, //, ?, ?, ?), sequence(//, 3, //, //, ?, ?, ?), optional(//, //, ?, ?),
    foreach(0, //, ?, ?), foreach(0, //, //, ?, ?).

%! sequence(:Element, ?List)//: An Element for each of List, the longest first.
sequence(Element, [Item|Items]) --> call(Element, Item), sequence(Element, Items).
sequence(_, []) --> [].

%! sequence(:Element, :Separator, ?List)//: As many as there are, with a Separator between each two.
sequence(Element, Separator, List) -->
    ( { List = [Item|Items] }, call(Element, Item) *-> separated(Items, Element, Separator) ; { List = [] } ).

separated(Items, Element, Separator) -->
    (   { Items = [Item|Rest] }, phrase(Separator)
    ->  call(Element, Item), separated(Rest, Element, Separator)
    ;   { Items = [] }
    ).

%! sequence(:Start, :Element, :Separator, :End, ?List)//: The same between Start and End.
sequence(Start, Element, Separator, End, List) -->
    phrase(Start), sequence(Element, Separator, List), phrase(End), !.

%! optional(:Match, :Default)//: Match if it can, and Default if not.
optional(Match, Default) --> ( phrase(Match) -> [] ; phrase(Default) ).

%! foreach(:Generator, :Element)//: An Element for each solution of Generator.
foreach(Generator, Element) --> foreach(Generator, Element, []).

%! foreach(:Generator, :Element, :Separator)//: The same, with a Separator between each two.
foreach(Generator, Element, Separator) -->
    { findall(Element, Generator, Elements) },
    sequence(phrase, Separator, Elements).
