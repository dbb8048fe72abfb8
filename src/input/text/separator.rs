//! Splits a row into its cells, and takes off what spreadsheets and numerical libraries add to
//! each.

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// `1,0,1`. Two in a row have an empty cell between them.
    Delimiter(char),
    /// `1 0 1`, with any number of spaces or tabs.
    Blanks,
    /// `101`
    Nothing,
}

impl Separator {
    /// The delimiters, in the order to try them: where `;` separates cells, `,` can be a decimal point.
    pub const DELIMITERS: [char; 3] = [';', ',', '\t'];

    /// The separator of a row of a matrix.
    pub fn of(row: &str) -> Self {
        let row = without_filler(row);
        for delimiter in Self::DELIMITERS {
            if row.contains(delimiter) {
                return Self::Delimiter(delimiter);
            }
        }
        if row.contains(' ') {
            Self::Blanks
        } else {
            Self::Nothing
        }
    }

    /// The cells of a row, without their quotes and padding, and with `1.0` as `1`.
    pub fn split(self, row: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Self::Delimiter(delimiter) => Box::new(row.split(delimiter).map(bare)),
            Self::Blanks => Box::new(row.split_ascii_whitespace().map(bare)),
            Self::Nothing => Box::new(characters(row.trim())),
        }
    }
}

/// Each character as a string.
pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// A row without the blanks around it and the empty cells that a spreadsheet adds: `1,0,1,,`.
pub fn without_filler(row: &str) -> &str {
    row.trim().trim_end_matches([',', ';', '\t'])
}

fn bare(cell: &str) -> &str {
    // A fast path for nearly every cell of a large maze.
    if cell.len() == 1 && cell != "\t" && cell != " " {
        return cell;
    }
    let cell = cell.trim().trim_matches(['"', '\'']).trim();
    decimal_as_digit(cell).unwrap_or(cell)
}

/// `1` for `1.0`, or for `1.000e+00` as NumPy writes it.
fn decimal_as_digit(cell: &str) -> Option<&'static str> {
    const DIGITS: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
    let is_decimal =
        cell.starts_with(|first: char| first.is_ascii_digit()) && cell.contains(['.', 'e', 'E']);
    if !is_decimal {
        return None;
    }
    let number: f64 = cell.parse().ok()?;
    if number.fract() != 0.0 {
        return None;
    }
    DIGITS.get(number as usize).copied()
}
