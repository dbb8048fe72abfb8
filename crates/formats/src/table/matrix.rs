//! A table that is a rectangle of numbers: a maze, its costs, or the adjacency matrix of a graph.
//!
//! The hard part is that sizes, coordinates and labels are numbers too, and each must be told from a row:
//!
//! ```text
//! Level 2      a title, since it has words
//! 3 5          the size, since it matches
//! 0 1 2 3 4    labels, since they count up
//! 1 0 1 1 1
//! 1 0 0 0 1
//! 1 1 1 0 1
//! 0 1          coordinates, since they are too few for a row
//! ```

use std::{collections::HashSet, ops::RangeInclusive};

use gridsweep_base::{ColdSort, Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::Size;

use super::{
    fields::Delimiter,
    labels,
    labels::CellRules,
    numbers::is_number,
    rows::{MAX_LINES_ABOVE, Table, data_or, skip_through},
};
use crate::{
    line::{Line, check_decoded},
    margins::{Margins, is_header},
};

/// A line with more numbers than this is a row, however short.
const MAX_COORDINATES: usize = 6;
const LONGEST_COORDINATES: usize = 80;
/// A list of cells has two coordinates and a value on each line, and a few more columns at most.
const WIDTHS_OF_A_LIST: RangeInclusive<usize> = 3..=6;
/// Fewer rows can have every pair of two coordinates by chance.
const MIN_LISTED_CELLS: usize = 6;

pub struct Matrix<'t> {
    table: Table<'t>,
    /// The number of fields in a row, labels included.
    width: usize,
    /// The places of the fields that are cells.
    columns: Vec<usize>,
    below: Vec<Line<'t>>,
}

impl<'t> Matrix<'t> {
    pub fn new(table: Table<'t>, rules: &CellRules) -> Result<Self, Refusal> {
        let mut matrix = Self {
            width: table.usual_width(|field| is_number(field) || (rules.is_symbol)(field)),
            table,
            columns: Vec::new(),
            below: Vec::new(),
        };
        let named_columns = matrix.table.named_columns(matrix.width)?;
        matrix.drop_bottom(rules);
        if matrix.table.may_guess_top() {
            matrix.drop_titles(rules);
            if rules.highest_number.is_some() {
                matrix.drop_uncounted_bottom();
            }
            matrix.drop_size(rules)?;
            matrix.drop_coordinates(rules);
            labels::drop_numbered_heading(&mut matrix.table, rules)?;
        }
        if matrix.rows().is_empty() {
            return Err("it has no rows of numbers".into());
        }
        check_decoded(matrix.rows())?;
        matrix.columns = match named_columns {
            Some(columns) => columns,
            None => {
                let has_index = labels::has_index(&matrix.table, matrix.width, rules)?;
                Vec::from_iter(usize::from(has_index)..matrix.width)
            }
        };
        matrix.drop_blank_rows(rules)?;
        if matrix.table.layout.format.is_none() && matrix.is_list_of_cells() {
            let cause = "it looks like a list with the coordinates of one cell on each line, which must be pivoted into a grid";
            let remedy = Remedy::new("if each line is a row of the grid");
            return Err(Refusal::from(cause).or(remedy.give("read-as", rules.format)));
        }
        Ok(matrix)
    }

    pub fn rows(&self) -> &[Line<'t>] {
        &self.table.rows
    }

    pub fn cols(&self) -> usize {
        self.columns.len()
    }

    pub fn delimiter(&self) -> Delimiter {
        self.table.delimiter()
    }

    /// Whether each character of each row is a cell, so that a row needs no splitting.
    pub fn is_packed(&self) -> bool {
        self.delimiter() == Delimiter::Nothing && self.table.layout.columns.is_empty()
    }

