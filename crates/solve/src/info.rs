//! A solver's description: its name, whose code it is, and what it promises of its routes.

use serde::{Deserialize, Serialize};

use crate::Rules;

/// The facts that a sweep needs to know about a solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Info {
    /// The name in results.csv, such as `mine[w=2]`.
    pub name: String,
    /// The name that all variants of the solver share, such as `mine`.
    pub family: String,
    /// The name and the value of each parameter of this variant.
    pub parameters: Vec<(String, String)>,
    pub quality: Quality,
    pub parallel: bool,
    pub origin: Origin,
    /// The code that the solver shares with other built-in solvers, on a problem without costs.
    pub engine: Option<Engine>,
    pub engine_on_costs: Option<Engine>,
    pub abilities: Abilities,
}

/// A search that several built-in solvers share. A fault in it would give them all the same wrong answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Frontier,
    CostSearch,
}

/// What a built-in solver can do beyond answering queries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    /// It can keep on disk what does not fit in memory, as `--spill` asks.
    pub spills: bool,
    /// It counts from all starts in little more time than from one.
    pub counts_all_starts_at_once: bool,
    /// A `Strip` is this solver's way to count a range of boards.
    pub counts_strips: bool,
    /// It takes the edges in the order that `--edge-order` prints.
    pub follows_edge_order: bool,
}

/// The origin of a solver's code. Built-in solvers are the reference that the others are checked against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    BuiltIn,
    /// A custom solver, added through the library.
    #[serde(rename = "guest")]
    Custom,
    /// An outside program.
    Program,
}

/// A solver's promise about the length of its routes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Shortest,
    Within(Bound),
    AnyRoute,
}

impl Quality {
    pub fn bound(self) -> Option<Bound> {
        match self {
            Quality::Within(bound) => Some(bound),
            Quality::Shortest | Quality::AnyRoute => None,
        }
    }

    /// The longest route that keeps the promise, if some route has this `length`.
    pub fn allows_at_most(self, length: f64) -> f64 {
        match self {
            Quality::Shortest => length,
            Quality::Within(bound) => length * f64::from(bound),
            Quality::AnyRoute => f64::INFINITY,
        }
    }
}

/// How many times as long as the shortest a route may be, in millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound(u64);

impl From<f64> for Bound {
    fn from(factor: f64) -> Self {
        Self((factor.max(1.0) * 1e6).round() as u64)
    }
}

impl From<Bound> for f64 {
    fn from(bound: Bound) -> f64 {
        bound.0 as f64 / 1e6
    }
}

impl Info {
    /// A sequential solver whose routes, if it finds any, are the shortest.
    ///
    /// A name such as `mine[w=2]` is a variant of the solver `mine`. Variants of one solver do not confirm each other.
    pub fn new(name: impl Into<String>) -> Self {
        let name = name.into();
        let (family, parameters) = split_name(&name).unwrap_or((name.clone(), Vec::new()));
        Self {
            name,
            family,
            parameters,
            quality: Quality::Shortest,
            parallel: false,
            origin: Origin::Custom,
            engine: None,
            engine_on_costs: None,
            abilities: Abilities::default(),
        }
    }

    /// The solver uses rayon, and so is timed once for each thread count.
    pub fn parallel(mut self) -> Self {
        self.parallel = true;
        self
    }

    /// The solver's routes need not be the shortest.
    pub fn any_route(mut self) -> Self {
        self.quality = Quality::AnyRoute;
        self
    }

    /// The solver's routes are at most `factor` times as long as the shortest. A factor of 1 is the shortest itself.
    pub fn within(mut self, factor: f64) -> Self {
        self.quality = if factor > 1.0 {
            Quality::Within(factor.into())
        } else {
            Quality::Shortest
        };
        self
    }

    pub fn built_in(name: &str) -> Self {
        Self {
            origin: Origin::BuiltIn,
            ..Self::new(name)
        }
    }

    pub(crate) fn with_engine(self, engine: Engine) -> Self {
        Self {
            engine: Some(engine),
            engine_on_costs: Some(engine),
            ..self
        }
    }

    /// The variant of this solver that also has `parameter` set to `value`.
    pub fn with_parameter(mut self, parameter: &str, value: &str) -> Self {
        self.parameters.push((parameter.into(), value.into()));
        let values = self
            .parameters
            .iter()
            .map(|(name, value)| format!("{name}={value}"));
        self.name = format!("{}[{}]", self.family, Vec::from_iter(values).join(","));
        self
    }

    pub fn value_of(&self, parameter: &str) -> Option<&str> {
        let (_, value) = self.parameters.iter().find(|(name, _)| name == parameter)?;
        Some(value)
    }

    pub fn finds_shortest(&self) -> bool {
        self.quality == Quality::Shortest
    }

    /// The engine that the solver runs on under these rules, unless it has a search of its own.
    pub fn engine_for(&self, rules: &Rules) -> Option<Engine> {
        match rules.cost_rule {
            Some(_) => self.engine_on_costs,
            None => self.engine,
        }
    }

    /// Whether mirror images of a start are sure to get the same answer from the solver.
    pub fn respects_symmetry(&self) -> bool {
        self.origin == Origin::BuiltIn && self.finds_shortest()
    }
}

/// The family and the parameters in a name such as `mine[w=2,k=3]`.
fn split_name(name: &str) -> Option<(String, Vec<(String, String)>)> {
    let (family, values) = name.strip_suffix(']')?.rsplit_once('[')?;
    let mut parameters = Vec::new();
    for value in values.split(',') {
        let (name, value) = value.split_once('=')?;
        parameters.push((name.into(), value.into()));
    }
    Some((family.into(), parameters))
}
