% Facts that outlast the program. Each change is added to a journal at once, and attaching that replays it.

:- module(persistency,
          [ (persistent)/1, current_persistent_predicate/1, db_attach/2, db_attached/1, db_detach/0, db_sync/1,
            db_sync_all/1, op(1150, fx, persistent)
          ]).

:- meta_predicate persistent(:), current_persistent_predicate(:), db_attach(:, +), db_attached(:), db_sync(:).

:- module_transparent db_detach/0.

% declared(Module, Fact), journal(Module, File)
:- dynamic declared/2, journal/2.

%! persistent(:Declarations): For each such as age(name:atom, years:integer), make a dynamic age/2, with assert_age/2, asserta_age/2, retract_age/2 and retractall_age/2.
persistent(Qualified) :-
    strip_module(Qualified, Module, Declarations),
    comma_list(Declarations, Each),
    maplist(declare(Module), Each).

declare(Module, Declaration) :-
    must_be(callable, Declaration),
    Declaration =.. [Name|Fields],
    maplist(check, Fields, Values, Checks),
    Fact =.. [Name|Values],
    length(Values, Arity),
    dynamic(Module:Name/Arity),
    retractall(declared(Module, Fact)),
    assertz(declared(Module, Fact)),
    forall(member(Action, [assert, asserta, retract, retractall]),
           (   atomic_list_concat([Action, '_', Name], Changer),
               Head =.. [Changer|Values],
               retractall(Module:Head),
               assertz(Module:(Head :- persistency:change(Action, Module, Fact, Checks)))
           )).

check(Field, Value, must_be(Type, Value)) :- ( nonvar(Field), Field = _:Type -> true ; Type = any ).

change(assert, Module, Fact, Checks) :- maplist(call, Checks), note(Module, assert(Fact)), assertz(Module:Fact).
change(asserta, Module, Fact, Checks) :- maplist(call, Checks), note(Module, asserta(Fact)), asserta(Module:Fact).
change(retract, Module, Fact, _) :- clause(Module:Fact, true, Reference), note(Module, retract(Fact)), erase(Reference).
change(retractall, Module, Fact, _) :-
    aggregate_all(count, Module:Fact, Count),
    ( Count > 0 -> note(Module, retractall(Fact, Count)), retractall(Module:Fact) ; true ).

note(Module, Entry) :-
    ( journal(Module, File) -> write_entries(File, append, [Entry]) ; existence_error(db_file, Module) ).

write_entries(File, Mode, Entries) :-
    ( Mode == append, exists_file(File) -> All = Entries ; get_time(Now), All = [created(Now)|Entries] ),
    setup_call_cleanup(open(File, Mode, Stream, [encoding(utf8)]),
                       forall(member(Entry, All), format(Stream, '~k.~n', [Entry])),
                       close(Stream)).

%! current_persistent_predicate(:Indicator): persistent/1 has declared it.
current_persistent_predicate(Module:Name/Arity) :- declared(Module, Fact), functor(Fact, Name, Arity).

%! db_attach(:File, +Options): Load the persistent facts of this module from File, if it exists, and keep their changes there.
db_attach(Qualified, Options) :-
    strip_module(Qualified, Module, Written),
    '$known_options'(db_attach/2, Options, [sync]),
    absolute_file_name(Written, File),
    (   journal(Module, Attached)
    ->  ( Attached == File -> true ; permission_error(attach, db, Written) )
    ;   replay(Module, File), assertz(journal(Module, File))
    ).

replay(Module, File) :-
    ( exists_file(File) -> read_file_to_terms(File, Entries, [encoding(utf8)]) ; Entries = [] ),
    forget(Module),
    forall(member(Entry, Entries), ( nonvar(Entry), redo(Entry, Module) -> true ; domain_error(db_entry, Entry) )).

redo(created(_), _).
redo(assert(Fact), Module) :- is_declared(Module, Fact), assertz(Module:Fact).
redo(asserta(Fact), Module) :- is_declared(Module, Fact), asserta(Module:Fact).
redo(retract(Fact), Module) :- is_declared(Module, Fact), ignore(retract(Module:Fact)).
redo(retractall(Fact, _), Module) :- is_declared(Module, Fact), retractall(Module:Fact).

is_declared(Module, Fact) :- nonvar(Fact), declared(Module, Fact).

forget(Module) :- forall(declared(Module, Fact), retractall(Module:Fact)).

%! db_attached(:File): File is the journal of this module.
db_attached(Module:File) :- journal(Module, File).

%! db_detach: Let go of this module's journal, and of its persistent facts.
db_detach :- context_module(Module), db_sync(Module:detach).

%! db_sync(:What): Have this module's journal read again (reload or update), made short (gc or gc(_)), or let go (detach).
db_sync(Qualified) :-
    strip_module(Qualified, Module, What),
    must_be(oneof([reload, update, gc, gc(_), detach, close, nop]), What),
    forall(journal(Module, File), sync(What, Module, File)).

%! db_sync_all(+What): The same for every module.
db_sync_all(What) :- forall(journal(Module, _), db_sync(Module:What)).

sync(reload, Module, File) :- replay(Module, File).
sync(update, Module, File) :- replay(Module, File).
sync(gc(_), Module, File) :- sync(gc, Module, File).
sync(gc, Module, File) :-
    findall(assert(Fact), ( declared(Module, Fact), Module:Fact ), Entries),
    atom_concat(File, '.new', Fresh),
    write_entries(Fresh, write, Entries),
    rename_file(Fresh, File).
sync(detach, Module, _) :- retractall(journal(Module, _)), forget(Module).
sync(close, _, _).
sync(nop, _, _).
