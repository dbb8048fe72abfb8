//! The starts and goals that a file marks.

use crate::grid::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Wall,
    Floor,
    Start,
    Goal,
}

/// The role of a letter that marks an end.
pub fn mark(letter: char) -> Option<Role> {
    match letter.to_ascii_uppercase() {
        'S' | 'A' | 'P' => Some(Role::Start),
        'E' | 'G' | 'F' | 'B' => Some(Role::Goal),
        _ => None,
    }
}

#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub starts: Vec<Square>,
    pub goals: Vec<Square>,
}

impl Marks {
    pub fn add(&mut self, role: Role, square: crate::grid::Square) {
        match role {
            Role::Start => self.starts.push(square),
            Role::Goal => self.goals.push(square),
            Role::Wall | Role::Floor => {}
        }
    }
}
