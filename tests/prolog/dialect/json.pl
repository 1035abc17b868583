% Reading and writing JSON.

:- use_module(library(http/json)).

all(Goal) :- all(Goal, Goal).

all(Shown, Goal) :-
    catch(findall(Shown, Goal, Found), error(Found, _), true),
    \+ \+ ( numbervars(Found, 0, _), print(Found), nl ).

read_as(Text, Options) :- all(Value, atom_json_dict(Text, Value, Options)).
written(Value, Options) :- json_write_dict(current_output, Value, Options), nl.

%? read_as('[1, -2.5e1, true, null, "text", {"k": []}, 123456789012345678901234567890]', [])
%> [[1,-25.0,true,null,"text",A{k:[]},123456789012345678901234567890]]
%? read_as('"a\\\\n\\\\u0041\\\\/"', []), atom_json_dict('"\\\\ud83d\\\\ude00"', S, []), string_codes(S, C), print(C)
%> ["a\\n\\u0041\\/"]
%> [92,117,100,56,51,100,92,117,100,101,48,48]
%? read_as('{"k": "v"}', [value_string_as(atom), default_tag(t)]), read_as('{"type": "t", "7": null}', [tag(type), null(nil)])
%> [t{k:v}]
%> [t{'7':nil}]
%? read_as('[1', []), read_as('{"k" 1}', []), read_as('tru', []), read_as('', []), read_as('{"k": 1, "k": 2}', [])
%> syntax_error(json(unexpected_end_of_file))
%> syntax_error(json(illegal_object))
%> syntax_error(json(unexpected_end_of_file))
%> syntax_error(json(unexpected_end_of_file))
%> duplicate_key(k)
%? all(T, atom_json_term('{"a": "b", "c": [false]}', T, []))
%> [json([a=b,c=[@(false)]])]
%? open_string("{\"n\": 1} [2]", In), json_read_dict(In, A, [default_tag(t)]), json_read_dict(In, B), json_read_dict(In, C, [end_of_file(end)]), print([A, B, C])
%> [t{n:1},[2],end]
%? written(_{k: [1, "two", three, null, 0.5]}, [width(0)]), written([], []), written("a\"b\n</", [])
%> {"k": [1, "two", "three", null, 0.5 ]}
%> []
%> "a\"b\n<\/"
%? written(_{outer: _{inner: [_{k: 1}]}}, [])
%> {"outer": {"inner": [ {"k":1} ]}}
%? numlist(1000, 1013, L), written(L, [tab(1000)])
%> [
%>   1000,
%>   1001,
%>   1002,
%>   1003,
%>   1004,
%>   1005,
%>   1006,
%>   1007,
%>   1008,
%>   1009,
%>   1010,
%>   1011,
%>   1012,
%>   1013
%> ]
%? json_write(current_output, json([b=1, a= @(true)])), nl
%> {"b":1, "a":true}
%? all(written(f(x), [])), all(written([_], []))
%> type_error(json_term,f(x))
%> instantiation_error
%? length(L, 2000), foldl([_, T, [T]]>>true, L, 1, Deep), atom_json_dict(Text, Deep, [width(0)]), atom_json_dict(Text, Again, []), Again == Deep

% The narrowest page on which an object stays on one line.
%? once((between(1, 30, Width), atom_json_dict(Text, _{a: 1, b: 1}, [width(Width)]), \+ sub_atom(Text, _, _, _, '\n'))), print(Width), nl
%> 16
