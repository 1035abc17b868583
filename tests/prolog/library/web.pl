% HTML, XML, URIs and Base64.

:- use_module(library(http/html_write)).

show(Goal) :- Goal, functor(Goal, _, Arity), arg(Arity, Goal, Last), \+ \+ ( numbervars(Last, 0, _), print(Last) ), nl.
render(Content) :- phrase(html(Content), Tokens), print_html(Tokens), writeln('|').

:- html_meta boxed(html, ?, ?).
boxed(Content) --> html(span(class([box, wide]), Content)).
price(N) --> html(['~2f'-[N], &(euro)]).

%? render([b('a<b'), \boxed(\price(1)), \['<i>'], a(href('/find'+[q='a b', n=1]), "x"), input([checked, value('"')])])
%> <b>a&lt;b</b><span class="box wide">1.00&euro;</span><i><a href="/find?q=a%20b&amp;n=1">x</a><input checked value="&quot;">|
%? render(ul([li(a), li(p(b))]))
%>
%> <ul>
%> <li>a</li>
%> <li>
%>
%> <p>
%> b</p></li>
%> </ul>
%> |
%? phrase(page(title(t), h1(x)), Tokens), print_html(Tokens)
%> <!DOCTYPE html>
%> <html>
%> <head>
%> <title>t</title>
%>
%> <meta http-equiv="content-type" content="text/html; charset=UTF-8">
%>
%> </head>
%> <body>
%>
%> <h1>x</h1>
%>
%> </body>
%> </html>
%? catch(render(b(1, 2, 3)), error(E, _), (print(E), nl))
%> type_error(html_content,b(1,2,3))

%? show(xml_quote_cdata('<é"', _)), show(xml_quote_attribute('<é"', _))
%> '&lt;&#233;"'
%> '&lt;&#233;&quot;'
%? forall(member(N, [55, 56]), (format(atom(V), '~*c', [N, 0'v]), with_output_to(string(S), xml_write(element(e, [k=V], []), [header(false)])), split_string(S, "\n", "", Lines), length(Lines, Count), print(Count), nl))
%> 1
%> 2

%? show(uri_components('http://u@h:80/a/b?x=1#f', _)), show(uri_components('a/b:c', _)), show(uri_authority_components('u:p@h:80', _))
%> uri_components(http,'u@h:80','/a/b','x=1',f)
%> uri_components(A,B,'a/b:c',C,D)
%> uri_authority(u,p,h,80)
%? uri_components('http://h/a?q', Parts), uri_data(path, Parts, '/b', New), uri_components(URI, New), writeln(URI)
%> http://h/b?q
%? forall(member(Part, [query_value, path, segment]), (uri_encoded(Part, 'é /&', Text), uri_encoded(Part, Back, Text), Back == 'é /&', writeln(Text)))
%> %C3%A9%20/%26
%> %C3%A9%20/&
%> %C3%A9%20%2F&
%? show(uri_query_components('a=1&b=c+d%zz%E9', _))
%> [a='1',b='c d%zzé']
%? forall(member(R, [g, './', '../g?y', '../../../g', '/./g', '//o', '', '#s', 'x:y']), (uri_resolve(R, 'http://a/b/c/d?q', U), writeln(U)))
%> http://a/b/c/g
%> http://a/b/c/
%> http://a/b/g?y
%> http://a/g
%> http://a/g
%> http://o
%> http://a/b/c/d?q
%> http://a/b/c/d?q#s
%> x:y
%? show(uri_file_name('file:///a%20b', _)), uri_is_global('ab:c'), \+ uri_is_global('c:/a')
%> '/a b'

%? forall(member(P, ['', f, fo, foo, foob]), (base64(P, E), base64(Back, E), Back == P, print(E), nl))
%> ''
%> 'Zg=='
%> 'Zm8='
%> 'Zm9v'
%> 'Zm9vYg=='
%? show(base64url('??>>', _)), base64_encoded("é", E, [padding(false)]), print(E), nl, catch(base64(_, 'a!'), error(syntax_error(base64_char(_, C)), _), (print(C), nl))
%> 'Pz8-Pg=='
%> "w6k"
%> 33
