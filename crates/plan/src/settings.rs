//! The settings for one board or maze. `defaults` fills in what the user left unset.

use std::collections::BTreeMap;

use gridsweep_base::{Change, LengthRange, Lengths, Refusal, Remedy, RemedyExt};
use gridsweep_formats::{Column, Costs, FileFormat, Layout, NamedMarks};
use gridsweep_solve::{
    Question, QuestionExt,
    grid::{CellSize, CostRule, Moves, Numbering, Wrap},
};

use super::{
    choices::{SolverChoice, StartChoice, TypedEnd},
    limits::Positive,
    pairs::Pairs,
    setting::{
        Item, List, Setting, Table,
        Topic::{self, Problem, RunFolder, Solving, Timing},
        flag, one_or_many, settings_table, switch,
    },
};

settings_table! {
    pub struct Settings {
        /// How a walk moves: knight (default on boards), king, camel, zebra, a leap A:B, rook, bishop, queen, a sum
        /// such as knight+king, 4 (default in mazes), 8 or 8-cut
        #[stored_if_unset = true]
        moves: Setting<Moves> = flag("moves", "M", Problem).adds_units(),
        /// Join the last row or column to the first, which makes a cylinder or a torus
        wrap: Setting<Wrap> = flag("wrap", "rows|cols|both", Problem).adds_units(),
        /// What to count or find: round-trips (default on boards), cycles, tours, closed-tours, paths, routes,
        /// full-routes, shortest-routes or route (default in mazes)
        #[stored_if_unset = true]
        questions: List<Question> = flag("question", "Q", Problem).adds_units(),
        /// Where walks start: a square such as 2,3 or last,last, a vertex, all (each square, the default on boards) or
        /// any (one total); may be repeated
        #[stored_if_unset = true]
        starts: List<TypedEnd> = flag("start", "all|any|R,C", Problem).adds_units(),
        /// Where routes end: a square such as 4,5 or last,last, or a vertex; may be repeated, for the nearest of
        /// several [default: the maze's mark, or its way out]
        #[stored_if_unset = true]
        #[serde(with = "one_or_many")]
        goal: List<TypedEnd> = flag("goal", "R,C|last-row|border", Problem).adds_units(),
        /// Count only walks of this many moves. Going out and straight back is 2 moves
        length: Setting<LengthRange> = flag("length", "K|A..B", Problem).adds_units(),
        /// Give a separate count for each length
        by_length: bool = switch("by-length", Problem).adds_units(),
        /// In a total of paths or tours, count a walk and its reverse as one
        undirected: bool = switch("undirected", Problem).adds_units().rare(),
        /// In a total of cycles, closed-tours, paths or tours, count walks as one if a rotation, a reflection or a
        /// reversal turns one into the other
        distinct: bool = switch("distinct", Problem).adds_units(),
        /// Count only walks that visit this square, such as 2,3 or last,last, or this vertex; may be repeated
        via: List<TypedEnd> = flag("via", "R,C", Problem).adds_units(),
        /// Give cells a cost. `numbers` reads each number of a matrix as a cost, and .=1,S=3 gives each symbol one
        costs: Option<Costs> = flag("costs", "numbers|SYMBOL=COST,...", Problem).adds_units().allow_hyphen(),
        /// A move costs the cell that it enters (default), or the mean of its two cells; or a route costs the sum of
        /// all its cells
        cost_rule: Setting<CostRule> = flag("cost-rule", "enter|mean|sum", Problem).adds_units().rare(),
        /// The symbols that are walls; all others are open. For an image: light, dark or darkest
        #[stored_if_unset = true]
        walls: List<String> = flag("wall", "SYMBOL,...", Problem).adds_units().allow_hyphen(),
        /// The symbols that mark starts, in place of S, A and P
        start_marks: List<String> = flag("start-mark", "SYMBOL,...", Problem).adds_units().rare().allow_hyphen(),
        /// The symbols that mark goals, in place of E, G, F and B
        goal_marks: List<String> = flag("goal-mark", "SYMBOL,...", Problem).adds_units().rare().allow_hyphen(),
        /// The pixels from one cell of an image to the next; 1 reads each pixel as a cell [default: found]
        cell: Option<CellSize> = flag("cell", "N|HxW", Problem).adds_units().rare(),
        /// The file's format, so that none is guessed: picture, matrix, drawing, hex, num, pyamaze, moving-ai, edges,
        /// adjacency-list, adjacency-matrix, dimacs, matrix-market, tsplib or graph6. In an image, picture makes an unclear margin floor
        read_as: Option<FileFormat> = flag("read-as", "FORMAT", Problem).adds_units().rare(),
        /// Exactly N lines at the top of the file are not data, so nothing is guessed about titles, headings or sizes
        skip: Option<usize> = flag("skip", "N", Problem).adds_units().rare(),
        /// The columns of a table to read, by heading or from 1; 2.. is all but the first. For edges: the two ends, and
        /// then the weight if there is one
        columns: List<Column> = flag("columns", "NAME|N,...", Problem).adds_units().rare(),
        /// Find routes between N random pairs of squares, between all pairs, or between the pairs in a file of ROW COL
        /// ROW COL lines
        pairs: Option<Pairs> = flag("pairs", "N|all|FILE", Topic::Pairs).adds_units().rare(),
        /// The seed of random pairs, and of the mazes of `stress` [default: 1]
        seed: Setting<u64> = flag("seed", "S", Topic::Pairs).adds_units().rare(),
        /// Which solvers run: all (default in a sweep), auto, none, backtrack, bitboard, frontier, frontier-recount,
        /// memoized, stack, bfs, plain-bfs, astar, weighted, jps, junction, subgoal, dijkstra, plain-dijkstra, landmarks
        #[stored_if_unset = true]
        solvers: List<SolverChoice> = flag("solver", "S", Solving).may_change(),
        /// Run only N of a scenario's queries, spread evenly over its buckets
        queries: Option<Positive> = flag("queries", "N", Problem).adds_units().rare(),
        /// Make every solver give the route as well as its length. Giving it is timed, and each route is checked
        with_routes: bool = switch("with-routes", Timing),
        /// Cut the starts of each board or maze into blocks of N, which can go to different shards
        #[stored_if_unset = true]
        block: Option<Positive> = flag("block", "N", RunFolder).adds_units(),
        ;
        /// Known answers as they were typed. The answer for `all` holds for each start that it was written for, and
        /// that has no answer of its own.
        known: BTreeMap<TypedEnd, String>,
        /// The settings that `known` was written for, if flags have been laid over them since.
        #[serde(skip_serializing_if = "Option::is_none")]
        known_for: Option<Box<Settings>>,
        /// The start if none is given. Without either, the maze's own starts are used.
        #[serde(skip)]
        default_start: Option<StartChoice>,
    }
}

