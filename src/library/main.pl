% Scripts and their command lines. A module may describe its options with opt_type(Flag, Name, Type),
% opt_help(Name, Text) and opt_meta(Name, Placeholder).

:- module(prolog_main, [main/0, argv_options/3, argv_options/4, argv_usage/1]).

:- meta_predicate argv_options(:, -, -), argv_options(:, -, -, +), argv_usage(:).

%! main: Call the program's main/1 with the words of the command line.
main :-
    (   ( Module = user ; current_module(Module) ),
        current_predicate(Module:main/1)
    ->  current_prolog_flag(argv, Words), call(Module:main(Words))
    ;   throw(error(existence_error(procedure, main/0), main/0))
    ).

%! argv_options(:Words, -Positional, -Options): Take --name=value, --name and --no-name out of Words; with opt_type/3, take and check the options that it lists.
argv_options(Words, Positional, Options) :- argv_options(Words, Positional, Options, [on_error(halt(1))]).

%! argv_options(:Words, -Positional, -Options, +Settings): The same, but raise an error unless there is on_error(halt(Status)); options_after_arguments(false) stops at the first argument.
argv_options(Qualified, Positional, Options, Settings) :-
    strip_module(Qualified, Module, Words),
    must_be(list, Words),
    '$known_options'(argv_options/4, Settings, [on_error, options_after_arguments]),
    option(on_error(OnError), Settings, error),
    option(options_after_arguments(Mixed), Settings, true),
    ( current_predicate(Module:opt_type/3) -> Guide = typed(Module) ; Guide = untyped ),
    catch(words(Words, Guide, Mixed, Others, Found), error(opt_error(Problem), Context),
          refuse(OnError, error(opt_error(Problem), Context))),
    (   Guide = typed(_), memberchk(help(true), Found), \+ Module:opt_type(_, help, _)
    ->  argv_usage(Module:debug), halt(0)
    ;   Positional = Others, Options = Found
    ).

refuse(halt(Status), error(_, context(_, Text))) :- !, '$print_message'(error, Text), halt(Status).
refuse(_, Error) :- throw(Error).

complain(Problem, Format, Arguments) :-
    format(atom(Text), Format, Arguments),
    throw(error(opt_error(Problem), context(_, Text))).

words([], _, _, [], []).
words([Word|Words], Guide, Mixed, Positional, Options) :-
    (   Word == (--)
    ->  Positional = Words, Options = []
    ;   options(Guide, Word, Options, Later, Words, Rest)
    ->  words(Rest, Guide, Mixed, Positional, Later)
    ;   Mixed == true
    ->  Positional = [Word|Others], words(Words, Guide, Mixed, Others, Options)
    ;   Positional = [Word|Words], Options = []
    ).

% The options that one word stands for. It may take the next word as a value.
options(untyped, Word, [Option|Later], Later) -->
    {   long_flag(Word, Flag, Given),
        (   Given = value(Text) -> Name = Flag, ( atom_number(Text, Value) -> true ; Value = Text )
        ;   atom_concat(no_, Name, Flag) -> Value = false
        ;   Name = Flag, Value = true
        ),
        Option =.. [Name, Value]
    }.
options(typed(Module), Word, Options, Later) -->
    (   { long_flag(Word, Flag, Given) }
    ->  { Options = [Option|Later] }, long_option(Module, Flag, Given, Option)
    ;   { atom_chars(Word, [-, Letter|Letters]) },
        short_options([Letter|Letters], Module, Options, Later)
    ).

long_flag(Word, Flag, Given) :-
    atom_concat(--, Body, Word),
    (   sub_atom(Body, Before, _, After, =)
    ->  sub_atom(Body, 0, Before, _, Written), sub_atom(Body, _, After, 0, Text), Given = value(Text)
    ;   Written = Body, Given = none
    ),
    atomic_list_concat(Parts, -, Written),
    atomic_list_concat(Parts, '_', Flag).

long_option(Module, Flag, Given, Option) -->
    (   { flag_type(Module, Flag, Name, Type) }
    ->  value(Flag, Type, Given, Value)
    ;   { Given == none, ( atom_concat(no_, Plain, Flag) ; atom_concat(no, Plain, Flag) ),
          flag_type(Module, Plain, Name, Type), switch(Type, On) }
    ->  { On == true -> Value = false ; Value = true }
    ;   { unknown_flag(Module, Flag) }
    ),
    { Option =.. [Name, Value] }.

short_options([], _, Later, Later) --> [].
short_options([Flag|Letters], Module, [Option|Options], Later) -->
    { flag_type(Module, Flag, Name, Type) -> Option =.. [Name, Value] ; unknown_flag(Module, Flag) },
    (   { switch(Type, Value) }
    ->  short_options(Letters, Module, Options, Later)
    ;   { Options = Later, ( Letters == [] -> Given = none ; atom_chars(Text, Letters), Given = value(Text) ) },
        value(Flag, Type, Given, Value)
    ).

