% Products and quotients of numbers with thousands of digits: the Lucas-Lehmer test and a modular power.
residue(0, Residue, _, Residue) :- !.
residue(Steps, Current, Mersenne, Residue) :-
    Next is (Current * Current - 2) mod Mersenne,
    Less is Steps - 1,
    residue(Less, Next, Mersenne, Residue).

main :-
    Exponent = 9689,
    Mersenne is 2 ^ Exponent - 1,
    Steps is Exponent - 2,
    residue(Steps, 4, Mersenne, Residue),
    Digest is powm(3, Mersenne - 2, Mersenne) mod 1000000007,
    print(Residue-Digest), nl.
