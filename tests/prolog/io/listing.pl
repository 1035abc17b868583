% Listing clauses.

:- dynamic stock/2.

stock(tea, [green, 'Earl Grey']).

cheapest(Shop, Item) :-
    findall(Price-Name, (sells(Shop, Name, Price), Price > 0), Pairs),
    ( Pairs = [] -> Item = none ; Pairs = [_-Item] *-> true ; \+ (closed(Shop), late), sort(Pairs, [_-Item|_]) ),
    report_the_cheapest_item_to_the_customer(Shop, Item, "with our compliments").

sells(_, _, _) :- fail.
closed(never).
late.
report_the_cheapest_item_to_the_customer(_, _, _).

%? listing(stock/2)
%> :- dynamic stock/2.
%>
%> stock(tea, [green, 'Earl Grey']).
%>
%? listing(cheapest)
%> cheapest(Shop, Item) :-
%>     findall(Price-Name,
%>             ( sells(Shop, Name, Price),
%>               Price>0
%>             ),
%>             Pairs),
%>     (   Pairs=[]
%>     ->  Item=none
%>     ;   Pairs=[_-Item]
%>     *-> true
%>     ;   \+ ( closed(Shop),
%>              late
%>            ),
%>         sort(Pairs, [_-Item|_])
%>     ),
%>     report_the_cheapest_item_to_the_customer(Shop,
%>                                              Item,
%>                                              "with our compliments").
%>
%? with_output_to(string(Text), listing(last)), sub_string(Text, 0, _, _, "last(")
%? portray_clause((p --> {q, r}))
%> p -->
%>     { q,
%>       r
%>     }.
%? listing([late/0, closed])
%> late.
%>
%> closed(never).
%>
%? portray_clause(g(X, Y, X, _, "s", (Y:-1)))
%> g(A, B, A, _, "s", (B:-1)).
%? portray_clause((p(X) :- forall(q(X), (r ; s)), \+ t, X = (a, b)))
%> p(A) :-
%>     forall(q(A),
%>            (   r
%>            ;   s
%>            )),
%>     \+ t,
%>     A=(a, b).
%? portray_clause((:- p, q)), portray_clause((p --> q, [r])), portray_clause(+)
%> :- p,
%>    q.
%> p -->
%>     q,
%>     [r].
%> + .
