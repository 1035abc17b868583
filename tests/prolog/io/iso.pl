% Where strict ISO Prolog reads and writes otherwise.
% options: --iso

raised(Goal) :- catch(Goal, error(Formal, _), ( writeq(Formal), nl )).

each([]).
each([Term|Terms]) :- writeq(Term), nl, each(Terms).

%? each([-(3), - 3, -(x*y), -(-(x)), '\33\', "ab", '[]'])
%> - (3)
%> -3
%> - (x*y)
%> - -x
%> '\33\'
%> [97,98]
%> []
%? write_canonical([x+1]), nl
%> '.'(+(x,1),[])
%? raised(term_to_atom(_, 'g(p:-q)')), raised(term_to_atom(_, 'x = +'))
%> syntax_error(operator_clash)
%> syntax_error(operator_clash)
%? raised(write_term(x, [colour(red)])), raised(write_term(x, [quoted(_)])), raised(op(9, xf, =))
%> domain_error(write_option,colour(red))
%> instantiation_error
%> permission_error(create,operator,=)
%? open(f, write, Out), close(Out), open(f, read, In), get_char(In, End), catch(get_char(In, _), error(permission_error(_, Why, In), _), true), writeq(End-Why), nl
%> end_of_file-past_end_of_stream
%? char_conversion(x, y), set_prolog_flag(char_conversion, on), open_string('g(x, ''x''). x.', In), read(In, A), read(In, B), writeq(A-B), nl
%> g(y,x)-y
