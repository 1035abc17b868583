//! The user's own types, through serde.

use std::collections::BTreeMap;

use ferz::{Engine, ErrorKind, Term};
use serde::{Deserialize, Serialize};

use crate::all;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    NoCorners,
    Circle(f64),
    Line(i8, i8),
    HTMLBox { inner: Box<Shape> },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Id(u64);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct WallChart {
    id: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    shapes: Vec<Shape>,
    marks: BTreeMap<char, (bool, u8)>,
}

fn read(text: &str) -> Term {
    all(&mut Engine::new(), &format!("X = {text}")).remove(0)
}

#[test]
fn structs_and_enums_are_compound_terms() {
    let boxed = Shape::HTMLBox { inner: Box::new(Shape::NoCorners) };
    let shapes = vec![Shape::Circle(0.5), Shape::Line(1, -1), boxed];
    let chart = WallChart { id: Id(u64::MAX), title: None, shapes, marks: [('a', (true, 2))].into() };
    let term = Term::from_serde(&chart).unwrap();
    assert_eq!(
        term,
        read(
            "wall_chart(18446744073709551615, none, [circle(0.5), line(1, -1), html_box(no_corners)], [a-(true-2)])"
        )
    );
    assert_eq!(term.deserialize::<WallChart>().unwrap(), chart);
    let by_name: WallChart = read("[marks = [], id - 1, shapes = [], title = plan]").deserialize().unwrap();
    assert_eq!((by_name.id, by_name.title), (Id(1), Some("plan".into())));
}

#[test]
fn an_answer_is_a_struct_of_its_variables() {
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Row {
        first_shape: Shape,
        count: Option<u8>,
    }
    let mut engine = Engine::new();
    let answer = engine
        .query("FirstShape = circle(2), var(Count), Spare = f(Spare)")
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(answer.deserialize::<Row>().unwrap(), Row { first_shape: Shape::Circle(2.0), count: None });
    let any: serde_json::Value = read("[1, a, true, f(0.5)]").deserialize().unwrap();
    assert_eq!(any.to_string(), r#"[1,"a",true,{"f":[0.5]}]"#);
}

#[test]
fn misfits_and_endless_terms_are_errors() {
    for text in [
        "square(1)",
        "circle",
        "circle(1, 2)",
        "no_corners(1)",
        "line(1)",
        "line(1, 2, 3)",
        "line(1, 200)",
        "7",
        "_",
        "html_box(X)",
    ] {
        assert_eq!(read(text).deserialize::<Shape>().unwrap_err().kind(), ErrorKind::Conversion, "{text}");
    }
    assert!(read("door_chart(1, none, [], [])").deserialize::<WallChart>().is_err());
    let deep = (0..200).fold(Shape::NoCorners, |inner, _| Shape::HTMLBox { inner: Box::new(inner) });
    assert!(Term::from_serde(&deep).unwrap_err().to_string().contains("128 deep"));

    #[derive(Debug, Deserialize)]
    struct Fork(Vec<Fork>);
    assert_eq!(read("[[], [[]]]").deserialize::<Fork>().unwrap().0.len(), 2);
    let shared = (0..60).fold(Term::list([0; 0]), |half, _| Term::list([half.clone(), half]));
    assert!(shared.deserialize::<Fork>().unwrap_err().to_string().contains("too large"));
}

#[test]
fn dicts_fill_structs_and_maps() {
    let chart: WallChart =
        read("_{shapes: [circle(1r2)], marks: _{a: true-2}, id: 7}").deserialize().unwrap();
    let (shapes, marks) = (vec![Shape::Circle(0.5)], [('a', (true, 2))].into());
    assert_eq!(chart, WallChart { id: Id(7), title: None, shapes, marks });
    let any: serde_json::Value = read(r#"tag{b: [1r4, _{}], a: "text"}"#).deserialize().unwrap();
    assert_eq!(any.to_string(), r#"{"a":"text","b":[0.25,{}]}"#);
    assert_eq!(read("_{id: 7}").deserialize::<WallChart>().unwrap_err().kind(), ErrorKind::Conversion);
}

#[test]
fn json_comes_back_as_it_went() {
    let value = serde_json::json!({
        "empty": [null, {}, [], "", "null", "[]"], "numbers": [0, -0.0, 1.0, 1e300, u64::MAX, i64::MIN],
        "7": true, "07": false, "-0": 1, "[]": 2, "": {"é": {"true": "true"}},
    });
    let mut engine = Engine::new();
    let query = engine.query("copy_term(Given, X), get_dict(7, X, true)").unwrap();
    let answer = query.bind("Given", Term::from_json(&value).unwrap()).unwrap().next().unwrap().unwrap();
    let back: serde_json::Value = answer.get::<Term>("X").unwrap().to_json().unwrap();
    assert_eq!(back.to_string(), value.to_string());
    for unfit in ["f(x)", "_", "[1|_]", "100000000000000000000"] {
        assert_eq!(read(unfit).to_json::<serde_json::Value>().unwrap_err().kind(), ErrorKind::Conversion);
    }
    let shared = (0..60).fold(Term::list([0; 0]), |half, _| Term::list([half.clone(), half]));
    assert!(shared.to_json::<serde_json::Value>().unwrap_err().to_string().contains("too large"));
}

#[test]
fn json_keeps_untagged_tagged_and_flattened_types() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    #[serde(untagged)]
    enum Either {
        Count(Option<u8>),
        Name(String),
    }
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    #[serde(tag = "kind")]
    enum Event {
        Login { choices: Vec<Either> },
    }
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Entry {
        time: u64,
        #[serde(flatten)]
        event: Event,
    }
    let choices = vec![Either::Count(None), Either::Name("none".into()), Either::Count(Some(1))];
    let entry = Entry { time: 9, event: Event::Login { choices } };
    assert_eq!(Term::from_json(&entry).unwrap().to_json::<Entry>().unwrap(), entry);
}
