% Loading programs. The loader reads and adds clauses in Rust, and comes here when a goal must run.

:- module(system, []).

:- meta_predicate
    consult(:), ensure_loaded(:), load_files(:), load_files(:, +), use_module(:), use_module(:, +),
    reexport(:), reexport(:, +), initialization(0), initialization(0, +), '$consult_list'(:, +).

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

%! load_files(:Files, +Options): Load with if(true|changed|not_loaded), imports(List), reexport(Bool), stream(Stream), or module(Name) and redefine_module(true).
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
        forall('$member'(Options, Option), '$load_option'(Option, Options)),
        ( compound(Files), '$has_search_path' -> '$follow_alias'(Files, Source) ; Source = Files ),
        setup_call_cleanup('$open_source'(Module:Source, Condition, Stream, Found),
                           ( '$name_module'(Found, Options), '$load'(Found, Module, Imports, Reexports) ),
                           ( Found = started(_) -> '$close_source' ; true ))
    ).

'$load_option'(Option, Options) :-
    (   functor(Option, Name, 1), memberchk(Name, [if, imports, reexport, stream, silent, module])
    ->  true
    ;   Option == redefine_module(true), memberchk(module(Module), Options)
    ->  must_be(atom, Module), forall(source_file_property(File, module(Module)), unload_file(File))
    ;   '$known_options'(load_files/2, [Option], [])
    ).

'$name_module'(Found, Options) :-
    ( Found = started(_), memberchk(module(Name), Options) -> '$load_as'(Name) ; true ).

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
'$run_task'(directive(Goal)) :-
    call(Goal).
'$run_task'(condition(Goal)) :-
    ( call(Goal) -> '$task_result'(holds) ; true ).
'$run_task'(briefly(Task)) :-
    catch(call_with_time_limit(0.5, call_with_inference_limit(once('$run_task'(Task)), 500000, _)), time_limit_exceeded, true).
'$run_task'(include(_:Source)) :-
    '$follow_alias'(Source, Found),
    '$task_result'(found(Found)).
'$run_task'(expand(Term, Names)) :-
    b_setval('$expanding', Term-Names),
    '$expand_read'(Term, Result),
    '$task_result'(Result).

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
