% Reports over orders, customers and products: joins, groups, sums and a ranking.

:- dynamic order/4, customer/2, product/3.

main :-
    forall(between(1, 500, Id), ( Region is Id mod 7, atom_concat(region, Region, Name), assertz(customer(Id, Name)) )),
    forall(between(1, 200, Id), ( Kind is Id mod 11, Price is Id * 13 mod 97 + 1, assertz(product(Id, Kind, Price)) )),
    forall(between(1, 30000, Id),
           ( Customer is Id * 31 mod 500 + 1, Product is Id * 17 mod 199 + 1, Count is Id mod 5 + 1,
             assertz(order(Id, Customer, Product, Count))
           )),
    forall(between(1, 4, _), reports(_)),
    reports(Reports), print(Reports), nl.

spending(Customer, Kind, Amount) :- order(_, Customer, Product, Count), product(Product, Kind, Price), Amount is Count * Price.

reports([Regions, Kinds, Best, Idle]) :-
    setof(Region, Customer^customer(Customer, Region), Names),
    findall(Region-Sum,
            ( member(Region, Names), aggregate_all(sum(Amount), ( customer(Id, Region), spending(Id, _, Amount) ), Sum) ),
            Regions),
    findall(Kind-Most, ( bagof(Amount, Id^spending(Id, Kind, Amount), Amounts), max_list(Amounts, Most) ), Kinds),
    findall(Sum-Id, ( customer(Id, _), aggregate_all(sum(Amount), spending(Id, _, Amount), Sum) ), Totals),
    sort(0, @>=, Totals, [Best|_]),
    aggregate_all(count, ( product(Product, _, _), \+ order(_, _, Product, _) ), Idle).
