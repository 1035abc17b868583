% The rows of a report are laid out with format/2: columns, numbers and quoted terms.

main :-
    aggregate_all(sum(Length), ( between(1, 120, Page), page(Page, Text), string_length(Text, Length) ), Sum),
    print(Sum), nl.

page(Page, Text) :-
    with_output_to(string(Text),
                   ( format("~`=t Page ~d ~`=t~72|~n", [Page]),
                     forall(between(1, 800, Line), row(Page, Line))
                   )).

row(Page, Line) :-
    Total is Page * Line * 37, Share is Line / 7.0,
    format("~a~t~12|~t~D~10+~t~2f~10+  ~w ~q~n", [invoice, Total, Share, due(Page, [Line]), 'Not paid']).
