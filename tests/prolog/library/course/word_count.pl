% Ranking the words of a text.

words(Text, Words) :- string_lower(Text, Lower), split_string(Lower, " ,.\n", " ,.\n", Parts), exclude(==(""), Parts, Words).
tally(Text, Ranked) :- words(Text, Words), msort(Words, Sorted), clumped(Sorted, Counts), sort(2, @>=, Counts, Ranked).

%? tally("The tide comes in, the tide goes out.\nThe end.", Ranked), print(Ranked), nl
%> ["the"-3,"tide"-2,"comes"-1,"end"-1,"goes"-1,"in"-1,"out"-1]
