//! The variants of a solver. `--param w=1,2` turns `weighted` into `weighted[w=1]` and `weighted[w=2]`, and
//! `--suboptimal` sets each one's promise: how much longer than the shortest its routes may be.

use std::sync::Arc;

use gridsweep_base::{Budget, InvalidValue, Result, Stop, usage_error};
use gridsweep_plan::{Parameter, Suboptimal};
use gridsweep_solve::{Info, Prepared, Problem, Solver, Unsupported};

use crate::programs::ProgramSolver;

/// More variants than this are probably a typing mistake, and no report could show them.
const MAX_VARIANTS: usize = 1000;

/// A solver with its [`Info`] replaced, to give it another name or promise.
pub struct Variant<S: ?Sized> {
    pub solver: Arc<S>,
    pub info: Info,
}

/// [`Solver::with_parameter`], in a form that keeps the solver's type.
pub trait Vary: Solver {
    fn vary(&self, name: &str, value: &str) -> Option<Result<Arc<Self>, InvalidValue>>;
}

impl Vary for dyn Solver {
    fn vary(&self, name: &str, value: &str) -> Option<Result<Arc<Self>, InvalidValue>> {
        Some(self.with_parameter(name, value)?.map(Arc::from))
    }
}

impl Vary for ProgramSolver {
    fn vary(&self, name: &str, value: &str) -> Option<Result<Arc<Self>, InvalidValue>> {
        Some(Ok(Arc::new(self.variant(name, value)?)))
    }
}

impl<S: Solver + ?Sized> Solver for Variant<S> {
    fn info(&self) -> Info {
        self.info.clone()
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        self.solver.supports(problem)
    }

    fn supports_costs(&self) -> bool {
        self.solver.supports_costs()
    }

    fn estimated_seconds(&self, problem: &Problem) -> Option<f64> {
        self.solver.estimated_seconds(problem)
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        self.solver.prepare(problem, budget)
    }
}

/// A variant of `solver` for each combination of parameter values. Parameters that it does not have are ignored.
pub fn of<S: Vary + ?Sized>(
    solver: Arc<S>,
    parameters: &[Parameter],
    suboptimal: &[Suboptimal],
) -> Result<Vec<Variant<S>>> {
    let info = solver.info();
    let family = info.family.clone();
    let mut variants = vec![Variant { solver, info }];
    for parameter in parameters {
        let mut varied = Vec::new();
        for variant in variants {
            varied.extend(variant.varied(parameter)?);
        }
        if varied.len() > MAX_VARIANTS {
            usage_error!("--param gives {family} over {MAX_VARIANTS} variants: give fewer values");
        }
        variants = varied;
    }

    if let Some(suboptimal) = suboptimal.iter().find(|setting| setting.solver == family) {
        for variant in &mut variants {
            variant.info = with_promise(variant.info.clone(), suboptimal)?;
        }
    }
    Ok(variants)
}

impl<S: Vary + ?Sized> Variant<S> {
    /// A variant for each value of the parameter, or just this one if the solver has no such parameter.
    fn varied(self, parameter: &Parameter) -> Result<Vec<Self>> {
        let name = &parameter.name;
        let mut varied = Vec::new();
        for value in &parameter.values {
            let solver = match self.solver.vary(name, value) {
                None => return Ok(vec![self]),
                Some(Ok(solver)) => solver,
                Some(Err(cause)) => {
                    usage_error!("{} cannot take {name}={value}: {cause}", self.info.family)
                }
            };
            // A parameter can change what a solver promises, as the weight of `weighted` does.
            let mut info = self.info.clone().with_parameter(name, value);
            info.quality = solver.info().quality;
            info.parallel = solver.info().parallel;
            varied.push(Self { solver, info });
        }
        Ok(varied)
    }
}

/// Applies `--suboptimal`. Its bound is a factor such as `1.5`, or `{w}` for this variant's value of the parameter `w`.
/// With no bound, a route of any length will do.
fn with_promise(info: Info, suboptimal: &Suboptimal) -> Result<Info> {
    let Some(bound) = &suboptimal.bound else {
        return Ok(info.any_route());
    };
    let parameter = bound
        .strip_prefix('{')
        .and_then(|rest| rest.strip_suffix('}'));
    let text = parameter
        .and_then(|name| info.value_of(name))
        .unwrap_or(bound);
    match text.parse() {
        Ok(factor @ 1.0..1e9) => Ok(info.within(factor)),
        _ => usage_error!(
            "{text:?} is not a bound for {}: write a factor of 1 or more such as 1.5, or one of its parameters such as {{w}}",
            info.family
        ),
    }
}
