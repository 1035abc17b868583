% Sorting numbers, atoms, pairs and structures, by the standard order and by a predicate.
scrambled(Count, Numbers) :- findall(Number, ( between(1, Count, Index), Number is Index * 7919 mod 100003 ), Numbers).

name_of(Number, Name) :- atom_concat(part, Number, Name).
entry(Number, Name, Digit-part(Name, Number)) :- Digit is Number mod 10.
descending(Order, Left, Right) :- compare(Order, Right, Left).

main :-
    scrambled(200000, Numbers),
    maplist(name_of, Numbers, Names),
    maplist(entry, Numbers, Names, Entries),
    msort(Numbers, [Least|_]),
    sort(Names, [FirstName|_]),
    keysort(Entries, [FirstByKey|_]),
    sort(0, @>=, Entries, [Greatest|_]),
    scrambled(30000, Few),
    predsort(descending, Few, [Most|_]),
    print([Least, FirstName, FirstByKey, Greatest, Most]), nl.
