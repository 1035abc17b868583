% Each option of reading, writing and opening has its effect, or says that it has none.

portray(coin(N)) :- format("~d cents", [N]).
portray(gold) :- write('Au').

loud(Term, _) :- atom(Term), upcase_atom(Term, Upper), write(Upper).

saved(Options, Text) :- open(f, write, Out, Options), write(Out, Text), close(Out).

positions(Text) :- term_string(_, Text, [subterm_positions(Positions)]), print(Positions), nl.

%? print(f(coin(1), [gold, 'A'|gold])), nl, format("~p~n", [a+coin(2)]), write_term(g(X, coin(3), 'A'), [portray(true), variable_names(['X'=X])])
%> f(1 cents,[Au,'A'|Au])
%> a+2 cents
%> g(X,3 cents,A)
%? write_term(f(a, 1), [portray_goal(loud)])
%> f(A,1)
%? use_module(library(portray_text)), print(f(`oak\n`, `ab`)), portray_text(false), print(`oak`)
%> f(`oak\n`,[97,98])[111,97,107]
%? print_term(tree(left_branch(1, 2), [first_leaf, second_leaf], gold), [right_margin(24)])
%> tree(left_branch(1,2),
%>      [ first_leaf,
%>        second_leaf
%>      ],
%>      Au)
%? portray_clause(user_output, p(X, X), [variable_names(['Same'=X])])
%> p(Same, Same).
%? maplist(positions, ["é((a), \"s\")", " [a, B|T]", "(a + b) * 'c d'(e)", "- {x} % c", "f(a /* ( */ , (b))"])
%> term_position(0,11,0,1,[parentheses_term_position(2,5,3-4),string_position(7,10)])
%> list_position(1,9,[2-3,5-6],7-8)
%> term_position(0,18,8,9,[parentheses_term_position(0,7,term_position(1,6,3,4,[1-2,5-6])),term_position(10,18,10,15,[16-17])])
%> term_position(0,5,0,1,[brace_term_position(2,5,3-4)])
%> term_position(0,18,0,1,[2-3,parentheses_term_position(14,17,15-16)])
%? open_string("a. (b).\n c.", In), read(In, _), forall(between(1, 2, _), ( read_term(In, _, [subterm_positions(P)]), print(P), nl ))
%> parentheses_term_position(3,6,4-5)
%> 9-10
%? open_string("a.\n% one\n% two\nf('%', 0'%, /* in */ b). % later\nc.", In), read(In, _), read_term(In, _, [comments(Found)]), pairs_values(Found, Texts), read(In, Next), print(Texts-Next)
%> ["% one\n% two","/* in */"]-c
%? term_string(T, "`a`", [back_quotes(chars)]), term_string(U, "@(X, [X = f(X)])", [cycles(true)]), cyclic_term(U), print(T)
%> [a]
%? term_string(_, "f(A, _B, C, C)", [singletons(warning)])
%! singleton variables: A
%? open_string("a b. c. d e. f g.", In), read_term(In, T, [syntax_errors(dec10)]), \+ read_term(In, _, [syntax_errors(fail)]), print(T)
%> c
%! syntax error
%? \+ term_string(_, "a b", [syntax_errors(quiet)])
%? saved([newline(dos)], 'a\n'), read_file_to_codes(f, Raw, [tail([end])]), read_file_to_codes(f, Plain, [newline(dos)]), print(Raw-Plain)
%> [97,13,10,end]-[97,10]
%? saved([bom(true)], a), read_file_to_codes(f, Codes, [bom(false), encoding(utf8)]), print(Codes)
%> [65279,97]
%? saved([], '"a".'), read_file_to_terms(f, Terms, [double_quotes(atom), access(read)]), print(Terms)
%> [a]
%? open_null_stream(S), maplist(set_stream(S), [file_name(log), line_position(4), buffer(line)]), stream_property(S, file_name(F)), stream_property(S, buffer(B)), line_position(S, C), print(F-B-C)
%> log-line-4
%? open_string("é\nb\nc", In), peek_string(In, 3, Ahead), peek_string(In, 9, All), get_char(In, Char), print([Ahead, All, Char])
%> ["é\nb","é\nb\nc",é]
%? open(f, write, Out), with_output_to(Out, write(inside)), write(outside), close(Out), read_file_to_string(f, Text, []), write(Text)
%> outsideinside
%? open(f, write, S, [lock(none)]), write_term(S, a, [cycles(true)]), close(S, [force(true)])
%? open(f, write, S, [lock(write)]), close(S, [gently(true)]), term_string(_, "a", [var_prefix(true)])
%! warning: the stream option lock/1 has no effect in ferz
%! the close option gently/1
%! the read option var_prefix/1
%? forall(between(1, 3, _), write_term(a, [partial(true)]))
%> aaa
%! the write option partial/1 has no effect in ferz
