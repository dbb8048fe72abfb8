//! Values that are written the same way in flags, plan files and the journal.

use std::{fmt, marker::PhantomData, str::FromStr};

use serde::de;

/// Implements serde's traits for a type through its `Display` and `FromStr`.
#[macro_export]
macro_rules! serde_as_text {
    ($($type:ty),+) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any($crate::text_form::TextVisitor(std::marker::PhantomData))
            }
        }
    )+};
}
pub use serde_as_text;

/// Why some text does not parse, or why a value is out of range. Its message says what to write instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidValue(String);

impl From<String> for InvalidValue {
    fn from(message: String) -> Self {
        Self(message)
    }
}

/// This also lets `?` turn the error into a [`Refusal`](crate::Refusal).
impl From<InvalidValue> for String {
    fn from(error: InvalidValue) -> Self {
        error.0
    }
}

/// Makes an [`InvalidValue`] from the arguments of `format!`.
#[macro_export]
macro_rules! invalid_value {
    ($($message:tt)+) => { $crate::InvalidValue::from(format!($($message)+)) };
}

/// The message for text that names no variant of the enum `T`.
pub fn unknown_name<T: strum::VariantNames>(text: &str, noun: &str) -> String {
    format!("{text:?} is not a {noun}: use {}", T::VARIANTS.join(", "))
}

/// Parses text, and numbers as their text, so that a plan may say `moves = 8` or `moves = "8"`.
pub struct TextVisitor<T>(pub PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> de::Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text in quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}
