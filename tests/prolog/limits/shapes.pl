% Deep terms of every syntax, deep bodies, and integers too large for their place.

:- dynamic deep/0.

wrapped(0, _, Term, Term) :- !.
wrapped(Depth, Layer, Inner, Term) :-
    copy_term(Layer, Inner-Outer), Less is Depth - 1, wrapped(Less, Layer, Outer, Term).

reads_back(Writer, Term) :- with_output_to(string(Text), call(Writer, Term)), term_string(Back, Text), Back == Term.

%?? forall(member(Layer, [X-[X], X-{X}, X-(-X), X-(X+1), X-(1^X), X-(m:X)]), ( wrapped(20000, Layer, a, Term), reads_back(writeq, Term), reads_back(portray_clause, Term) ))

% Indentation stops growing, so the text is in proportion to the clause.
lists_in_proportion(Layer) :-
    wrapped(5000, Layer, true, Body), reads_back(portray_clause, (deep :- Body)),
    with_output_to(string(Text), portray_clause((deep :- Body))), string_length(Text, Length), Length < 200000,
    assertz((deep :- Body)), once(deep), retract((deep :- Stored)), Stored == Body.

%?? maplist(lists_in_proportion, [G-(G ; fail), G-(G -> true ; fail), G-(true -> G ; fail), G-(\+ (G, true)), G-once((G, true))])

outcome(Goal) :- catch(( Goal -> writeln(succeeds) ; writeln(fails) ), error(Formal, _), ( functor(Formal, Kind, _), writeln(Kind) )).

% Cut down to 32 or 64 bits, these would be 1.
%? forall(( member(Bits, [32, 64]), N is 1 << Bits + 1 ), \+ ( arg(N, f(a), _) ; nth1(N, [a], _) ; sub_atom(ab, N, _, _, _) ; string_code(N, "a", _) ; length([a], N) ))
%? N is 1 << 64 + 1, maplist(outcome, [char_code(_, N), atom_codes(_, [N]), length(_, N), op(N, xfx, is_in)])
%> type_error
%> type_error
%> resource_error
%> domain_error
