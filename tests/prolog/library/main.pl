% Command lines.

:- module(script, []).
:- use_module(library(main)).

opt_type(v, verbose, boolean).
opt_type(verbose, verbose, boolean).
opt_type(n, count, nonneg).
opt_type(max_depth, depth, between(1, 9)).

opt_help(count, "How many").

main(Words) :- print(called(Words)).

parsed(Words) :- argv_options(Words, Positional, Options), print(Positional-Options).

%? script:main
%> called([])
%? argv_options([a, '--top-n=2', '--no-colour', '--fast', --, '--b'], Positional, Options), print(Positional-Options)
%> [a,'--b']-[top_n(2),colour(false),fast(true)]
%? script:parsed(['-vn3', a, '--no-verbose', '--max-depth', '4', '-n', '0'])
%> [a]-[verbose(true),count(3),verbose(false),depth(4),count(0)]
%? script:parsed(['--max-depth=10'])
%! the option --max_depth takes a value of type between(1,9), not 10
%= 1
%? script:parsed(['-x'])
%! there is no option -x
%= 1
%? catch(argv_options(script:['-n'], _, _, []), error(Formal, _), print(Formal))
%> opt_error(missing_value(n,nonneg))
%? script:parsed(['--help'])
%! -n NONNEG            How many
