//! What each symbol of a matrix or a picture means.

use super::symbols::Symbols;
use crate::{
    grid::{Grid, Size},
    input::{
        marks::{MarkedEnds, Meaning, meaning_of_mark},
        maze::{Format, Maze},
        reader::Hints,
        refusal::Refusal,
    },
};

pub const PICTURE_WALLS: [&str; 6] = ["#", "%", "X", "x", "*", "█"];
const PICTURE_FLOORS: [&str; 4] = [" ", ".", "O", "0"];

pub fn is_known_letter(letter: char) -> bool {
    meaning_of_mark(letter).is_some() || matches!(letter, 'X' | 'x' | 'O')
}

/// Gives every symbol its role, or refuses with a list of them all.
pub fn interpret(
    symbols: &Symbols,
    size: Size,
    format: Format,
    hints: &Hints,
) -> Result<Maze, Refusal> {
    let census = symbols.counts();
    let refuse = |symbol, cause: String| {
        let list: Vec<String> = census
            .iter()
            .take(20)
            .map(|(_, text, count)| format!("{text:?} ×{count}"))
            .collect();
        let cause = format!(
            "{cause} (it has {}): name the wall symbols with --wall",
            list.join(", ")
        );
        Refusal::at(symbols.first_line_with(symbol, size), cause)
    };

    let is_matrix = format == Format::Matrix;
    let is_wall = |text: &str| match (&hints.walls[..], is_matrix) {
        ([], true) => text == "1",
        ([], false) => PICTURE_WALLS.contains(&text),
        (named, _) => named.iter().any(|wall| wall == text),
    };
    let walls: Vec<_> = census.iter().filter(|(_, text, _)| is_wall(text)).collect();
    if let ([], [_, (second, text, _), ..]) = (&hints.walls[..], &walls[..]) {
        return Err(refuse(
            *second,
            format!("{text:?} is a second kind of wall, or a drawn route"),
        ));
    }
    let is_pacman = walls.iter().any(|(_, text, _)| text == "%")
        && census.iter().any(|(_, text, _)| text == " ");

    let mut roles = [Meaning::Floor; 256];
    let mut notes = vec![match &walls
        .iter()
        .map(|(_, text, _)| text.as_str())
        .collect::<Vec<_>>()[..]
    {
        [] => "no walls".into(),
        texts => format!("wall is {}", texts.join(" and ")),
    }];
    for (symbol, text, count) in &census {
        roles[usize::from(*symbol)] = match (text.as_str(), count) {
            _ if is_wall(text) => Meaning::Wall,
            _ if let Some(role) = meaning_of_mark(char::from(*symbol)) => role,
            ("2", 1) if is_matrix => Meaning::Start,
            ("3", 1) if is_matrix => Meaning::Goal,
            (".", 1) if is_pacman => Meaning::Goal,
            _ if !hints.walls.is_empty() => Meaning::Floor,
            ("0", _) => Meaning::Floor,
            ("2", _) if is_matrix => {
                notes.push("the 2s are visited cells, and open".into());
                Meaning::Floor
            }
            (text, _) if !is_matrix && PICTURE_FLOORS.contains(&text) => Meaning::Floor,
            _ => return Err(refuse(*symbol, format!("{text:?} is an unknown symbol"))),
        };
    }
    let floors = census
        .iter()
        .filter(|(symbol, ..)| roles[usize::from(*symbol)] == Meaning::Floor)
        .count();
    if walls.is_empty() && floors > 1 {
        return Err(refuse(census[0].0, "none of its symbols is a wall".into()));
    }

    let (mut marks, mut cells) = (MarkedEnds::default(), symbols.cells.iter());
    let grid = Grid::from_fn(size, |square| {
        let role = cells
            .next()
            .map_or(Meaning::Wall, |&symbol| roles[usize::from(symbol)]);
        marks.add(role, square);
        role != Meaning::Wall
    });
    Ok(Maze {
        grid,
        format,
        marks,
        notes,
    })
}
