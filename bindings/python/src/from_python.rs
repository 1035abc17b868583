//! Python values as terms. Nothing recurses, and no value passes through Prolog text.

use dashu_int::IBig;
use ferz::Term;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use rustc_hash::FxHashMap;

use crate::classes::classes;
use crate::handles;

enum Shape {
    List,
    Dict,
    Compound(String),
}

/// A container, some of whose parts have been converted.
struct Open<'py> {
    address: usize,
    shape: Shape,
    parts: std::vec::IntoIter<Bound<'py, PyAny>>,
    terms: Vec<Term>,
}

enum Opened<'py> {
    Leaf(Term),
    Container(Shape, Vec<Bound<'py, PyAny>>),
}

/// A term is kept only once it has been wanted twice, since what is kept has to be copied into the terms around it.
enum Seen {
    Unfinished { is_again: bool },
    Once,
    Twice(Term),
}

fn unfit(error: ferz::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn integer(value: &Bound<PyAny>) -> PyResult<Term> {
    value.extract::<i64>().map(Term::from).or_else(|_| {
        // Python is slow to write many digits, and refuses to.
        let length = value.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
        let signed = PyDict::new(value.py());
        signed.set_item("signed", true)?;
        let bytes: Vec<u8> = value.call_method("to_bytes", (length, "little"), Some(&signed))?.extract()?;
        Term::integer(&IBig::from_le_bytes(&bytes).to_string()).map_err(unfit)
    })
}

#[inline]
fn open<'py>(value: &Bound<'py, PyAny>) -> PyResult<Opened<'py>> {
    if let Ok(text) = value.cast_exact::<PyString>() {
        Ok(Opened::Leaf(Term::atom(text.to_str()?)))
    } else if value.is_exact_instance_of::<PyInt>() {
        integer(value).map(Opened::Leaf)
    } else {
        open_other(value)
    }
}

fn open_other<'py>(value: &Bound<'py, PyAny>) -> PyResult<Opened<'py>> {
    let (python, classes) = (value.py(), classes(value.py())?);
    let is = |class: &Py<PyAny>| value.is_instance(class.bind(python));
    let name = || value.getattr(intern!(python, "name"))?.extract::<String>();
    Ok(Opened::Leaf(if let Ok(list) = value.cast::<PyList>() {
        return Ok(Opened::Container(Shape::List, list.iter().collect()));
    } else if let Ok(tuple) = value.cast::<PyTuple>() {
        if tuple.len() < 2 {
            return Err(PyTypeError::new_err(
                "a tuple is a pair, or longer; for a shorter sequence, use a list",
            ));
        }
        return Ok(Opened::Container(Shape::Compound("-".to_owned()), tuple.iter().collect()));
    } else if let Ok(dict) = value.cast::<PyDict>() {
        return Ok(Opened::Container(Shape::Dict, dict.iter().flat_map(<[_; 2]>::from).collect()));
    } else if let Ok(truth) = value.cast::<PyBool>() {
        Term::compound("@", [truth.is_true()])
    } else if value.is_none() {
        Term::compound("@", ["none"])
    } else if let Ok(float) = value.cast::<PyFloat>() {
        float.value().into()
    } else if let Ok(text) = value.cast::<PyString>() {
        if is(&classes.string)? { Term::string(text.to_str()?) } else { Term::atom(text.to_str()?) }
    } else if is(&classes.term)? {
        let args = value.getattr(intern!(python, "args"))?;
        return Ok(Opened::Container(Shape::Compound(name()?), args.cast::<PyTuple>()?.iter().collect()));
    } else if is(&classes.var)? {
        Term::var(&name()?)
    } else if is(&classes.rational)? {
        let part = |name| integer(&value.getattr(name)?.call_method0("__index__")?);
        Term::rational(part("numerator")?, part("denominator")?).map_err(unfit)?
    } else {
        handles::term_of(value)
    }))
}

fn close(shape: Shape, terms: Vec<Term>) -> PyResult<Term> {
    match shape {
        Shape::List => Ok(Term::list(terms)),
        Shape::Compound(name) => Ok(Term::compound(&name, terms)),
        Shape::Dict => {
            let mut parts = terms.into_iter();
            Term::dict(Term::var("_"), std::iter::from_fn(|| parts.next().zip(parts.next()))).map_err(
                |error| {
                    PyTypeError::new_err(format!("a dict's keys must be strings or small integers: {error}"))
                },
            )
        }
    }
}

#[inline]
pub fn term_of(value: &Bound<PyAny>) -> PyResult<Term> {
    match open(value)? {
        Opened::Leaf(term) => Ok(term),
        Opened::Container(shape, parts) => term_of_container(value, shape, parts),
    }
}

fn term_of_container<'py>(
    root: &Bound<'py, PyAny>,
    shape: Shape,
    parts: Vec<Bound<'py, PyAny>>,
) -> PyResult<Term> {
    let start = |value: &Bound<PyAny>, shape, parts: Vec<_>| {
        let terms = Vec::with_capacity(parts.len());
        Open { address: value.as_ptr().addr(), shape, parts: parts.into_iter(), terms }
    };
    // It holds each container too, so that no address is used twice.
    let mut seen: FxHashMap<usize, (Bound<PyAny>, Seen)> = FxHashMap::default();
    let (mut path, mut top) = (Vec::new(), start(root, shape, parts));
    loop {
        let Some(part) = top.parts.next() else {
            let term = close(top.shape, top.terms)?;
            if let Some((_, state)) = seen.get_mut(&top.address) {
                let is_again = matches!(state, Seen::Unfinished { is_again: true });
                *state = if is_again { Seen::Twice(term.clone()) } else { Seen::Once };
            }
            let Some(outer) = path.pop() else { return Ok(term) };
            top = outer;
            top.terms.push(term);
            continue;
        };
        let is_again = match seen.get(&part.as_ptr().addr()) {
            Some((_, Seen::Unfinished { .. })) => {
                return Err(PyValueError::new_err("a value that holds itself cannot be given to Prolog"));
            }
            Some((_, Seen::Twice(term))) => {
                top.terms.push(term.clone());
                continue;
            }
            known => known.is_some(),
        };
        match open(&part)? {
            Opened::Leaf(term) => top.terms.push(term),
            Opened::Container(shape, parts) => {
                path.push(std::mem::replace(&mut top, start(&part, shape, parts)));
                seen.insert(top.address, (part, Seen::Unfinished { is_again }));
            }
        }
    }
}
