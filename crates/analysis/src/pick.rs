//! One field of a serialisable struct, without writing out the others.

use std::fmt;

use serde::Serialize;
use serde::ser::{self, Impossible, SerializeMap, SerializeStruct, Serializer};
use serde_json::Value as Json;

/// The field `name` of a struct or a map, also among those that are flattened into it.
pub(crate) fn pick(whole: &impl Serialize, name: &str) -> Option<Json> {
    whole.serialize(Picker { name, is_next: false }).err()?.0
}

struct Picker<'a> {
    name: &'a str,
    /// Whether the last key of a map was the name.
    is_next: bool,
}

/// Ends the serialisation early, with the field if it was found.
#[derive(Debug)]
struct Stop(Option<Json>);

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search for a field has ended")
    }
}

impl std::error::Error for Stop {}

impl ser::Error for Stop {
    fn custom<T>(_: T) -> Self {
        Self(None)
    }
}

fn stop_if(is_wanted: bool, value: &(impl Serialize + ?Sized)) -> Result<(), Stop> {
    if is_wanted { Err(Stop(serde_json::to_value(value).ok())) } else { Ok(()) }
}

impl SerializeStruct for Picker<'_> {
    type Ok = ();
    type Error = Stop;

    fn serialize_field<T>(&mut self, key: &'static str, value: &T) -> Result<(), Stop>
    where
        T: Serialize + ?Sized,
    {
        stop_if(key == self.name, value)
    }

    fn end(self) -> Result<(), Stop> {
        Ok(())
    }
}

impl SerializeMap for Picker<'_> {
    type Ok = ();
    type Error = Stop;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Stop> {
        self.is_next = serde_json::to_value(key).is_ok_and(|key| key == self.name);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Stop> {
        stop_if(self.is_next, value)
    }

    fn end(self) -> Result<(), Stop> {
        Ok(())
    }
}

/// The methods for the shapes that have no fields.
macro_rules! without_fields {
    ($($method:ident $(<$value:ident>)? ($($argument:ty),*) -> $output:ty;)*) => {$(
        fn $method $(<$value: Serialize + ?Sized>)? (self, $(_: $argument),*) -> Result<$output, Stop> {
            Err(Stop(None))
        }
    )*};
}

type Never = Impossible<(), Stop>;
type Name = &'static str;

impl Serializer for Picker<'_> {
    type Ok = ();
    type Error = Stop;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeSeq = Never;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStructVariant = Never;

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Stop> {
        Ok(self)
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, Stop> {
        Ok(self)
    }

    without_fields! {
        serialize_i8(i8) -> (); serialize_i16(i16) -> (); serialize_i32(i32) -> ();
        serialize_u8(u8) -> (); serialize_u16(u16) -> (); serialize_u32(u32) -> ();
        serialize_i64(i64) -> (); serialize_u64(u64) -> (); serialize_bool(bool) -> ();
        serialize_f32(f32) -> (); serialize_f64(f64) -> (); serialize_char(char) -> ();
        serialize_str(&str) -> (); serialize_bytes(&[u8]) -> ();
        serialize_none() -> (); serialize_some<T>(&T) -> ();
        serialize_unit() -> (); serialize_unit_struct(Name) -> ();
        serialize_unit_variant(Name, u32, Name) -> ();
        serialize_newtype_struct<T>(Name, &T) -> ();
        serialize_newtype_variant<T>(Name, u32, Name, &T) -> ();
        serialize_seq(Option<usize>) -> Never;
        serialize_tuple(usize) -> Never;
        serialize_tuple_struct(Name, usize) -> Never;
        serialize_tuple_variant(Name, u32, Name, usize) -> Never;
        serialize_struct_variant(Name, u32, Name, usize) -> Never;
    }
}

#[cfg(test)]
mod tests {
    use entrograph_core::{Control, Seed};

    use crate::{Measure, Record};

    #[test]
    fn each_field_of_each_measure_is_that_of_its_record() {
        let [x, y] = [1, 2].map(|seed| entrograph_models::ar1(600, 0.8, Seed(seed)));
        for measure in Measure::all() {
            let reference = measure.needs_reference.then_some((&y).into());
            let configured = measure.with(&Record::new()).unwrap();
            let answer = configured.run((&x).into(), reference, Control::NONE).unwrap();
            for (name, value) in answer.record().into_iter().filter(|(name, _)| name != "rows") {
                assert_eq!(answer.field(&name), Some(value), "{name} of {}", measure.name);
            }
            assert_eq!(answer.field("no such field"), None);
        }
    }
}
