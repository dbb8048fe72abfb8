//! The answers: laid out as the board, by board size, and as a list.

use std::collections::{BTreeMap, BTreeSet};

use gridsweep_plan::FarSquare;
use gridsweep_run::units::InstanceKind;
use gridsweep_solve::{Goal, QuestionExt, Start, grid::Square};

use super::capacity::Capacity;
use crate::{
    answer_set::{AnswerSet, QueryResult},
    grouping::grouped,
    table::{ColumnRole, Table, TableCell},
    words,
};

/// Between two columns of text.
const GAP_WIDTH: usize = 2;
/// A gap and one digit.
const MIN_COLUMN_WIDTH: usize = GAP_WIDTH + 1;
/// A table by board size with more columns is a list instead.
const MAX_SIZE_COLUMNS: usize = 12;
/// An answer may take one part in so many of a table's width.
const WIDTH_PER_ANSWER: usize = 5;
const MAX_LISTED_STARTS: usize = 16;

/// Cells with a number for their row and one for their column.
struct CrossTable {
    rows: BTreeSet<u32>,
    cols: BTreeSet<u32>,
    /// By row and column.
    cells: BTreeMap<(u32, u32), TableCell>,
    /// The text in the top left corner.
    corner: &'static str,
    /// The text where there is no cell.
    blank: &'static str,
}

impl CrossTable {
    fn into_table(mut self, title: String, most_rows: usize) -> Table {
        let rows = self.rows.iter().map(|&row| {
            let mut cells = vec![row.to_string().into()];
            for &col in &self.cols {
                let cell = self.cells.remove(&(row, col));
                cells.push(cell.unwrap_or_else(|| self.blank.into()));
            }
            cells
        });
        Table::new(title)
            .columns(ColumnRole::Key, [self.corner])
            .columns(ColumnRole::Number, self.cols.iter().map(u32::to_string))
            .rows(rows, most_rows)
    }
}

/// The answer from each start, laid out as the board. `None` if it does not fit.
pub fn board(set: &AnswerSet, capacity: Capacity) -> Option<Table> {
    let size = set.header.size;
    // A board shows whole or not at all, so it may be twice as long as other tables.
    let is_too_long = size.rows as usize > capacity.rows.saturating_mul(2);
    let is_too_wide = |column_width: usize| column_width * size.cols as usize > capacity.width;
    // The size alone rules out a large maze, before its cells are made.
    if is_too_long || is_too_wide(MIN_COLUMN_WIDTH) {
        return None;
    }
    let cells: BTreeMap<_, _> = set
        .squares()
        .map(|(square, result)| ((square.row, square.col), result.cell()))
        .collect();
    let widths = cells.values().map(|cell| cell.text.len() + GAP_WIDTH);
    if is_too_wide(widths.max().unwrap_or(0)) {
        return None;
    }
    let board = CrossTable {
        rows: (1..=size.rows).collect(),
        cols: (1..=size.cols).collect(),
        cells,
        corner: "row \\ col",
        blank: "-",
    };
    let title = format!("{}: {} from each start", set.title(), set.measure());
    Some(board.into_table(title, usize::MAX))
}

/// An instance's answer from one start.
struct ListedAnswer<'r> {
    set: &'r AnswerSet<'r>,
    result: QueryResult<'r>,
}

/// How a square of a board is named, so that it has one name on boards of different sizes.
#[derive(Clone, Copy)]
enum Naming {
    ByNumbers,
    /// `last` for the last row and column.
    ByLast,
}

impl ListedAnswer<'_> {
    /// Its instance, its start and its goal.
    fn key(&self) -> [String; 3] {
        let QueryResult { unit, query } = self.result;
        [
            self.set.name.clone(),
            unit.start_name(query),
            unit.goal(query).into(),
        ]
    }

    fn cell(&self, capacity: Capacity) -> TableCell {
        let cell = self.result.cell();
        if cell.text.len() > capacity.width / WIDTH_PER_ANSWER {
            return format!("({} digits)", cell.text.len()).into();
        }
        cell
    }

    /// Its start and its goal.
    fn ends(&self, [start, goal]: [Naming; 2]) -> [String; 2] {
        let name = |naming, square: Option<Square>, plain: String| {
            let far = square.and_then(|square| FarSquare::of(square, self.set.header.size));
            match (naming, far) {
                (Naming::ByLast, Some(far)) => far.to_string(),
                _ => plain,
            }
        };
        let label = self.set.goal();
        [
            name(
                start,
                self.result.start().square(),
                self.result.start().to_string(),
            ),
            name(goal, Goal::square_of(label), label.into()),
        ]
    }
}

/// For each problem that was asked of several boards, its answer from their first start.
pub fn by_size(sets: &[AnswerSet], capacity: Capacity) -> Vec<Table> {
    let mut answers = Vec::new();
    for set in sets {
        if set.header.kind() == InstanceKind::Board
            && let Some(result) = set.queries().next()
        {
            answers.push(ListedAnswer { set, result });
        }
    }
    let group = |naming| {
        grouped(&answers, |answer| {
            (answer.set.header.problem_kind(), answer.ends(naming))
        })
    };
    let namings = [Naming::ByNumbers, Naming::ByLast];
    let naming = namings
        .into_iter()
        .flat_map(|start| namings.map(|goal| [start, goal]))
        .min_by_key(|&naming| group(naming).len())
        .expect("there are four");
    let mut tables = Vec::new();
    for boards in group(naming) {
        if boards.len() > 1 {
            tables.push(size_table(&boards, naming, capacity));
        }
    }
    tables
}

