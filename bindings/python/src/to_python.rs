//! Terms as Python values. Nothing recurses, and a subterm that is shared stays so.

use std::cell::RefCell;

use dashu_int::IBig;
use ferz::{Answer, Term, View};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::classes::classes;
use crate::handles;

const CONS: &str = "[|]";
const KEPT_NAMES: usize = 256;

type Value<'py> = Bound<'py, PyAny>;

enum Shape {
    List,
    /// The elements of a list that does not end in `[]`, and then its end.
    Chain,
    Dict,
    Compound(String),
}

enum Opened<'py> {
    Leaf(Value<'py>),
    Container(Shape, Vec<Term>),
}

struct Open<'py> {
    identity: usize,
    shape: Shape,
    parts: std::vec::IntoIter<Term>,
    values: Vec<Value<'py>>,
}

fn cyclic() -> PyErr {
    PyValueError::new_err(
        "a cyclic term has no Python value; a variable whose name starts with _ is left out",
    )
}

fn large_integer<'py>(python: Python<'py>, digits: &str) -> PyResult<Value<'py>> {
    let (bytes, signed) = (digits.parse::<IBig>().unwrap_or_default().to_le_bytes(), PyDict::new(python));
    signed.set_item("signed", true)?;
    python.get_type::<PyInt>().call_method("from_bytes", (&*bytes, "little"), Some(&signed))
}

fn chain(list: &Term) -> PyResult<Vec<Term>> {
    let (mut parts, mut rest, mut seen) = (Vec::new(), list.clone(), FxHashSet::default());
    while let Some(Ok([head, tail])) =
        rest.parts().filter(|(name, _)| *name == CONS).map(|(_, args)| <[Term; 2]>::try_from(args))
    {
        seen.insert(rest.identity()).then(|| parts.push(head)).ok_or_else(cyclic)?;
        rest = tail;
    }
    parts.push(rest);
    Ok(parts)
}

#[inline]
fn open<'py>(python: Python<'py>, term: &Term) -> PyResult<Opened<'py>> {
    Ok(Opened::Leaf(match term.view() {
        View::Atom(text) => PyString::new(python, text).into_any(),
        View::Integer(value) => value.into_bound_py_any(python)?,
        View::Float(value) => value.into_bound_py_any(python)?,
        View::BigInteger(digits) => large_integer(python, &digits)?,
        View::String(text) => classes(python)?.string.bind(python).call1((text,))?,
        View::Var(name) => classes(python)?.var.bind(python).call1((name,))?,
        View::Rational(over, under) => classes(python)?
            .fraction
            .bind(python)
            .call1((value_of(python, &over)?, value_of(python, &under)?))?,
        View::List(items) => return Ok(Opened::Container(Shape::List, items)),
        View::Dict(_, pairs) => {
            return Ok(Opened::Container(
                Shape::Dict,
                pairs.into_iter().flat_map(<[Term; 2]>::from).collect(),
            ));
        }
        View::Compound("@", args) if args == ["none".into()] => python.None().into_bound(python),
        View::Compound("@", args) if args == [true.into()] || args == [false.into()] => {
            (args == [true.into()]).into_bound_py_any(python)?
        }
        View::Compound(CONS, args) if args.len() == 2 => {
            return Ok(Opened::Container(Shape::Chain, chain(term)?));
        }
        View::Compound(name, args) => return Ok(Opened::Container(Shape::Compound(name.to_owned()), args)),
        _ => handles::object_of(python, term)
            .ok_or_else(|| PyValueError::new_err(format!("{term} has no Python value")))?,
    }))
}

fn close<'py>(python: Python<'py>, shape: Shape, mut values: Vec<Value<'py>>) -> PyResult<Value<'py>> {
    let term = || classes(python).map(|classes| classes.term.bind(python));
    match shape {
        Shape::List => Ok(PyList::new(python, values)?.into_any()),
        Shape::Compound(name) if name == "-" && values.len() > 1 => {
            Ok(PyTuple::new(python, values)?.into_any())
        }
        Shape::Compound(name) => {
            values.insert(0, PyString::new(python, &name).into_any());
            term()?.call1(PyTuple::new(python, values)?)
        }
        Shape::Chain => {
            let end = values.pop().ok_or_else(cyclic)?;
            values.into_iter().try_rfold(end, |rest, head| term()?.call1((CONS, head, rest)))
        }
        Shape::Dict => {
            let dict = PyDict::new(python);
            values.chunks(2).try_for_each(|pair| dict.set_item(&pair[0], &pair[1]))?;
            Ok(dict.into_any())
        }
    }
}

#[inline]
pub fn value_of<'py>(python: Python<'py>, term: &Term) -> PyResult<Value<'py>> {
    match open(python, term)? {
        Opened::Leaf(value) => Ok(value),
        Opened::Container(shape, parts) => value_of_container(python, term, shape, parts),
    }
}

fn value_of_container<'py>(
    python: Python<'py>,
    root: &Term,
    shape: Shape,
    parts: Vec<Term>,
) -> PyResult<Value<'py>> {
    let start = |term: &Term, shape, parts: Vec<Term>| {
        let values = Vec::with_capacity(parts.len() + 1);
        Open { identity: term.identity(), shape, parts: parts.into_iter(), values }
    };
    // The containers that have been met, with no value until they are closed.
    let mut seen: FxHashMap<usize, Option<Value>> = FxHashMap::default();
    let (mut path, mut top) = (Vec::new(), start(root, shape, parts));
    loop {
        let Some(part) = top.parts.next() else {
            let value = close(python, top.shape, top.values)?;
            let Some(outer) = path.pop() else { return Ok(value) };
            seen.entry(top.identity).and_modify(|known| *known = Some(value.clone()));
            top = outer;
            top.values.push(value);
            continue;
        };
        match seen.get(&part.identity()) {
            Some(known) => top.values.push(known.clone().ok_or_else(cyclic)?),
            None => match open(python, &part)? {
                Opened::Leaf(value) => top.values.push(value),
                Opened::Container(shape, parts) => {
                    seen.extend((!parts.is_empty()).then(|| (part.identity(), None)));
                    path.push(std::mem::replace(&mut top, start(&part, shape, parts)));
                }
            },
        }
    }
}

/// The same few names come again and again.
fn attribute<'py>(python: Python<'py>, name: &str) -> Bound<'py, PyString> {
    thread_local! {
        static KNOWN: RefCell<FxHashMap<Box<str>, Py<PyString>>> = RefCell::default();
    }
    KNOWN.with_borrow(|known| Some(known.get(name)?.bind(python).clone())).unwrap_or_else(|| {
        let new = PyString::intern(python, name);
        KNOWN.with_borrow_mut(|known| {
            (known.len() < KEPT_NAMES).then(|| known.insert(name.into(), new.clone().unbind()))
        });
        new
    })
}

pub fn answer_of<'py>(python: Python<'py>, answer: &Answer) -> PyResult<Value<'py>> {
    let object = classes(python)?.answer.bind(python).call0()?;
    answer
        .iter()
        .try_for_each(|(name, term)| object.setattr(attribute(python, name), value_of(python, term)?))?;
    if !answer.residual_goals().is_empty() {
        let goals = answer.residual_goals().iter().map(|goal| value_of(python, goal));
        object.setattr(
            intern!(python, "constraints"),
            PyTuple::new(python, goals.collect::<PyResult<Vec<_>>>()?)?,
        )?;
    }
    Ok(object)
}