impl Item for Column {}

impl Settings {
    /// Returns these settings, with the unset ones taken from `base`.
    pub fn over(&self, base: &Settings) -> Settings {
        let mut settings = self.or(base);
        if self.known.is_empty() && !base.known.is_empty() {
            settings.known = base.known.clone();
            settings.known_for = base.known_for.clone();
            if settings != *base {
                settings
                    .known_for
                    .get_or_insert_with(|| Box::new(base.clone()));
            }
        }
        settings
    }

    pub fn marks(&self) -> NamedMarks {
        NamedMarks {
            starts: self.start_marks.to_vec(),
            goals: self.goal_marks.to_vec(),
        }
    }

    pub fn layout(&self) -> Layout {
        Layout {
            format: self.read_as,
            skip: self.skip,
            columns: self.columns.to_vec(),
        }
    }

    /// The shortest routes have one length, so lengths are set only for the other questions.
    pub fn lengths(&self, question: Question) -> Lengths {
        if !question.counts_walks() {
            return Lengths::default();
        }
        Lengths {
            range: *self.length,
            by_length: self.by_length,
        }
    }

    /// Refuses a symbol that is to be both a wall and open.
    pub fn check_costs(&self) -> Result<(), Refusal> {
        if let Some(Costs::Symbols(costs)) = &self.costs
            && let Some(symbol) = self.walls.iter().find(|wall| costs.contains_key(*wall))
        {
            let others =
                Vec::from_iter(self.walls.iter().filter(|wall| !costs.contains_key(*wall)));
            let open = Remedy::new("if it is open");
            let open = match others[..] {
                [] => open.leave_out("wall"),
                _ => open.give_all("wall", others),
            };
            let cause = format!("{symbol:?} is a wall in --wall, and has a cost in --costs");
            return Err(Refusal::from(cause).or(open));
        }
        Ok(())
    }

    pub fn needs_goal(&self) -> bool {
        self.questions.iter().any(|question| question.needs_goal())
    }

    /// Whether any square was typed.
    pub fn has_squares(&self) -> bool {
        let mut ends = self
            .starts
            .iter()
            .chain(&*self.goal)
            .chain(&*self.via)
            .chain(self.known.keys());
        ends.any(|end| end.square().is_some()) || matches!(self.pairs, Some(Pairs::File { .. }))
    }

    /// Says how the squares that were typed are numbered.
    pub fn set_numbering(&mut self, numbering: Numbering) {
        for end in self
            .starts
            .items_mut()
            .iter_mut()
            .chain(self.goal.items_mut())
            .chain(self.via.items_mut())
        {
            end.numbering = numbering;
        }
        let known = std::mem::take(&mut self.known).into_iter();
        self.known = known
            .map(|(end, answer)| (TypedEnd { numbering, ..end }, answer))
            .collect();
        if let Some(Pairs::File {
            numbering: of_pairs,
            ..
        }) = &mut self.pairs
        {
            *of_pairs = numbering;
        }
        if let Some(written) = &mut self.known_for {
            written.set_numbering(numbering);
        }
    }

    /// These settings with a remedy's changes, unless it changes something else.
    pub fn following(&self, remedy: &Remedy) -> Option<Settings> {
        let mut settings = self.clone();
        for change in remedy.changes() {
            let (key, values) = match change {
                Change::Give(key, values) => (key, &values[..]),
                Change::LeaveOut(key) => (key, &[][..]),
            };
            settings.copy_from(&Settings::default(), key);
            let field = settings.field_mut(key)?;
            for value in values {
                field.read(value).ok()?;
            }
        }
        Some(settings)
    }
}
