% Indents, templates, bytes, times, wildcards, paths, and terms about terms.

%? check
%> 51 checked

:- include('table.prolog').

neighbours_of(Key, Before, After) :-
    findall(N-x, between(1, 20, N), Pairs), list_to_rbtree(Pairs, Tree),
    ( rb_previous(Tree, Key, Before, _) -> true ; Before = none ),
    ( rb_next(Tree, Key, After, _) -> true ; After = none ).

raised_some(Pairs) :- list_to_rbtree([a-1, b-2], Tree), rb_partial_map(Tree, [b, z], succ, Mapped), rb_visit(Mapped, Pairs).

many_stars :- format(atom(Text), '~*c', [200, 0'a]), wildcard_match("*a*a*a*a*a*a*a*a*a*a*b", Text).

parts(Path, Folder-Name) :- file_directory_name(Path, Folder), file_base_name(Path, Name).

gives(dedent_lines("  a\n\n    b\n ", _, []), [["a\n\n  b\n"]]).
gives(dedent_lines("\ta\n    b", _, []), [["\ta\n    b"]]).
gives(dedent_lines("\ta\n    b", _, [tab(8)]), [["    a\nb"]]).
gives(indent_lines("> ", "a\n\nb\n", _), [["> a\n\n> b\n"]]).
gives(interpolate_string("{Who} {Is,is} {x}", _, ['Who'=ann], []), [["ann is {x}"]]).
gives(interpolate_string("{@write(N)}!", _, ['N'=2], [goals(true)]), [["2!"]]).
raises(interpolate_string("{Who}", _, [], []), existence_error(template_var, 'Who')).
gives(string_lines("a\n", ["a", ""]), [[]]).
gives(string_bytes("é", _, utf16be), [[[0, 233]]]).
gives(string_bytes(_, [206, 187], utf8), [["λ"]]).
raises(string_bytes("λ", _, iso_latin_1), representation_error(encoding)).
gives(parse_time('1970-01-02', _, _), [[iso_8601, 86400.0]]).
gives(parse_time("19700101T010000.5+01", _), [[0.5]]).
gives(parse_time('1970-01-01 00:00-01:30', _), [[5400.0]]).
gives(parse_time('1970-W02-1', _), [[345600.0]]).
gives(parse_time('1970-032', _), [[2678400.0]]).
gives(parse_time('Thu, 01 Jan 1970 00:01:00 GMT', _, _), [[rfc_1123, 60.0]]).
gives(parse_time('1970-13-01', _), []).
gives(wildcard_match("*.{p[kl],c}", 'a.pl'), [[]]).
gives(wildcard_match("?", ''), []).
gives(wildcard_match("\\*", a), []).
gives(wildcard_match("A*", ab, [case_sensitive(false)]), [[]]).
gives(many_stars, []).
raises(wildcard_match("[a", a), syntax_error(unclosed_bracket_in_pattern)).
gives(parts('a//b//', _), [[a-b]]).
gives(parts(/, _), [[(/)-(/)]]).
gives(parts('a/', _), [['.'-a]]).
gives(relative_file_name('/no/b/c', '/no/d/e', _), [['../b/c']]).
gives(relative_file_name(_, '/no/d/e', '../x'), [['/no/x']]).
gives(neighbours_of(8, _, _), [[7, 9]]).
gives(neighbours_of(1, _, _), [[none, 2]]).
gives(neighbours_of(20, _, _), [[19, none]]).
gives(neighbours_of(2.5, _, _), [[none, none]]).
gives(raised_some(_), [[[a-1, b-3]]]).
raises(min_assoc(_, _, _), instantiation_error).
gives(term_subsumer(f(a, [1, a], c), f(b, [2, b], c), _), [[f(X, [_, X], c)]]).
gives(term_factorized(f(g(a), h(g(a))), _, _), [[f(X, h(X)), [X=g(a)]]]).
gives(varnumbers(f('$VAR'(0), '$VAR'(2), '$VAR'(2)), 1, _), [[f('$VAR'(0), X, X)]]).
gives(max_var_number(f('$VAR'(3), '$VAR'(1)), -1, _), [[3]]).
gives(functor(f(), _, _, _), [[f, 0, compound]]).
gives(is_most_general_term(f(X, X)), []).
gives(pi_head(m:g//1, _), [[m:g(_, _, _)]]).
gives(semicolon_list(_, [a, b, c]), [[(a ; b ; c)]]).
gives(scanl([A, B, C, S, T]>>(T is S + A * B * C), [1, 2], [3, 4], [5, 6], 0, [0, 15, 63]), [[_, _, _, _, _]]).
gives(connect_ugraph([a-[]], _, _), [[0, [0-[a], a-[]]]]).
gives(( list_to_heap([2-b, 1-a], heap(T, 2)), is_heap(heap(T, 3)) ), []).
gives(reduced(X, member(X, [a, a, b, a]), [size_limit(1)]), [[a], [b], [a]]).
gives(substring(hello, 2, 3, _), [["ell"]]).
gives(upper_lower(_, 0'a), [[0'A]]).
gives(meta_options(==(goal), [goal(a), size=1], _), [[[goal(user:a), size=1]]]).
raises(must_be(list(integer), [1|x]), type_error(list(integer), [1|x])).

touch(File) :- open(File, write, Out), close(Out).

tree :- make_directory_path('top/in'), maplist(touch, ['top/b.txt', 'top/a.txt', 'top/.c.txt', 'top/in/d.txt']).

%? tree, forall(member(P, ['top/*.txt', 't?p/*/d.txt', 'top/.c*', 'none/*', plain]), ( expand_file_name(P, Files), print(Files), nl ))
%> ['top/a.txt','top/b.txt']
%> ['top/in/d.txt']
%> ['top/.c.txt']
%> []
%> [plain]
%? setenv('PLACE', top), expand_file_name('$PLACE/${PLACE}', Files), print(Files)
%> ['top/top']
%? tree, findall(P, directory_member(top, P, [recursive(true), hidden(false), extensions([txt])]), Paths), print(Paths)
%> ['top/a.txt','top/b.txt','top/in/d.txt']
%? tree, make_directory(kept), copy_file('top/a.txt', kept), shell('ln -s ../kept top/link'), same_file('top/link', kept), delete_directory_and_contents(top), directory_files('.', Here), directory_files(kept, Kept), print(Here-Kept)
%> ['.',..,kept]-['.',..,'a.txt']
%? open_string("Go north, 2.5 m_1.\nx", In), set_input(In), readln(Words), print(Words)
%> ['Go',north,',',2.5,m_1,'.']
%? xml_write(element(a, [k='"<'], [element(b, [], ['x&y']), element(c, [], [])]), [header(false)])
%> <a k="&quot;&lt;">
%>   <b>x&amp;y</b>
%>   <c/>
%> </a>
