% Source files as editors save them, and where loading goes on after a fault.

:- dynamic kept/1.

save(File, Encoding, Lines, LineEnd) :-
    open(File, write, Out, [encoding(Encoding)]),
    forall(member(Line, Lines), format(Out, "~w~w", [Line, LineEnd])),
    close(Out).

% The file gives the same facts with each kind of line end, whether it is consulted or included.
gives(Encoding, Lines, Expected) :-
    forall(( member(LineEnd, ['\n', '\r\n', '\r']), member(Way, [consult, include]) ),
           ( save('inner.pl', Encoding, Lines, LineEnd),
             format(atom(Directive), ":- ~w(inner).", [Way]),
             save('outer.pl', utf8, [Directive], '\n'),
             consult(outer),
             findall(Fact, retract(kept(Fact)), Expected) )).

%?? gives(utf16be, ['\xFEFF\kept(zoë).', 'kept(\'🙂\').\x1A\'], [zoë, '🙂'])
%?? gives(utf16le, ['\xFEFF\:- encoding(utf8).', 'kept(é).'], [é])
%?? gives(iso_latin_1, [':- encoding(iso_latin_1). kept(\'Ã©\').'], ['Ã©'])
%?? gives(utf8, ['kept(1).\xA0\kept(\'a', 'b\').'], [1, 'a\nb'])

%?? gives(utf8, ['\xFEFF\#!/usr/bin/env ferz', 'kept(1).', 'kept(a b).', 'kept(2).'], [1, 2])
%! inner.pl:3
%= 2
%?? gives(utf8, ['kept(1).', 'kept(‘it\'s’).', 'kept(2).', 'kept(3).'], [1, 2, 3])
%! inner.pl:2
%! curly quote
%= 2
%?? gives(utf8, ['kept(1).', 'kept(‘it\'s’).', 'kept(\'B\').', 'kept(3).'], [1, 'B', 3])
%! curly quote
%= 2
%?? gives(utf8, ['kept(1).', 'kept(a)) :- write(\'open).', 'kept(2).'], [1, 2])
%! inner.pl:2
%= 2
%?? gives(utf8, ['kept(1).', 'rule :-', '    write(\'open),', '    nl.', 'kept(2).'], [1, 2])
%! inner.pl:3
%= 2
%?? gives(utf8, ['kept(1).', 'kept(2)', '', ''], [1])
%! inner.pl:2
%= 2
%?? gives(utf8, ['rule :- write(\'open), nl.', 'kept(\', closed\').', 'kept(2).'], [', closed', 2])
%! inner.pl:1
%= 2
