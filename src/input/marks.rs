//! The starts and goals that a file marks.

use crate::grid::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Wall,
    Floor,
    Start,
    Goal,
}

/// The role of a letter that marks an end.
pub fn meaning_of_mark(letter: char) -> Option<Meaning> {
    match letter.to_ascii_uppercase() {
        'S' | 'A' | 'P' => Some(Meaning::Start),
        'E' | 'G' | 'F' | 'B' => Some(Meaning::Goal),
        _ => None,
    }
}

#[derive(Clone, Debug, Default)]
pub struct MarkedEnds {
    pub starts: Vec<Square>,
    pub goals: Vec<Square>,
}

impl MarkedEnds {
    pub fn add(&mut self, role: Meaning, square: crate::grid::Square) {
        match role {
            Meaning::Start => self.starts.push(square),
            Meaning::Goal => self.goals.push(square),
            Meaning::Wall | Meaning::Floor => {}
        }
    }
}
