% Reading and writing nested values with higher-order grammar rules.

:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).
value(V) --> sequence(`[`, value, (`,`, blanks), `]`, V), !.
value(V) --> number(V), !.
value(V) --> "\"", string_without(`"`, Cs), "\"", { string_codes(V, Cs) }.
field(K=V) --> blanks, string_without(`:`, Cs), ":", whites, value(V), { atom_codes(K, Cs) }.

%? phrase(sequence(field, `;`, Fields), `size: [3, [4.5], []]; name: "oak"`), option(name(Name), Fields), option(age(Age), Fields, unknown), print([Fields, Name, Age]), nl
%> [[size=[3,[4.5],[]],name="oak"],"oak",unknown]

%? phrase(sequence(`<`, integer, `|`, `>`, [1, -2]), _Codes), atom_codes(Text, _Codes), print(Text), nl
%> '<1|-2>'
