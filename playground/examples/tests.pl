% Tests say what a predicate should do. One of these fails: mend leap/1 until
% they all pass. A year that divides by 400 is a leap year after all.
%
%     ?- run_tests.

% leap(+Year)
% Year has a 29th of February.
leap(Year) :-
    Year mod 4 =:= 0,
    Year mod 100 =\= 0.

:- begin_tests(leap).

test(every_fourth_year) :-
    leap(2024).
test(other_years, [fail]) :-
    leap(2023).
test(most_centuries, [fail]) :-
    leap(1900).
test(every_fourth_century) :-
    leap(2000).
test(a_decade, all(Year == [2012, 2016])) :-
    between(2010, 2019, Year),
    leap(Year).

:- end_tests(leap).
