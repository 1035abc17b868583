% The initials of a phrase.

acronym(Phrase, Acronym) :- split_string(Phrase, " -_", " -_", Words), convlist([W, I]>>sub_string(W, 0, 1, _, I), Words, Initials),
    atomic_list_concat(Initials, Joined), string_upper(Joined, Acronym).

%? acronym("last-in  first-out _queue_", Acronym), print(Acronym), nl
%> "LIFOQ"
