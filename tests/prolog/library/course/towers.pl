% The towers of Hanoi, in the style of an older textbook.

move(0, _, _, _) :- !.
move(N, A, B, C) :- M is N - 1, move(M, A, C, B), gensym(step, Step), writef('%8L%w -> %w\n', [Step, A, B]), move(M, C, B, A).

%? reset_gensym(step), move(2, left, right, middle)
%> step1   left -> middle
%> step2   left -> right
%> step3   middle -> right

%? to_upper(0'q, U), to_lower(U, L), sublist(is_upper, [U, L], Capitals), checklist(is_alpha, Capitals), writef('%s', [Capitals])
%> Q
