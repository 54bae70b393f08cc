//! Reads typed data from a `Value`, in half the code that serde_json's own way compiles to.
//!
//! That reads every struct from a list as well as from an object, and takes the value apart as it goes. This reads a
//! struct only from an object, and borrows. A map's keys are text.

use std::slice;

use serde::Deserializer;
use serde::de::value::StrDeserializer;
use serde::de::{
    Deserialize, DeserializeSeed, EnumAccess, Error as _, Expected, MapAccess, SeqAccess, Unexpected, VariantAccess,
    Visitor,
};
use serde_json::{Error, Value, map};

#[derive(Clone, Copy)]
pub(super) struct Decoder<'a>(pub &'a Value);

struct Items<'a>(slice::Iter<'a, Value>);

struct MapEntries<'a> {
    rest: map::Iter<'a>,
    /// That of the last key read.
    value: &'a Value,
}

struct Variant<'a> {
    name: &'a str,
    contents: Decoder<'a>,
}

// These are kept out of line, so that they are not compiled again for every type.
impl<'a> Decoder<'a> {
    #[inline(never)]
    fn items(self, expected: &dyn Expected) -> Result<Items<'a>, Error> {
        self.0.as_array().map(|items| Items(items.iter())).ok_or_else(|| self.mismatch(expected))
    }

    #[inline(never)]
    fn entries(self, expected: &dyn Expected) -> Result<MapEntries<'a>, Error> {
        let object = self.0.as_object().ok_or_else(|| self.mismatch(expected))?;
        Ok(MapEntries { rest: object.iter(), value: &Value::Null })
    }

    #[inline(never)]
    fn variant(self) -> Result<Variant<'a>, Error> {
        if let Value::String(name) = self.0 {
            return Ok(Variant { name, contents: Decoder(&Value::Null) });
        }
        let mut entries = self.entries(&"string or map")?;
        match (entries.advance(), entries.rest.len()) {
            (Some(name), 0) => Ok(Variant { name, contents: Decoder(entries.value) }),
            _ => Err(Error::invalid_value(Unexpected::Map, &"map with a single key")),
        }
    }

    fn mismatch(self, expected: &dyn Expected) -> Error {
        let found = match self.0 {
            Value::Null => Unexpected::Unit,
            Value::Bool(truth) => Unexpected::Bool(*truth),
            Value::Number(_) => Unexpected::Other("number"),
            Value::String(text) => Unexpected::Str(text),
            Value::Array(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        Error::invalid_type(found, expected)
    }
}

impl<'a> MapEntries<'a> {
    #[inline(never)]
    fn advance(&mut self) -> Option<&'a str> {
        let (key, value) = self.rest.next()?;
        self.value = value;
        Some(key)
    }
}

/// Leaves to serde_json whatever has no typed data inside it.
macro_rules! as_serde_json_does {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
            self.0.$method(visitor)
        }
    )*};
}

impl<'a> Deserializer<'a> for Decoder<'a> {
    type Error = Error;

    as_serde_json_does! {
        deserialize_any deserialize_bool deserialize_char deserialize_str deserialize_string deserialize_unit
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_f32 deserialize_f64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_bytes deserialize_byte_buf
        deserialize_identifier deserialize_ignored_any
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let items = self.items(&"a list")?;
        visitor.visit_seq(items)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        let items = self.items(&"a list")?;
        if items.0.len() > length {
            return Err(Error::invalid_length(items.0.len(), &"a shorter list"));
        }
        visitor.visit_seq(items)
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(self.entries(&"a map")?)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(self.variant()?)
    }
}

impl<'a> SeqAccess<'a> for Items<'a> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        self.0.next().map(|item| seed.deserialize(Decoder(item))).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

impl<'a> MapAccess<'a> for MapEntries<'a> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>, Error> {
        self.advance().map(|key| seed.deserialize(StrDeserializer::new(key))).transpose()
    }

    fn next_value_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(Decoder(self.value))
    }
}

impl<'a> EnumAccess<'a> for Variant<'a> {
    type Error = Error;
    type Variant = Decoder<'a>;

    fn variant_seed<T: DeserializeSeed<'a>>(self, seed: T) -> Result<(T::Value, Decoder<'a>), Error> {
        Ok((seed.deserialize(StrDeserializer::<Error>::new(self.name))?, self.contents))
    }
}

impl<'a> VariantAccess<'a> for Decoder<'a> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        <()>::deserialize(self)
    }

    fn newtype_variant_seed<T: DeserializeSeed<'a>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::{Value, json};

    use super::Decoder;

    #[derive(Debug, PartialEq, Deserialize)]
    enum SampleEnum {
        Bare,
        One(u8),
        Two(i32, String),
        Named { pair: [bool; 2], maybe: Option<f64>, inner: Vec<SampleEnum>, any: Option<Value> },
    }

    #[test]
    fn it_accepts_and_refuses_what_serde_json_does() {
        let named = |fields| json!({ "Named": fields });
        let values = [
            json!("Bare"),
            json!({"Bare": null}),
            json!({"Bare": 1}),
            json!("One"),
            json!("Other"),
            json!({}),
            json!(3),
            json!({"One": 7}),
            json!({"One": 256}),
            json!({"One": 1.5}),
            json!({"One": 7, "Two": [1, "a"]}),
            json!({"Two": [-1, "a"]}),
            json!({"Two": [-1]}),
            json!({"Two": [-1, "a", 2]}),
            named(json!({"pair": [true, false], "inner": ["Bare", {"One": 1}], "any": {"a": [1]}, "unknown": [1]})),
            named(json!({"pair": [true, false], "inner": [], "maybe": 2})),
            named(json!({"pair": [true, false], "inner": [], "maybe": null})),
            named(json!({"pair": [true, false, true], "inner": []})),
            named(json!({"pair": [true, false], "inner": {}})),
            named(json!({"inner": []})),
            named(json!(null)),
        ];
        for value in values {
            assert_eq!(SampleEnum::deserialize(Decoder(&value)).ok(), SampleEnum::deserialize(&value).ok(), "{value}");
        }
    }
}
