% Reading and writing terms.

:- op(650, xfx, above), op(150, fy, very), op(150, xf, squared).

each(Goal, Terms) :- forall(member(Term, Terms), ( call(Goal, Term), nl )).

raised(Goal) :- catch(Goal, error(Formal, _), ( writeq(Formal), nl )).

%? each(writeq, [-(2), -(-(2)), 3 - -2, -(x), 2-(3-4), -(2)^3, \+ (p, q), [(p:-q)], g(;, (:-)), (-)-(+)])
%> - 2
%> - - 2
%> 3- -2
%> -x
%> 2-(3-4)
%> (- 2)^3
%> \+ (p,q)
%> [(p:-q)]
%> g(;,:-)
%> (-)-(+)
%? each(writeq, [x above (y:-z), very very x, (x+y) squared, very [x], 'X'above'Y', {p, q}, 'a\tb', "q\"", g()])
%> x above (y:-z)
%> very very x
%> (x+y)squared
%> very[x]
%> 'X'above'Y'
%> {p,q}
%> 'a\tb'
%> "q\""
%> g()
%? each(writeq, [1.0e21, 1.0e-9, 0.1, -0.0, 123456789012345678901234567890, '[]', [], '{}', é, 'É'])
%> 1.0e+21
%> 1.0e-9
%> 0.1
%> -0.0
%> 123456789012345678901234567890
%> '[]'
%> []
%> {}
%> é
%> 'É'
%? write_canonical(g(X, _, X, [1+2], '$VAR'(0))), nl
%> g(A,_,A,[+(1,2)],'$VAR'(0))
%? forall(between(1, 4, Depth), ( write_term(g([a, b, c, d], h(i(j))), [max_depth(Depth)]), nl ))
%> g(...,...)
%> g([...|...],h(...))
%> g([a|...],h(i(...)))
%> g([a,b|...],h(i(j)))
%? write_term(g(X, Y), [variable_names(['Left'=X, 'Right'=Y]), spacing(next_argument), fullstop(true), nl(true)])
%> g(Left, Right).
%? write_term((p:-q), [priority(999)]), nl
%> (p:-q)
%? term_string(T, "g(X, Y, X, _)", [variable_names(Names), singletons(Once), variables(All)]), All = [1, 2, 3], print(T-Names-Once), nl
%> g(1,2,1,3)-['X'=1,'Y'=2]-['Y'=2]
%? open_string("one. 'two. ' . th ree. four.", In), read(In, A), read(In, B), raised(read(In, _)), read(In, C), read(In, D), print([A, B, C, D]), nl
%> syntax_error(operator_expected)
%> [one,'two. ',four,end_of_file]
%? term_to_atom(T, 'x above y'), T =.. Parts, print(Parts), nl
%> [above,x,y]
%? term_string(T, "\"ab\"", [double_quotes(codes)]), print(T), nl
%> [97,98]
%? op(0, xfx, above), writeq(above(x, y)), nl, \+ current_op(_, _, above)
%> above(x,y)
%? raised(op(1300, xfx, p)), raised(op(100, xxx, p)), raised(op(100, xfx, ','))
%> domain_error(operator_priority,1300)
%> domain_error(operator_specifier,xxx)
%> permission_error(modify,operator,',')
%? with_output_to(atom(Outer), ( write(a), with_output_to(string(Inner), write(b)), write(c) )), print(Outer-Inner), nl
%> ac-"b"
%? \+ with_output_to(atom(_), ( write(lost), fail )), catch(with_output_to(atom(_), throw(out)), out, true), writeln(restored)
%> restored
