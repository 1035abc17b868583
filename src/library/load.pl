% Loading programs. The loader reads and adds clauses in Rust, and comes here when a goal must run.

:- module(system, []).

:- meta_predicate
    consult(:), ensure_loaded(:), load_files(:), load_files(:, +), use_module(:), use_module(:, +),
    reexport(:), reexport(:, +), initialization(:), initialization(:, +), '$consult_list'(:, +),
    source_file(:, ?).

%! consult(:Files): Load a file or a list of files, anew if need be. [File] and [user] do the same.
consult(Files) :- load_files(Files, []).

% What a list does as a goal.
'$consult_list'(Module:File, Files) :- load_files(Module:[File|Files], []).

%! ensure_loaded(:Files): Load the files that are not loaded yet.
ensure_loaded(Files) :- load_files(Files, [if(not_loaded)]).

%! use_module(:Files): Load modules, such as library(lists), and import all that they export.
use_module(Files) :- load_files(Files, [if(not_loaded)]).

%! use_module(:File, +Imports): Import only a list of Name/Arity and Name/Arity as Other, or all except(List).
use_module(File, Imports) :- load_files(File, [if(not_loaded), imports(Imports)]).

%! reexport(:Files): Like use_module/1, and export what is imported.
reexport(Files) :- load_files(Files, [if(not_loaded), reexport(true)]).

%! reexport(:File, +Imports): Like use_module/2, and export what is imported.
reexport(File, Imports) :- load_files(File, [if(not_loaded), imports(Imports), reexport(true)]).

%! load_files(:Files): The same as consult/1.
load_files(Files) :- load_files(Files, []).

%! load_files(:Files, +Options): Load with if(true|changed|not_loaded), imports(List), reexport(Bool) or stream(Stream).
load_files(Outer:Qualified, Options) :-
    strip_module(Outer:Qualified, Module, Files),
    (   \+ acyclic_term(Files-Options)
    ->  throw(error(representation_error(acyclic_term), context(system:load_files/2, _)))
    ;   is_list(Files)
    ->  forall('$member'(Files, File), load_files(Module:File, Options))
    ;   '$option'(Options, if(Condition), true),
        '$option'(Options, imports(Imports), all),
        '$option'(Options, reexport(Reexports), false),
        '$option'(Options, stream(Stream), _),
        setup_call_cleanup('$open_source'(Module:Files, Condition, Stream, Found),
                           '$load'(Found, Module, Imports, Reexports),
                           ( Found = started(_) -> '$close_source' ; true ))
    ).

'$option'(Options, Option, Default) :-
    ( '$member'(Options, Option) -> true ; arg(1, Option, Default) ).

'$load'(library(From), Into, Imports, Reexports) :-
    '$import'(Into, From, Imports, Reexports).
'$load'(loaded(File), Into, Imports, Reexports) :-
    ( '$source_module'(File, From) -> '$import'(Into, From, Imports, Reexports) ; true ).
'$load'(started(File), Into, Imports, Reexports) :-
    repeat,
    '$next_task'(Task),
    (   Task == done
    ->  !
    ;   Task == read
    ->  '$load'(loaded(File), Into, Imports, Reexports),
        fail
    ;   '$alarm_depth'(Depth),
        \+ catch('$run_task'(Task), Ball, '$task_threw'(Ball, Depth)),
        '$task_result'(failed),
        fail
    ).

% The ball of a limit on the whole load is no fault of the directive that it lands in.
'$task_threw'(Ball, Depth) :-
    '$alarm_depth'(Now),
    ( Now < Depth -> throw(Ball) ; '$task_result'(threw(Ball)) ).

'$run_task'(true).
'$run_task'(briefly(Task)) :-
    catch(call_with_time_limit(0.5, call_with_inference_limit(once('$run_task'(Task)), 500000, _)), time_limit_exceeded, true).
'$run_task'(directive(Goal)) :-
    call(Goal).
'$run_task'(condition(Goal)) :-
    ( call(Goal) -> '$task_result'(holds) ; true ).
'$run_task'(expand(Term)) :-
    '$expand_terms'(Term, Terms),
    (   '$hook_modules'(goal_expansion, [_|_]),
        '$each'(Terms, '$translate_rule', Clauses),
        '$each'(Clauses, '$expand_clause', Expanded),
        Expanded \== Clauses
    ->  '$task_result'(expanded(Expanded))
    ;   Terms == [Term]
    ->  '$task_result'(unchanged)
    ;   '$task_result'(expanded(Terms))
    ).

'$each'([], _, []).
'$each'([Item|Items], Step, [Result|Results]) :-
    call(Step, Item, Result),
    '$each'(Items, Step, Results).

%! expand_term(+Term, -Expanded): Apply term_expansion/2, the translation of grammar rules, and goal_expansion/2.
expand_term(Term, Expanded) :-
    '$expand_terms'(Term, Terms),
    '$each'(Terms, '$translate_rule', Clauses),
    '$each'(Clauses, '$expand_clause', Results),
    ( Results = [Only] -> Expanded = Only ; Expanded = Results ).

% Each module's hook gets what the one before it has made.
'$expand_terms'(Term, Terms) :-
    '$hook_modules'(term_expansion, Modules),
    '$expand_in'(Modules, [Term], Terms).

'$expand_in'([], Terms, Terms).
'$expand_in'([Module|Modules], Terms, Expanded) :-
    '$expand_with'(Terms, Module, Next),
    '$expand_in'(Modules, Next, Expanded).

