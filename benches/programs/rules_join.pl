% A million facts about orders, customers and products, joined from each side.
:- dynamic order/4, customer/2, product/2.

main :- join(900000).

join(Orders) :-
    Customers is Orders // 10, Products is Orders // 90,
    forall(between(1, Customers, Seed), ( Id is Seed - 1, scatter(Seed, 50, Region), assertz(customer(Id, Region)) )),
    forall(between(1, Products, Seed), ( Id is Seed - 1, scatter(Seed, 500, Price), assertz(product(Id, Price)) )),
    forall(between(1, Orders, Id),
           ( scatter(Id, Customers, Customer), Product is Id * 31 mod Products, Amount is Id mod 7 + 1,
             assertz(order(Id, Customer, Product, Amount)) )),
    aggregate_all(sum(Amount * Price),
                  ( between(0, 49, Region), customer(Customer, Region), order(_, Customer, Product, Amount),
                    product(Product, Price) ),
                  Takings),
    aggregate_all(count, ( product(Product, _), order(_, Customer, Product, _), customer(Customer, 7) ), Count),
    print(Takings-Count), nl.

% A number below Limit that depends on Seed alone, and is the same in every Prolog.
scatter(Seed, Limit, Value) :- Value is (Seed * Seed * 7919 + Seed * 104729) mod 1000003 mod Limit.
