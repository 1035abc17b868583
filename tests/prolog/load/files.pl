% Consulting, reloading and including. Each check writes the files that it loads.

save(File, Text) :- setup_call_cleanup(open(File, write, Out), format(Out, Text, []), close(Out)).

load(Text) :- save('it.pl', Text), consult(it).

all(Goal) :- catch(findall(Goal, Goal, Found), error(Found, _), true), print(Found), nl.

% Reading a file again replaces what it gave, and leaves what was asserted.
%? load("p(1). q(1). :- dynamic d/1. d(file)."), assertz(d(own)), load("p(2). d(again)."), all(p(_)), all(q(_)), all(d(_))
%> [p(2)]
%> existence_error(procedure,q/1)
%> [d(own),d(again)]
%? save('a.pl', "p(a)."), save('b.pl', "~np(b)."), [a, b], all(p(_))
%> [p(b)]
%! redefines p/1
%! b.pl:2
%? save('a.pl', ":- multifile p/1. p(a)."), save('b.pl', "p(b)."), [a, b], save('a.pl', "p(new)."), [a], all(p(_))
%> [p(b),p(new)]
%? load("p(X) :- member(X, [1, 2])."), forall(p(X), (load("p(new)."), writeln(X))), all(p(_))
%> 1
%> 2
%> [p(new)]
%? save('b.pl', ":- writeln(b)."), [b], save('part.pl', "p(1)."), load(":- include(part)."), save('part.pl', "p(22)."), make, all(p(_))
%> b
%> [p(22)]
%? load(":- writeln(once), ensure_loaded(it), consult(it)."), ensure_loaded('it.pl')
%> once
%? make_directory(sub), save('sub/a.pl', ":- [b]."), save('sub/b.pl', "p(near)."), save('b.pl', "p(far)."), [sub/a], all(p(_))
%> [p(near)]
%? load("p(1). :- include(it). p(2)."), all(p(_))
%> [p(1),p(2)]
%! itself
%= 2
%? all(consult(nowhere)), all(use_module(library(nowhere))), all(consult(_)), all(consult(1)), all(consult(example(x)))
%> existence_error(source_sink,nowhere)
%> existence_error(source_sink,library(nowhere))
%> instantiation_error
%> domain_error(source_sink,1)
%> existence_error(source_sink,example(x))
%? consult(example(queens_select)), queens(4, Qs), print(Qs)
%> [3,1,4,2]

% A faulty clause or directive loses no other.
%? load("p(1).~n3 :- p(2).~np(X) :- 4, X.~n:- atom_length(_, _).~n:- fail.~na --> 5.~np(6)."), all(p(_))
%> [p(1),p(6)]
%! it.pl:2
%! it.pl:3
%! it.pl:4
%! it.pl:5
%! it.pl:6
%= 2
%? load("atom_length(_, 0). atom_length(_, 1). lists:last(_, mine)."), all(atom_length(abc, _))
%> [atom_length(abc,3)]
%! atom_length/2
%= 2
%? load("p(1). end_of_file. p(2)."), all(p(_))
%> [p(1)]

% Directives.
%? load(":- initialization(writeln(last)). :- initialization(writeln(now), now). ?- writeln(query).")
%> now
%> query
%> last
%? load(":- mode(p(+)). :- set_prolog_flag(double_quotes, codes). p(\"a\")."), all(p(_)), current_prolog_flag(double_quotes, F), print(F)
%> [p([97])]
%> codes
%? load(":- module(it, []). :- set_prolog_flag(double_quotes, codes)."), current_prolog_flag(double_quotes, F), print(F)
%> string
%? load(":- style_check(-singleton). p(X).")
%? load(":- if(fail). p(1). ) . :- if(true). p(2). :- else. p(3). :- endif. :- elif(true). p(4). :- elif(true). p(5). :- else. p(6). :- endif. p(7)."), all(p(_))
%> [p(4),p(7)]
%? load(":- if(exists_source(library(nowhere))). p(1). :- elif((exists_source(library(lists)), exists_source(it), \\+ exists_source(absent))). p(2). :- endif."), all(p(_))
%> [p(2)]
%? load(":- endif.~n:- if(true).")
%! it.pl:1
%! has no `:- endif`
%= 2
%? load("~n:- source_location(F, L), file_base_name(F, B), prolog_load_context(module, M), print(B-L-M). p."), source_file(p, F), file_base_name(F, B), nl, print(B)
%> 'it.pl'-2-user
%> 'it.pl'

% The program's own definition wins, and the libraries keep theirs.
%? load(":- use_module(library(lists)). append(_, _, mine). succ(_, mine)."), all(append([], [], _)), all(succ(1, _)), all(append([[a], [b]], _))
%> [append([],[],mine)]
%> [succ(1,mine)]
%> [append([[a],[b]],[a,b])]

% Large sources.
%?? length(L, 1000000), foldl([_, T, f(T)]>>true, L, a, Deep), tell('it.pl'), writeq(deep(Deep)), write('.\n'), told, [it], deep(D), D == Deep
%?? tell('it.pl'), write('g --> []'), forall(between(1, 100000, _), write(', [x]')), write('.\n'), told, [it], phrase(g, L), length(L, N), print(N)
%> 100000
%?? tell('it.pl'), forall(between(1, 3000, N), format("t(~d).~n", [N])), write(':- if(fail). t(no). :- endif. m:t(a). t(b).'), told, [it], aggregate_all(count, t(_), C), print(C), m:t(a)
%> 3001
%! t/1
