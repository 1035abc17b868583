% Classes and case of a character or a code, by their C names.

:- module(ctypes,
          [ is_alnum/1, is_alpha/1, is_csym/1, is_digit/1, is_lower/1, is_punct/1, is_space/1, is_upper/1,
            is_ascii/1, is_cntrl/1, is_csymf/1, is_graph/1, is_print/1, is_white/1, is_endline/1, is_newline/1,
            is_endfile/1, is_period/1, is_quote/1, is_paren/2, is_digit/3, to_lower/2, to_upper/2, upper_lower/2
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

%! is_ascii(?Code): Code is below 128.
is_ascii(Code) :- code_type(Code, ascii).

%! is_cntrl(?Code): Code is a control character.
is_cntrl(Code) :- code_type(Code, cntrl).

%! is_csymf(?Code): Code is a letter or an underscore.
is_csymf(Code) :- code_type(Code, csymf).

%! is_graph(?Code): Code is a visible character.
is_graph(Code) :- code_type(Code, graph).

%! is_print(?Code): Code is a visible character or a space.
is_print(Code) :- code_type(Code, print).

%! is_white(?Code): Code is a space or a tab.
is_white(Code) :- code_type(Code, white).

%! is_endline(?Code): Code is a line feed or a carriage return.
is_endline(Code) :- code_type(Code, end_of_line).

%! is_newline(?Code): Code is a line feed.
is_newline(Code) :- Code = 10.

%! is_endfile(?Code): Code is -1, the end of a file.
is_endfile(Code) :- Code = -1.

%! is_period(?Code): Code is a mark that ends a sentence.
is_period(Code) :- code_type(Code, period).

%! is_quote(?Code): Code is a quotation mark.
is_quote(Code) :- code_type(Code, quote).

%! is_paren(?Open, ?Close): The two codes are a pair of brackets.
is_paren(0'(, 0')).
is_paren(0'[, 0']).
is_paren(0'{, 0'}).

%! is_digit(+Code, +Base, -Weight): Code is the digit for Weight in Base, up to 16.
is_digit(Code, Base, Weight) :- code_type(Code, xdigit(Weight)), Weight < Base.

%! upper_lower(?Upper, ?Lower): The two codes are the cases of one letter.
upper_lower(Upper, Lower) :- code_type(Upper, upper(Lower)).

%! to_lower(+Code, ?Lower): Lower is the code of Code in lower case.
to_lower(Code, Lower) :- code_type(Lower, to_lower(Code)).

%! to_upper(+Code, ?Upper): Upper is the code of Code in upper case.
to_upper(Code, Upper) :- code_type(Upper, to_upper(Code)).
