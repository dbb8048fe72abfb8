//! The kinds of move, and the one plain statement of when a move is legal.

use std::{fmt, str::FromStr};

use easy_ext::ext;
use gridsweep_base::{InvalidValue, invalid_value, text_form::serde_as_text};

use super::{
    cells::Grid,
    shifts::{DirectionSet, Shifts, directions},
    size::Size,
    square::{Shift, Side, Square},
};
use crate::grid::{SquareExt, WrapExt};

/// How a walk gets from one square to the next. It parses from the words of `--moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Up, right, down, left.
    Four,
    /// Diagonals too, where both ways round the corner are open.
    Eight,
    /// Diagonals too, cutting the corners of wall cells.
    EightCut,
    /// The eight neighbouring squares, whatever stands between.
    King,
    /// A leap of the first number of squares along one axis and the second along the other, the smaller number first.
    /// Parse `"1:4"` to make one.
    #[non_exhaustive]
    Leaper(u16, u16),
    /// A rook, a bishop, a queen, or several pieces together. Parse `"rook"` or `"knight+king"` to make one.
    Pieces(Pieces),
    /// Along the edges of a graph. On a board or in a maze there are none.
    Edges,
}

const NAMED: [(&str, Moves); 8] = [
    ("knight", Moves::KNIGHT),
    ("king", Moves::King),
    ("camel", Moves::Leaper(1, 3)),
    ("zebra", Moves::Leaper(2, 3)),
    ("4", Moves::Four),
    ("8", Moves::Eight),
    ("8-cut", Moves::EightCut),
    ("edges", Moves::Edges),
];

impl Moves {
    /// The leaper that goes one square one way and two the other.
    pub const KNIGHT: Moves = Moves::Leaper(1, 2);

    /// The squares one legal move from the open square `from`. Custom solvers call this at every node of a timed search,
    /// so only [`Moves::Pieces`] may allocate.
    #[inline]
    pub(crate) fn targets(self, grid: &Grid, from: Square) -> impl Iterator<Item = Square> {
        let mut targets = [from; 8];
        let (mut edges, mut rides) = (&[][..], Vec::new());
        let count = match self {
            Moves::Pieces(pieces) => {
                rides = pieces.targets(grid, from);
                0
            }
            Moves::Edges => {
                edges = grid
                    .network()
                    .map_or(edges, |network| network.neighbours(from));
                0
            }
            _ if !grid.wrap().is_none() => {
                let exits = self.wrapped_exits(grid, from);
                let shifts = self.shifts();
                for (target, direction) in targets.iter_mut().zip(directions(exits)) {
                    *target = grid.shifted(from, shifts[usize::from(direction)]);
                }
                exits.count_ones() as usize
            }
            // This arm makes the same call on a constant, so the compiler unrolls the loop and drops most of the rules.
            Moves::Four => Moves::Four.write_targets(grid, from, &mut targets),
            _ => self.write_targets(grid, from, &mut targets),
        };
        targets
            .into_iter()
            .take(count)
            .chain(edges.iter().copied().filter(|&to| grid.is_open(to)))
            .chain(rides)
    }

    /// The legal directions from the open square `from`. If several lead to one square, only the first counts.
    pub(super) fn wrapped_exits(self, grid: &Grid, from: Square) -> DirectionSet {
        let mut reached = [from; 9];
        let mut exits = 0;
        for (direction, shift) in self.shifts().into_iter().enumerate() {
            let to = grid.shifted(from, shift);
            if self.allows(grid, from, shift) && !reached.contains(&to) {
                reached[direction] = to;
                exits |= 1 << direction;
            }
        }
        exits
    }

    /// Writes the targets at the front of `targets`, and says how many there are.
    #[inline(always)]
    fn write_targets(self, grid: &Grid, from: Square, targets: &mut [Square; 8]) -> usize {
        let mut count = 0;
        for &shift in self.shifts().iter() {
            if self.allows(grid, from, shift) {
                targets[count] = from.shifted(shift);
                count += 1;
            }
        }
        count
    }
}

