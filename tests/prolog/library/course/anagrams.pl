% Grouping words by their letters.

letters(Word, Letters) :- downcase_atom(Word, Lower), atom_chars(Lower, Chars), msort(Chars, Letters).
classes(Words, Classes) :- map_list_to_pairs(letters, Words, Pairs), keysort(Pairs, Sorted), group_pairs_by_key(Sorted, Groups), pairs_values(Groups, Classes).

%? classes([stone, 'Notes', rat, onset, 'Tar', quiz, 'Été', 'téÉ'], Classes), print(Classes), nl
%> [[rat,'Tar'],[stone,'Notes',onset],[quiz],['Été',téÉ]]
