//! Prices a parcel with rules in Prolog, over tariffs and arithmetic in Rust.

use ferz::{Engine, Limits, Term};

const RULES: &str = "
    quote(Grams, Carrier, Cents) :-
        tariff(Carrier, MaxGrams, CentsPerKilo),
        (   Grams =< MaxGrams
        ->  started_kilos(Grams, Kilos),
            Cents is Kilos * CentsPerKilo
        ;   format('too heavy for ~w~n', [Carrier]),
            fail
        ).
";

const TARIFFS: [(&str, u32, u32); 3] = [("bicycle", 2_000, 150), ("van", 30_000, 210), ("ship", 900_000, 95)];

#[derive(serde::Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Quote {
    carrier: String,
    cents: u32,
}

fn main() -> ferz::Result<()> {
    let mut engine = Engine::builder().limits(Limits::default().inferences(10_000)).build();
    engine.define("started_kilos", 2, |call| call.unify(1, call.get::<u32>(0)?.div_ceil(1_000)))?;
    engine.define_nondet("tariff", |_| {
        Ok(TARIFFS.map(|(carrier, max_grams, rate)| Ok([Term::from(carrier), max_grams.into(), rate.into()])))
    })?;
    engine.consult("shipping.pl", RULES)?;

    let mut remarks = Vec::new();
    for answer in engine.query("quote(Grams, Carrier, Cents)")?.bind("Grams", 2_400)?.output(&mut remarks) {
        let Quote { carrier, cents } = answer?.deserialize()?;
        println!("{carrier}: {cents} cents");
    }
    print!("{}", String::from_utf8_lossy(&remarks));
    Ok(())
}
