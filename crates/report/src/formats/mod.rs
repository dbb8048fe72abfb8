//! Lines and tables as text, a file a format.

pub mod csv;
pub mod json;
mod latex;
mod markdown;
pub mod text;

use easy_ext::ext;
use gridsweep_base::{InvalidValue, Result, text_form::unknown_name, usage_error};
use strum::{Display, EnumString, VariantNames};

use super::{page, table::Table};

/// How a report is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", parse_err_ty = InvalidValue, parse_err_fn = not_a_format)]
#[non_exhaustive]
pub enum Format {
    /// Columns that are lined up with spaces.
    Text,
    /// Pipe tables, as GitHub reads them.
    Markdown,
    /// A whole document for pdflatex.
    Latex,
    /// A line for each cell of each table, or the sheet of marks in its own shape.
    Csv,
    /// One page with charts.
    Html,
    /// A list of each solver's figure on each instance, as github-action-benchmark reads it. It has no form for tables.
    Json,
}

fn not_a_format(text: &str) -> InvalidValue {
    unknown_name::<Format>(text, "format").into()
}

#[ext(FormatExt)]
impl Format {
    /// The formats that tables can have.
    pub const FOR_TABLES: [Format; 5] = [
        Format::Text,
        Format::Markdown,
        Format::Latex,
        Format::Csv,
        Format::Html,
    ];

    pub fn extension(self) -> &'static str {
        match self {
            Format::Text => "txt",
            Format::Markdown => "md",
            Format::Latex => "tex",
            Format::Csv => "csv",
            Format::Html => "html",
            Format::Json => "json",
        }
    }

    /// Writes the lines and then the tables. CSV has no place for the lines.
    pub fn render(self, lines: &[String], tables: &[Table]) -> Result<String> {
        match self {
            Format::Text => Ok(text::render(lines, tables)),
            Format::Markdown => Ok(markdown::render(lines, tables)),
            Format::Latex => Ok(latex::render(lines, tables)),
            Format::Csv => csv::render(tables),
            Format::Html => page::render_tables(lines, tables),
            Format::Json => {
                usage_error!("--format json is only for the timings of a whole report: use csv")
            }
        }
    }
}
