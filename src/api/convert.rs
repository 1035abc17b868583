//! Conversions between terms and Rust's own types.

use std::any::Any;
use std::sync::Arc;

use dashu_int::IBig;

use super::term::{Node, Term, View};
use super::{Error, Result};
use crate::term::{Handle, Number};

/// A Rust value that a [`Term`] can be converted to. [`From`] converts the other way.
///
/// | Rust | becomes | and is also made from |
/// | --- | --- | --- |
/// | integers | an integer | |
/// | `f32`, `f64` | a float | an integer or a fraction |
/// | `bool` | `true` or `false` | |
/// | `&str`, `String`, `char` | an atom | a string |
/// | `Vec`, arrays | a list | |
/// | `Option` | `none` or `some(X)` | a variable, as `None`; any other `X`, as `Some` |
/// | tuples | `A-B`, `A-B-C` and so on | `(A, B, C)` and `[A, B, C]` |
/// | `Arc<T>` | a handle, which programs can pass and compare, and neither make nor look into | |
///
/// ```
/// use ferz::{FromTerm, Term};
///
/// let term = Term::from(vec![("tea", Some(3)), ("jam", None)]);
/// assert_eq!(term.to_string(), "[tea-some(3), jam-none]");
/// let back = Vec::<(String, Option<u8>)>::from_term(&term)?;
/// assert_eq!(back[0], ("tea".to_owned(), Some(3)));
/// assert!(u8::from_term(&Term::from(300)).is_err());
/// # Ok::<(), ferz::Error>(())
/// ```
pub trait FromTerm: Sized {
    /// Converts `term`, or says why it does not fit.
    fn from_term(term: &Term) -> Result<Self>;
}

impl FromTerm for Term {
    fn from_term(term: &Term) -> Result<Term> {
        Ok(term.clone())
    }
}

