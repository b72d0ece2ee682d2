//! Options from languages whose types are not Rust's. R has no scalars and writes 2 as 2.0, and a gene
//! or a series may have a number for its name.

use serde::de::value::SeqDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error as _, IntoDeserializer, MapAccess, Visitor};
use serde::forward_to_deserialize_any;
use serde_json::{Error, Result, Value};

use super::Request;

/// Below this, a float holds every whole number.
const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

pub(super) fn about(option: &str, cause: &Error) -> String {
    format!("⟦{option}⟧: {cause}")
}

/// Fills a struct by taking its fields out of a request.
pub(super) struct Fields<'a>(pub &'a mut Request);

impl<'de> Deserializer<'de> for Fields<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value> {
        unreachable!("options are structs with named fields, none of them flattened")
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor
            .visit_map(Given(fields.iter().filter_map(|&name| Some((name, self.0.remove(name)?))).collect()))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

struct Given(Vec<(&'static str, Value)>);

impl<'de> MapAccess<'de> for Given {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.0.last().map(|&(name, _)| seed.deserialize(name.into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        let (name, value) = self.0.pop().expect("a key comes before its value");
        seed.deserialize(Lenient(value)).map_err(|cause| Error::custom(about(name, &cause)))
    }
}

/// One option's value.
pub(super) struct Lenient(pub Value);

impl Lenient {
    fn scalar(self) -> Value {
        match self.0 {
            Value::Array(mut items) if items.len() == 1 => Self(items.remove(0)).scalar(),
            value => match value.as_f64() {
                Some(number) if number.fract() == 0.0 && number.abs() < EXACT => (number as i64).into(),
                _ => value,
            },
        }
    }
}

impl<'de> Deserializer<'de> for Lenient {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.scalar().deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.scalar() {
            Value::Number(number) => visitor.visit_string(number.to_string()),
            other => other.deserialize_string(visitor),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let items = if let Value::Array(items) = self.0 { items } else { vec![self.0] };
        SeqDeserializer::new(items.into_iter().map(Self)).deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.scalar().deserialize_enum(name, variants, visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct
        tuple tuple_struct map struct identifier ignored_any
    }
}

impl IntoDeserializer<'_, Error> for Lenient {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
