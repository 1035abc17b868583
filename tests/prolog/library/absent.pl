% What SWI-Prolog has and ferz lacks is called that, and not a slip of the pen.

shift(_, _).

%? G = engine_create(_, true, _), G
%! SWI-Prolog has this; ferz does not: for answers a few at a time, use findnsols/4
%= 2
%? G = term_hash(_, _, _, _), G
%! SWI-Prolog has this; ferz does not; it has term_hash/2
%= 2
%? G = shift(1), G
%! there is shift/2; this call has 1 argument
%= 2
%? G = main, G
%! unknown procedure main/0
%= 2
