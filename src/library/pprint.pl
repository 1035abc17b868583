% Laying a term out over several lines.

:- module(prolog_pretty_print, [print_term/2, portray_clause/3]).

%! portray_clause(+Stream, @Clause, +Options): Like portray_clause/2, with variable_names.
portray_clause(Stream, Clause, Options) :-
    '$known_options'(portray_clause/3, Options, [variable_names]),
    option(variable_names(Names), Options, []),
    copy_term_nat(Clause-Names, Copy-Bindings),
    maplist(name_variable, Bindings),
    portray_clause(Stream, Copy).

name_variable(Name=Variable) :- ignore(Variable = '$VAR'(Name)).

%! print_term(@Term, +Options): Write Term, broken over lines, with output, right_margin, left_margin, tab_width, indent_arguments, operators, write_options, fullstop or nl.
print_term(Term, Options) :-
    '$known_options'(print_term/2, Options,
                     [ output, right_margin, left_margin, tab_width, indent_arguments, operators, write_options,
                       fullstop, nl ]),
    option(output(Stream), Options, current_output),
    option(right_margin(Margin), Options, 72),
    option(left_margin(Left), Options, 0),
    option(tab_width(Tab), Options, 8),
    option(indent_arguments(Indent), Options, auto),
    option(write_options(Given), Options, []),
    maplist(must_be(nonneg), [Margin, Left, Tab]),
    ( option(operators(false), Options) -> Plain = true ; Plain = false ),
    merge_options(Given, [quoted(true), numbervars(true), portray(true), ignore_ops(Plain)], Writing),
    line_position(Stream, Column),
    Padding is max(Left - Column, 0),
    tab(Stream, Padding),
    copy_term_nat(Term, Copy),
    numbervars(Copy, 0, _, [singletons(true)]),
    Page = page(Stream, Margin, Tab, Indent, Writing),
    ( acyclic_term(Copy) -> lay(Copy, 1200, Page) ; flat(Copy, 1200, Page) ),
    ( option(fullstop(true), Options) -> put_char(Stream, '.') ; true ),
    ( option(nl(true), Options) -> nl(Stream) ; true ).

% Far beyond the margin nothing is broken, or the text would grow as the square of the depth.
lay(Term, Priority, Page) :-
    Page = page(Stream, Margin, _, _, _),
    line_position(Stream, Column),
    Room is Margin - Column,
    (   ( \+ compound(Term) ; Term = '$VAR'(_) ; Room < -Margin ; fits(Term, Priority, Room, Page) )
    ->  flat(Term, Priority, Page)
    ;   broken(Term, Priority, Column, Page)
    ).

flat(Term, Priority, page(Stream, _, _, _, Writing)) :- write_term(Stream, Term, [priority(Priority)|Writing]).

fits(Term, Priority, Room, page(_, _, _, _, Writing)) :-
    has_few_parts(Term, Room, _),
    with_output_to(string(Text), write_term(Term, [priority(Priority)|Writing])),
    string_length(Text, Length),
    Length =< Room.

% Each part takes a character at least, so no large term is written only to be measured.
has_few_parts(Term, Room, Left) :-
    Room > 0,
    Less is Room - 1,
    (   compound(Term), Term \= '$VAR'(_)
    ->  compound_name_arguments(Term, _, Arguments), foldl(has_few_parts, Arguments, Less, Left)
    ;   Left = Less
    ).

broken([First|Rest], _, Column, Page) :- !,
    put('[ ', Page),
    lay(First, 999, Page),
    elements(Rest, Column, Page),
    new_line(Column, Page),
    put(']', Page).
broken(Term, Priority, Column, Page) :-
    infix(Term, Page, Name, Own, Left-LeftPriority, Right-RightPriority),
    !,
    ( Own > Priority -> put('(', Page), Inner is Column + 1 ; Inner = Column ),
    lay(Left, LeftPriority, Page),
    ( Name == ',' -> put(',', Page), new_line(Inner, Page) ; put(' ', Page), flat(Name, 1200, Page), put(' ', Page) ),
    lay(Right, RightPriority, Page),
    ( Own > Priority -> put(')', Page) ; true ).
broken(Term, _, Column, Page) :-
    Page = page(Stream, _, _, Indent, _),
    compound_name_arguments(Term, Name, Arguments),
    flat(Name, 1200, Page),
    put('(', Page),
    line_position(Stream, Aligned),
    (   integer(Indent), Column + Indent < Aligned -> Inner is Column + Indent, new_line(Inner, Page)
    ;   Indent == false -> Inner = none
    ;   Inner = Aligned
    ),
    foldl(argument(Inner, Page), Arguments, first, _),
    put(')', Page).

argument(Column, Page, Term, Place, later) :-
    ( Place == first -> true ; put(',', Page), new_line(Column, Page) ),
    lay(Term, 999, Page).

elements(List, Column, Page) :-
    (   List == []
    ->  true
    ;   List = [Item|Rest]
    ->  Inner is Column + 2, argument(Inner, Page, Item, later, _), elements(Rest, Column, Page)
    ;   new_line(Column, Page), put('| ', Page), lay(List, 999, Page)
    ).

infix(Term, page(_, _, _, _, Writing), Name, Priority, Left-LeftPriority, Right-RightPriority) :-
    memberchk(ignore_ops(false), Writing),
    compound_name_arguments(Term, Name, [Left, Right]),
    current_op(Priority, Type, user:Name),
    memberchk(Type-LeftStep-RightStep, [xfx-1-1, xfy-1-0, yfx-0-1]),
    LeftPriority is Priority - LeftStep,
    RightPriority is Priority - RightStep.

put(Text, page(Stream, _, _, _, _)) :- write(Stream, Text).

new_line(Column, page(Stream, _, Tab, _, _)) :-
    (   Column == none -> true
    ;   Tab > 1 -> Tabs is Column // Tab, Spaces is Column mod Tab, format(Stream, '~n~*c~*c', [Tabs, 9, Spaces, 32])
    ;   nl(Stream), tab(Stream, Column)
    ).
