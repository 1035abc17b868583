% The check digit of card numbers.

valid(Text) :- string_chars(Text, Chars), exclude(==(' '), Chars, Digits), Digits = [_, _|_],
    maplist([C, W]>>char_type(C, digit(W)), Digits, Weights), reverse(Weights, Backwards),
    foldl(add, Backwards, 0-0, _-Sum), Sum mod 10 =:= 0.
add(W, Place-Before, Next-After) :- Next is Place + 1, D is W << (Place mod 2), After is Before + D // 10 + D mod 10.

%? include(valid, ["4539 3195 0343 6467", "8273 1232 7352 0569", "0", "05a9", "091"], Valid), print(Valid), nl
%> ["4539 3195 0343 6467","091"]