/// The moves of a board.
impl Default for Moves {
    fn default() -> Self {
        Moves::KNIGHT
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, moves) in NAMED {
            if moves == *self {
                return f.write_str(name);
            }
        }
        match self {
            Moves::Leaper(short, long) => write!(f, "{short}:{long}"),
            Moves::Pieces(pieces) => pieces.fmt(f),
            _ => unreachable!("all others are named"),
        }
    }
}

impl FromStr for Moves {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        Self::parse_simple(text).or_else(|| Pieces::parse(text)).ok_or_else(|| {
            invalid_value!("{text:?} is not a kind of move: use knight, king, camel, zebra, rook, bishop, queen, a leap such as 1:4, a sum of those with up to {MAX_LEAPS} leaps such as knight+king, 4, 8 or 8-cut")
        })
    }
}

impl Moves {
    /// Reads a name or a leap, but no rider and no sum.
    fn parse_simple(text: &str) -> Option<Self> {
        let named = NAMED.into_iter().find(|&(name, _)| name == text);
        named.map(|(_, moves)| moves).or_else(|| parse_leaper(text))
    }
}

#[ext(MovesExt)]
impl Moves {
    /// The moves as (rows down, columns right), in the order that searches try them: one or two sets of four, each
    /// a quarter turn from the last. Moves that have no fixed directions have none.
    #[inline(always)]
    pub fn shifts(self) -> Shifts {
        let up = Side::Up.shift();
        let up_right = (-1, 1);
        match self {
            Moves::Pieces(_) | Moves::Edges => Shifts::NONE,
            Moves::Four => Shifts::turns_of(up),
            Moves::Eight | Moves::EightCut | Moves::King => Shifts::turns_of_both(up, up_right),
            Moves::Leaper(short, long) => {
                let steep = (-i32::from(long), i32::from(short));
                let shallow = (-i32::from(short), i32::from(long));
                if short == 0 || short == long {
                    // A straight or diagonal leap is its own mirror image.
                    Shifts::turns_of(steep)
                } else {
                    Shifts::turns_of_both(steep, shallow)
                }
            }
        }
    }

    /// Whether every square has the same few directions, which [`MovesExt::shifts`] gives. Otherwise its moves are listed.
    pub fn has_directions(self) -> bool {
        !matches!(self, Moves::Pieces(_) | Moves::Edges)
    }

    /// Whether these are a chess piece's moves, or others that need not go to a neighbouring square.
    pub fn leaps(self) -> bool {
        !matches!(self, Moves::Four | Moves::Eight | Moves::EightCut)
    }

    /// Whether a diagonal costs √2 in a route.
    pub fn has_long_diagonals(self) -> bool {
        matches!(self, Moves::Eight | Moves::EightCut)
    }

    /// Whether the move graph can be drawn with no two moves crossing.
    pub fn is_planar(&self) -> bool {
        self.shifts().len() == 4
    }

    /// Whether `shift`, one of [`MovesExt::shifts`], is legal from the open square `from`.
    #[inline(always)]
    pub fn allows(self, grid: &Grid, from: Square, shift: Shift) -> bool {
        let to = grid.shifted(from, shift);
        if !grid.is_open(to) {
            return false;
        }
        if self.leaps() {
            return true;
        }
        let (down, right) = shift;
        if grid.has_thin_wall_toward(from, shift) || grid.has_thin_wall_toward(to, (-down, -right))
        {
            return false;
        }
        let is_diagonal = down != 0 && right != 0;
        if self == Moves::Eight && is_diagonal {
            return grid.is_open(Square::new(to.row, from.col))
                && grid.is_open(Square::new(from.row, to.col));
        }
        true
    }

    /// A bound on the number of moves on `grid`, with both directions of each.
    pub fn most_moves(self, grid: &Grid) -> usize {
        match (self, grid.network()) {
            (Moves::Edges, Some(network)) => 2 * network.edge_count(),
            (Moves::Pieces(pieces), _) => pieces.most_targets(grid) * grid.open_count(),
            _ => self.shifts().len() * grid.open_count(),
        }
    }
}

/// Reads `A:B`, with the numbers in either order.
fn parse_leaper(text: &str) -> Option<Moves> {
    let (a, b) = text.split_once(':')?;
    let a: u16 = a.parse().ok()?;
    let b: u16 = b.parse().ok()?;
    let long = a.max(b);
    if long == 0 || u32::from(long) > Size::MAX_SIDE {
        return None;
    }
    Some(Moves::Leaper(a.min(b), long))
}

