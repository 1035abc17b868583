% help/1 and apropos/1.

mentions(Goal, Part) :- with_output_to(string(Text), Goal), sub_string(Text, _, _, _, Part).

%? help(phrase/2)
%> phrase(:Body, ?List)
%>     The grammar rule body Body describes all of List.
%? mentions(help(phrase), "phrase(:Body, ?List, ?Rest)"), mentions(help(pairs_keys), "pairs_keys("), mentions(help(pairs), "pairs_keys(")
%? mentions(help(blanks//0), "use_module(library(dcg/basics))")
%? mentions(apropos('GRAMMAR'), "phrase("), \+ mentions(apropos(grammar), "pairs_keys(")
%? help(no_such_thing), apropos(zzzz)
%> Nothing built in is called no_such_thing. apropos(Word) searches the help.
%> No help mentions zzzz.
