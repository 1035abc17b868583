% Dates in the Gregorian calendar, and time stamps in seconds since 1970. An offset counts seconds west of
% Greenwich. There is no time zone database: local time is UTC.

:- module(date,
          [ date_time_stamp/2, stamp_date_time/3, date_time_value/3, day_of_the_week/2, day_of_the_year/2,
            format_time/3
          ]).

% Days since 1970. Years are counted from March, which puts the leap day last; months may overflow.
day_number(Year, Month, Day, Number) :-
    maplist(must_be(integer), [Year, Month, Day]),
    Years is Year + (Month - 3) div 12,
    Months is (Month - 3) mod 12,
    Number is 365 * Years + Years div 4 - Years div 100 + Years div 400 + (153 * Months + 2) // 5 + Day - 719469.

calendar_day(Number, Year, Month, Day) :-
    Guess is 12 * 1970 + Number * 4800 div 146097,
    member(Error, [1, 0, -1]),
    Year is (Guess + Error) div 12,
    Month is (Guess + Error) mod 12 + 1,
    day_number(Year, Month, 0, Eve),
    Day is Number - Eve,
    Day > 0,
    !.

%! date_time_stamp(+Date, -Stamp): Stamp is the time of date(Y,M,D) or date(Y,M,D,H,Mn,S,Offset,Zone,Summer).
date_time_stamp(Date, Stamp) :-
    (   Date = date(Year, Month, Day, Hour, Minute, Second, Offset, _, _) -> true
    ;   Date = date(Year, Month, Day) -> true
    ;   type_error(time, Date)
    ),
    maplist(default_zero, [Hour, Minute, Second, Offset], [Hours, Minutes, Seconds, West]),
    day_number(Year, Month, Day, Days),
    Stamp is float(((Days * 24 + Hours) * 60 + Minutes) * 60 + Seconds + West).

default_zero(Field, Value) :- ( ( var(Field) ; Field == (-) ) -> Value = 0 ; Value = Field ).

%! stamp_date_time(+Stamp, -Date, +Zone): Date is the date/9 of Stamp in 'UTC', local, or at an offset.
stamp_date_time(Stamp, Date, Zone) :-
    (   Zone == 'UTC' -> Offset = 0, Name = 'UTC', Summer = (-)
    ;   Zone == local -> Offset = 0, Name = 'UTC', Summer = false
    ;   must_be(integer, Zone), Offset = Zone, Name = (-), Summer = (-)
    ),
    Minutes is (floor(Stamp) - Offset) div 60,
    Second is float(Stamp - (Minutes * 60 + Offset)),
    Minute is Minutes mod 60,
    Hour is Minutes div 60 mod 24,
    calendar_day(Minutes div 1440, Year, Month, Day),
    Date = date(Year, Month, Day, Hour, Minute, Second, Offset, Name, Summer).

%! date_time_value(?Key, +Date, ?Value): Value is the year, month, day, hour, minute, second, date or time of Date.
date_time_value(Key, date(Year, Month, Day, Hour, Minute, Second, Offset, Zone, Summer), Value) :-
    Fields = [ year-Year, month-Month, day-Day, hour-Hour, minute-Minute, second-Second, utc_offset-Offset,
               time_zone-Zone, daylight_saving-Summer, date-date(Year, Month, Day), time-time(Hour, Minute, Second) ],
    ( var(Key) -> member(Key-Value, Fields) ; memberchk(Key-Value, Fields) ),
    Value \== (-).

%! day_of_the_week(+Date, -Weekday): date(Y,M,D) falls on Weekday, from 1 for Monday to 7 for Sunday.
day_of_the_week(date(Year, Month, Day), Weekday) :-
    day_number(Year, Month, Day, Number),
    Weekday is (Number + 3) mod 7 + 1.

%! day_of_the_year(+Date, -Ordinal): date(Y,M,D) is the day Ordinal of its year, counting from 1.
day_of_the_year(date(Year, Month, Day), Ordinal) :-
    day_number(Year, Month, Day, Number),
    day_number(Year, 1, 0, Eve),
    Ordinal is Number - Eve.

%! format_time(+Output, +Format, +Time): Write a stamp or a date by %Y %m %d %H %M %S %F %T %A %a %B %b and the like.
format_time(Output, Format, Time) :-
    ( number(Time) -> Stamp = Time ; date_time_stamp(Time, Stamp) ),
    ( compound(Time), arg(7, Time, Offset), integer(Offset) -> true ; Offset = 0 ),
    stamp_date_time(Stamp, Date, Offset),
    string_chars(Format, Chars),
    with_output_to(string(Text), emit(Chars, Date)),
    format(Output, '~w', [Text]).

emit([], _).
emit([Char|Chars], Date) :-
    (   Char == '%', Chars = [Letter|Rest], field(Letter, Date)
    ->  emit(Rest, Date)
    ;   put_char(Char), emit(Chars, Date)
    ).

field(Letter, Date) :-
    Date = date(Year, Month, Day, Hour, Minute, Second, _, _, _),
    day_of_the_week(date(Year, Month, Day), Weekday),
    day_of_the_year(date(Year, Month, Day), Ordinal),
    (   memberchk(Letter-Width-Expression,
                  [ 'Y'-1-Year, y-2-(Year mod 100), m-2-Month, d-2-Day, j-3-Ordinal, u-1-Weekday, 'H'-2-Hour,
                    'I'-2-((Hour + 11) mod 12 + 1), 'M'-2-Minute, 'S'-2-floor(Second) ])
    ->  Value is Expression, format(atom(Padded), '~`0t~d~*|', [Value, Width]), write(Padded)
    ;   memberchk(Letter-Longhand, ['F'-'%Y-%m-%d', 'T'-'%H:%M:%S', 'R'-'%H:%M', 'D'-'%m/%d/%y', '%'-'%'])
    ->  atom_chars(Longhand, Chars), emit(Chars, Date)
    ;   Letter == p
    ->  ( Hour < 12 -> write('AM') ; write('PM') )
    ;   downcase_atom(Letter, Kind),
        name_of(Kind, Weekday, Month, Name),
        ( Letter == Kind -> sub_atom(Name, 0, 3, _, Short), write(Short) ; write(Name) )
    ).

name_of(a, Weekday, _, Name) :-
    nth1(Weekday, ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'], Name).
name_of(b, _, Month, Name) :-
    nth1(Month, [ 'January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September', 'October',
                  'November', 'December' ], Name).
