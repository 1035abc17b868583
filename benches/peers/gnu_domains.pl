% What the programs named domains_* take from library(clpfd), for GNU Prolog's own solver.
:- op(700, xfx, ins).
:- op(450, xfx, ..).

Variables ins Low..High :- fd_domain(Variables, Low, High).

all_different(Variables) :- fd_all_different(Variables).

labeling([], Variables) :- fd_labeling(Variables).
labeling([ff], Variables) :- fd_labeling(Variables, [variable_method(ff)]).
