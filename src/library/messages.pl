:- module(messages, [print_message/2, print_message_lines/3, message_to_string/2]).

% A program's own messages. It gives their words with prolog:message//1 or prolog:error_message//1, as a
% list of lines, and may take their printing over with message_hook/3.

%! print_message(+Kind, +Message): Tell of Message as an error, a warning or informational; silent prints nothing.
print_message(Kind, Message) :-
    must_be(nonvar, Kind),
    message_lines(Message, Lines),
    (   hook(user, message_hook(Message, Kind, Lines))
    ->  true
    ;   ( Kind == silent ; Lines == [] ; Kind == informational, current_prolog_flag(iso, false), current_prolog_flag(verbose, silent) )
    ->  true
    ;   lines_text(Lines, Text),
        '$print_message'(Kind, Text)
    ).

%! message_to_string(+Message, -String): String holds the words of Message, which may be an error term.
message_to_string(Message, String) :-
    message_lines(Message, Lines),
    lines_text(Lines, Text),
    atom_string(Text, String).

%! print_message_lines(+Stream, +Prefix, +Lines): Write a list of Format-Arguments, Format and nl, with Prefix before each line.
print_message_lines(Stream, Prefix, Lines) :-
    must_be(list, Lines),
    lines_text(Lines, Text),
    atomic_list_concat(Parts, '\n', Text),
    forall(member(Part, Parts),
           ( write_prefix(Prefix, Stream), format(Stream, '~w~n', [Part]) )).

write_prefix(kind(Kind), Stream) :- !,
    format(Stream, '~w: ', [Kind]).
write_prefix(Format-Arguments, Stream) :- !,
    format(Stream, Format, Arguments).
write_prefix(Format, Stream) :-
    format(Stream, Format, []).

message_lines(Message, Lines) :-
    nonvar(Message),
    own_lines(Message, Lines),
    !.
message_lines(Message, ['unknown message: ~p'-[Message]]).

own_lines(Message, Lines) :-
    hook(prolog, message(Message, Lines, [])).
own_lines(format(Format, Arguments), [Format-Arguments]).
own_lines(error(Formal, _), Lines) :-
    nonvar(Formal),
    hook(prolog, error_message(Formal, Lines, [])).
own_lines(error(Formal, Context), ['~w'-[Text]]) :-
    '$error_text'(error(Formal, Context), Text).

hook(Module, Goal) :-
    functor(Goal, Name, Arity),
    current_predicate(Module:Name/Arity),
    call(Module:Goal).

lines_text(Lines, Text) :-
    with_output_to(atom(Text), forall(member(Line, Lines), write_piece(Line))).

write_piece(nl) :- !,
    nl.
write_piece(flush) :- !.
write_piece(at_same_line) :- !.
write_piece(ansi(_, Format, Arguments)) :- !,
    format(Format, Arguments).
write_piece(url(Place)) :- !,
    write(Place).
write_piece(Format-Arguments) :- !,
    format(Format, Arguments).
write_piece(Format) :-
    format(Format, []).
