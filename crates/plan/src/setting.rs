//! How settings are declared, read from text, laid over each other and given their defaults.
//!
//! A setting is one line of a [`settings_table`]. That line gives its field, its flag and help, its key in a plan file,
//! its place in the journal, and what becomes of a resumed run if it changes.

use std::{fmt::Display, ops::Deref, str::FromStr};

use gridsweep_base::{InvalidValue, invalid_value};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Declares a struct of settings that implements [`Table`].
///
/// Each line is `FIELD: TYPE = SPEC`, and its doc comment is the flag's help. The fields after the `;` are no settings.
/// The journal holds a setting only if it was given, except for the keys that every run of format 1 has.
macro_rules! settings_table {
    (
        $(#[$table_attribute:meta])*
        pub struct $table:ident {
            $(
                $(#[doc = $help:literal])+
                $(#[stored_if_unset = $is_stored:tt])?
                $(#[serde($($serde:tt)+)])?
                $field:ident: $type:ty = $spec:expr,
            )+
            ;
            $($(#[$plain_attribute:meta])* $plain_field:ident: $plain_type:ty,)*
        }
    ) => {
        $(#[$table_attribute])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub struct $table {
            $(
                $(#[doc = $help])+
                $(#[serde($($serde)+)])?
                #[cfg_attr(not(any($($is_stored)?)), serde(skip_serializing_if = "crate::setting::is_unset"))]
                pub $field: $type,
            )+
            $($(#[$plain_attribute])* pub $plain_field: $plain_type,)*
        }

        impl $crate::setting::Table for $table {
            const SPECS: &[$crate::setting::Spec] = &[$($spec.with_help(concat!($($help),+))),+];

            fn fields(&self) -> Vec<&dyn $crate::setting::Field> {
                vec![$(&self.$field),+]
            }

            fn fields_mut(&mut self) -> Vec<&mut dyn $crate::setting::Field> {
                vec![$(&mut self.$field),+]
            }

            fn copy_from(&mut self, other: &Self, key: &str) {
                $(if key == $spec.key {
                    self.$field = other.$field.clone();
                })+
            }
        }
    };
}
pub(super) use settings_table;

/// What a setting is about. This decides which commands take its flag, and where their help lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Problem,
    /// The problem, for the commands that answer any number of queries.
    Pairs,
    Solving,
    /// Solving, for the commands that time it.
    Timing,
    Programs,
    RunFolder,
    Stress,
}

/// What becomes of a run that is resumed with another value of a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnResume {
    /// It is refused, since its rows would no longer hold.
    Refuse,
    /// The setting shapes the problem, so the run gains other units, with rows of their own.
    AddUnits,
    /// It goes on: the setting only says how much is run, or the rows record it themselves.
    GoOn,
}

/// All that is known of a setting apart from its value.
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    /// The key in a plan file, and the name of the flag.
    pub key: &'static str,
    /// How the help writes the value, such as `N`. A switch has none.
    pub value_name: Option<&'static str>,
    /// Only a plan file can give a setting that has no topic.
    pub topic: Option<Topic>,
    pub help: &'static str,
    /// Whether `-h` leaves the flag out. `--help` has them all.
    pub is_rare: bool,
    /// Whether a value may begin with `-`, as `-1` does.
    pub allows_hyphen: bool,
    pub on_resume: OnResume,
}

/// A setting that only a plan file can give.
pub const fn key(key: &'static str) -> Spec {
    Spec {
        key,
        value_name: None,
        topic: None,
        help: "",
        is_rare: false,
        allows_hyphen: false,
        on_resume: OnResume::Refuse,
    }
}

pub const fn switch(name: &'static str, topic: Topic) -> Spec {
    Spec {
        topic: Some(topic),
        ..key(name)
    }
}

pub const fn flag(name: &'static str, value_name: &'static str, topic: Topic) -> Spec {
    Spec {
        value_name: Some(value_name),
        ..switch(name, topic)
    }
}

impl Spec {
    pub const fn with_help(mut self, help: &'static str) -> Self {
        self.help = help.trim_ascii();
        self
    }

    pub const fn rare(mut self) -> Self {
        self.is_rare = true;
        self
    }

    pub const fn allow_hyphen(mut self) -> Self {
        self.allows_hyphen = true;
        self
    }

    pub const fn adds_units(mut self) -> Self {
        self.on_resume = OnResume::AddUnits;
        self
    }

    pub const fn may_change(mut self) -> Self {
        self.on_resume = OnResume::GoOn;
        self
    }
}

/// A struct of settings that can be reached by their keys.
pub trait Table: Clone + Default {
    const SPECS: &[Spec];

    /// The fields, in the order of [`Table::SPECS`].
    fn fields(&self) -> Vec<&dyn Field>;

    fn fields_mut(&mut self) -> Vec<&mut dyn Field>;

    /// Takes one setting from `other`, whether it was given there or not.
    fn copy_from(&mut self, other: &Self, key: &str);

    fn position(key: &str) -> Option<usize> {
        Self::SPECS.iter().position(|spec| spec.key == key)
    }

    fn has_key(key: &str) -> bool {
        Self::position(key).is_some()
    }

    fn field_mut(&mut self, key: &str) -> Option<&mut dyn Field> {
        Some(self.fields_mut().swap_remove(Self::position(key)?))
    }

    fn given_keys(&self) -> Vec<&'static str> {
        let mut keys = Vec::new();
        for (spec, field) in Self::SPECS.iter().zip(self.fields()) {
            if field.is_given() {
                keys.push(spec.key);
            }
        }
        keys
    }

    /// The value of a setting, in a form that can be compared.
    fn value_of(&self, key: &str) -> serde_json::Value {
        match Self::position(key) {
            Some(position) => self.fields()[position].to_json(),
            None => serde_json::Value::Null,
        }
    }

    /// This table, with each setting that the user did not give taken from `base`.
    fn or(&self, base: &Self) -> Self {
        let mut table = self.clone();
        for (spec, field) in Self::SPECS.iter().zip(self.fields()) {
            if !field.is_given() {
                table.copy_from(base, spec.key);
            }
        }
        table
    }
}

/// One setting of a table.
///
/// A switch is a `bool`. A limit or a text that may be absent is an `Option`, where `None` means that there is none.
/// Any other setting is a [`Setting`] or a `List`, which always has a value, and knows whether the user gave it.
pub trait Field {
    fn is_given(&self) -> bool;

    /// Takes a value as the user typed it. A list adds it to its items.
    fn read(&mut self, text: &str) -> Result<(), InvalidValue>;

    /// The effective value, whether given or default, in a form that can be compared.
    fn to_json(&self) -> serde_json::Value;

    fn is_list(&self) -> bool {
        false
    }
}

pub fn is_unset(field: &impl Field) -> bool {
    !field.is_given()
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, InvalidValue> {
    text.parse()
        .map_err(|error: T::Err| error.to_string().into())
}

impl Field for bool {
    fn is_given(&self) -> bool {
        *self
    }

    fn read(&mut self, text: &str) -> Result<(), InvalidValue> {
        *self = parse(text).map_err(|_| invalid_value!("{text:?} is not true or false"))?;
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

    fn read(&mut self, text: &str) -> Result<(), InvalidValue> {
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

    fn read(&mut self, text: &str) -> Result<(), InvalidValue> {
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
    /// Adds an item that the user gave.
    pub fn push(&mut self, item: T) {
        self.items.push(item);
        self.is_given = true;
    }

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

/// The stored form of a list that mostly has one item: null, that item, or else the list.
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

    fn read(&mut self, text: &str) -> Result<(), InvalidValue> {
        for item in T::split(text) {
            self.push(parse(item)?);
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
