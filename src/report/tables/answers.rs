//! The answers: laid out as the board, by board size, and as a list.

use std::collections::{BTreeMap, BTreeSet};

use super::capacity::Capacity;
use crate::{
    plan::InstanceKind,
    report::{
        answer_set::{AnswerSet, QueryResult},
        grouping::grouped,
        table::{ColumnRole, Table, TableCell},
        words,
    },
    solve::Start,
};

/// Lays out cells by row and column. What has no cell shows `gap`.
fn lattice(
    title: String,
    corner: &str,
    axes: [BTreeSet<u32>; 2],
    mut cells: BTreeMap<(u32, u32), TableCell>,
    gap: &str,
    most: usize,
) -> Table {
    let [rows, cols] = axes;
    let row = |&row: &u32| {
        let cells = cols
            .iter()
            .map(|&col| cells.remove(&(row, col)).unwrap_or(gap.into()));
        [row.to_string().into()].into_iter().chain(cells).collect()
    };
    Table::new(title)
        .columns(ColumnRole::Key, [corner])
        .columns(ColumnRole::Number, cols.iter().map(u32::to_string))
        .rows(rows.iter().map(row), most)
}

/// `None` if it is too large for the room.
pub fn board(set: &AnswerSet, capacity: Capacity) -> Option<Table> {
    let size = set.header.size;
    if size.cols as usize > capacity.width / 3
        || size.rows as usize > capacity.rows.saturating_mul(2)
    {
        return None;
    }
    let cells: BTreeMap<_, _> = set
        .squares()
        .map(|(at, result)| ((at.row, at.col), result.cell()))
        .collect();
    let widest = cells
        .values()
        .map(|cell| cell.text.len() + 2)
        .max()
        .unwrap_or(0);
    let title = format!("{}: {} from each start", set.title(), set.measure());
    let axes = [size.rows, size.cols].map(|side| (1..=side).collect());
    (widest * size.cols as usize <= capacity.width)
        .then(|| lattice(title, "row \\ col", axes, cells, "-", usize::MAX))
}

/// For each problem that was asked of several boards, its answer from their first start.
pub fn by_size<'r>(sets: &'r [AnswerSet], capacity: Capacity) -> impl Iterator<Item = Table> + 'r {
    let firsts = sets
        .iter()
        .filter(|set| set.header.kind == InstanceKind::Board)
        .filter_map(|set| Some((set, set.queries().next()?)));
    let groups = grouped(firsts, |(set, result)| {
        (
            set.header.moves,
            set.header.question,
            result.start(),
            set.blocks[0].goal(0),
        )
    });
    groups
        .into_iter()
        .filter(|boards| boards.len() > 1)
        .map(move |boards| {
            let (first, result) = boards[0];
            let from = if result.start() == Start::Any {
                "in all".into()
            } else {
                format!("from {}", result.start())
            };
            let title = format!(
                "{}: {} {from}, by board size",
                words::problem(first.header),
                first.measure()
            );
            let cells: BTreeMap<_, _> = boards
                .iter()
                .map(|(set, result)| ((set.header.size.rows, set.header.size.cols), result.cell()))
                .collect();
            let (rows, cols): (BTreeSet<u32>, BTreeSet<u32>) = cells.keys().copied().unzip();
            // A sequence reads best from top to bottom.
            if rows.len() == 1 || cells.len() == rows.len() || cols.len() > 12 {
                let row = |((rows, cols), cell)| vec![format!("{rows}x{cols}").into(), cell];
                Table::new(title)
                    .columns(ColumnRole::Key, ["board"])
                    .columns(ColumnRole::Number, [first.measure()])
                    .rows(cells.into_iter().map(row), capacity.rows)
            } else {
                lattice(
                    title,
                    "rows \\ cols",
                    [rows, cols],
                    cells,
                    "",
                    capacity.rows,
                )
            }
        })
}

/// The answers of instances with a few scattered starts. Those with one stand in the timing tables.
pub fn by_start(sets: &[AnswerSet], capacity: Capacity) -> Option<Table> {
    const MOST_STARTS: usize = 16;
    let has_few =
        |set: &&AnswerSet| (2..=MOST_STARTS).contains(&set.queries().count()) && !set.is_map();
    let row = |result: QueryResult| {
        let header = &result.unit.header;
        vec![
            (&header.instance).into(),
            header.question.to_string().into(),
            result.start().to_string().into(),
            result.unit.goal(result.query).into(),
            result.cell(),
        ]
    };
    let table = Table::new("Answers by start")
        .columns(ColumnRole::Key, ["instance", "question", "start", "goal"])
        .columns(ColumnRole::Number, ["answer"]);
    Some(
        table.rows(
            sets.iter()
                .filter(has_few)
                .flat_map(AnswerSet::queries)
                .map(row),
            capacity.rows,
        ),
    )
    .filter(|table| !table.rows.is_empty())
}
