% Taking solutions a few at a time.

square(S) :- between(1, 7, N), S is N * N.

%? findall(Batch, findnsols(3, S, square(S), Batch), Batches), print(Batches), nl
%> [[1,4,9],[16,25,36],[49]]

%? findall(D, distinct(D, (square(S), D is S mod 10)), Endings), findall(S, offset(5, square(S)), Late), print([Endings, Late]), nl
%> [[1,4,9,6,5],[36,49]]

%? findall(P-Ss, group_by(P, S, (square(S), P is S mod 2), Ss), Groups), print(Groups), nl
%> [0-[4,16,36],1-[1,9,25,49]]
