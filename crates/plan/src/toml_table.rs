//! A table of a plan file. Its keys are taken out one by one, so that a mistake has its line and no key is ignored.

use std::{fmt::Display, str::FromStr};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::setting::{Field, Table};

/// A mistake in a plan file.
pub struct Mistake {
    /// Where the mistake is, in bytes from the start of the file.
    pub offset: usize,
    pub cause: String,
}

pub struct TomlTable<'t> {
    entries: DeTable<'t>,
    offset: usize,
    /// The keys that were looked for, to be named beside an unknown one.
    expected: Vec<&'static str>,
}

impl<'t> TomlTable<'t> {
    pub fn parse(text: &'t str) -> Result<Self, Mistake> {
        match DeTable::parse(text) {
            Ok(entries) => Ok(Self::new(entries.into_inner(), 0)),
            Err(error) => Err(Mistake {
                offset: error.span().map_or(0, |span| span.start),
                cause: error.message().into(),
            }),
        }
    }

    fn new(entries: DeTable<'t>, offset: usize) -> Self {
        Self {
            entries,
            offset,
            expected: Vec::new(),
        }
    }

    /// A mistake in the table as a whole.
    pub fn mistake(&self, cause: impl Display) -> Mistake {
        Mistake {
            offset: self.offset,
            cause: cause.to_string(),
        }
    }

    pub fn take(&mut self, key: &'static str) -> Option<TomlValue<'t>> {
        self.expected.push(key);
        self.entries.remove(key).map(TomlValue)
    }

    pub fn one<T: FromStr<Err: Display>>(
        &mut self,
        key: &'static str,
    ) -> Result<Option<T>, Mistake> {
        self.take(key).map(|value| value.parse()).transpose()
    }

    pub fn required<T: FromStr<Err: Display>>(&mut self, key: &'static str) -> Result<T, Mistake> {
        self.one(key)?
            .ok_or_else(|| self.mistake(format!("missing key `{key}`")))
    }

    pub fn switch(&mut self, key: &'static str) -> Result<bool, Mistake> {
        Ok(self.one(key)?.unwrap_or(false))
    }

    pub fn list<T: FromStr<Err: Display>>(&mut self, key: &'static str) -> Result<Vec<T>, Mistake> {
        self.take(key)
            .iter()
            .flat_map(TomlValue::items)
            .map(|item| item.parse())
            .collect()
    }

    /// Each `[[key]]` table.
    pub fn tables(&mut self, key: &'static str) -> Result<Vec<TomlTable<'t>>, Mistake> {
        let mut tables = Vec::new();
        for item in self.take(key).iter().flat_map(TomlValue::items) {
            let Some(entries) = item.0.get_ref().as_table() else {
                return Err(item.mistake(format!(
                    "`{key}` is for tables: write [[{key}]] above the keys of each"
                )));
            };
            tables.push(Self::new(entries.clone(), item.0.span().start));
        }
        Ok(tables)
    }

    /// Sets each of the settings in `table` that this table has a key for.
    pub fn fill<T: Table>(&mut self, table: &mut T) -> Result<(), Mistake> {
        for (spec, field) in T::SPECS.iter().zip(table.fields_mut()) {
            if let Some(value) = self.take(spec.key) {
                value.read_into(field)?;
            }
        }
        Ok(())
    }

    /// Refuses the first key that was never taken out.
    pub fn finish(self) -> Result<(), Mistake> {
        match self.entries.keys().min_by_key(|key| key.span().start) {
            Some(key) => Err(Mistake {
                offset: key.span().start,
                cause: format!(
                    "unknown key `{key}`, expected one of `{}`",
                    self.expected.join("`, `")
                ),
            }),
            None => Ok(()),
        }
    }
}

pub struct TomlValue<'t>(Spanned<DeValue<'t>>);

impl<'t> TomlValue<'t> {
    pub fn mistake(&self, cause: impl Display) -> Mistake {
        Mistake {
            offset: self.0.span().start,
            cause: cause.to_string(),
        }
    }

    /// A number or a boolean is read as its text, so that a plan may say `moves = 8` or `moves = "8"`.
    pub fn parse<T: FromStr<Err: Display>>(&self) -> Result<T, Mistake> {
        let text = match self.0.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Boolean(switch) => switch.to_string(),
            DeValue::Integer(number) => match i128::from_str_radix(number.as_str(), number.radix())
            {
                Ok(number) => number.to_string(),
                Err(_) => return Err(self.mistake("the number is too large: put it in quotes")),
            },
            DeValue::Float(number) => number
                .as_str()
                .parse::<f64>()
                .unwrap_or(f64::NAN)
                .to_string(),
            other => {
                return Err(self.mistake(format!(
                    "expected one value, and found: {}",
                    other.type_str()
                )));
            }
        };
        text.parse().map_err(|cause| self.mistake(cause))
    }

    /// The items of an array. Wherever a list is allowed, so is one value.
    pub fn items(&self) -> Vec<TomlValue<'t>> {
        match self.0.get_ref() {
            DeValue::Array(items) => items.iter().cloned().map(TomlValue).collect(),
            _ => vec![TomlValue(self.0.clone())],
        }
    }

    /// The keys and the values, if this value is a table.
    pub fn entries(&self) -> Option<Vec<(&str, TomlValue<'t>)>> {
        let entries = self.0.get_ref().as_table()?.iter();
        Some(
            entries
                .map(|(key, value)| (key.get_ref().as_ref(), TomlValue(value.clone())))
                .collect(),
        )
    }

    fn read_into(self, field: &mut dyn Field) -> Result<(), Mistake> {
        let items = if field.is_list() {
            self.items()
        } else {
            vec![self]
        };
        for item in items {
            field
                .read(&item.parse::<String>()?)
                .map_err(|cause| item.mistake(cause))?;
        }
        Ok(())
    }
}
