//! The list of built-in solvers, by which a solver of a stored run is also known again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Info, Origin, Quality, Solver,
    count::{Backtrack, Bitboard, Memoized},
    frontier::Frontier,
    route::{
        AStar, Bfs, Dijkstra, Jps, Junction, Landmarks, PlainBfs, PlainDijkstra, Stack, Subgoal,
        Weighted,
    },
};

/// The solvers that `--solver all` adds where there are costs or weights.
pub fn for_costs() -> Vec<Arc<dyn Solver>> {
    vec![Arc::new(Dijkstra), Arc::new(PlainDijkstra)]
}

/// The solvers of `--solver all`.
pub fn built_in() -> Vec<Arc<dyn Solver>> {
    vec![
        Arc::new(Backtrack),
        Arc::new(Bitboard),
        Arc::new(Frontier::Usual),
        Arc::new(Stack),
        Arc::new(Bfs),
        Arc::new(PlainBfs),
        Arc::new(AStar),
        Arc::new(Jps),
        Arc::new(Junction),
        Arc::new(Subgoal),
    ]
}

/// The built-in solver of this name, as `--solver` spells it.
pub fn built_in_solver(name: &str) -> Option<Arc<dyn Solver>> {
    let mut solvers = built_in()
        .into_iter()
        .chain(for_costs())
        .chain(on_request());
    solvers.find(|solver| solver.info().name == name)
}

/// The counter that `--solver all` brings in, to check `frontier` where no other can finish.
pub fn recounter() -> Arc<dyn Solver> {
    Arc::new(Frontier::Recount)
}

/// Solvers that run only when they are named.
pub fn on_request() -> Vec<Arc<dyn Solver>> {
    vec![
        recounter(),
        Arc::new(Memoized),
        Arc::new(Weighted::default()),
        Arc::new(Landmarks),
    ]
}

/// An [`Info`] as the journal stores it.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredInfo {
    name: String,
    parallel: bool,
    finds_shortest: bool,
    origin: Origin,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<f64>,
}

impl From<Info> for StoredInfo {
    fn from(info: Info) -> Self {
        Self {
            finds_shortest: info.finds_shortest(),
            name: info.name,
            parallel: info.parallel,
            origin: info.origin,
            bound: info.quality.bound().map(f64::from),
        }
    }
}

impl From<StoredInfo> for Info {
    fn from(stored: StoredInfo) -> Self {
        let mut info = Self {
            quality: match stored.bound {
                _ if stored.finds_shortest => Quality::Shortest,
                Some(bound) => Quality::Within(bound.into()),
                None => Quality::AnyRoute,
            },
            parallel: stored.parallel,
            origin: stored.origin,
            ..Self::new(stored.name)
        };
        // The journal does not hold these, as they follow from the name of a built-in solver.
        if info.origin == Origin::BuiltIn
            && let Some(ours) = built_in_solver(&info.family).map(|solver| solver.info())
        {
            info.engine = ours.engine;
            info.engine_on_costs = ours.engine_on_costs;
            info.abilities = ours.abilities;
        }
        info
    }
}