serde_as_text!(Moves);

const MAX_LEAPS: usize = 6;

/// The moves of a rook, a bishop or a queen, or of several pieces together. A square can have any number of them.
///
/// Parse `"rook"` or `"knight+king"` to make [`Moves`] that hold one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pieces {
    /// The leaps, in order, after as many `None` as are left over.
    leaps: [Option<(u16, u16)>; MAX_LEAPS],
    rides_straight: bool,
    rides_diagonally: bool,
}

impl Pieces {
    /// Reads names or leaps that are joined by `+`. A sum that is one simple piece gives that piece's own [`Moves`].
    fn parse(text: &str) -> Option<Moves> {
        let mut pieces = Self::default();
        let mut leaps = Vec::new();
        for name in text.split('+').map(str::trim) {
            match (name, Moves::parse_simple(name)) {
                ("rook", _) => pieces.rides_straight = true,
                ("bishop", _) => pieces.rides_diagonally = true,
                ("queen", _) => (pieces.rides_straight, pieces.rides_diagonally) = (true, true),
                (_, Some(Moves::King)) => leaps.extend([(0, 1), (1, 1)]),
                (_, Some(Moves::Leaper(short, long))) => leaps.push((short, long)),
                _ => return None,
            }
        }
        leaps.sort_unstable();
        leaps.dedup();
        let first = MAX_LEAPS.checked_sub(leaps.len())?;
        for (place, &leap) in pieces.leaps[first..].iter_mut().zip(&leaps) {
            *place = Some(leap);
        }
        Some(match leaps[..] {
            _ if pieces.rides_straight || pieces.rides_diagonally => Moves::Pieces(pieces),
            [(short, long)] => Moves::Leaper(short, long),
            [(0, 1), (1, 1)] => Moves::King,
            _ => Moves::Pieces(pieces),
        })
    }

    fn leapers(self) -> impl Iterator<Item = Moves> {
        self.leaps
            .into_iter()
            .flatten()
            .map(|(short, long)| Moves::Leaper(short, long))
    }

    /// The squares one move from `from`, in reading order. A rider stops before a wall, thin or thick.
    fn targets(self, grid: &Grid, from: Square) -> Vec<Square> {
        let mut targets = Vec::new();
        for shift in self.leapers().flat_map(Moves::shifts) {
            targets.push(grid.shifted(from, shift));
        }
        for shift in Moves::EightCut.shifts() {
            let is_diagonal = shift.0 != 0 && shift.1 != 0;
            let rides = if is_diagonal {
                self.rides_diagonally
            } else {
                self.rides_straight
            };
            let mut at = from;
            while rides && Moves::EightCut.allows(grid, at, shift) {
                at = grid.shifted(at, shift);
                // On a grid that wraps, a ride can come full circle.
                if at == from {
                    break;
                }
                targets.push(at);
            }
        }
        targets.retain(|&target| target != from && grid.is_open(target));
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    /// The most moves that a square of `grid` can have.
    fn most_targets(self, grid: &Grid) -> usize {
        let ways = usize::from(self.rides_straight) + usize::from(self.rides_diagonally);
        let of_leaps: usize = self.leapers().map(|leaper| leaper.shifts().len()).sum();
        let (rows, cols) = (grid.rows() as usize, grid.cols() as usize);
        // A diagonal winds round a grid that wraps, and may pass every square.
        let winds = self.rides_diagonally && !grid.wrap().is_none() && rows != cols;
        of_leaps
            + if winds {
                rows * cols
            } else {
                ways * (rows + cols)
            }
    }
}

impl fmt::Display for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut names = match (self.rides_straight, self.rides_diagonally) {
            (true, true) => vec!["queen".to_string()],
            (true, false) => vec!["rook".into()],
            (false, true) => vec!["bishop".into()],
            (false, false) => Vec::new(),
        };
        names.extend(self.leapers().map(|leaper| leaper.to_string()));
        if let Some(step) = names.iter().position(|name| name == "0:1")
            && names.iter().any(|name| name == "1:1")
        {
            names[step] = "king".into();
            names.retain(|name| name != "1:1");
        }
        f.write_str(&names.join("+"))
    }
}
