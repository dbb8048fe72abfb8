//! Numbers as people and programs write them: with a decimal point or a decimal comma, or as a word for a missing value.

use gridsweep_base::Refusal;

use super::fields::Delimiter;

/// What programs write for a missing value.
const MISSING: [&str; 10] = [
    "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", "None", "nil",
];

pub fn is_number(field: &str) -> bool {
    number_in(field).is_some()
}

/// The number in a field, with a decimal point or a decimal comma. [`DecimalMarks`] says whether to trust it.
pub fn number_in(field: &str) -> Option<f64> {
    let with_point = || field.replacen(',', ".", 1).parse().ok();
    field
        .parse()
        .ok()
        .or_else(with_point)
        .filter(|_| !field.ends_with(','))
}

pub fn is_missing(field: &str) -> bool {
    MISSING.contains(&field) || is_spreadsheet_error(field)
}

/// Whether a field is like `#N/A`, `#REF!` or `#NAME?`.
pub fn is_spreadsheet_error(field: &str) -> bool {
    let is_error = field.ends_with(['!', '?']) && !field.contains(char::is_lowercase);
    field == "#N/A" || field.starts_with('#') && is_error
}

/// The points and commas in the numbers of one file, which are refused if one of them could mark thousands.
#[derive(Default)]
pub struct DecimalMarks {
    /// Semicolons separate the fields where the comma is the decimal mark.
    is_comma_usual: bool,
    has_comma: bool,
    with_point: Option<Refusal>,
    /// The first number like `1,200`, whose mark is not the usual one and has three digits after it.
    like_thousands: Option<Refusal>,
    /// Whether a number like `12,5` shows that the unusual mark is the decimal one.
    is_unusual_mark_decimal: bool,
}

impl DecimalMarks {
    pub fn new(delimiter: Delimiter) -> Self {
        Self {
            is_comma_usual: delimiter == Delimiter::Symbol(b';'),
            ..Self::default()
        }
    }

    pub fn add(&mut self, field: &str, line: usize) {
        let is_of_number = |byte: u8| byte.is_ascii_digit() || b".,+-eE".contains(&byte);
        if !field.contains(['.', ',']) || field.len() == 1 || !field.bytes().all(is_of_number) {
            return;
        }
        let refusal = || {
            let cause = format!(
                "in {field:?}, a comma or a point could mark thousands or decimals: save the numbers with no mark for thousands, and one for decimals"
            );
            Refusal::at(line, cause)
        };
        self.has_comma |= field.contains(',');
        if field.contains('.') {
            self.with_point.get_or_insert_with(refusal);
        }
        let unusual_mark = if self.is_comma_usual { '.' } else { ',' };
        if let Some((whole, rest)) = field.trim_start_matches('-').split_once(unusual_mark) {
            let has_groups = (1..=3).contains(&whole.len())
                && !whole.starts_with('0')
                && rest.split(unusual_mark).all(|group| group.len() == 3);
            if has_groups {
                self.like_thousands.get_or_insert_with(refusal);
            } else {
                self.is_unusual_mark_decimal = true;
            }
        }
    }

    pub fn check(&self) -> Result<(), Refusal> {
        match (&self.like_thousands, &self.with_point) {
            (Some(refusal), _) if !self.is_unusual_mark_decimal => Err(refusal.clone()),
            (_, Some(refusal)) if self.has_comma => Err(refusal.clone()),
            _ => Ok(()),
        }
    }
}
