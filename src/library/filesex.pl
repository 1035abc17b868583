% File names and their parts.

:- module(filesex,
          [ file_base_name/2, file_directory_name/2, file_name_extension/3, directory_file_path/3,
            is_absolute_file_name/1, absolute_file_name/3, tmp_file_stream/3, make_directory_path/1,
            relative_file_name/3, same_file/2, prolog_to_os_filename/2, copy_file/2, directory_member/3,
            delete_directory_contents/1, delete_directory_and_contents/1
          ]).

%! file_base_name(+Path, -Name): Name is Path without its folders.
file_base_name(Written, Name) :-
    without_final_slashes(Written, Path),
    ( split_at_last(Path, /, _, After), After \== '' -> Name = After ; Name = Path ).

%! file_directory_name(+Path, -Folder): Folder is Path without its last name.
file_directory_name(Written, Folder) :-
    without_final_slashes(Written, Path),
    (   split_at_last(Path, /, Before, _)
    ->  ( Before == '' -> Folder = (/) ; without_final_slashes(Before, Folder) )
    ;   Folder = '.'
    ).

without_final_slashes(Written, Path) :-
    atom_chars(Written, Chars),
    reverse(Chars, Backwards),
    skip_slashes(Backwards, Kept),
    reverse(Kept, Trimmed),
    atom_chars(Found, Trimmed),
    Path = Found.

skip_slashes(Chars, Kept) :- ( Chars = [/|Rest], Rest \== [] -> skip_slashes(Rest, Kept) ; Kept = Chars ).

%! file_name_extension(?Base, ?Extension, ?Path): Path is Base, a dot and Extension.
file_name_extension(Base, Extension, Path) :-
    (   var(Path)
    ->  ( atom_concat('.', Bare, Extension) -> true ; Bare = Extension ),
        (   ( Bare == '' ; split_at_last(Base, '.', _, Bare) )
        ->  atom_string(Path, Base)
        ;   atomic_list_concat([Base, '.', Bare], Path)
        )
    ;   split_at_last(Path, '.', Before, After),
        \+ sub_atom(After, _, _, _, /)
    ->  Base = Before,
        once(( Extension = After ; atom_concat('.', After, Extension) ))
    ;   atom_string(Base, Path),
        Extension = ''
    ).

%! directory_file_path(?Folder, ?File, ?Path): Path names File in Folder.
directory_file_path(Folder, File, Path) :-
    (   ( var(Folder) ; var(File) )
    ->  file_directory_name(Path, Folder),
        file_base_name(Path, File)
    ;   ( is_absolute_file_name(File) ; Folder == '.' )
    ->  Path = File
    ;   sub_atom(Folder, _, _, 0, /)
    ->  atom_concat(Folder, File, Path)
    ;   atomic_list_concat([Folder, /, File], Path)
    ).

%! is_absolute_file_name(+Path): Path starts at the root.
is_absolute_file_name(Path) :- atomic(Path), sub_atom(Path, 0, 1, _, /).

%! absolute_file_name(+File, -Absolute, +Options): Find a path or Alias(Path), with extensions, file_type, access, relative_to, solutions, expand and file_errors.
absolute_file_name(File, Options, Absolute) :- is_list(Options), \+ is_list(Absolute), !,
    absolute_file_name(File, Absolute, Options).
absolute_file_name(File, Absolute, Options) :-
    '$known_options'(absolute_file_name/3, Options, [extensions, file_type, access, relative_to, solutions, expand, file_errors]),
    (   option(solutions(all), Options), findall(Path, candidate(File, Options, Path), Paths), Paths \== []
    ->  list_to_set(Paths, Distinct), member(Absolute, Distinct)
    ;   candidate(File, Options, Path)
    ->  Absolute = Path
    ;   option(file_errors(error), Options, error),
        existence_error(source_sink, File)
    ).

candidate(File, Options, Absolute) :-
    option(file_type(Type), Options, txt),
    ( option(extensions(Extensions), Options) -> true ; memberchk(Type, [prolog, source]) -> Extensions = [pl, prolog] ; Extensions = [] ),
    option(access(Access), Options, none),
    expand_file_search_path(File, Written),
    ( option(expand(true), Options) -> expand_file_name(Written, Names), member(Name, Names) ; Name = Written ),
    base_folder(Options, Folder),
    directory_file_path(Folder, Name, Path),
    ( member(Extension, Extensions) ; Extension = '', ( Extensions == [] -> true ; Access \== none ) ),
    file_name_extension(Path, Extension, Candidate),
    (   Type == directory -> exists_directory(Candidate)
    ;   ( Access == none ; \+ exists_directory(Candidate) ) -> true
    ),
    ( is_list(Access) -> maplist(access_file(Candidate), Access) ; access_file(Candidate, Access) ),
    absolute_file_name(Candidate, Absolute).

base_folder(Options, Folder) :-
    (   option(relative_to(Base), Options)
    ->  ( exists_directory(Base) -> Folder = Base ; file_directory_name(Base, Folder) )
    ;   ( prolog_load_context(directory, Folder) ; Folder = '.' )
    ).

%! make_directory_path(+Folder): Create Folder and any that are missing above it.
make_directory_path(Folder) :-
    (   exists_directory(Folder)
    ->  true
    ;   file_directory_name(Folder, Parent),
        make_directory_path(Parent),
        ( exists_directory(Folder) -> true ; make_directory(Folder) )
    ).

