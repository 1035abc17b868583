% Comma-separated values, as programs and spreadsheets write them.

%? check
%> 19 checked

:- include('table.prolog').

rows(Text, Options, Rows) :- string_codes(Text, Codes), phrase(csv(Rows, Options), Codes).

written(Rows, Options, Text) :- phrase(csv(Rows, Options), Codes), string_codes(Text, Codes).

saved(File, Options, Text) :- open(File, write, Out, Options), write(Out, Text), close(Out).

gives(rows("elm,3\noak,-2.5", [], _), [[[row(elm, 3), row(oak, -2.5)]]]).
gives(rows("\"a,\"\"b\"\"\r\nc\",\r\n", [], _), [[[row('a,"b"\r\nc', '')]]]).
gives(rows("a,b\rc,d\r", [], _), [[[row(a, b), row(c, d)]]]).
gives(rows("\r\na,b\r\n\r\nc,d\r\n\r\n", [], _), [[[row(a, b), row(c, d)]]]).
gives(rows("1\r\n\r\n2\r\n", [], _), [[[row(1), row(''), row(2)]]]).
gives(rows("a,b\n\nc\n", [match_arity(false)], _), [[[row(a, b), row(''), row(c)]]]).
gives(rows("sep=;\r\n1,5;b\r\n", [], _), [[[row('1,5', b)]]]).
gives(rows(" A |07\n", [separator(0'|), strip(true), case(down), convert(false), functor(f)], _), [[[f(a, '07')]]]).
gives(rows("# by hand\n\na\n", [skip_header(#)], _), [[[row(a)]]]).
gives(rows("\"a,b", [ignore_quotes(true)], _), [[[row('"a', b)]]]).
gives(rows("5\" disk,b", [], _), [[[row('5" disk', b)]]]).
gives(rows("", [], _), [[[]]]).
gives(written([row(a, 'b,c', 1.5), row("q\"", '', 'l\nm')], [], _), [["a,\"b,c\",1.5\r\n\"q\"\"\",,\"l\nm\"\r\n"]]).
gives(written([row('a,b', 'c;d')], [separator(0';)], _), [["a,b;\"c;d\"\r\n"]]).
raises(rows("a,b\nc\n", [], _), domain_error(row_arity(2), 1)).
raises(rows("a,b\n", [arity(3)], _), domain_error(row_arity(3), 2)).
raises(rows("a,\"b\nc,d\n", [], _), syntax_error(unclosed_quote)).
raises(rows("a", [separator(0'é)], _), domain_error(csv_separator, 233)).
raises(written([row(f(x))], [], _), type_error(atomic, f(x))).

%? saved('t.tsv', [encoding(utf16le), bom(true)], 'é\t1\r\n'), csv_read_file('t.tsv', Rows), print(Rows)
%> [row(é,1)]
%? csv_write_file(f, [row('x\n"y', 1), row(z, 2)]), forall(csv_read_file_row(f, Row, [line(Line)]), ( print(Line-Row), nl ))
%> 1-row('x\n"y',1)
%> 3-row(z,2)
%? open_string("a,b\r\nc,d", In), csv_options(Format, []), forall(between(1, 3, _), ( csv_read_row(In, Row, Format), print(Row), nl ))
%> row(a,b)
%> row(c,d)
%> end_of_file
%? rows("a;b\nc;d\n", [], Rows), print(Rows)
%> [row('a;b'),row('c;d')]
%! is separator(0';) missing?
%? rows("a,\"b\r\nc\"\r\n\r\nd,e,f\r\n", [], _)
%! line 4 has 3 fields, not 2
%= 2