    /// The lines around the rows.
    pub fn margins(&self) -> Margins<'t> {
        let mut above = [&self.table.comments[..], &self.table.above].concat();
        above.cold_sort_by_key(|line| line.number);
        // A heading such as `0,1,2,3` is neither the size nor coordinates.
        above.retain(|line| !self.is_numbered_heading(line));
        Margins {
            above,
            below: self.below.clone(),
        }
    }

    /// Hands each cell of a row to `take`, with the number of its column in the file.
    pub fn read_row(
        &self,
        row: &Line,
        mut take: impl FnMut(usize, &str) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let fields = self.table.fields(row);
        let mut fields = Vec::from_iter(fields.iter());
        // Delimiters at the end of a row, as in `1,0,1,`, give empty fields past its width.
        while fields.len() > self.width && fields.last() == Some(&"") {
            fields.pop();
        }
        self.check_width(row, fields.len())?;
        for &column in &self.columns {
            take(column + 1, fields[column])?;
        }
        Ok(())
    }

    /// Refuses a row that has `found` fields, unless the others have as many.
    pub fn check_width(&self, row: &Line, found: usize) -> Result<(), Refusal> {
        if found == self.width {
            return Ok(());
        }
        let refusal = row.refuse(format!(
            "this row has {found} cells and others have {}",
            self.width
        ));
        if row.number == self.rows()[0].number && self.rows().len() > 1 {
            let is_odd = |line: &&Line| self.width_of(line) != self.width;
            let last = self.rows().iter().take_while(is_odd).last().unwrap_or(row);
            return Err(refusal.or(skip_through(last)));
        }
        Err(refusal
            .and(": make them equal or, if these are several mazes, put each in a file of its own"))
    }

    /// Whether the heading names two coordinates, or the first two columns have each pair of their values just once.
    fn is_list_of_cells(&self) -> bool {
        if !WIDTHS_OF_A_LIST.contains(&self.cols()) || self.delimiter() == Delimiter::Nothing {
            return false;
        }
        if let Some(line) = self.table.line_above() {
            let heading = self.table.fields(line);
            if heading.width() <= self.width && labels::names_coordinates(&heading.filled()) {
                return true;
            }
        }
        let mut pairs = HashSet::new();
        for row in self.rows() {
            let fields = self.table.fields(row);
            let field = |index: usize| fields.iter().nth(self.columns[index]).map(String::from);
            if !pairs.insert([field(0), field(1)]) {
                return false;
            }
        }
        let [rows, cols] =
            [0, 1].map(|axis| HashSet::<_>::from_iter(pairs.iter().map(|pair| &pair[axis])).len());
        rows.min(cols) > 1 && pairs.len() == rows * cols && pairs.len() >= MIN_LISTED_CELLS
    }

    fn drop_bottom(&mut self, rules: &CellRules) {
        while let [_, .., last] = self.table.rows[..]
            && (last.is_blank()
                || self.table.is_title(&last, self.width, rules.is_symbol)
                || self.is_coordinates(&last, rules))
        {
            self.below.push(last);
            self.table.rows.pop();
        }
    }

    /// Drops the short lines of numbers at the bottom, if the first line gives the size of the rows between.
    fn drop_uncounted_bottom(&mut self) {
        let is_short = |line: &&Line| self.width_of(line) < self.width && line.numbers().is_some();
        let rows = self.rows().len() - self.rows().iter().rev().take_while(is_short).count();
        let size = Size::new(rows.saturating_sub(1), self.width);
        if let (Ok(size), Some(numbers)) = (size, self.rows().first().and_then(Line::numbers))
            && is_header(&numbers, size)
        {
            self.below.extend(self.table.rows.drain(rows..));
        }
    }

    /// Drops the lines down to the last title, with any short lines of numbers among them.
    fn drop_titles(&mut self, rules: &CellRules) {
        let mut titles = 0;
        for (index, line) in self.table.rows.iter().enumerate() {
            let is_short = line.numbers().is_some() && self.width_of(line) < self.width;
            if self.table.is_title(line, self.width, rules.is_symbol) {
                titles = index + 1;
            } else if !line.is_blank() && !is_short {
                break;
            }
        }
        self.table.drop_top(titles);
    }

    /// Drops the first line or two, if they give the size of the rest.
    fn drop_size(&mut self, rules: &CellRules) -> Result<(), Refusal> {
        let filled = Vec::from_iter(self.rows().iter().copied().filter(|row| !row.is_blank()));
        // The height and the width can have a line each.
        for count in [2, 1] {
            let Some((header, rows)) = filled.split_at_checked(count) else {
                continue;
            };
            let numbers: Option<Vec<Vec<i64>>> = header.iter().map(Line::numbers).collect();
            let (Some(numbers), Ok(size)) = (numbers, Size::new(rows.len(), self.width)) else {
                continue;
            };
            if !is_header(&numbers.concat(), size) {
                continue;
            }
            let last = &header[count - 1];
            if self.could_be_row(last, rules) {
                // Nobody gives the size of a single row, and `1 2 / 3 4` is an everyday matrix.
                if rows.len() == 1 {
                    continue;
                }
                return Err(data_or("its size", last, "a row"));
            }
            let lines = self.rows().partition_point(|row| row.number <= last.number);
            self.table.drop_top(lines);
            break;
        }
        Ok(())
    }

    fn could_be_row(&self, line: &Line, rules: &CellRules) -> bool {
        let is_usual = |field: &str| {
            let highest = rules.highest_number.unwrap_or(usize::MAX);
            field.parse().is_ok_and(|number: usize| number <= highest)
        };
        let fields = self.table.fields(line);
        fields.width() == self.width && fields.filled().into_iter().all(is_usual)
    }

    fn drop_coordinates(&mut self, rules: &CellRules) {
        let is_no_row = |line: &&Line| {
            line.is_blank() || self.is_coordinates(line, rules) && !self.is_numbered_heading(line)
        };
        let top = self.rows().iter().take(MAX_LINES_ABOVE);
        self.table.drop_top(top.take_while(is_no_row).count());
    }

    /// Whether `line` holds numbers that cannot be a row, not even a ragged one.
    fn is_coordinates(&self, line: &Line, rules: &CellRules) -> bool {
        let Some(highest) = rules.highest_number else {
            return false;
        };
        if line.text.trim_end_matches([' ', ',', ';', '\t']).len() > LONGEST_COORDINATES {
            return false;
        }
        let Some(numbers) = line.numbers().filter(|all| all.len() <= MAX_COORDINATES) else {
            return false;
        };
        let is_packed = self.delimiter() == Delimiter::Nothing;
        // A row such as `1011` reads as one number.
        if is_packed && numbers.len() > 1 {
            return true;
        }
        let width = self.width_of(line);
        let is_high = |field: &str| field.parse().is_ok_and(|number: usize| number > highest);
        let has_high_number = self.table.fields(line).iter().any(is_high);
        let is_far_too_short = width <= if is_packed { 1 } else { 2 } && self.width > 3;
        width != self.width && (has_high_number || is_far_too_short)
    }

    fn is_numbered_heading(&self, line: &Line) -> bool {
        let fields = self.table.fields(line);
        let fields = fields.filled();
        let numbers = fields.strip_prefix(&[""]).unwrap_or(&fields);
        numbers.len() + 1 >= self.width.max(3) && labels::counting_start(numbers).is_some()
    }

    /// An empty line may separate two matrices, unless there are only two rows, or a header counts all the rows.
    fn drop_blank_rows(&mut self, rules: &CellRules) -> Result<(), Refusal> {
        let Some(blank) = self.rows().iter().copied().find(Line::is_blank) else {
            return Ok(());
        };
        self.table.rows.retain(|row| !row.is_blank());
        let size = Size::new(self.rows().len(), self.cols());
        let is_counted = size.is_ok_and(|size| self.margins().has_header(size));
        if self.rows().len() == 2 || is_counted || self.table.layout.format.is_some() {
            return Ok(());
        }
        Err(blank
            .refuse("an empty line splits the matrix, and several mazes need a file each")
            .or(Remedy::new("if it is one matrix").give("read-as", rules.format)))
    }

    fn width_of(&self, line: &Line) -> usize {
        self.table.fields(line).width()
    }
}
