//! A scene as text. The readers of mazes take back `text` and `matrix`.

use std::fmt::{Display, Write};

use gridsweep_solve::grid::{Side, Square};

use super::scene::{Ground, Scene};

const SHADES: [char; 4] = [' ', '░', '▒', '▓'];

impl Scene<'_> {
    /// `#` for a wall, `S` and `G` for the ends, `*` for a route and `.` for a square that was tried. Costs are shades.
    pub fn text(&self) -> String {
        let reached = self.goals_reached();
        let mut symbols = Vec::new();
        for (index, ground) in self.ground().into_iter().enumerate() {
            symbols.push(match (ground, &self.shades) {
                (Ground::Wall, _) => '#',
                (Ground::Goal, _) if reached.is_empty() => 'G',
                // The squares that were tried would hide the costs.
                (_, Some(shades)) => SHADES[(f64::from(shades[index]) / 85.0).round() as usize],
                (Ground::Tried, None) => '.',
                _ => ' ',
            });
        }
        for (route, symbol) in self.routes.iter().zip(['*', 'o']) {
            for index in route.iter().filter_map(|&square| self.index_of(square)) {
                let is_shared = symbol == 'o' && matches!(symbols[index], '*' | '=');
                symbols[index] = if is_shared { '=' } else { symbol };
            }
        }
        for (ends, symbol) in [(&reached[..], 'G'), (self.start.as_slice(), 'S')] {
            for index in ends.iter().filter_map(|&square| self.index_of(square)) {
                symbols[index] = symbol;
            }
        }
        if self.grid.has_thin_walls() {
            self.between_thin_walls(&symbols, 1)
        } else {
            self.in_rows(&symbols, 1, "")
        }
    }

    /// `1` for a wall, `2` for a square that was tried or is on a route, and `0` for the others.
    pub fn matrix(&self) -> String {
        let digit = |ground| if ground == Ground::Wall { '1' } else { '0' };
        let mut digits = Vec::from_iter(self.ground().into_iter().map(digit));
        let visited = self.routes.iter().copied().flatten().chain(self.tried);
        for index in visited.filter_map(|&square| self.index_of(square)) {
            digits[index] = '2';
        }
        self.in_rows(&digits, 1, " ")
    }

    /// The squares of the first route numbered from 1, with `.` for the others and `#` for walls.
    pub fn numbered(&self) -> String {
        let blank = |ground| String::from(if ground == Ground::Wall { '#' } else { '.' });
        let mut labels = Vec::from_iter(self.ground().into_iter().map(blank));
        let walk = self.numbered_squares();
        for (before, &square) in walk.iter().enumerate() {
            if let Some(index) = self.index_of(square) {
                labels[index] = (before + 1).to_string();
            }
        }
        let width = walk.len().to_string().len();
        if self.grid.has_thin_walls() {
            self.between_thin_walls(&labels, width)
        } else {
            self.in_rows(&labels, width, " ")
        }
    }

    fn in_rows(&self, labels: &[impl Display], width: usize, separator: &str) -> String {
        let mut text = String::new();
        for row in labels.chunks(self.grid.cols() as usize) {
            for label in row {
                _ = write!(text, "{label:>width$}{separator}");
            }
            text.truncate(text.len() - separator.len());
            text.push('\n');
        }
        text
    }

    /// With posts, and closed all round.
    fn between_thin_walls(&self, labels: &[impl Display], width: usize) -> String {
        let grid = self.grid;
        let [wall, gap] = ["-", " "].map(|symbol| format!("+{}", symbol.repeat(width + 2)));
        let mut text = String::new();
        for (row, labels) in (1..).zip(labels.chunks(grid.cols() as usize)) {
            for col in 1..=grid.cols() {
                let has_wall = row == 1 || grid.has_thin_wall(Square::new(row, col), Side::Up);
                text += if has_wall { &wall } else { &gap };
            }
            text += "+\n";
            for (col, label) in (1..).zip(labels) {
                let has_wall = col == 1 || grid.has_thin_wall(Square::new(row, col), Side::Left);
                let side = if has_wall { '|' } else { ' ' };
                _ = write!(text, "{side} {label:>width$} ");
            }
            text += "|\n";
        }
        text + &wall.repeat(grid.cols() as usize) + "+\n"
    }
}

#[cfg(test)]
mod tests {
    use gridsweep_solve::grid::{Grid, Size};

    use super::*;

    #[test]
    fn two_routes_show_where_they_part_even_if_one_leaves_the_grid() {
        let grid = Grid::from_fn(Size { rows: 2, cols: 4 }, |_| true);
        let route = |squares: &[(u32, u32)]| {
            Vec::from_iter(squares.iter().map(|&(row, col)| Square::new(row, col)))
        };
        let right = route(&[(1, 1), (1, 2), (1, 3), (1, 4)]);
        let wrong = route(&[(1, 1), (1, 2), (2, 2), (3, 2)]);
        let scene = Scene {
            start: Some(right[0]),
            goal: &right[3..],
            routes: vec![&right, &wrong],
            ..Scene::new(&grid)
        };
        assert_eq!(scene.text(), "S=*G\n o  \n");
        let svg = scene.svg(100).unwrap().to_string();
        assert!(svg.contains(r#"points="0.5,0.5 3.5,0.5 ""#), "{svg}");
        assert!(
            svg.contains(r#"points="0.5,0.5 1.5,0.5 1.5,2.5 ""#),
            "{svg}"
        );
    }
}
