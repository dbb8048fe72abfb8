//! The tables of a run, the most urgent first.

mod answers;
mod timings;
mod troubles;

pub use timings::{by_problem, scaling_series};

use super::{
    sheet::Sheet,
    table::{Room, Table},
};
use crate::results::Run;

pub struct Selection {
    pub tables: Vec<Table>,
    /// So many of the first tables tell of faults and programs.
    pub urgent: usize,
    pub left_out: usize,
}

pub fn all(run: &Run, room: Room) -> Selection {
    let (sheets, groups) = (Sheet::all(run), by_problem(run));
    let kinds: [Box<dyn Iterator<Item = Option<Table>>>; 6] = [
        Box::new(answers::by_size(&sheets, room).map(Some)),
        Box::new(
            sheets
                .iter()
                .filter(|sheet| sheet.is_map())
                .map(|sheet| answers::board(sheet, room)),
        ),
        Box::new(answers::by_start(&sheets, room).into_iter().map(Some)),
        Box::new(
            groups
                .iter()
                .map(|units| Some(timings::timings(units, room))),
        ),
        Box::new(
            groups
                .iter()
                .filter_map(|units| timings::ranking(units, room))
                .map(Some),
        ),
        Box::new(timings::scaling(run, room).into_iter().map(Some)),
    ];
    let tables: Vec<Table> = troubles::programs(run, room)
        .into_iter()
        .chain(troubles::troubles(run, room))
        .collect();
    let (mut selection, mut lines) = (
        Selection {
            urgent: tables.len(),
            tables,
            left_out: 0,
        },
        0,
    );
    for mut kind in kinds {
        for (index, table) in kind.by_ref().take(room.tables).enumerate() {
            // The first of each kind always shows, so that long boards cannot crowd out the timings.
            match table.filter(|_| index == 0 || lines < room.lines) {
                Some(table) => {
                    lines += table.rows.len() + table.notes.len() + 3;
                    selection.tables.push(table);
                }
                None => selection.left_out += 1,
            }
        }
        selection.left_out += kind.count();
    }
    selection
}
