//! The section of counts by length: for each grid a line for each of its different starts.

use super::section::{FigureGroup, FigureMaker, Section, left_out};
use crate::{answer_set::AnswerSet, charts::lengths};

const MAX_GRIDS: usize = 16;

pub fn lengths(maker: &FigureMaker, sets: &[AnswerSet]) -> Section {
    let most = maker.limit(MAX_GRIDS);
    let measured: Vec<&AnswerSet> = sets
        .iter()
        .filter(|set| set.header.rules.lengths.by_length)
        .collect();
    let mut groups = Vec::new();
    for set in measured.iter().take(most) {
        let starts = set.different_length_counts();
        if !starts.is_empty() {
            let caption = format!(
                "The walks of each length. Starts with the same counts share a line.{}",
                left_out(starts.len(), lengths::MAX_STARTS, "start")
            );
            let figure = maker.figure("", &caption, lengths::chart(&starts));
            groups.push(FigureGroup::new(&set.title(), vec![figure]));
        }
    }
    Section {
        id: "lengths",
        title: "Lengths",
        lead: format!(
            "lengths.csv has every count.{}",
            left_out(measured.len(), most, "grid")
        ),
        groups,
    }
}
