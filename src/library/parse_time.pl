% Reading a time from text.

:- module(ferz_parse_time, [parse_time/2, parse_time/3]).

:- use_module(library(dcg/basics), [blanks//0, digit//1, digits//1, integer//1]).

%! parse_time(+Text, -Stamp): Stamp is the time that Text gives as ISO 8601 or RFC 1123 does; with no zone it is local.
parse_time(Text, Stamp) :- parse_time(Text, _, Stamp).

%! parse_time(+Text, ?Format, -Stamp): The same, where Format is iso_8601 or rfc_1123.
parse_time(Text, Format, Stamp) :-
    string_codes(Text, Codes),
    once(moment(Format, Date, Codes, [])),
    date_time_stamp(Date, Stamp).

moment(iso_8601, date(Year, Month, Day, Hour, Minute, Second, Offset, _, _)) -->
    year(Year), day(Year, Month, Day),
    ( ( `T` ; ` ` ), time(Hour, Minute, Second), zone(Offset) ; { Hour-Minute-Second = 0-0-0 } ).
moment(rfc_1123, date(Year, Month, Day, Hour, Minute, Second, Offset, _, _)) -->
    named(['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'], _), `,`, blanks, integer(Day), blanks,
    named(['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'], Month), blanks,
    year(Year), blanks, time(Hour, Minute, Second), blanks, zone(Offset).

named(Names, Number) --> [A, B, C], { atom_codes(Name, [A, B, C]), nth1(Number, Names, Name) }.

year(Year) --> ( `-` -> number(4, 0, 9999, Before), { Year is -Before } ; number(4, 0, 9999, Year) ).

% A day beyond its month is carried over, so a week's or a year's day counts from January.
day(_, Month, Day) --> maybe(`-`), number(2, 1, 12, Month), maybe(`-`), number(2, 1, 31, Day).
day(_, Month, 1) --> `-`, number(2, 1, 12, Month).
day(_, 1, Day) --> maybe(`-`), number(3, 1, 366, Day).
day(Year, 1, Day) -->
    maybe(`-`), `W`, number(2, 1, 53, Week), maybe(`-`), number(1, 1, 7, Weekday),
    { day_of_the_week(date(Year, 1, 4), Fourth), Day is 4 - Fourth + 7 * (Week - 1) + Weekday }.

time(Hour, Minute, Second) -->
    number(2, 0, 24, Hour),
    (   maybe(`:`), number(2, 0, 59, Minute),
        ( maybe(`:`), number(2, 0, 60, Whole), fraction(Part), { Second is Whole + Part } ; { Second = 0 } )
    ;   { Minute = 0, Second = 0 }
    ).

fraction(Part) --> ( `.` ; `,` ), digit(First), digits(Rest), { number_codes(Part, [0'0, 0'., First|Rest]) }.
fraction(0) --> [].

zone(0) --> `Z` ; `GMT` ; `UTC`.
zone(Offset) -->
    ( `+`, { Sign = -1 } ; `-`, { Sign = 1 } ),
    number(2, 0, 24, Hours), ( maybe(`:`), number(2, 0, 59, Minutes) ; { Minutes = 0 } ),
    { Offset is Sign * (3600 * Hours + 60 * Minutes) }.
zone(_) --> [].

maybe([Code]) --> ( [Code] -> [] ; [] ).

number(Width, Low, High, Number) -->
    { length(Codes, Width) },
    foldl(digit, Codes),
    { number_codes(Number, Codes), between(Low, High, Number) }.