flag_type(Module, Flag, Name, Type) :- Module:opt_type(Flag, Name, Type).
flag_type(Module, Flag, help, boolean) :- member(Flag, [h, ?, help]), \+ Module:opt_type(Flag, _, _).

unknown_flag(Module, Flag) :-
    spelt(Flag, Word),
    complain(unknown_option(Module:Flag), 'there is no option ~w; --help lists them', [Word]).

spelt(Flag, Word) :- ( atom_length(Flag, 1) -> atom_concat(-, Flag, Word) ; atom_concat(--, Flag, Word) ).

switch(boolean, true).
switch(boolean(Value), Value).
switch('|'(Either, Or), Value) :- once(( switch(Either, Value) ; switch(Or, Value) )).

value(Flag, Type, Given, Value) -->
    { spelt(Flag, Word) },
    (   { Given == none, switch(Type, Value) }
    ->  []
    ;   ( { Given = value(Text) } -> [] ; [Text] )
    ->  {   converted(Type, Text, Value) -> true
        ;   complain(value_type(Flag, Type, Text), 'the option ~w takes a value of type ~w, not ~w', [Word, Type, Text])
        }
    ;   { complain(missing_value(Flag, Type), 'the option ~w needs a value of type ~w', [Word, Type]) }
    ).

converted('|'(Either, Or), Text, Value) :- ( converted(Either, Text, Value) ; converted(Or, Text, Value) ).
converted(boolean(_), Text, Value) :- converted(boolean, Text, Value).
converted(boolean, Text, Value) :-
    downcase_atom(Text, Word),
    memberchk(Word-Value, [true-true, on-true, yes-true, '1'-true, false-false, off-false, no-false, '0'-false]).
converted(number, Text, Value) :- atom_number(Text, Value).
converted(integer, Text, Value) :- atom_number(Text, Value), integer(Value).
converted(nonneg, Text, Value) :- converted(integer, Text, Value), Value >= 0.
converted(natural, Text, Value) :- converted(integer, Text, Value), Value >= 1.
converted(float, Text, Value) :- atom_number(Text, Number), Value is float(Number).
converted(between(Low, High), Text, Value) :-
    ( ( float(Low) ; float(High) ) -> converted(float, Text, Value) ; converted(integer, Text, Value) ),
    Value >= Low,
    Value =< High.
converted(atom, Text, Text).
converted(oneof(Choices), Text, Text) :- memberchk(Text, Choices).
converted(string, Text, Value) :- atom_string(Text, Value).
converted(file, Text, Text).
converted(file(Access), Text, Text) :- ( Text == (-) ; access_file(Text, Access) ).
converted(term, Text, Value) :- converted(term([]), Text, Value).
converted(term(Options), Text, Value) :-
    term_string(Term, Text, Options),
    ( option(variable_names(Bindings), Options) -> Value = Term-Bindings ; Value = Term ).

%! argv_usage(:Level): List the options of opt_type/3 on standard error, with their opt_help/2 and opt_meta/2.
argv_usage(Qualified) :-
    strip_module(Qualified, Module, _),
    ( told(Module, opt_help(help(header), Header)) -> format(user_error, '~w~n', [Header]) ; true ),
    ( told(Module, opt_help(help(usage), Usage)) -> true ; Usage = ' [options]' ),
    format(user_error, 'Usage:~w~n~nOptions:~n', [Usage]),
    findall(Name, flag_type(Module, _, Name, _), Names),
    list_to_set(Names, Distinct),
    maplist(flags_text(Module), Distinct, Texts),
    aggregate_all(max(Length), ( member(Text, Texts), atom_length(Text, Length) ), Width),
    maplist(usage_line(Module, Width), Distinct, Texts),
    ( told(Module, opt_help(help(footer), Footer)) -> format(user_error, '~w~n', [Footer]) ; true ).

told(Module, Goal) :- functor(Goal, Name, Arity), current_predicate(Module:Name/Arity), call(Module:Goal), !.

flags_text(Module, Name, Text) :-
    findall(Shown, ( flag_type(Module, Flag, Name, Type), flag_text(Module, Flag, Name, Type, Shown) ), Each),
    atomic_list_concat(Each, ', ', Text).

flag_text(Module, Flag, Name, Type, Text) :-
    spelt(Flag, Word),
    (   switch(Type, _)
    ->  Text = Word
    ;   ( told(Module, opt_meta(Name, Meta)) -> true ; functor(Type, Kind, _), upcase_atom(Kind, Meta) ),
        ( atom_length(Flag, 1) -> Mark = ' ' ; Mark = (=) ),
        atomic_list_concat([Word, Mark, Meta], Text)
    ).

usage_line(Module, Width, Name, Flags) :-
    ( told(Module, opt_help(Name, Help)) -> true ; Name == help -> Help = 'Show this help' ; Help = '' ),
    format(user_error, '~w~t~*|  ~w~n', [Flags, Width, Help]).
