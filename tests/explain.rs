//! `ferz queens explain`, against a plain model of the search.
#![cfg(feature = "cli")]

use std::process::{Command, Output};

use serde_json::{Value, json};

const EXAMPLE: &str = include_str!("../examples/queens.pl");
const CLAIM: &str = "place_queen(Row, [Row|_], [Row|_], [Row|_]).";
/// Each kind of line, and how its name changes from one row to the next.
const LINES: [(&str, i64); 3] = [("column", 0), ("up", 1), ("down", -1)];

fn explain(words: &str, program: Option<&str>) -> Output {
    let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new(env!("CARGO_BIN_EXE_ferz")));
    command.args(["queens", "explain"]).args(words.split(' ')).current_dir(&folder);
    if let Some(program) = program {
        std::fs::write(folder.path().join("mine.pl"), program).unwrap();
        command.args(["--program", "mine.pl"]);
    }
    command.output().unwrap()
}

fn told(words: &str, program: Option<&str>) -> Vec<Value> {
    let output = explain(&format!("{words} --format json"), program);
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The whole search, trying `columns` in that order. `placed` has each standing queen's column.
fn model(columns: &[i64], lines: &[(&str, i64)], placed: &[i64]) -> Vec<Value> {
    if placed.len() == columns.len() {
        let mut rows: Vec<usize> = (1..=placed.len()).collect();
        rows.sort_by_key(|row| placed[row - 1]);
        return vec![json!({ "event": "solution", "queens": rows })];
    }
    let (queen, mut events) = (placed.len() as i64 + 1, Vec::new());
    for &column in columns {
        let rival = lines.iter().find_map(|&(on, slope)| {
            let holder = (1..).zip(placed).find(|&(row, at)| at - column == slope * (queen - row));
            holder.map(|(by, _)| (on, by))
        });
        if let Some((on, by)) = rival {
            events.push(json!({ "event": "clash", "queen": queen, "column": column, "on": on, "by": by }));
        } else {
            events.push(json!({ "event": "place", "queen": queen, "column": column }));
            events.extend(model(columns, lines, &[placed, &[column]].concat()));
            events.push(json!({ "event": "undo", "queen": queen, "column": column }));
        }
    }
    events
}

#[test]
fn the_story_is_the_search() {
    for size in 0..=6 {
        let whole = model(&Vec::from_iter(1..=size), &LINES, &[]);
        assert_eq!(told(&format!("{size} --all"), None), whole);
        let first = whole.split_inclusive(|event| event["event"] == "solution").next().unwrap();
        assert_eq!(told(&size.to_string(), None), first);
    }
    assert_eq!(["3", "4"].map(|size| explain(size, None).status.code()), [Some(1), Some(0)]);
}

#[test]
fn a_changed_program_changes_the_story() {
    let with_claim = |claim: &str| told("5 --all", Some(&EXAMPLE.replace(CLAIM, claim)));
    let swapped = EXAMPLE.replace(CLAIM, "") + CLAIM;
    assert_eq!(told("5 --all", Some(&swapped)), model(&[5, 4, 3, 2, 1], &LINES, &[]));
    let columns = [1, 2, 3, 4, 5];
    assert_eq!(with_claim("place_queen(Q, [Q|_], _, [Q|_])."), model(&columns, &[LINES[0], LINES[2]], &[]));
    let with_a_body = "place_queen(Q, [C|_], [U|_], [D|_]) :- C = Q, U = Q, D = Q, writeln(Q).";
    assert_eq!(with_claim(with_a_body), model(&columns, &LINES, &[]));
    let refusal = json!({ "event": "clash", "queen": 1, "column": 1, "on": null, "by": null });
    assert_eq!(with_claim("place_queen(Q, [Q|_], [Q|_], [Q|_]) :- Q > 1.")[0], refusal);
}

#[test]
fn every_format_copes_with_lists_that_are_not_shared() {
    let program = EXAMPLE.replace("Columns, [_|Ups], Downs)", "Columns, _, Downs)");
    for format in ["text", "json", "html"] {
        let output = explain(&format!("4 --all --format {format}"), Some(&program));
        assert!(output.status.success() && !output.stdout.is_empty(), "{output:?}");
    }
}

#[test]
fn what_cannot_be_told_is_refused() {
    let from_row_zero = EXAMPLE
        .replace("    place_queen(Row, Columns, Ups, Downs).", "    place_queen(0, Columns, Ups, Downs).");
    let cases = [
        ("4", Some(include_str!("../examples/queens_select.pl")), "does not define place_queen/4"),
        ("4", Some(CLAIM), "does not define queens/2"),
        ("4", Some("queens(N, Qs) :- ."), "could not be loaded"),
        ("4 --program missing.pl", None, "missing.pl"),
        ("4", Some(&from_row_zero), "a row from 1 to 4"),
        ("4", Some(&EXAMPLE.replace("Row - 1", "Row - Unknown")), "mine.pl:"),
        ("4", Some(&format!("queens(_, none). {CLAIM}")), "not a list of row numbers"),
        ("1000000", None, "smaller N"),
        ("10 --all", None, "200,000"),
    ];
    for (words, program, reason) in cases {
        let output = explain(words, program);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{reason}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{reason}: {output:?}");
    }
}

#[test]
fn program_text_cannot_end_the_pages_script() {
    let program = EXAMPLE.replace("Row > 0,", "Row > 0, atom('</script><b>'),");
    let page = String::from_utf8(explain("4 --format html", Some(&program)).stdout).unwrap();
    assert!(page.contains(r"\u003c/script>\u003cb>") && !page.contains("</script><b>"));
}
