//! The symbols that mark a start or a goal, and the squares on which a reader found them.

use gridsweep_solve::grid::Square;

/// What a symbol says about its cell. Every meaning but `Wall` is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Wall,
    Floor,
    Start,
    Goal,
    /// Not a usual floor symbol. It is open only because nothing made it a wall or a mark.
    Unexplained,
}

/// What a letter marks unless the user names the marks. `None` if it marks no end.
pub fn usual_meaning(letter: char) -> Option<Meaning> {
    // Start, Pac-Man or player; end, goal or finish; and from A to B.
    match letter.to_ascii_uppercase() {
        'S' | 'A' | 'P' => Some(Meaning::Start),
        'E' | 'G' | 'F' | 'B' => Some(Meaning::Goal),
        _ => None,
    }
}

/// The symbols of `--start-mark` and `--goal-mark`. Each list replaces the usual marks of its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedMarks {
    pub starts: Vec<String>,
    pub goals: Vec<String>,
}

impl NamedMarks {
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty() && self.goals.is_empty()
    }

    /// What `symbol` marks, given what it `usually` does. A usual mark that has been replaced is floor.
    pub fn meaning_of(&self, symbol: &str, usually: Option<Meaning>) -> Option<Meaning> {
        if self.starts.iter().any(|mark| mark == symbol) {
            return Some(Meaning::Start);
        }
        if self.goals.iter().any(|mark| mark == symbol) {
            return Some(Meaning::Goal);
        }
        match usually {
            Some(Meaning::Start) if !self.starts.is_empty() => Some(Meaning::Floor),
            Some(Meaning::Goal) if !self.goals.is_empty() => Some(Meaning::Floor),
            _ => usually,
        }
    }

    pub fn meaning_of_letter(&self, letter: char) -> Option<Meaning> {
        self.meaning_of(letter.encode_utf8(&mut [0; 4]), usual_meaning(letter))
    }

    /// Whether the letter is a usual mark or a named one.
    pub fn is_mark(&self, letter: char) -> bool {
        self.meaning_of_letter(letter).is_some()
    }
}

/// One of the symbols of a file, and what it was taken for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SymbolUse {
    pub text: String,
    pub meaning: Meaning,
    pub count: usize,
    /// The first square that has the symbol.
    pub square: Square,
}

/// The starts and goals that a file marks, in the order in which they were read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
            Meaning::Wall | Meaning::Floor | Meaning::Unexplained => {}
        }
    }

    pub fn has_both(&self) -> bool {
        !self.starts.is_empty() && !self.goals.is_empty()
    }
}
