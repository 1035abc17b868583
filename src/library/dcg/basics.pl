% Grammar rules for the common pieces of text, on lists of codes. Those for numbers and atoms also write.

:- module(dcg_basics,
          [ string//1, string_without//2, remainder//1, eos//0, eol//0, white//0, whites//0, blank//0, blanks//0,
            blanks_to_nl//0, nonblank//1, nonblanks//1, digit//1, digits//1, integer//1, float//1, number//1,
            xdigit//1, xdigits//1, xinteger//1, alpha_to_lower//1, prolog_var_name//1, csym//1, csymf//1, atom//1
          ]).

%! string(-Codes)//: Any Codes, the shortest first.
string([]) --> [].
string([Code|Codes]) --> [Code], string(Codes).

%! string_without(+Stops, -Codes)//: The longest Codes that hold none of the text Stops.
string_without(Stops, Codes) -->
    { string(Stops) -> string_codes(Stops, List) ; List = Stops },
    until(List, Codes).

until(Stops, Codes) -->
    ( [Code], { \+ memberchk(Code, Stops) } -> { Codes = [Code|Rest] }, until(Stops, Rest) ; { Codes = [] } ).

%! remainder(-Codes)//: All that is left of the input.
remainder(Codes, Codes, []).

%! eos//: The end of the input.
eos([], []).

%! eol//: A line feed, a carriage return and a line feed, or the end of the input.
eol --> ( [0'\n] -> [] ; [0'\r, 0'\n] -> [] ; eos ).

typed(Type, Code) --> [Code], { code_type(Code, Type) }.

% An unbound input ends a run, so that a grammar with optional layout can also write.
run(Type, Codes) -->
    ( [Code], { nonvar(Code), code_type(Code, Type) } -> { Codes = [Code|Rest] }, run(Type, Rest) ; { Codes = [] } ).

%! white//: A space or a tab.
white --> [Code], { nonvar(Code), code_type(Code, white) }.

%! whites//: All the spaces and tabs that come next.
whites --> run(white, _).

%! blank//: One layout character, line ends included.
blank --> [Code], { nonvar(Code), code_type(Code, space) }.

%! blanks//: All the layout that comes next.
blanks --> run(space, _).

%! blanks_to_nl//: Layout up to and including a line feed, or to the end of the input.
blanks_to_nl --> ( [0'\n] -> [] ; blank -> blanks_to_nl ; eos ).

%! nonblank(?Code)//: One visible character.
nonblank(Code) --> typed(graph, Code).

%! nonblanks(?Codes)//: All the visible characters that come next.
nonblanks([Code|Codes]) --> typed(graph, Code), !, nonblanks(Codes).
nonblanks([]) --> [].

%! digit(?Code)//: One decimal digit.
digit(Code) --> typed(digit, Code).

%! digits(?Codes)//: All the decimal digits that come next, if any.
digits([Code|Codes]) --> typed(digit, Code), !, digits(Codes).
digits([]) --> [].

%! integer(?Integer)//: Decimal digits after an optional sign.
integer(Integer) -->
    (   { nonvar(Integer) }
    ->  written('~d', Integer)
    ;   signed_digits(Codes), { number_codes(Integer, Codes) }
    ).

%! float(?Float)//: A number with a fraction or an exponent.
float(Float) --> number(Float), { float(Float) }.

%! number(?Number)//: An integer or a float.
number(Number) -->
    (   { nonvar(Number) }
    ->  written('~w', Number)
    ;   signed_digits(Whole),
        ( [0'.], some_digits(Fraction) -> [] ; { Fraction = [] } ),
        ( [Letter], { memberchk(Letter, [0'e, 0'E]) }, signed_digits(Exponent) -> [] ; { Exponent = [] } ),
        { spelt_number(Whole, Fraction, Exponent, Number) }
    ).

spelt_number(Whole, Fraction, Exponent, Number) :-
    (   Fraction == [], Exponent == [] -> Codes = Whole
    ;   Exponent == [] -> append(Whole, [0'.|Fraction], Codes)
    ;   append([Whole, [0'.|Fraction], [0'0, 0'e|Exponent]], Codes)
    ),
    number_codes(Number, Codes).

signed_digits(Codes) -->
    ( [0'-] -> { Codes = [0'-|Digits] } ; [0'+] -> { Codes = Digits } ; { Codes = Digits } ),
    some_digits(Digits).

some_digits(Codes) --> run(digit, Codes), { Codes \== [] }.

written(Format, Value, Codes, Rest) :- format(codes(Text), Format, [Value]), append(Text, Rest, Codes).

%! xdigit(?Weight)//: One hexadecimal digit, whose value is Weight.
xdigit(Weight) --> typed(xdigit(Weight), _).

%! xdigits(?Weights)//: All the hexadecimal digits that come next, if any.
xdigits([Weight|Weights]) --> xdigit(Weight), !, xdigits(Weights).
xdigits([]) --> [].

%! xinteger(?Integer)//: An integer in hexadecimal digits.
xinteger(Integer) -->
    (   { nonvar(Integer) }
    ->  written('~16r', Integer)
    ;   xdigit(First), xdigits(Weights), { foldl(shift_in, Weights, First, Integer) }
    ).

shift_in(Weight, Before, After) :- After is Before * 16 + Weight.

%! alpha_to_lower(?Lower)//: A letter of either case, whose lower case is Lower.
alpha_to_lower(Lower) -->
    [Code],
    { var(Code) -> Code = Lower ; code_type(Code, upper(Small)) -> Lower = Small ; Lower = Code },
    { code_type(Code, alpha) }.

%! csym(?Code)//: A letter, a digit or an underscore.
csym(Code) --> typed(csym, Code).

%! csymf(?Code)//: A letter or an underscore.
csymf(Code) --> typed(csymf, Code).

%! prolog_var_name(-Name)//: The name of a Prolog variable, as an atom.
prolog_var_name(Name) --> typed(prolog_var_start, First), run(csym, Rest), { atom_codes(Name, [First|Rest]) }.

%! atom(+Atom)//: The text of Atom.
atom(Atom) --> { must_be(nonvar, Atom) }, written('~w', Atom).
