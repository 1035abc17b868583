% The shortest schedule for eight jobs on five machines, by trying each length: reified inequalities.
:- use_module(library(clpfd)).

main :- between(400, 900, Length), schedule(Length), !, print(Length), nl.

% Each job's steps, as Machine-Duration.
jobs([[1-21, 2-53, 3-34, 4-55, 5-95], [3-16, 1-52, 5-71, 2-26, 4-21], [2-39, 4-98, 1-42, 5-31, 3-12],
      [5-77, 3-55, 2-79, 1-66, 4-77], [4-83, 5-34, 2-64, 3-19, 1-37], [2-54, 5-43, 4-79, 3-92, 1-62],
      [1-69, 4-77, 3-87, 5-87, 2-93], [3-38, 1-60, 2-41, 4-24, 5-83]]).

schedule(Length) :- jobs(Jobs), steps(Jobs, Length, Steps), orders(Steps, Orders), labeling([], Orders).

steps([], _, []).
steps([Job|Jobs], Length, Steps) :- in_turn(Job, 0, Length, Steps, Rest), steps(Jobs, Length, Rest).

in_turn([], End, Length, Rest, Rest) :- End #=< Length.
in_turn([Machine-Duration|Later], Earliest, Length, [step(Machine, Start, Duration)|Steps], Rest) :-
    [Start] ins 0..Length,
    Start #>= Earliest,
    in_turn(Later, Start + Duration, Length, Steps, Rest).

orders([], []).
orders([Step|Steps], Orders) :- rivals(Steps, Step, Orders, Rest), orders(Steps, Rest).

rivals([], _, Rest, Rest).
rivals([step(Other, Begin, Time)|Steps], Step, Orders, Rest) :-
    Step = step(Machine, Start, Duration),
    (   Machine == Other
    ->  [First, Second] ins 0..1,
        First #<==> Start + Duration #=< Begin,
        Second #<==> Begin + Time #=< Start,
        First + Second #= 1,
        Orders = [First|More]
    ;   Orders = More
    ),
    rivals(Steps, Step, More, Rest).
