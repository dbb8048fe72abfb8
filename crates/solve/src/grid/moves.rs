//! The kinds of move, and the one plain statement of when a move is legal.

use std::{fmt, str::FromStr};

use easy_ext::ext;
use gridsweep_base::{InvalidValue, invalid_value, text_form::serde_as_text};

use super::{
    cells::Grid,
    direction::{DirectionSet, directions},
    pieces::{MAX_LEAPS, Pieces},
    shifts::Shifts,
    side::Side,
    size::Size,
    square::{Shift, Square},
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
    pub(super) fn parse_simple(text: &str) -> Option<Self> {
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

    /// Whether every square has the same few directions, which [`Moves::shifts`] gives. Otherwise its moves are listed.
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
    pub fn is_planar(self) -> bool {
        self.shifts().len() == 4
    }

    /// Whether `shift`, one of [`Moves::shifts`], is legal from the open square `from`.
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