'$expand_with'([], _, []).
'$expand_with'([Term|Terms], Module, Expanded) :-
    (   nonvar(Term),
        call(Module:term_expansion, Term, Result)
    ->  ( is_list(Result) -> append(Result, Rest, Expanded) ; Expanded = [Result|Rest] )
    ;   Expanded = [Term|Rest]
    ),
    '$expand_with'(Terms, Module, Rest).

'$translate_rule'(Term, Clause) :-
    ( nonvar(Term), Term = (_ --> _) -> dcg_translate_rule(Term, Clause) ; Clause = Term ).

'$expand_clause'(Clause, Expanded) :-
    (   nonvar(Clause),
        '$clause_body'(Clause, Body, Expanded, Goal)
    ->  expand_goal(Body, Goal)
    ;   Expanded = Clause
    ).

'$clause_body'((Head :- Body), Body, (Head :- Goal), Goal).
'$clause_body'((Head => Body), Body, (Head => Goal), Goal).
'$clause_body'((:- Body), Body, (:- Goal), Goal).

%! expand_goal(+Goal, -Expanded): Apply goal_expansion/2 to Goal and to the goals inside it.
expand_goal(Goal, Expanded) :-
    '$hook_modules'(goal_expansion, Modules),
    ( Modules == [] -> Expanded = Goal ; '$expand_goal'(Goal, Modules, [], Expanded) ).

% A goal is not expanded again inside its own expansion.
'$expand_goal'(Goal, Modules, Done, Expanded) :-
    (   var(Goal)
    ->  Expanded = Goal
    ;   \+ ( '$member'(Done, Earlier), Earlier =@= Goal ),
        '$member'(Modules, Module),
        call(Module:goal_expansion, Goal, Next),
        Next \== Goal
    ->  '$expand_goal'(Next, Modules, [Goal|Done], Expanded)
    ;   compound(Goal),
        '$goal_arguments'(Goal, Kinds)
    ->  Goal =.. [Name|Arguments],
        '$expand_arguments'(Kinds, Arguments, Modules, Done, Results),
        Expanded =.. [Name|Results]
    ;   Expanded = Goal
    ).

'$expand_arguments'([], [], _, _, []).
'$expand_arguments'([Kind|Kinds], [Argument|Arguments], Modules, Done, [Result|Results]) :-
    ( ( Kind == 0 ; Kind == (^) ) -> '$expand_goal'(Argument, Modules, Done, Result) ; Result = Argument ),
    '$expand_arguments'(Kinds, Arguments, Modules, Done, Results).

%! initialization(:Goal): Run Goal once the file is loaded.
initialization(Goal) :- initialization(Goal, after_load).

%! initialization(:Goal, +When): Run Goal now, after_load, or as the main goal of a script, which then halts.
initialization(Goal, When) :-
    (   When == now
    ->  once(Goal)
    ;   When == main
    ->  '$initialization'(Goal, main)
    ;   must_be(oneof([after_load, program, restore, restore_state, prepare_state]), When),
        ( '$initialization'(Goal, after_load) -> true ; once(Goal) )
    ).

% It halts if there is a main goal and that succeeds. A main/1 stands in for a missing main/0.
'$run_main' :-
    (   '$main_goal'(Goal)
    ->  (   Goal = Module:main,
            \+ current_predicate(Module:main/0),
            current_predicate(Module:main/1)
        ->  current_prolog_flag(argv, Arguments),
            once(Module:main(Arguments))
        ;   once(Goal)
        ),
        halt
    ;   true
    ).

%! make: Load again the files that have changed.
make :-
    '$source_files'(Files),
    forall('$member'(Files, file(_, File, Module, true)), load_files(Module:File, [if(changed)])).

%! source_file(?File): File has been loaded.
source_file(File) :-
    '$source_files'(Files),
    '$member'(Files, file(_, File, _, _)).

%! source_file(:Head, ?File): File has clauses for Head.
source_file(Module:Head, File) :-
    ( callable(Head) -> functor(Head, Name, Arity) ; true ),
    '$source_files'(Files),
    '$member'(Files, file(Index, File, _, _)),
    '$source_heads'(Index, Indicators),
    '$member'(Indicators, Module:Name/Arity),
    functor(Head, Name, Arity).

%! source_location(-File, -Line): Where the term that is being loaded starts.
source_location(File, Line) :-
    '$load_context'(Context),
    memberchk(file-File, Context),
    memberchk(line-Line, Context).

%! prolog_load_context(?Key, ?Value): The module, file, source, directory, stream or term that is being loaded.
prolog_load_context(Key, Value) :-
    '$load_context'(Context),
    ( atom(Key) -> memberchk(Key-Value, Context) ; '$member'(Context, Key-Value) ).

%! module_property(?Module, ?Property): A module has a class(Class), exports(List) and perhaps a file(File).
module_property(Module, Property) :-
    current_module(Module),
    '$module_properties'(Module, Properties),
    ( nonvar(Property) -> memberchk(Property, Properties) ; '$member'(Properties, Property) ).

%! det(+Indicators): Say that predicates succeed exactly once. It is not checked.
det(_).

%! $: A cut, which also says that the rest of the clause is deterministic. That is not checked.
($).

'$no_matching_rule'(Goal) :-
    functor(Goal, Name, Arity),
    throw(error(existence_error(matching_rule, Goal), context(Name/Arity, _))).

% A host's query. Result has the values of its variables, and the goals that are pending on them.
'$answer'(Goal, Values, Result) :-
    call(Goal),
    (   term_attvars(Values, [])
    ->  Result = Values-[]
    ;   copy_term(Values, Copy, Goals),
        Result = Copy-Goals
    ).
