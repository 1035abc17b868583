% Dates and time stamps.

later(Y-M-D, Date, Time) :- date_time_stamp(date(Y, M, D, 0, 0, 0, 0, -, -), Born), Then is Born + 10 ** 9,
    stamp_date_time(Then, Full, 'UTC'), date_time_value(date, Full, Date), date_time_value(time, Full, Time).

%? later(1959-7-19, Date, Time), day_of_the_week(Date, Weekday), print([Date, Time, Weekday]), nl
%> [date(1991,3,27),time(1,46,40.0),3]

%? format_time(atom(Text), '%A %d %b %Y, %T', date(2000, 2, 29, 13, 5, 9.0, 0, -, -)), print(Text), nl
%> 'Tuesday 29 Feb 2000, 13:05:09'