impl From<&Term> for Term {
    fn from(term: &Term) -> Term {
        term.clone()
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Term {
            #[inline]
            fn from(value: $integer) -> Term {
                let small = i64::try_from(value).ok().map(Number::Int);
                Term::leaf(Node::Number(small.unwrap_or_else(|| IBig::from(value).into())))
            }
        }

        impl FromTerm for $integer {
            #[inline]
            fn from_term(term: &Term) -> Result<$integer> {
                if let Node::Number(Number::Int(small)) = *term.node()
                    && let Some(value) = <$integer>::try_from(small).ok()
                {
                    return Ok(value);
                }
                let value = term.to_big().ok_or_else(|| Error::mismatch("integer", term))?;
                value.try_into().map_err(|_| Error::mismatch(stringify!($integer), term))
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl From<$float> for Term {
            fn from(value: $float) -> Term {
                Term::leaf(Node::Number(Number::Float(value.into())))
            }
        }

        impl FromTerm for $float {
            fn from_term(term: &Term) -> Result<$float> {
                let Node::Number(number) = term.node() else { return Err(Error::mismatch("number", term)) };
                let value = number.to_float() as $float;
                let fits = value.is_finite() || matches!(number, Number::Float(exact) if !exact.is_finite());
                fits.then_some(value).ok_or_else(|| Error::mismatch(stringify!($float), term))
            }
        }
    )*};
}

floats!(f32 f64);

/// The engine lets go of the value at some collection after the last term that holds it has gone.
///
/// ```
/// use std::sync::Arc;
///
/// struct Release { version: u32 }
///
/// let mut engine = ferz::Engine::new();
/// engine.define("version", 2, |call| call.unify(1, call.get::<Arc<Release>>(0)?.version))?;
/// let mut query = engine.query("version(Release, V)")?.bind("Release", Arc::new(Release { version: 8 }))?;
/// assert_eq!(query.next().unwrap()?.get::<u32>("V")?, 8);
/// # Ok::<(), ferz::Error>(())
/// ```
impl<T: Any + Send + Sync> From<Arc<T>> for Term {
    fn from(value: Arc<T>) -> Term {
        Term::leaf(Node::Handle(Handle(value)))
    }
}

impl<T: Any + Send + Sync> FromTerm for Arc<T> {
    fn from_term(term: &Term) -> Result<Arc<T>> {
        let Node::Handle(Handle(value)) = term.node() else { return Err(Error::mismatch("handle", term)) };
        Arc::clone(value).downcast().map_err(|_| Error::mismatch(std::any::type_name::<T>(), term))
    }
}

impl From<bool> for Term {
    fn from(value: bool) -> Term {
        Term::atom(if value { "true" } else { "false" })
    }
}

impl FromTerm for bool {
    fn from_term(term: &Term) -> Result<bool> {
        let value = if let Node::Atom(text) = term.node() { text.parse().ok() } else { None };
        value.ok_or_else(|| Error::mismatch("boolean", term))
    }
}

impl From<&str> for Term {
    fn from(text: &str) -> Term {
        Term::atom(text)
    }
}

impl From<&String> for Term {
    fn from(text: &String) -> Term {
        Term::atom(text)
    }
}

impl From<String> for Term {
    fn from(text: String) -> Term {
        Term::atom(&text)
    }
}

impl FromTerm for String {
    fn from_term(term: &Term) -> Result<String> {
        match term.node() {
            Node::Atom(text) | Node::String(text) => Ok(text.to_string()),
            _ => Err(Error::mismatch("text", term)),
        }
    }
}

impl From<char> for Term {
    fn from(character: char) -> Term {
        character.to_string().into()
    }
}

impl FromTerm for char {
    fn from_term(term: &Term) -> Result<char> {
        let character = String::from_term(term).ok().and_then(|text| text.parse().ok());
        character.ok_or_else(|| Error::mismatch("character", term))
    }
}

impl<T: Into<Term>> From<Vec<T>> for Term {
    fn from(items: Vec<T>) -> Term {
        Term::list(items)
    }
}

impl<T: Into<Term>, const N: usize> From<[T; N]> for Term {
    fn from(items: [T; N]) -> Term {
        Term::list(items)
    }
}

impl<T: FromTerm> FromTerm for Vec<T> {
    fn from_term(term: &Term) -> Result<Vec<T>> {
        let View::List(items) = term.view() else { return Err(Error::mismatch("list", term)) };
        items.iter().map(T::from_term).collect()
    }
}

impl<T: Into<Term>> From<Option<T>> for Term {
    fn from(option: Option<T>) -> Term {
        option.map_or_else(|| Term::atom("none"), |value| Term::compound("some", [value]))
    }
}

/// The term that stands for an optional value, if there is one.
pub(super) fn present(term: &Term) -> Option<Term> {
    match term.node() {
        Node::Var(_) => None,
        Node::Atom(text) if &**text == "none" => None,
        _ => Some(term.as_compound("some").map_or_else(|| term.clone(), |[value]| value)),
    }
}

impl<T: FromTerm> FromTerm for Option<T> {
    fn from_term(term: &Term) -> Result<Option<T>> {
        present(term).as_ref().map(T::from_term).transpose()
    }
}

/// `A-B-C`, of one part or more.
pub(super) fn tuple(parts: impl IntoIterator<Item = Term>) -> Term {
    parts
        .into_iter()
        .reduce(|front, part| Term::compound("-", [front, part]))
        .unwrap_or(Term::leaf(Node::Nil))
}

/// The `length` parts of a tuple, in any of its spellings.
pub(super) fn tuple_parts(term: &Term, length: usize) -> Result<Vec<Term>> {
    if let View::List(items) = term.view()
        && items.len() == length
    {
        return Ok(items);
    }
    let (mut parts, mut rest) = (Vec::new(), term.clone());
    let is_dashed = term.as_compound::<2>("-").is_some();
    for _ in 1..length {
        let split = if is_dashed {
            rest.as_compound("-").map(|[front, last]| [last, front])
        } else {
            rest.as_compound(",")
        };
        let [part, others] =
            split.ok_or_else(|| Error::mismatch(if length == 2 { "pair" } else { "tuple" }, term))?;
        parts.push(part);
        rest = others;
    }
    parts.push(rest);
    if is_dashed {
        parts.reverse();
    }
    Ok(parts)
}

macro_rules! tuples {
    ($($length:literal: ($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Into<Term>),*> From<($($part),*)> for Term {
            fn from(parts: ($($part),*)) -> Term {
                tuple([$(parts.$index.into()),*])
            }
        }

        impl<$($part: FromTerm),*> FromTerm for ($($part),*) {
            fn from_term(term: &Term) -> Result<Self> {
                let parts = tuple_parts(term, $length)?;
                Ok(($($part::from_term(&parts[$index])?),*))
            }
        }
    )*};
}

tuples! {
    2: (A 0, B 1)
    3: (A 0, B 1, C 2)
    4: (A 0, B 1, C 2, D 3)
    5: (A 0, B 1, C 2, D 3, E 4)
    6: (A 0, B 1, C 2, D 3, E 4, F 5)
}
