% A shift cipher, by character classes and codes.

shift(By, Plain, Coded) :- char_type(Plain, lower), !, rotate(0'a, By, Plain, Coded).
shift(By, Plain, Coded) :- char_type(Plain, upper), !, rotate(0'A, By, Plain, Coded).
shift(_, Char, Char).
rotate(Base, By, Plain, Coded) :- char_code(Plain, P), C is Base + (P - Base + By) mod 26, char_code(Coded, C).
caesar(Text, By, Secret) :- string_chars(Text, Plain), maplist(shift(By), Plain, Coded), string_chars(Secret, Coded).

%? caesar("Veni, vidi, vici!", 3, Secret), caesar(Secret, -3, Back), print([Secret, Back]), nl
%> ["Yhql, ylgl, ylfl!","Veni, vidi, vici!"]
