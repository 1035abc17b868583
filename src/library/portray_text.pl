% Printing lists of codes as text. Loading this library switches that on.

:- module(portray_text, [portray_text/1, set_portray_text/2, set_portray_text/3]).

:- dynamic setting/2.
:- multifile user:portray/1, is_text_code/1.

setting(enabled, true).
setting(min_length, 3).
setting(ellipsis, 30).

user:portray(Term) :- portray_text:portray_codes(Term).

%! portray_text(+Enabled): Have print/1 write a list of character codes as `text`, or stop that.
portray_text(Enabled) :- set_portray_text(enabled, Enabled).

%! set_portray_text(+Key, +Value): Set enabled, the min_length of a text, or the length that gets an ellipsis.
set_portray_text(Key, Value) :- set_portray_text(Key, _, Value).

%! set_portray_text(+Key, ?Old, +New): The same, where the setting was Old.
set_portray_text(Key, Old, New) :-
    must_be(oneof([enabled, min_length, ellipsis]), Key),
    once(setting(Key, Old)),
    ( Key == enabled -> must_be(boolean, New) ; must_be(nonneg, New) ),
    retractall(setting(Key, _)),
    assertz(setting(Key, New)).

portray_codes(List) :-
    setting(enabled, true),
    '$skip_list'(Length, List, Tail),
    ( Tail == [] -> true ; var(Tail) ),
    setting(min_length, Least),
    Length >= max(Least, 1),
    length(Codes, Length),
    append(Codes, _, List),
    maplist(is_text, Codes),
    shortened(Codes, Length, Shown),
    put_char('`'),
    maplist(put_escaped, Shown),
    ( Tail == [] -> true ; format('|~w', [Tail]) ),
    put_char('`').

is_text(Code) :-
    integer(Code),
    ( between(32, 126, Code) ; memberchk(Code, `\t\n\r`) ; is_text_code(Code) ),
    !.

shortened(Codes, Length, Shown) :-
    setting(ellipsis, Most),
    (   Length > max(Most, 5)
    ->  Kept is max(Most - 5, 0), Skipped is Length - 5,
        length(Front, Kept), append(Front, _, Codes),
        length(Before, Skipped), append(Before, Back, Codes),
        append([Front, `...`, Back], Shown)
    ;   Shown = Codes
    ).

put_escaped(Code) :-
    (   memberchk(Code-Letter, [0'\n-n, 0'\t-t, 0'\r-r, 0'\\-(\), 0'`-'`'])
    ->  put_char(\), put_char(Letter)
    ;   put_code(Code)
    ).
