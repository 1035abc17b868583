% The read option comments/1. The text of a term that has been read is gone through again.

:- module(ferz_comments, ['$comments'/2]).

'$comments'(text(Text), Comments) :-
    setup_call_cleanup(open_string(Text, Stream), comments(Stream, inf, Found), close(Stream)),
    Comments = Found.
'$comments'(stream(Stream, Start), Comments) :-
    (   stream_property(Stream, reposition(true))
    ->  character_count(Stream, End), set_stream_position(Stream, Start), comments(Stream, End, Found)
    ;   '$no_effect'('the read option comments/1, on a stream that cannot go back,'), Found = []
    ),
    Comments = Found.

comments(Stream, End, Comments) :-
    stream_property(Stream, position(Place)),
    stream_position_data(char_count, Place, Count),
    (   Count < End, peek_string(Stream, 2, Next), string_chars(Next, Chars), Chars \== []
    ->  (   comment(Chars, Stream, Pieces)
        ->  atomics_to_string(Pieces, Text), Comments = [Place-Text|Later]
        ;   pass(Chars, Stream), Comments = Later
        ),
        comments(Stream, End, Later)
    ;   Comments = []
    ).

% Line comments that follow one another are one.
comment(['%'|_], Stream, [Line|Pieces]) :-
    read_string(Stream, "\n", "", _, Line),
    ( peek_char(Stream, '%') -> Pieces = ["\n"|More], comment(['%'], Stream, More) ; Pieces = [] ).
comment([/, *], Stream, [Opening|Pieces]) :- read_string(Stream, 2, Opening), block(Stream, Pieces).

block(Stream, [Text, *|Pieces]) :-
    read_string(Stream, "*", "", Last, Text),
    ( Last == -1 -> Pieces = [] ; peek_char(Stream, /) -> get_char(Stream, Char), Pieces = [Char] ; block(Stream, Pieces) ).

pass(Chars, Stream) :-
    get_char(Stream, First),
    (   Chars == ['0', '\'']
    ->  get_char(Stream, _), get_char(Stream, Char),
        ( ( Char == (\) ; Char == '\'', peek_char(Stream, '\'') ) -> get_char(Stream, _) ; true )
    ;   memberchk(First, ['\'', '"', '`']) -> pass_quoted(Stream, First)
    ;   true
    ).

pass_quoted(Stream, Quote) :-
    get_char(Stream, Char),
    (   ( Char == Quote ; Char == end_of_file ) -> true
    ;   ( Char == (\) -> get_char(Stream, _) ; true ), pass_quoted(Stream, Quote)
    ).