%! relative_file_name(?Path, +From, ?Relative): Relative leads to Path from the folder of the file From.
relative_file_name(Path, From, Relative) :-
    absolute_file_name(From, Start),
    ( exists_directory(Start) -> Folder = Start ; file_directory_name(Start, Folder) ),
    (   var(Path)
    ->  directory_file_path(Folder, Relative, Joined), absolute_file_name(Joined, Path)
    ;   absolute_file_name(Path, End),
        maplist(names_in, [Folder, End], [Above, Below]),
        way(Above, Below, Steps),
        ( Steps == [] -> Relative = '.' ; atomic_list_concat(Steps, /, Relative) )
    ).

names_in(Path, Names) :- atomic_list_concat(Parts, /, Path), delete(Parts, '', Names).

way(From, To, Steps) :-
    (   From = [Name|Above], To = [Name|Below]
    ->  way(Above, Below, Steps)
    ;   findall('..', member(_, From), Steps, To)
    ).

%! same_file(+File, +Other): The two names lead to one file.
same_file(File, Other) :-
    (   '$canonical_path'(File, Path)
    ->  '$canonical_path'(Other, Path)
    ;   absolute_file_name(File, Path), absolute_file_name(Other, Path)
    ).

%! prolog_to_os_filename(?Path, ?Native): The two are the same, since paths are passed on as they are written.
prolog_to_os_filename(Path, Native) :- ( var(Path) -> atom_string(Path, Native) ; atom_string(Native, Path) ).

%! copy_file(+File, +Target): Copy File to Target, or into it if that is a folder.
copy_file(File, Target) :-
    ( exists_directory(Target) -> file_base_name(File, Name), directory_file_path(Target, Name, Copy) ; Copy = Target ),
    ( same_file(File, Copy) -> permission_error(overwrite, file, File) ; true ),
    setup_call_cleanup(open(File, read, Input, [type(binary)]),
                       setup_call_cleanup(open(Copy, write, Output, [type(binary)]),
                                          copy_stream_data(Input, Output),
                                          close(Output)),
                       close(Input)).

%! directory_member(+Folder, -Path, +Options): Path is in Folder, with recursive, extensions, matches, exclude, hidden or file_type(directory).
directory_member(Folder, Path, Options) :-
    '$known_options'(directory_member/3, Options, [recursive, extensions, matches, exclude, hidden, file_type]),
    entry(Folder, Name, Entry),
    \+ ( option(hidden(false), Options), sub_atom(Name, 0, _, _, '.') ),
    (   \+ ( option(extensions(Wanted), Options), file_name_extension(_, Found, Name), \+ memberchk(Found, Wanted) ),
        \+ ( option(matches(Pattern), Options), \+ wildcard_match(Pattern, Name) ),
        \+ ( option(exclude(Pattern), Options), wildcard_match(Pattern, Name) ),
        \+ ( option(file_type(Type), Options), \+ has_file_type(Type, Entry) ),
        Path = Entry
    ;   option(recursive(true), Options), is_real_folder(Entry), directory_member(Entry, Path, Options)
    ).

has_file_type(Type, Path) :-
    (   Type == directory -> exists_directory(Path)
    ;   Type == prolog -> file_name_extension(_, Extension, Path), memberchk(Extension, [pl, prolog])
    ;   exists_file(Path)
    ).

entry(Folder, Name, Path) :-
    directory_files(Folder, Names),
    member(Name, Names),
    \+ memberchk(Name, ['.', '..']),
    directory_file_path(Folder, Name, Path).

%! delete_directory_and_contents(+Folder): Remove Folder and all that is in it; links are removed, not followed.
delete_directory_and_contents(Folder) :-
    without_final_slashes(Folder, Path),
    ( exists_directory(Path) -> remove(Path) ; existence_error(directory, Folder) ).

%! delete_directory_contents(+Folder): Remove all that is in Folder.
delete_directory_contents(Folder) :- forall(entry(Folder, _, Path), remove(Path)).

remove(Path) :-
    ( is_real_folder(Path) -> delete_directory_contents(Path), delete_directory(Path) ; delete_file(Path) ).

% It is a folder, and no link to one.
is_real_folder(Path) :-
    exists_directory(Path),
    file_directory_name(Path, Parent),
    file_base_name(Path, Name),
    '$canonical_path'(Parent, Above),
    directory_file_path(Above, Name, Direct),
    '$canonical_path'(Path, Direct).

%! tmp_file_stream(+Encoding, -File, -Stream): Open a new temporary file, as text, binary or in an encoding; or as (-File, -Stream, +Options), with encoding or extension.
tmp_file_stream(File, Stream, Options) :-
    var(File),
    is_list(Options),
    !,
    '$known_options'(tmp_file_stream/3, Options, [encoding, extension]),
    option(encoding(Encoding), Options, utf8),
    option(extension(Extension), Options, ''),
    tmp_file('', Base),
    file_name_extension(Base, Extension, File),
    open_private(File, Encoding, Stream).
tmp_file_stream(Encoding, File, Stream) :- tmp_file('', File), open_private(File, Encoding, Stream).

open_private(File, Encoding, Stream) :-
    ( Encoding == binary -> Option = type(binary) ; Option = encoding(Encoding) ),
    open(File, '$private', Stream, [Option]).

split_at_last(Path, Mark, Before, After) :-
    atomic_list_concat(Parts, Mark, Path),
    append([First|Middle], [Last], Parts),
    !,
    atomic_list_concat([First|Middle], Mark, Before),
    After = Last.
