% Terms and requests that are huge, shared or cyclic.
% options: --memory 64M

doubled(0, leaf) :- !.
doubled(Count, pair(Half, Half)) :- Fewer is Count - 1, doubled(Fewer, Half).

goals(0, true) :- !.
goals(Count, (step(_), Rest)) :- Fewer is Count - 1, goals(Fewer, Rest).

refused(Goal) :- catch(( Goal, fail ), error(resource_error(_), _), writeln(refused)).

%? X = g(X), writeq(X), nl, Y = (p, Y), portray_clause((h :- Y))
%> @(S1,[S1=g(S1)])
%> @((h:-S1),[S1=(p, S1)]).
%? refused(tab(10**15)), refused(format("~*c", [1000000000000, 0'x])), refused(format("~t~99999999999999999999|"))
%> refused
%> refused
%> refused
%?? goals(100000, Body), with_output_to(string(Text), portray_clause((h :- Body))), term_string((h :- Back), Text), Back =@= Body
%?? doubled(60, Term), refused(write(Term)), refused(portray_clause(Term)), refused(write_canonical(Term))
%> refused
%> refused
%> refused
