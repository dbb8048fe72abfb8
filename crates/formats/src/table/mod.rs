//! The one reader of text tables: maze matrices, costs, lists of edges and pairs. It finds their rows and splits them
//! into fields, and each format then gives the fields a meaning.
//!
//! ```text
//! brackets   takes the rows out of a program's array
//! rows       sets the comments and the lines at the top apart
//! fields     finds the one delimiter of the whole file, and splits at it
//! numbers    decimal marks and missing values
//! matrix     a table that is a rectangle of numbers, among its titles, sizes and `labels`
//! ```

mod brackets;
mod fields;
mod labels;
mod matrix;
mod numbers;
mod rows;

pub use self::{
    brackets::unwrap_array,
    fields::{Delimiter, Splitter, characters, without_filler},
    labels::{CellRules, are_distinct, counting_start, names_index},
    matrix::Matrix,
    numbers::{DecimalMarks, is_missing, is_number, is_spreadsheet_error, number_in},
    rows::{CommentSigns, MAX_LINES_ABOVE, Table, block_is_data_or, data_or, skip_through},
};
