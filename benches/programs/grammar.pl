% A tokeniser and an expression parser in grammar rules.
tokens(Tokens) --> " ", !, tokens(Tokens).
tokens([number(Value)|Tokens]) --> digit(First), !, digits(First, Value), tokens(Tokens).
tokens([Symbol|Tokens]) --> [Code], !, { char_code(Symbol, Code) }, tokens(Tokens).
tokens([]) --> [].

digit(Weight) --> [Code], { Code >= 0'0, Code =< 0'9, Weight is Code - 0'0 }.
digits(SoFar, Value) --> digit(Weight), !, { Next is SoFar * 10 + Weight }, digits(Next, Value).
digits(Value, Value) --> [].

sum(Tree) --> product(Left), more_terms(Left, Tree).
more_terms(Left, Tree) --> [+], !, product(Right), more_terms(Left + Right, Tree).
more_terms(Left, Tree) --> [-], !, product(Right), more_terms(Left - Right, Tree).
more_terms(Tree, Tree) --> [].
product(Tree) --> factor(Left), more_factors(Left, Tree).
more_factors(Left, Tree) --> [*], !, factor(Right), more_factors(Left * Right, Tree).
more_factors(Tree, Tree) --> [].
factor(Value) --> [number(Value)].
factor(Tree) --> ['('], sum(Tree), [')'].

value(Codes, Value) :- phrase(tokens(Tokens), Codes), phrase(sum(Tree), Tokens), !, Value is Tree.

main :-
    findall(`12 * (345 + 6789 - (10 * 11)) + `, between(1, 100, _), Parts),
    append(Parts, Front),
    append(Front, `1`, Codes),
    forall(between(1, 600, _), value(Codes, _)),
    value(Codes, Value),
    print(Value), nl.
