//! The deserializer that reads a term.

use std::cell::Cell;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, IntoDeserializer, Visitor};

use super::{deeper, failure, snake_case};
use crate::api::convert::{present, tuple_parts};
use crate::api::{Error, FromTerm, Result, Term, View};

/// How many more subterms may be read. A term whose parts are shared can unfold without practical end.
pub struct Allowance(Cell<usize>);

type Entries<'de, 'a> = MapDeserializer<'de, std::vec::IntoIter<(Deserializer<'a>, Deserializer<'a>)>, Error>;

impl Allowance {
    pub fn for_terms<'t>(terms: impl IntoIterator<Item = &'t Term>) -> Allowance {
        let size = terms.into_iter().map(|term| term.graph().links.len()).max().unwrap_or_default();
        Allowance(Cell::new(size.saturating_mul(64).max(1 << 22)))
    }

    pub fn deserializer(&self, term: Term) -> Deserializer<'_> {
        Deserializer { term, depth: 0, allowance: self }
    }

    pub fn entries<'de>(&self, pairs: Vec<[Term; 2]>) -> Entries<'de, '_> {
        self.entries_at(pairs, 0)
    }

    fn entries_at<'de>(&self, pairs: Vec<[Term; 2]>, depth: usize) -> Entries<'de, '_> {
        let at = |term| Deserializer { term, depth, allowance: self };
        MapDeserializer::new(
            pairs.into_iter().map(|[key, value]| (at(key), at(value))).collect::<Vec<_>>().into_iter(),
        )
    }
}

pub struct Deserializer<'a> {
    term: Term,
    depth: usize,
    allowance: &'a Allowance,
}

impl<'a> Deserializer<'a> {
    /// The depth of this term's `count` parts, if they may be read.
    fn descend(&self, count: usize) -> Result<usize> {
        let left = self.allowance.0.get().checked_sub(count);
        self.allowance
            .0
            .set(left.ok_or_else(|| failure("the term is too large once its shared parts are copied"))?);
        deeper(self.depth)
    }

    fn inner(&self, term: Term) -> Result<Deserializer<'a>> {
        Ok(Deserializer { term, depth: self.descend(1)?, ..*self })
    }

    fn visit_all<'de, V: Visitor<'de>>(&self, terms: Vec<Term>, visitor: V) -> Result<V::Value> {
        let depth = self.descend(terms.len())?;
        let parts = terms.into_iter().map(|term| Deserializer { term, depth, ..*self });
        de::Deserializer::deserialize_any(SeqDeserializer::new(parts), visitor)
    }

    fn visit_pairs<'de, V: Visitor<'de>>(&self, pairs: Vec<[Term; 2]>, visitor: V) -> Result<V::Value> {
        let depth = self.descend(2 * pairs.len())?;
        visitor.visit_map(self.allowance.entries_at(pairs, depth))
    }

    /// The name and the arguments of a compound term or an atom.
    fn parts(&self, expected: &str) -> Result<(&str, Vec<Term>)> {
        match self.term.view() {
            View::Compound(name, args) => Ok((name, args)),
            View::Atom(name) | View::String(name) => Ok((name, Vec::new())),
            _ => Err(Error::mismatch(expected, &self.term)),
        }
    }

    /// The arguments of a term that is named after the type `name`.
    fn fields_of(&self, name: &str) -> Result<Vec<Term>> {
        let expected = snake_case(name);
        let (found, args) = self.parts(&expected)?;
        if found == expected || found == name {
            Ok(args)
        } else {
            Err(Error::mismatch(&expected, &self.term))
        }
    }
}

impl<'de, 'a> IntoDeserializer<'de, Error> for Deserializer<'a> {
    type Deserializer = Deserializer<'a>;

    fn into_deserializer(self) -> Deserializer<'a> {
        self
    }
}

