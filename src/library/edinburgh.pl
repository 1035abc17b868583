% Input and output as the older textbooks have them.

:- module(edinburgh,
          [ see/1, seeing/1, seen/0, tell/1, append/1, telling/1, told/0,
            get0/1, get0/2, get/1, get/2, skip/1, skip/2, put/1, put/2, display/1, ttyflush/0,
            get_single_char/1, prompt1/1
          ]).

% opened(Mode, File, Stream): see/1 or tell/1 opened File, so naming it again goes on with Stream.
% earlier(Mode, Stream): what seen/0 or told/0 goes back to, newest first.
:- dynamic opened/3, earlier/2.

%! see(+Source): Make a file or a stream the current input; user is standard input.
see(Source) :-
    current_input(Earlier),
    stream_for(Source, read, user_input, Stream),
    set_input(Stream),
    remember(input, Earlier, Stream).

%! tell(+Sink): Make a file or a stream the current output; user is standard output.
tell(Sink) :- switch_output(Sink, write).

%! append(+File): Like tell/1, but add to the end of File.
append(File) :- switch_output(File, append).

switch_output(Sink, Mode) :-
    current_output(Earlier),
    stream_for(Sink, Mode, user_output, Stream),
    set_output(Stream),
    remember(output, Earlier, Stream).

stream_for(Name, Mode, Standard, Stream) :-
    (   Name == user
    ->  Stream = Standard
    ;   is_stream(Name)
    ->  Stream = Name
    ;   ground(Name),
        opened(Mode, Name, Stream),
        is_stream(Stream)
    ->  true
    ;   open(Name, Mode, Stream),
        retractall(opened(Mode, Name, _)),
        assertz(opened(Mode, Name, Stream))
    ).

remember(Direction, Earlier, Stream) :-
    retractall(earlier(Direction, Stream)),
    retractall(earlier(Direction, Earlier)),
    asserta(earlier(Direction, Earlier)).

%! seeing(?Source): Source is the current input.
seeing(Source) :-
    current_input(Stream),
    name_of(Stream, user_input, Source).

%! telling(?Sink): Sink is the current output.
telling(Sink) :-
    current_output(Stream),
    name_of(Stream, user_output, Sink).

name_of(Stream, Standard, Name) :-
    (   stream_property(Stream, alias(Standard))
    ->  Name = user
    ;   atom(Name)
    ->  once(opened(_, Name, Stream))
    ;   Name = Stream
    ).

%! seen: Close the current input, and go back to the one before.
seen :-
    current_input(Stream),
    close(Stream),
    ( go_back(input, Earlier) -> set_input(Earlier) ; true ).

%! told: Close the current output, and go back to the one before.
told :-
    current_output(Stream),
    close(Stream),
    ( go_back(output, Earlier) -> set_output(Earlier) ; true ).

go_back(Direction, Earlier) :-
    retract(earlier(Direction, Earlier)),
    is_stream(Earlier).

%! get0(?Code): Read a character's code.
get0(Code) :- get_code(Code).

%! get0(+Stream, ?Code): Read a character's code from Stream.
get0(Stream, Code) :- get_code(Stream, Code).

%! get(?Code): Read the code of the next character that is not blank.
get(Code) :- current_input(Stream), get(Stream, Code).

%! get(+Stream, ?Code): The same, from Stream.
get(Stream, Code) :-
    repeat,
    get_code(Stream, Next),
    ( Next > 32 ; Next < 0 ),
    !,
    Code = Next.

%! get_single_char(?Code): Read a line from standard input, for the code of its first character.
get_single_char(Code) :-
    get_code(user_input, First),
    ( First == 0'\n -> true ; skip(user_input, 0'\n) ),
    Code = First.

%! skip(+Char): Read up to and including a character, given as such or by its code.
skip(Char) :- current_input(Stream), skip(Stream, Char).

%! skip(+Stream, +Char): The same, in Stream.
skip(Stream, Char) :-
    code_of(Char, Code),
    repeat,
    get_code(Stream, Next),
    ( Next =:= Code ; Next < 0 ),
    !.

%! put(+Char): Write a character, given as such or by its code.
put(Char) :- current_output(Stream), put(Stream, Char).

%! put(+Stream, +Char): The same, to Stream.
put(Stream, Char) :- code_of(Char, Code), put_code(Stream, Code).

code_of(Char, Code) :- ( atom(Char) -> char_code(Char, Code) ; Code is Char ).

%! display(@Term): Write Term with no operators.
display(Term) :- display(current_output, Term).

%! prompt1(+Text): Show Text before the next read from standard input.
prompt1(Text) :- write(user_output, Text).

%! ttyflush: Pass on what has been written to standard output.
ttyflush :- flush_output(user_output).
