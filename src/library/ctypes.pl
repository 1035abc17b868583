% Classes and case of a character or a code, by their C names.

:- module(ctypes,
          [ is_alnum/1, is_alpha/1, is_csym/1, is_digit/1, is_lower/1, is_punct/1, is_space/1, is_upper/1,
            to_lower/2, to_upper/2
          ]).

%! is_alnum(?Code): Code is a letter or a digit.
is_alnum(Code) :- code_type(Code, alnum).

%! is_alpha(?Code): Code is a letter.
is_alpha(Code) :- code_type(Code, alpha).

%! is_csym(?Code): Code is a letter, a digit or an underscore.
is_csym(Code) :- code_type(Code, csym).

%! is_digit(?Code): Code is a decimal digit.
is_digit(Code) :- code_type(Code, digit).

%! is_lower(?Code): Code is a lower-case letter.
is_lower(Code) :- code_type(Code, lower).

%! is_punct(?Code): Code is a visible character that is no letter or digit.
is_punct(Code) :- code_type(Code, punct).

%! is_space(?Code): Code is layout.
is_space(Code) :- code_type(Code, space).

%! is_upper(?Code): Code is an upper-case letter.
is_upper(Code) :- code_type(Code, upper).

%! to_lower(+Code, ?Lower): Lower is the code of Code in lower case.
to_lower(Code, Lower) :- code_type(Lower, to_lower(Code)).

%! to_upper(+Code, ?Upper): Upper is the code of Code in upper case.
to_upper(Code, Upper) :- code_type(Upper, to_upper(Code)).
