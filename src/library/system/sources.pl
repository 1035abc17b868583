% Finding source files, and asking about those that are loaded and about their modules.

:- module(system,
          [ '$follow_alias'/2, expand_file_search_path/2, file_search_path/2, exists_source/1, make/0, unload_file/1, source_file/1,
            source_file/2, source_file_property/2, source_location/2, prolog_load_context/2, module_property/2,
            module/1, import_module/2, default_module/2, add_import_module/3, autoload/1, autoload/2, require/1
          ]).

:- meta_predicate source_file(:, ?), autoload(:), autoload(:, +), require(:).

% The program's own folders come before the bundled libraries.
'$follow_alias'(Source, Found) :-
    (   compound(Source), compound_name_arity(Source, Alias, 1),
        expand_file_search_path(Source, Path),
        catch('$exists_source'(Path), error(permission_error(A, B, C), D),
              ( Alias \== library, throw(error(permission_error(A, B, C), D)) ))
    ->  Found = Path
    ;   Found = Source
    ).

%! file_search_path(?Alias, ?Folder): A hook in the module user: Alias(Name) means Name in Folder, which may use an alias too.
file_search_path(_, _) :- fail.

%! expand_file_search_path(+Spec, -Path): Path is a meaning of Alias(Name), by the facts file_search_path(Alias, Folder).
expand_file_search_path(Spec, Path) :- '$expand_path'(Spec, 0, Path).

'$expand_path'(Spec, Depth, Path) :-
    (   var(Spec) -> instantiation_error(Spec)
    ;   Depth > 64 -> throw(error(loop_error(Spec), context(system:expand_file_search_path/2, _)))
    ;   atomic(Spec) -> atom_string(Path, Spec)
    ;   Spec = Folder/Name, acyclic_term(Spec)
    ->  '$expand_path'(Folder, Depth, Above), '$expand_path'(Name, Depth, Below), atomic_list_concat([Above, Below], /, Path)
    ;   Spec =.. [Alias, Name]
    ->  '$alias_folder'(Alias, Folder),
        Deeper is Depth + 1,
        '$expand_path'(Folder, Deeper, Above),
        '$expand_path'(Name, Deeper, Below),
        ( Below == '.' -> Path = Above ; directory_file_path(Above, Below, Path) )
    ;   domain_error(file_path, Spec)
    ).

'$alias_folder'(Alias, Folder) :- user:file_search_path(Alias, Folder).
'$alias_folder'(library, Folder) :- current_predicate(user:library_directory/1), user:library_directory(Folder).

%! exists_source(+Source): There is such a file or library to load.
exists_source(Qualified) :-
    strip_module(Qualified, _, Source),
    '$follow_alias'(Source, Found),
    '$exists_source'(Found).

%! autoload(:Files): The same as use_module/1.
autoload(Files) :- use_module(Files).

%! autoload(:File, +Imports): The same as use_module/2.
autoload(File, Imports) :- use_module(File, Imports).

%! require(:Indicators): Load the libraries that define these now; it is an error if none does.
require(Qualified) :-
    strip_module(Qualified, Module, Written),
    ( is_list(Written) -> Indicators = Written ; comma_list(Written, Indicators) ),
    forall(( member(Indicator, Indicators), pi_head(Indicator, Head), \+ predicate_property(Module:Head, defined) ),
           existence_error(procedure, Indicator)).

%! unload_file(+File): Take back the clauses that File has defined.
unload_file(File) :-
    '$source_files'(Files),
    (   absolute_file_name(File, Path, [file_type(prolog), access(exist), file_errors(fail)]) -> true ; Path = File ),
    forall('$member'(Files, file(Index, Path, _, _)), ignore('$unload'(Index))).

%! source_file_property(?File, ?Property): A loaded file has a load_context(Module, _, _), and perhaps a module(Module).
source_file_property(File, Property) :-
    '$source_files'(Files),
    '$member'(Files, file(Index, File, Into, _)),
    ( Property = load_context(Into, user, []) ; Property = module(Module), '$source_module'(Index, Module) ).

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

%! prolog_load_context(?Key, ?Value): The module, dialect, file, source, directory, stream, term or variable_names being loaded, and whether it is a script.
prolog_load_context(Key, Value) :-
    '$set_source_module'(Module, Module),
    ( '$load_context'(Known) -> Loading = [dialect-swi|Known] ; Loading = [dialect-swi] ),
    (   nb_current('$expanding', Term-Names)
    ->  Context = [module-Module, term-Term, variable_names-Names|Others], delete(Loading, term-_, Others)
    ;   Context = [module-Module|Loading]
    ),
    ( atom(Key) -> memberchk(Key-Found, Context), Value = Found ; '$member'(Context, Key-Value) ).

%! module_property(?Module, ?Property): A module has a class(Class), exports(List), and perhaps a file(File) and a base(Base).
module_property(Module, Property) :-
    current_module(Module),
    '$module_properties'(Module, Properties),
    ( nonvar(Property) -> memberchk(Property, Properties) ; '$member'(Properties, Property) ).

%! module(+Module): Read and run the next queries in Module.
module(Module) :- '$set_source_module'(_, Module).

%! import_module(+Module, ?Next): What Module does not define is looked for in Next.
import_module(Module, Next) :-
    must_be(atom, Module),
    (   module_property(Module, base(Base)) -> Next = Base
    ;   Module \== system, ( ( Module == user ; module_property(Module, class(library)) ) -> Next = system ; Next = user )
    ).

%! default_module(+Module, ?Other): Other is Module, or one that it looks in.
default_module(Module, Module).
default_module(Module, Other) :- import_module(Module, Next), default_module(Next, Other).

%! add_import_module(+Module, +Base, +End): Have Module look in Base; it can have only one besides user.
add_import_module(Module, Base, _) :-
    (   memberchk(Base, [user, system]) -> true
    ;   module_property(Module, base(Other)), Other \== Base -> permission_error(add, second_import_module, Base)
    ;   set_module(Module:base(Base))
    ).
