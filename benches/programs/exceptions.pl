% catch/3 with and without a throw, errors from built-ins, and cleanup.
check(Number) :- ( Number mod 3 =:= 0 -> throw(refused(Number)) ; true ).

step(Number, Score) :-
    catch(( check(Number), Score = 1 ), refused(_), Score = 0),
    catch(_ is 1 // (Number mod 10), error(evaluation_error(_), _), true),
    setup_call_cleanup(true, true, true).

loop(0, Total, Total) :- !.
loop(Number, Sum, Total) :-
    step(Number, Score),
    NextSum is Sum + Score,
    Next is Number - 1,
    loop(Next, NextSum, Total).

main :- loop(400000, 0, Total), print(Total), nl.
