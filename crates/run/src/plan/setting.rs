//! How settings are declared, read from text, laid over each other and given their defaults.
//!
//! A setting is one line in a [`settings_table`], with a key that is both its flag and its key in a plan file. From
//! that line come its parsing, its place in the journal, and its part in [comparing plans](super::identity).

use std::{fmt::Display, ops::Deref, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Declares a struct of settings that implements [`Table`]. The fields after the `;` have no key.
macro_rules! settings_table {
    (
        $(#[$table_attribute:meta])*
        pub struct $table:ident {
            $($(#[$attribute:meta])* $key:literal => $field:ident: $type:ty,)+
            ;
            $($(#[$plain_attribute:meta])* $plain_field:ident: $plain_type:ty,)*
        }
    ) => {
        $(#[$table_attribute])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub struct $table {
            $($(#[$attribute])* pub $field: $type,)+
            $($(#[$plain_attribute])* pub $plain_field: $plain_type,)*
        }

        impl $crate::plan::setting::Table for $table {
            fn fields(&self) -> Vec<(&'static str, &dyn $crate::plan::setting::Field)> {
                vec![$(($key, &self.$field)),+]
            }

            fn field_mut(&mut self, key: &str) -> Option<&mut dyn $crate::plan::setting::Field> {
                match key {
                    $($key => Some(&mut self.$field),)+
                    _ => None,
                }
            }

            fn copy_from(&mut self, other: &Self, key: &str) {
                $(if key == $key {
                    self.$field = other.$field.clone();
                })+
            }

            fn or(&self, base: &Self) -> Self {
                let mut table = self.clone();
                $(if $crate::plan::setting::is_unset(&self.$field) {
                    table.$field = base.$field.clone();
                })+
                table
            }
        }
    };
}
pub(super) use settings_table;

/// A struct of settings that can be reached by their keys.
pub trait Table {
    fn fields(&self) -> Vec<(&'static str, &dyn Field)>;

    fn field_mut(&mut self, key: &str) -> Option<&mut dyn Field>;

    /// Takes one setting from `other`, whether it was given there or not.
    fn copy_from(&mut self, other: &Self, key: &str);

    /// This table, with each setting that the user did not give taken from `base`.
    fn or(&self, base: &Self) -> Self;

    fn keys(&self) -> Vec<&'static str> {
        self.fields().into_iter().map(|(key, _)| key).collect()
    }

    fn given_keys(&self) -> Vec<&'static str> {
        let given = self
            .fields()
            .into_iter()
            .filter(|(_, field)| field.is_given());
        given.map(|(key, _)| key).collect()
    }

    /// The value of a setting, in a form that can be compared.
    fn value_of(&self, key: &str) -> serde_json::Value {
        let found = self.fields().into_iter().find(|(name, _)| *name == key);
        found.map_or(serde_json::Value::Null, |(_, field)| field.to_json())
    }
}

/// One setting of a table.
///
/// A switch is a `bool`. A limit or a text that may be absent is an `Option`, where `None` means that there is none.
/// Any other setting is a [`Setting`] or a [`List`], which always has a value, and knows whether the user gave it.
pub trait Field {
    fn is_given(&self) -> bool;

    /// Takes a value as the user typed it. A list adds it to its items.
    fn read(&mut self, text: &str) -> Result<(), String>;

    /// The effective value, whether given or default, in a form that can be compared.
    fn to_json(&self) -> serde_json::Value;

    fn is_list(&self) -> bool {
        false
    }
}

/// For `skip_serializing_if`. A key that the first release did not have is written only where it is used.
pub fn is_unset(field: &impl Field) -> bool {
    !field.is_given()
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

impl Field for bool {
    fn is_given(&self) -> bool {
        *self
    }

    fn read(&mut self, text: &str) -> Result<(), String> {
        *self = parse(text).map_err(|_| format!("{text:?} is not true or false"))?;
        Ok(())
    }

    fn to_json(&self) -> serde_json::Value {
        serde_json::json!(self)
    }
}

impl<T: FromStr<Err: Display> + Serialize> Field for Option<T> {
    fn is_given(&self) -> bool {
        self.is_some()
    }

    fn read(&mut self, text: &str) -> Result<(), String> {
        *self = Some(parse(text)?);
        Ok(())
    }

    fn to_json(&self) -> serde_json::Value {
        serde_json::json!(self)
    }
}

/// A value that the user gave, or else its default. The journal holds only what was given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setting<T> {
    value: T,
    is_given: bool,
}

impl<T> Setting<T> {
    pub fn given(&self) -> Option<&T> {
        self.is_given.then_some(&self.value)
    }

    pub fn give(&mut self, value: T) {
        self.value = value;
        self.is_given = true;
    }

    pub fn default_to(&mut self, default: T) {
        if !self.is_given {
            self.value = default;
        }
    }
}

impl<T> Deref for Setting<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: FromStr<Err: Display> + Serialize> Field for Setting<T> {
    fn is_given(&self) -> bool {
        self.is_given
    }

    fn read(&mut self, text: &str) -> Result<(), String> {
        self.give(parse(text)?);
        Ok(())
    }

    fn to_json(&self) -> serde_json::Value {
        serde_json::json!(self.value)
    }
}

impl<T: Serialize> Serialize for Setting<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.given().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de> + Default> Deserialize<'de> for Setting<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let given = Option::<T>::deserialize(deserializer)?;
        Ok(Self {
            is_given: given.is_some(),
            value: given.unwrap_or_default(),
        })
    }
}

/// The items that the user gave, or else the default ones.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "Vec<T>")]
pub struct List<T> {
    items: Vec<T>,
    is_given: bool,
}

impl<T> List<T> {
    pub fn default_to(&mut self, default: impl IntoIterator<Item = T>) {
        if !self.is_given {
            self.items = Vec::from_iter(default);
        }
    }

    /// Gives access to the items for sorting or converting them.
    pub fn items_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        let is_given = !items.is_empty();
        Self { items, is_given }
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T: Serialize> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.items.iter().filter(|_| self.is_given))
    }
}

/// The stored form of a list that was one value in earlier releases: nothing, that value, or else the list.
pub mod one_or_many {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::List;

    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored<T> {
        Many(Vec<T>),
        One(Option<T>),
    }

    pub fn serialize<T: Serialize, S: Serializer>(
        list: &List<T>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        match list.len() {
            0 | 1 => list.first().serialize(to),
            _ => list.serialize(to),
        }
    }

    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<List<T>, D::Error> {
        Ok(match Stored::deserialize(from)? {
            Stored::Many(items) => items.into(),
            Stored::One(item) => Vec::from_iter(item).into(),
        })
    }
}

/// A type that a [`List`] can hold.
pub trait Item: FromStr<Err: Display> + Serialize {
    /// Splits a text into items. Most items contain no commas, so `a,b` is two items.
    fn split(text: &str) -> Vec<&str> {
        text.split(',').collect()
    }
}

impl<T: Item> Field for List<T> {
    fn is_given(&self) -> bool {
        self.is_given
    }

    fn read(&mut self, text: &str) -> Result<(), String> {
        for item in T::split(text) {
            self.items.push(parse(item)?);
            self.is_given = true;
        }
        Ok(())
    }

    fn to_json(&self) -> serde_json::Value {
        serde_json::json!(self.items)
    }

    fn is_list(&self) -> bool {
        true
    }
}

/// The symbols of a list such as `--wall 0,4`. A comma on its own is the symbol.
impl Item for String {
    fn split(text: &str) -> Vec<&str> {
        if text == "," {
            return vec![text];
        }
        text.split(',')
            .filter(|symbol| !symbol.is_empty())
            .collect()
    }
}
