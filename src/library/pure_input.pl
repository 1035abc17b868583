% Running a grammar over a file or a stream, which is read whole first.

:- module(pure_input, [phrase_from_file/2, phrase_from_file/3, phrase_from_stream/2, stream_to_lazy_list/2]).

:- meta_predicate phrase_from_file(//, +), phrase_from_file(//, +, +), phrase_from_stream(//, +).

%! phrase_from_file(:Grammar, +File): Grammar matches the codes of File.
phrase_from_file(Grammar, File) :- phrase_from_file(Grammar, File, []).

%! phrase_from_file(:Grammar, +File, +Options): The same, with the Options of open/4.
phrase_from_file(Grammar, File, Options) :- read_file_to_codes(File, Codes, Options), phrase(Grammar, Codes).

%! phrase_from_stream(:Grammar, +Stream): Grammar matches the codes that are left in Stream.
phrase_from_stream(Grammar, Stream) :- read_stream_to_codes(Stream, Codes), phrase(Grammar, Codes).

%! stream_to_lazy_list(+Stream, -Codes): Codes are what is left in Stream, which is read at once.
stream_to_lazy_list(Stream, Codes) :- read_stream_to_codes(Stream, Codes).
