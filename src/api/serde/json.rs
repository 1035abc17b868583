//! JSON values as terms, in the form that `json_read_dict/2` gives.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{MAX_DEPTH, failure};
use crate::api::{Error, FromTerm, Result, Term, View};
use crate::term::Cell;

impl Term {
    /// The term for a value's JSON form. It needs the `serde` feature.
    ///
    /// An object is a dict, an array a list and a string a string; `true`, `false` and `null` are atoms. So every JSON
    /// value comes back as it went, and serde's `untagged`, `tag` and `flatten` work. Values nest at most 128 deep.
    ///
    /// ```
    /// let value = serde_json::json!({"mfa": true, "ip": null, "roles": ["ops"]});
    /// let term = ferz::Term::from_json(&value)?;
    /// assert_eq!(term.to_string(), r#"_{ip:null, mfa:true, roles:["ops"]}"#);
    /// assert_eq!(term.to_json::<serde_json::Value>()?, value);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn from_json(value: &(impl Serialize + ?Sized)) -> Result<Term> {
        term_of(&serde_json::to_value(value).map_err(failure)?, 0)
    }

    /// The reverse of [`Term::from_json`]. Any other atom is a string too, and a fraction is a float.
    pub fn to_json<T: DeserializeOwned>(&self) -> Result<T> {
        let mut parts_left = self.graph().links.len().saturating_mul(64).max(1 << 22);
        T::deserialize(value_of(self, 0, &mut parts_left)?).map_err(failure)
    }
}

fn inside(depth: usize) -> Result<usize> {
    if depth < MAX_DEPTH {
        Ok(depth + 1)
    } else {
        Err(failure(format_args!("the value nests deeper than {MAX_DEPTH}")))
    }
}

/// A key that spells a small integer is that integer.
fn key_of(text: &str) -> Term {
    let number =
        text.parse().ok().filter(|&number: &i64| Cell::int(number).is_some() && number.to_string() == text);
    number.map_or_else(|| Term::atom(text), Term::from)
}

fn term_of(value: &Value, depth: usize) -> Result<Term> {
    Ok(match value {
        Value::Null => Term::atom("null"),
        Value::Bool(truth) => Term::from(*truth),
        Value::String(text) => Term::string(text),
        Value::Number(number) => {
            number.as_i128().map_or_else(|| number.as_f64().unwrap_or(f64::NAN).into(), Term::from)
        }
        Value::Array(items) => {
            Term::list(items.iter().map(|item| term_of(item, inside(depth)?)).collect::<Result<Vec<Term>>>()?)
        }
        Value::Object(fields) => {
            let pairs = fields.iter().map(|(key, value)| Ok((key_of(key), term_of(value, inside(depth)?)?)));
            Term::dict(Term::var("_"), pairs.collect::<Result<Vec<_>>>()?)?
        }
    })
}

fn value_of(term: &Term, depth: usize, parts_left: &mut usize) -> Result<Value> {
    *parts_left =
        parts_left.checked_sub(1).ok_or_else(|| failure("the term is too large once it is spelled out"))?;
    Ok(match term.view() {
        View::Atom("null") => Value::Null,
        View::Atom(truth @ ("true" | "false")) => Value::Bool(truth == "true"),
        View::Atom(text) | View::String(text) => text.into(),
        View::Integer(number) => number.into(),
        View::BigInteger(_) => u64::from_term(term)?.into(),
        View::Float(_) | View::Rational(..)
            if let Some(number) = serde_json::Number::from_f64(f64::from_term(term)?) =>
        {
            number.into()
        }
        View::List(items) => {
            items.iter().map(|item| value_of(item, inside(depth)?, parts_left)).collect::<Result<Value>>()?
        }
        View::Dict(_, pairs) => {
            let field = |(key, value): &(Term, Term)| {
                let key = String::from_term(key).unwrap_or_else(|_| key.written(1, 0));
                Ok((key, value_of(value, inside(depth)?, parts_left)?))
            };
            Value::Object(pairs.iter().map(field).collect::<Result<_>>()?)
        }
        _ => return Err(Error::mismatch("json_term", term)),
    })
}
