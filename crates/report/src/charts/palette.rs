//! Gives each solver one colour on all charts. It keeps that colour on other pages, unless another solver has taken it.

use std::collections::HashMap;

use gridsweep_base::ColdSort;
use gridsweep_run::results::{Run, TrialResult};
use svg::node::element::{Path, Polyline};
use xxhash_rust::xxh3::xxh3_64;

/// Okabe and Ito's colours, less those that vanish on black or on white, and then more that stand apart from them.
/// None is grey, which is for guide lines.
const COLOURS: [&str; 13] = [
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7", "#8c6bd8", "#8a9a1c",
    "#a0653a", "#e0306a", "#c238b5", "#17c4bc", "#c9bd1f",
];
/// The built-in solvers, in the order of their colours.
const BUILT_IN: [&str; 11] = [
    "bfs",
    "astar",
    "jps",
    "junction",
    "stack",
    "weighted",
    "frontier",
    "bitboard",
    "backtrack",
    "frontier-recount",
    "subgoal",
];
const DASHES: [&str; 4] = ["none", "7 3", "2 3", "9 3 2 3"];
/// A circle, a square, a triangle, a diamond and a triangle on its point, each about its middle.
const SHAPES: [&str; 5] = [
    "m-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0",
    "m-3.2-3.2h6.4v6.4h-6.4z",
    "m0-4.6 4.4 7.6h-8.8z",
    "m0-4.6 4.6 4.6-4.6 4.6-4.6-4.6z",
    "m0 4.6 4.4-7.6h-8.8z",
];

/// Shapes and dashes tell solvers apart where colour cannot: in print, and past the last colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeriesStyle {
    pub colour: &'static str,
    shape: usize,
    dashes: usize,
}

impl SeriesStyle {
    pub const GUIDE: Self = Self {
        colour: "#888",
        shape: 0,
        dashes: 2,
    };

    /// For the `nth` line of a chart that shows no solvers.
    pub fn nth(nth: usize) -> Self {
        Self {
            colour: COLOURS[nth % COLOURS.len()],
            shape: nth,
            dashes: 0,
        }
    }

    /// For a solver's `nth` line on one chart, from 0.
    pub fn varied(self, nth: usize) -> Self {
        Self {
            shape: self.shape + nth,
            dashes: self.dashes + nth,
            ..self
        }
    }

    pub fn marker(self, x: f64, y: f64) -> Path {
        let shape = SHAPES[self.shape % SHAPES.len()];
        Path::new()
            .set("d", format!("M{x} {y}{shape}"))
            .set("fill", self.colour)
    }

    pub fn line(self, points: &[(f64, f64)]) -> Polyline {
        let points: String = points.iter().map(|(x, y)| format!("{x},{y} ")).collect();
        Polyline::new()
            .set("points", points)
            .set("fill", "none")
            .set("stroke", self.colour)
            .set("stroke-width", 2)
            .set("stroke-dasharray", DASHES[self.dashes % DASHES.len()])
    }
}

pub struct Palette<'r> {
    styles: HashMap<&'r str, SeriesStyle>,
    /// The thread counts of the run's parallel solvers, from the highest.
    thread_counts: Vec<usize>,
}

impl<'r> Palette<'r> {
    pub fn of(run: &'r Run) -> Self {
        let mut names: Vec<&str> = run
            .trials()
            .map(|(_, trial)| trial.info.name.as_str())
            .collect();
        let own_colour = |name: &str| BUILT_IN.iter().position(|built_in| *built_in == name);
        names.cold_sort_by_key(|&name| (own_colour(name).is_none(), name));
        names.dedup();

        let mut uses = [0; COLOURS.len()];
        let mut styles = HashMap::new();
        for name in names {
            // Other solvers prefer the colour that their name hashes to, and take the next that is used least.
            let preferred =
                own_colour(name).unwrap_or(xxh3_64(name.as_bytes()) as usize % COLOURS.len());
            let in_turn = (0..COLOURS.len()).map(|step| (preferred + step) % COLOURS.len());
            let index = in_turn
                .min_by_key(|&index| uses[index])
                .unwrap_or(preferred);
            let style = SeriesStyle {
                colour: COLOURS[index],
                shape: index,
                dashes: 0,
            };
            styles.insert(name, style.varied(uses[index]));
            uses[index] += 1;
        }

        let parallel = run.trials().filter(|(_, trial)| trial.info.parallel);
        let mut thread_counts: Vec<usize> = parallel.map(|(_, trial)| trial.threads).collect();
        thread_counts.cold_sort_by(|one, other| other.cmp(one));
        thread_counts.dedup();
        Self {
            styles,
            thread_counts,
        }
    }

    pub fn of_solver(&self, name: &str) -> SeriesStyle {
        self.styles.get(name).copied().unwrap_or(SeriesStyle::GUIDE)
    }

    /// One solver's thread counts share its colour.
    pub fn of_trial(&self, trial: &TrialResult) -> SeriesStyle {
        let nth = self
            .thread_counts
            .iter()
            .position(|&threads| trial.info.parallel && threads == trial.threads);
        self.of_solver(&trial.info.name).varied(nth.unwrap_or(0))
    }
}
