//! The letters that mark a start or a goal, and the squares on which a reader found them.

use crate::grid::Square;

/// What a symbol says about its cell. A start or a goal is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Wall,
    Floor,
    Start,
    Goal,
}

/// `None` if the letter marks no end.
pub fn meaning_of_mark(letter: char) -> Option<Meaning> {
    // Start, Pac-Man or player; end, goal or finish; and from A to B.
    match letter.to_ascii_uppercase() {
        'S' | 'A' | 'P' => Some(Meaning::Start),
        'E' | 'G' | 'F' | 'B' => Some(Meaning::Goal),
        _ => None,
    }
}

pub fn is_mark(letter: char) -> bool {
    meaning_of_mark(letter).is_some()
}

/// The starts and goals that a file marks, in the order in which they were read.
#[derive(Clone, Debug, Default)]
pub struct MarkedEnds {
    pub starts: Vec<Square>,
    pub goals: Vec<Square>,
}

impl MarkedEnds {
    /// Keeps the square if it is a start or a goal.
    pub fn add(&mut self, meaning: Meaning, square: Square) {
        match meaning {
            Meaning::Start => self.starts.push(square),
            Meaning::Goal => self.goals.push(square),
            Meaning::Wall | Meaning::Floor => {}
        }
    }
}
