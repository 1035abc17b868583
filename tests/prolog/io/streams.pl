% Streams and files.

saved(File, Options, Text) :- open(File, write, Out, Options), write(Out, Text), close(Out).

raised(Goal) :- catch(Goal, error(Formal, _), ( writeq(Formal), nl )).

%? saved(f, [], 'é\r\n\nlast'), open(f, read, In, [encoding(utf8)]), forall(between(1, 4, _), ( read_line_to_string(In, Line), print(Line), nl ))
%> "é"
%> ""
%> "last"
%> end_of_file
%? saved(f, [encoding(iso_latin_1)], é), open(f, read, In, [type(binary)]), peek_byte(In, A), get_byte(In, B), get_byte(In, C), print([A, B, C]), nl
%> [233,233,-1]
%? saved(f, [encoding(utf16le), bom(true)], 'é🙂'), size_file(f, Size), read_file_to_codes(f, Codes, []), print(Size-Codes), nl
%> 8-[233,128578]
%? saved(f, [], 'aé\nb'), open(f, read, In), get_char(In, _), stream_property(In, position(At)), read_string(In, _, _), line_count(In, Line), set_stream_position(In, At), get_char(In, Char), print(Line-Char), nl
%> 2-é
%? saved(f, [], abcd), open(f, read, In), seek(In, -1, eof, Place), get_char(In, Char), print(Place-Char), nl
%> 3-d
%? saved(f, [], 'p.\n'), open(f, append, Out), portray_clause(Out, q(1)), close(Out), read_file_to_terms(f, Terms, []), print(Terms), nl
%> [p,q(1)]
%? open_string(" a , b;c", In), read_string(In, ",;", " ", End, Field), read_string(In, 2, Two), print([End, Field, Two]), nl
%> [44,"a"," b"]
%? open(f, write, _, [alias(log)]), tab(log, 1+1), put_char(log, x), line_position(log, Column), close(log), writeln(Column), raised(nl(log))
%> 3
%> existence_error(stream,log)
%? tell(f), write(one), tell(g), write(two), told, write(three), told, read_file_to_string(f, Text, []), writeln(Text)
%> onethree
%? saved(f, [], ' x y'), see(f), get(A), get0(B), skip(y), get0(C), seen, seeing(Now), print([A, B, C, Now]), nl
%> [120,32,-1,user]
%? raised(open(absent, read, _)), raised(delete_file(absent)), raised(open(f, sideways, _)), raised(get_char(user_output, _))
%> existence_error(source_sink,absent)
%> existence_error(file,absent)
%> domain_error(io_mode,sideways)
%> permission_error(input,stream,user_output)
%? make_directory(d), saved('d/a', [], ''), rename_file('d/a', 'd/b'), directory_files(d, Names), msort(Names, Sorted), print(Sorted), nl
%> ['.',..,b]
%? file_base_name('/x/y.pl', Name), file_directory_name('/x/y.pl', Folder), file_name_extension(Base, Extension, Name), file_name_extension(z, pl, New), print([Folder, Base, Extension, New]), nl
%> ['/x',y,pl,'z.pl']
%? make_directory_path('d/e'), saved('d/g.pl', [], ''), absolute_file_name('e/../g', Found, [relative_to(d), extensions([txt, pl]), access(read)]), absolute_file_name('d/g.pl', Found)
%? setenv('FERZ_COLOUR', blue), getenv('FERZ_COLOUR', Colour), writeln(Colour), unsetenv('FERZ_COLOUR'), \+ getenv('FERZ_COLOUR', _)
%> blue
