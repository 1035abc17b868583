//! The serializer that makes a term.

use serde::ser::{self, Serialize};

use super::{deeper, snake_case};
use crate::api::convert::tuple;
use crate::api::{Error, Result, Term};

#[derive(Clone, Copy)]
pub struct Serializer {
    pub depth: usize,
}

enum Shape {
    List,
    Tuple,
    /// Keys and values in turn.
    Map,
    Compound(&'static str),
}

pub struct Parts {
    serializer: Serializer,
    shape: Shape,
    terms: Vec<Term>,
}

impl Serializer {
    fn inner(self, value: &(impl Serialize + ?Sized)) -> Result<Term> {
        value.serialize(Serializer { depth: deeper(self.depth)? })
    }

    fn parts(self, shape: Shape) -> Result<Parts> {
        Ok(Parts { serializer: self, shape, terms: Vec::new() })
    }
}

impl Parts {
    fn add(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        self.serializer.inner(value).map(|term| self.terms.push(term))
    }

    fn finish(self) -> Result<Term> {
        let mut terms = self.terms.into_iter();
        Ok(match self.shape {
            Shape::List => Term::list(terms),
            Shape::Tuple => tuple(terms),
            Shape::Map => Term::list(std::iter::from_fn(|| terms.next().zip(terms.next()))),
            Shape::Compound(name) => Term::compound(&snake_case(name), terms),
        })
    }
}

macro_rules! plain_values {
    ($($method:ident: $value:ty),*) => {$(
        fn $method(self, value: $value) -> Result<Term> {
            Ok(value.into())
        }
    )*};
}

impl ser::Serializer for Serializer {
    type Ok = Term;
    type Error = Error;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    plain_values!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    plain_values!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    plain_values!(serialize_i128: i128, serialize_u128: u128, serialize_f32: f32, serialize_f64: f64);
    plain_values!(serialize_bool: bool, serialize_char: char, serialize_str: &str);

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Term> {
        Ok(bytes.to_vec().into())
    }

    fn serialize_none(self) -> Result<Term> {
        Ok(None::<Term>.into())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Term> {
        Ok(Some(self.inner(value)?).into())
    }

    fn serialize_unit(self) -> Result<Term> {
        Ok(tuple([]))
    }

    fn serialize_unit_struct(self, name: &'static str) -> Result<Term> {
        Ok(snake_case(name).into())
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<Term> {
        Ok(snake_case(variant).into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result<Term> {
        self.inner(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<Term> {
        Ok(Term::compound(&snake_case(variant), [self.inner(value)?]))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts> {
        self.parts(Shape::List)
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts> {
        self.parts(Shape::Tuple)
    }

    fn serialize_tuple_struct(self, name: &'static str, _: usize) -> Result<Parts> {
        self.parts(Shape::Compound(name))
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Parts> {
        self.parts(Shape::Compound(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts> {
        self.parts(Shape::Map)
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Parts> {
        self.parts(Shape::Compound(name))
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Parts> {
        self.parts(Shape::Compound(variant))
    }
}

/// Implements one of serde's traits for a value with parts. Each listed method adds a part.
macro_rules! collect {
    ($trait:ident: $($method:ident($($key:ty)?)),* $(; $skip:ident)?) => {
        impl ser::$trait for Parts {
            type Ok = Term;
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Result<()> {
                self.add(value)
            })*

            // Fields are known by position, so one that is left out keeps its place.
            $(fn $skip(&mut self, _: &'static str) -> Result<()> {
                self.add(&None::<()>)
            })?

            fn end(self) -> Result<Term> {
                self.finish()
            }
        }
    };
}

collect!(SerializeSeq: serialize_element());
collect!(SerializeTuple: serialize_element());
collect!(SerializeTupleStruct: serialize_field());
collect!(SerializeTupleVariant: serialize_field());
collect!(SerializeMap: serialize_key(), serialize_value());
collect!(SerializeStruct: serialize_field(&'static str); skip_field);
collect!(SerializeStructVariant: serialize_field(&'static str); skip_field);
