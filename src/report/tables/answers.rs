//! The answers: laid out as the board, by board size, and as a list.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    plan::InstanceKind,
    report::{
        sheet::{Sheet, Spot, grouped},
        table::{Cell, Role, Room, Table},
        words,
    },
    solve::Start,
};

/// Lays out cells by row and column. What has no cell shows `gap`.
fn lattice(
    title: String,
    corner: &str,
    axes: [BTreeSet<u32>; 2],
    mut cells: BTreeMap<(u32, u32), Cell>,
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
        .columns(Role::Key, [corner])
        .columns(Role::Number, cols.iter().map(u32::to_string))
        .rows(rows.iter().map(row), most)
}

/// `None` if it is too large for the room.
pub fn board(sheet: &Sheet, room: Room) -> Option<Table> {
    let size = sheet.header.size;
    if size.cols as usize > room.width / 3 || size.rows as usize > room.rows.saturating_mul(2) {
        return None;
    }
    let cells: BTreeMap<_, _> = sheet
        .squares()
        .map(|(at, spot)| ((at.row, at.col), spot.cell()))
        .collect();
    let widest = cells
        .values()
        .map(|cell| cell.text.len() + 2)
        .max()
        .unwrap_or(0);
    let title = format!("{}: {} from each start", sheet.title(), sheet.measure());
    let axes = [size.rows, size.cols].map(|side| (1..=side).collect());
    (widest * size.cols as usize <= room.width)
        .then(|| lattice(title, "row \\ col", axes, cells, "-", usize::MAX))
}

/// For each problem that was asked of several boards, its answer from their first start.
pub fn by_size<'r>(sheets: &'r [Sheet], room: Room) -> impl Iterator<Item = Table> + 'r {
    let firsts = sheets
        .iter()
        .filter(|sheet| sheet.header.kind == InstanceKind::Board)
        .filter_map(|sheet| Some((sheet, sheet.spots().next()?)));
    let groups = grouped(firsts, |(sheet, spot)| {
        (
            sheet.header.moves,
            sheet.header.question,
            spot.start(),
            sheet.blocks[0].goal(0),
        )
    });
    groups
        .into_iter()
        .filter(|boards| boards.len() > 1)
        .map(move |boards| {
            let (first, spot) = boards[0];
            let from = if spot.start() == Start::Any {
                "in all".into()
            } else {
                format!("from {}", spot.start())
            };
            let title = format!(
                "{}: {} {from}, by board size",
                words::problem(first.header),
                first.measure()
            );
            let cells: BTreeMap<_, _> = boards
                .iter()
                .map(|(sheet, spot)| {
                    (
                        (sheet.header.size.rows, sheet.header.size.cols),
                        spot.cell(),
                    )
                })
                .collect();
            let (rows, cols): (BTreeSet<u32>, BTreeSet<u32>) = cells.keys().copied().unzip();
            // A sequence reads best from top to bottom.
            if rows.len() == 1 || cells.len() == rows.len() || cols.len() > 12 {
                let row = |((rows, cols), cell)| vec![format!("{rows}x{cols}").into(), cell];
                Table::new(title)
                    .columns(Role::Key, ["board"])
                    .columns(Role::Number, [first.measure()])
                    .rows(cells.into_iter().map(row), room.rows)
            } else {
                lattice(title, "rows \\ cols", [rows, cols], cells, "", room.rows)
            }
        })
}

/// The answers of instances with a few scattered starts. Those with one stand in the timing tables.
pub fn by_start(sheets: &[Sheet], room: Room) -> Option<Table> {
    const MOST_STARTS: usize = 16;
    let has_few =
        |sheet: &&Sheet| (2..=MOST_STARTS).contains(&sheet.spots().count()) && !sheet.is_map();
    let row = |spot: Spot| {
        let header = &spot.unit.header;
        vec![
            (&header.instance).into(),
            header.question.to_string().into(),
            spot.start().to_string().into(),
            spot.unit.goal(spot.query).into(),
            spot.cell(),
        ]
    };
    let table = Table::new("Answers by start")
        .columns(Role::Key, ["instance", "question", "start", "goal"])
        .columns(Role::Number, ["answer"]);
    Some(
        table.rows(
            sheets
                .iter()
                .filter(has_few)
                .flat_map(Sheet::spots)
                .map(row),
            room.rows,
        ),
    )
    .filter(|table| !table.rows.is_empty())
}