fn size_table(boards: &[&ListedAnswer], naming: [Naming; 2], capacity: Capacity) -> Table {
    let first = &boards[0];
    let problem = words::problem(first.set.header);
    let measure = first.set.measure();
    let title = match first.ends(naming) {
        _ if first.result.start() == Start::Any => {
            format!("{problem}: {measure} in all, by board size")
        }
        _ if !first.set.header.rules.question.depends_on_start() => {
            format!("{problem}: {measure} by board size")
        }
        [start, goal] if goal.is_empty() => {
            format!("{problem}: {measure} from {start}, by board size")
        }
        [start, goal] => format!("{problem}: {measure} from {start} to {goal}, by board size"),
    };

    let mut cells = BTreeMap::new();
    for board in boards {
        let size = board.set.header.size;
        cells.insert((size.rows, size.cols), board.result.cell());
    }
    let (rows, cols): (BTreeSet<u32>, BTreeSet<u32>) = cells.keys().copied().unzip();

    // A sequence, such as 3xN or NxN, reads best from top to bottom.
    let is_sequence = rows.len() == 1 || cells.len() == rows.len();
    if is_sequence || cols.len() > MAX_SIZE_COLUMNS {
        let row = |((rows, cols), cell)| vec![format!("{rows}x{cols}").into(), cell];
        return Table::new(title)
            .columns(ColumnRole::Key, ["board"])
            .columns(ColumnRole::Number, [measure])
            .rows(cells.into_iter().map(row), capacity.rows);
    }
    let sizes = CrossTable {
        rows,
        cols,
        cells,
        corner: "rows \\ cols",
        blank: "",
    };
    sizes.into_table(title, capacity.rows)
}

/// A row for each length, and a column for each start that differs from those before it.
pub fn by_length(set: &AnswerSet, capacity: Capacity) -> Option<Table> {
    let mut starts = set.different_length_counts();
    let widest = starts
        .iter()
        .map(|(_, counts)| counts.total().to_string().len())
        .max()?;
    let all = starts.len();
    starts.truncate((capacity.width / (widest + GAP_WIDTH)).clamp(1, MAX_LISTED_STARTS));
    let mut rows = BTreeMap::new();
    for (column, (_, counts)) in starts.iter().enumerate() {
        for (length, count) in counts.iter() {
            let zeros = || vec!["0".to_string(); starts.len()];
            rows.entry(length).or_insert_with(zeros)[column] = count.to_string();
        }
    }
    let row = |(length, counts): (u32, Vec<String>)| {
        let texts = [length.to_string()].into_iter().chain(counts);
        texts.map(TableCell::from).collect()
    };
    let mut table = Table::new(format!("{}: count of each length", set.title()))
        .columns(ColumnRole::Key, ["moves"])
        .columns(
            ColumnRole::Number,
            starts.iter().map(|(start, _)| format!("from {start}")),
        )
        .rows(rows.into_iter().map(row), capacity.rows);
    if all > starts.len() {
        table.notes.push("lengths.csv has the other starts.".into());
    }
    Some(table)
}

/// The answers that fill no board and no table of sizes: a row for each start, and a column for each question.
pub fn by_start(sets: &[AnswerSet], capacity: Capacity) -> Option<Table> {
    let has_sizes = !by_size(sets, capacity).is_empty();
    let mut answers = Vec::new();
    for set in sets.iter().filter(|set| !set.is_map()) {
        let kind = set.header.kind();
        let starts = if set.header.rules.question.depends_on_start() {
            set.queries().count()
        } else {
            1
        };
        let is_in_sizes = has_sizes && kind == InstanceKind::Board && starts == 1;
        // A graph cannot be laid out as a board, so all its starts are listed.
        if !is_in_sizes && (starts <= MAX_LISTED_STARTS || kind == InstanceKind::Graph) {
            answers.extend(
                set.queries()
                    .take(starts)
                    .map(|result| ListedAnswer { set, result }),
            );
        }
    }
    let moves = answers.first()?.set.header.rules.moves;
    let have_same_moves = answers
        .iter()
        .all(|answer| answer.set.header.rules.moves == moves);
    let problems = grouped(&answers, |answer| answer.set.header.problem_kind());
    let heading = |answers: &Vec<&ListedAnswer>| match answers[0].set.header {
        header if have_same_moves => header.asked(),
        header => words::problem(header),
    };
    let row = |of_start: Vec<&ListedAnswer>| {
        let mut row = Vec::from(of_start[0].key().map(TableCell::from));
        for problem in &problems {
            let kind = problem[0].set.header.problem_kind();
            let answer = of_start
                .iter()
                .find(|answer| answer.set.header.problem_kind() == kind);
            row.push(
                answer
                    .map(|answer| answer.cell(capacity))
                    .unwrap_or_default(),
            );
        }
        row
    };
    let noun = words::kind_of(answers.iter().map(|answer| answer.set.header));
    let kinds = words::distinct(answers.iter().map(|answer| answer.set.measure().into()));
    let rows = grouped(&answers, |answer| answer.key())
        .into_iter()
        .map(row);
    let table = Table::new(format!(
        "The answer for each {noun}: a {}",
        kinds.join(" or a ")
    ))
    .columns(ColumnRole::Key, [noun, "start", "goal"])
    .columns(ColumnRole::Number, problems.iter().map(heading))
    .rows(rows, capacity.rows);
    Some(table.without_empty_columns())
}
