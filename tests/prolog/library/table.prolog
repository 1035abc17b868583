% Checks the gives/2 and raises/2 facts of the file that includes it.
%
% gives(Goal, Answers): Answers are the first four solutions, each as the values of Goal's variables.

:- discontiguous gives/2, raises/2.

check :-
    forall(gives(Goal, Answers), expect(Goal, Answers)),
    forall(raises(Goal, Formal), expect(Goal, error(Formal))),
    aggregate_all(count, ( gives(_, _) ; raises(_, _) ), Count),
    format('~d checked~n', [Count]).

expect(Goal, Expected) :-
    term_variables(Goal, Variables),
    catch(findall(Variables, limit(4, Goal), Actual), error(Formal, _), Actual = error(Formal)),
    copy_term_nat(Actual, Plain),
    ( Plain =@= Expected -> true ; format('~q gave ~q~n', [Goal, Actual]) ).
