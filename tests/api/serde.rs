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
