//! Conversions between terms and any type that serde knows.

mod from_term;
mod json;
mod to_term;

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Answer, Error, ErrorKind, Result, Term};

/// serde recurses, so deeper values are refused.
const MAX_DEPTH: usize = 128;

impl Term {
    /// The term for any serializable value. It needs the `serde` feature.
    ///
    /// Plain values convert as [`FromTerm`](crate::FromTerm) lists. A struct or an enum's variant is a
    /// compound term, named in snake case, with its fields in order; one with no fields is an atom. A newtype
    /// struct is its content, and a map is a list of `Key-Value`. Values nest at most 128 deep.
    ///
    /// Types that use serde's `untagged`, `tag` or `flatten` do not come back from this form: an untagged `None`, for
    /// one, returns as the text `none`. Use [`Term::from_json`] for those.
    ///
    /// ```
    /// #[derive(serde::Serialize, serde::Deserialize, Debug, PartialEq)]
    /// enum Size { Small, ExtraLarge }
    /// #[derive(serde::Serialize, serde::Deserialize, Debug, PartialEq)]
    /// struct OrderLine { item: String, size: Size }
    ///
    /// let line = OrderLine { item: "tea".into(), size: Size::ExtraLarge };
    /// let term = ferz::Term::from_serde(&line)?;
    /// assert_eq!(term.to_string(), "order_line(tea, extra_large)");
    /// assert_eq!(term.deserialize::<OrderLine>()?, line);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn from_serde(value: &(impl Serialize + ?Sized)) -> Result<Term> {
        value.serialize(to_term::Serializer { depth: 0 })
    }

    /// The reverse of [`Term::from_serde`]. A struct is also made from a list of `Field-Value` or `Field=Value`.
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(from_term::Allowance::for_terms([self]).deserializer(self.clone()))
    }
}

impl Answer {
    /// The answer as a struct or a map, with a field for each variable. It needs the `serde` feature.
    ///
    /// Field names are variable names, so a struct wants `#[serde(rename_all = "PascalCase")]`.
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        let allowance = from_term::Allowance::for_terms(self.iter().map(|(_, value)| value));
        let entries = self.iter().map(|(name, value)| [name.into(), value.clone()]).collect();
        T::deserialize(serde::de::value::MapAccessDeserializer::new(allowance.entries(entries)))
    }
}

fn failure(message: impl Display) -> Error {
    Error::new(ErrorKind::Conversion, message.to_string())
}

impl serde::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Error {
        failure(message)
    }
}

impl serde::de::Error for Error {
    fn custom<T: Display>(message: T) -> Error {
        failure(message)
    }
}

fn deeper(depth: usize) -> Result<usize> {
    let too_deep = || failure(format_args!("the value nests more than {MAX_DEPTH} deep"));
    Some(depth + 1).filter(|&depth| depth <= MAX_DEPTH).ok_or_else(too_deep)
}

/// `order_line` for `OrderLine`, and `http_error` for `HTTPError`.
fn snake_case(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut snake = String::new();
    for (index, letter) in letters.iter().enumerate() {
        let starts_word = |before: &char| {
            let ends_capitals = letters.get(index + 1).is_some_and(|after| after.is_lowercase());
            before.is_alphanumeric() && (!before.is_uppercase() || ends_capitals)
        };
        if letter.is_uppercase() && letters[..index].last().is_some_and(starts_word) {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}