macro_rules! plain_values {
    ($($method:ident: $visit:ident),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(FromTerm::from_term(&self.term)?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Deserializer<'_> {
    type Error = Error;

    plain_values!(deserialize_i8: visit_i8, deserialize_i16: visit_i16, deserialize_i32: visit_i32);
    plain_values!(deserialize_u8: visit_u8, deserialize_u16: visit_u16, deserialize_u32: visit_u32);
    plain_values!(deserialize_i64: visit_i64, deserialize_i128: visit_i128, deserialize_f32: visit_f32);
    plain_values!(deserialize_u64: visit_u64, deserialize_u128: visit_u128, deserialize_f64: visit_f64);
    plain_values!(deserialize_str: visit_string, deserialize_string: visit_string, deserialize_char: visit_char);
    plain_values!(deserialize_bytes: visit_byte_buf, deserialize_byte_buf: visit_byte_buf);
    plain_values!(deserialize_bool: visit_bool, deserialize_identifier: visit_string);

    /// With no type to go by, a compound term is a map from its name to its arguments.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.term.view() {
            View::Var(_) => visitor.visit_none(),
            View::Handle(_) => Err(Error::mismatch("data", &self.term)),
            View::Atom("true" | "false") => self.deserialize_bool(visitor),
            View::Atom(text) | View::String(text) => visitor.visit_str(text),
            View::Integer(value) => visitor.visit_i64(value),
            View::BigInteger(_) if u64::from_term(&self.term).is_ok() => self.deserialize_u64(visitor),
            View::BigInteger(_) => self.deserialize_i128(visitor),
            View::Float(value) => visitor.visit_f64(value),
            View::Rational(..) => self.deserialize_f64(visitor),
            View::Dict(_, pairs) => self.visit_pairs(pairs.into_iter().map(Into::into).collect(), visitor),
            View::List(items) => self.visit_all(items, visitor),
            View::Compound(name, args) => self.visit_pairs(vec![[name.into(), Term::list(args)]], visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match present(&self.term) {
            Some(value) => visitor.visit_some(self.inner(value)?),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.term.view() == View::List(Vec::new()) {
            visitor.visit_unit()
        } else {
            Err(Error::mismatch("[]", &self.term))
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        if self.fields_of(name)?.is_empty() {
            visitor.visit_unit()
        } else {
            Err(Error::mismatch("atom", &self.term))
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self.inner(self.term.clone())?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.visit_all(Vec::from_term(&self.term)?, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.visit_all(tuple_parts(&self.term, length)?, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.visit_all(self.fields_of(name)?, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if let View::Dict(..) = self.term.view() {
            return self.deserialize_any(visitor);
        }
        let pair = |item: &Term| {
            item.as_compound("-")
                .or_else(|| item.as_compound("="))
                .ok_or_else(|| Error::mismatch("pair", item))
        };
        self.visit_pairs(Vec::from_term(&self.term)?.iter().map(pair).collect::<Result<_>>()?, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.term.view() {
            View::List(_) | View::Dict(..) => self.deserialize_map(visitor),
            _ => self.visit_all(self.fields_of(name)?, visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        let expected = snake_case(name);
        let (found, args) = self.parts(&expected)?;
        let variant = variants.iter().find(|&&variant| variant == found || snake_case(variant) == found);
        // An unknown name is passed on, for a variant that takes all others.
        visitor.visit_enum(Variant { name: variant.copied().unwrap_or(found), args, whole: &self })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }
}

struct Variant<'a> {
    name: &'a str,
    args: Vec<Term>,
    whole: &'a Deserializer<'a>,
}

impl Variant<'_> {
    fn exactly<const N: usize>(self) -> Result<[Term; N]> {
        let mismatch = |_| Error::mismatch(&format!("{}/{N}", snake_case(self.name)), &self.whole.term);
        self.args.try_into().map_err(mismatch)
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(IntoDeserializer::<Error>::into_deserializer(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        self.exactly().map(|[]| ())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        let whole = self.whole;
        self.exactly().and_then(|[content]| seed.deserialize(whole.inner(content)?))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.whole.visit_all(self.args, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value> {
        self.whole.visit_all(self.args, visitor)
    }
}
