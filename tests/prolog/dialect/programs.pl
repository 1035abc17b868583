% What whole programs lean on: operators set as they run, questions about built-ins, and the options of a load.

write_file(File, Text) :- open(File, write, Out), write(Out, Text), close(Out).

% A module that changes an operator as it runs changes how terms are written.
%? write_file('m.pl', ':- module(m, [show/1]). show(T) :- op(0, xfx, =>), op(0, fy, -), writeq(T), nl.'), use_module(m), show(f(=>(a, b), -(1-2)))
%> f(=>(a,b),-(1-2))

% A built-in function stays what it is.
:- arithmetic_function(inf/0).
:- arithmetic_function(twice/1).
inf(1.0e10).
twice(X, Y) :- Y is 2 * X.
extremes(Low, Four) :- Low is -inf, Four is twice(2).
%? extremes(Low, Four), print(Low/Four), nl
%> -1.0Inf/4

% Dots in a goal of initialization/1 are taken as it runs.
%? write_file('i.pl', ':- initialization((D = t{a: 1}, print(D.a), nl)).'), consult(i)
%> 1
%? write_file('d.pl', ':- prolog_load_context(dialect, D), print(D), nl.'), consult(d)
%> swi

% A module with no name has that of its file.
%? write_file('shapes.pl', ':- module(_, [side/1]). side(4).'), use_module(shapes), predicate_property(side(_), imported_from(M)), print(M), nl
%> shapes

% One module after another under the same name.
load_as_plugin(File) :- load_files(File, [module(plugin), redefine_module(true), imports([])]).
%? write_file('a.pl', ':- module(a, [v/1]). v(a). w(a).'), write_file('b.pl', ':- module(b, [v/1]). v(b).'), forall(member(F, [a, b, a]), (load_as_plugin(F), findall(V, plugin:v(V), Vs), (current_predicate(plugin:w/1) -> W = w ; W = none), print(Vs-W), nl))
%> [a]-w
%> [b]-none
%> [a]-w
%? write_file('c.pl', 'v(c).'), load_files(c, [module(plugin)]), plugin:v(V), \+ current_predicate(user:v/1), print(V), nl
%> c

%? forall(member(G, [(_, _), call(_, _), catch(_, _, _), findall(_, _, _)]), (predicate_property(G, meta_predicate(M)), print(M), nl))
%> 0,0
%> call(1,?)
%> catch(0,?,0)
%> findall(?,0,-)
%? predicate_property(atom_codes(_, _), imported_from(M)), predicate_property(atom_codes(_, _), iso), \+ predicate_property(succ(_, _), iso), print(M), nl
%> system

% The types of library(error) are clauses of its hook too.
error:has_type(even, N) :- 0 =:= N mod 2.
%? use_module(library(error)), error:has_type(codes, `ab`), \+ error:has_type(integer, a), must_be(even, 2), catch(must_be(odd, 2), error(E, _), true), print(E), nl
%> existence_error(type,odd)

term_expansion(spelt(Variable), name_is(Name)) :- var_property(Variable, name(Name)).
spelt(_Long).
%? name_is(Name), print(Name), nl
%> '_Long'
%? \+ clause((a :- b), _), \+ clause((:- a), _), catch(clause((a, b), _), error(permission_error(Action, _, _), _), true), print(Action), nl
%> access
count(N, M) :- M is N + 1.
counted(State) :- catch(phrase((count, count), State, End), error(End, _), true), print(End), nl.
%? counted(0), use_module(library(apply_macros)), counted(0), counted("text")
%> type_error(list,0)
%> 2
%> type_error(list,"text")
%? expand_phrase(phrase(count, 1, N), Goal), Goal, print(N), nl
%> 2
%? ( format('a~@', [fail]) -> true ; writeln(failed) )
%> failed
%? del_dict(a, [a(1), b(2)], V, Rest), dict_pairs(Rest, _, Pairs), print(V-Pairs), nl
%> 1-[b-2]
%? findall(X, (prolog_current_choice(C), member(X, [1, 2, 3]), X > 1, prolog_cut_to(C)), Xs), print(Xs), nl
%> [2]
%? call_time(numlist(1, 1000, _), T), get_dict(inferences, T, N), N >= 1000, dict_keys(T, Keys), print(Keys), nl
%> [cpu,inferences,wall]
%? statistics(global_stack, [Used, _]), statistics(core, [All, _]), Used < All, statistics(epoch, Start), get_time(Now), Now - Start < 600, writeln(ok)
%> ok
%? push_operators([op(200, xfy, [+, plus])]), writeq(+(a, +(b, c))), nl, pop_operators, writeq(+(a, plus(b, c))), nl
%> a+b+c
%> a+plus(b,c)

% A large program that asks for a collection at every step does not have all of itself read each time.
%?? forall(between(1, 200000, N), assertz(row(N, f(N)))), statistics(collections, A), forall(between(1, 5000, _), garbage_collect), statistics(collections, B), B > A, B - A < 1000, writeln(ok)
%> ok

%? portray_clause((a, b ; c)), portray_clause((?- a, b))
%> (   a,
%>     b
%> ;   c
%> ).
%> ?- a,
%>    b.
%? format(atom(W), '~`wt~66|', []), portray_clause((h :- p(W, b), p(z, [f(W), c|_], [d])))
%> h :-
%>     p(wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww, b),
%>     p(z,
%>       [ f(wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww),
%>         c
%>       | _
%>       ],
%>       [d]).

% A test unit reads double quotes as strings, whatever its file does.
%? write_file('u.pl', ':- set_prolog_flag(double_quotes, codes). :- begin_tests(u). test(s) :- string("a"). test(o, [sto(finite_trees), fail]) :- X = f(X). :- end_tests(u). :- print("a"), nl.'), consult(u), run_tests
%> [97]
%! 2 passed

%? use_module(library(dialect/hprolog))
%! SWI-Prolog has this; ferz does not
%= 2
