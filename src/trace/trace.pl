:- module(trace, [trace/0, trace/1, notrace/0, spy/1, nospy/1, nospyall/0, why/1, why/2, whynot/1, whynot/2,
                  '$trace_query'/3, '$inquire'/2]).

% Runs goals step by step, and has the '$trace_' built-ins report each step.
% A Site says where a goal was written, and a Level is a height of the choice stack.

:- meta_predicate why(0), why(0, -), whynot(0), whynot(0, -), '$inquire'(+, 0).

%! trace: Show each step of the program from now on.
trace :-
    trace([]).

%! trace(+Options): Like trace/0, but only for the predicates in a list, and for at most limit(Steps).
trace(Options) :-
    '$trace_on'(Options, Unknown),
    warn_of(Unknown).

%! notrace: Stop tracing.
notrace :-
    '$trace_off'.

%! spy(+Predicates): Trace each call of Name/Arity or Name, or of a list of those.
spy(Predicates) :-
    '$trace_spy'(Predicates, Unknown),
    warn_of(Unknown).

%! nospy(+Predicates): Remove spy points.
nospy(Predicates) :-
    must_be(nonvar, Predicates),
    '$trace_nospy'(Predicates).

%! nospyall: Remove every spy point.
nospyall :-
    '$trace_nospy'(_).

warn_of([]).
warn_of([Predicate|Predicates]) :-
    print_message(warning,
                  format('the program does not define ~q; only its own predicates are watched', [Predicate])),
    warn_of(Predicates).

'$trace_query'(Goal, Module, Names) :-
    '$trace_names'(Names),
    solve(Goal, Module, 0).

% The machine calls this in place of each of the program's own predicates.
watch(Goal) :-
    (   '$trace_opens'(Goal, Which), answers_to_show(Which, Goal, Answers), '$trace_watched'(Goal, Frame, true)
    ->  reopened(Goal, Answers, Frame)
    ;   '$trace_watched'(Goal, Frame, HasClauses)
    ->  (   HasClauses == true
        ->  ports(clauses(Frame), Frame)
        ;   ports('$trace_pass'(Goal), Frame)
        )
    ;   '$trace_pass'(Goal)
    ).

% Runs Inside between the ports of Frame, whose Call port has been passed.
ports(Inside, Frame) :-
    '$level'(Outside),
    (   '$level'(Entered),
        catch(Inside, Ball, thrown(Ball, Frame)),
        '$trace_exit'(Frame, Outside, Entered, MayRedo),
        pause,
        redo_port(MayRedo)
    ;   '$trace_fail'(Frame),
        pause,
        fail
    ).

redo_port(false) :- !.
redo_port(true).
redo_port(true) :-
    '$trace_redo',
    pause,
    fail.

thrown(Ball, Frame) :-
    '$trace_throw'(Frame, Ball),
    pause,
    throw(Ball).

% The machine can pause for its host only at a call, so one follows each event.
pause.

clauses(Frame) :-
    '$level'(Level),
    '$trace_clause'(Frame, Slot),
    '$trace_try'(Frame, Slot, Level, Found),
    pause,
    Found = body(Body, Module, Site),
    body(Body, Module, Site, Level).

% As call/1.
solve(Qualified, Caller, Site) :-
    strip_module(Caller:Qualified, Module, Goal),
    '$trace_prepare'(Goal, Body),
    '$level'(Level),
    body(Body, Module, Site, Level).

body(true, _, _, _) :- !.
body(!, _, Site, Level) :- !,
    '$trace_cut'(Level, Site),
    pause.
body((First, Second), Module, Site, Level) :- !,
    parts(Site, FirstSite, SecondSite),
    body(First, Module, FirstSite, Level),
    body(Second, Module, SecondSite, Level).
body((Either ; Or), Module, Site, Level) :- !,
    parts(Site, EitherSite, OrSite),
    either(Either, EitherSite, body(Or, Module, OrSite, Level), Module, Level).
body('|'(Either, Or), Module, Site, Level) :- !,
    body((Either ; Or), Module, Site, Level).
body((If -> Then), Module, Site, Level) :- !,
    parts(Site, IfSite, ThenSite),
    once(solve(If, Module, IfSite)),
    '$trace_commit',
    body(Then, Module, ThenSite, Level).
body((If *-> Then), Module, Site, Level) :- !,
    parts(Site, IfSite, ThenSite),
    solve(If, Module, IfSite),
    body(Then, Module, ThenSite, Level).
body(Qualifier:Goal, Module, Site, Level) :- !,
    (   atom(Qualifier)
    ->  '$trace_part'(Site, 1, GoalSite),
        '$trace_prepare'(Goal, Body),
        body(Body, Qualifier, GoalSite, Level)
    ;   call(Module:Qualifier:Goal)
    ).
body(Goal, Module, Site, _) :-
    '$trace_written'(Goal, Module, Site, Frame),
    (   Frame == []
    ->  call(Module:Goal)
    ;   Frame == skip
    ->  true
    ;   ports(library_goal(Goal, Module, Site), Frame)
    ).

either((If -> Then), Site, Else, Module, Level) :- !,
    condition(Site, IfSite, ThenSite),
    (   solve(If, Module, IfSite)
    ->  '$trace_commit',
        body(Then, Module, ThenSite, Level)
    ;   call(Else)
    ).
either((If *-> Then), Site, Else, Module, Level) :- !,
    condition(Site, IfSite, ThenSite),
    (   solve(If, Module, IfSite)
    *-> body(Then, Module, ThenSite, Level)
    ;   call(Else)
    ).
either(Either, Site, Or, Module, Level) :-
    (   body(Either, Module, Site, Level)
    ;   call(Or)
    ).

parts(Site, First, Second) :-
    '$trace_part'(Site, 0, First),
    '$trace_part'(Site, 1, Second).

% An odd site marks a test, whose failure is no fault.
condition(Site, IfSite, ThenSite) :-
    parts(Site, Plain, ThenSite),
    IfSite is Plain \/ 1.

% A library predicate is one step, but for the goals that the program hands to these few.
library_goal(Goal, Module, Site) :-
    (   opened(Goal, Opened, Module, Site)
    ->  call(Opened)
    ;   call(Module:Goal)
    ).

opened(call(Goal), Solve, Module, Site) :-
    argument(Goal, Module, Site, 0, Solve).
opened(\+ Goal, \+ Solve, Module, Site) :-
    argument(Goal, Module, Site, 0, Solve).
opened(not(Goal), \+ Solve, Module, Site) :-
    argument(Goal, Module, Site, 0, Solve).
opened(once(Goal), once(Solve), Module, Site) :-
    argument(Goal, Module, Site, 0, Solve).
opened(ignore(Goal), ignore(Solve), Module, Site) :-
    argument(Goal, Module, Site, 0, Solve).
opened(forall(Condition, Action), forall(SolveCondition, SolveAction), Module, Site) :-
    argument(Condition, Module, Site, 0, SolveCondition),
    argument(Action, Module, Site, 1, SolveAction).
opened(findall(Template, Goal, List), findall(Template, Solve, List), Module, Site) :-
    argument(Goal, Module, Site, 1, Solve).
opened(catch(Goal, Catcher, Recovery), catch(Solve, Catcher, Recover), Module, Site) :-
    argument(Goal, Module, Site, 0, Solve),
    argument(Recovery, Module, Site, 2, Recover).

argument(Goal, Module, Site, Index, solve(Goal, Module, GoalSite)) :-
    '$trace_part'(Site, Index, GoalSite).
