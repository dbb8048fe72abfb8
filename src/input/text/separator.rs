//! A row to its cells.

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Delimiter(char),
    Blanks,
    Nothing,
}

impl Separator {
    pub const DELIMITERS: [char; 3] = [';', ',', '\t'];

    /// The cells of a row, less their quotes and padding, and with `1.0` as `1`.
    pub fn split(self, row: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Separator::Delimiter(mark) => Box::new(row.split(mark).map(bare)),
            Separator::Blanks => Box::new(row.split_ascii_whitespace().map(bare)),
            Separator::Nothing => Box::new(row.trim().split_inclusive(|_| true)),
        }
    }
}

fn bare(cell: &str) -> &str {
    if cell.len() == 1 && cell != "\t" {
        return cell;
    }
    let cell = cell.trim().trim_matches(['"', '\'']).trim();
    let is_decimal =
        cell.starts_with(|digit: char| digit.is_ascii_digit()) && cell.contains(['.', 'e', 'E']);
    match cell.parse::<f64>() {
        Ok(number @ 0.0..=9.0) if is_decimal && number.fract() == 0.0 => {
            &"0123456789"[number as usize..][..1]
        }
        _ => cell,
    }
}
