//! The variants of a solver. `--param w=1,2` turns `weighted` into `weighted[w=1]` and `weighted[w=2]`, and
//! `--suboptimal` sets each one's promise: how much longer than the shortest its routes may be.

use std::sync::Arc;

use gridsweep_base::{Budget, Result, Stop, usage_error};
use gridsweep_solve::{Info, Prepared, Problem, Solver, Unsupported};

use crate::plan::{Parameter, Suboptimal};

/// More variants than this are probably a typing mistake, and no report could show them.
const MAX_VARIANTS: usize = 1000;

/// A solver with its [`Info`] replaced, to give it another name or promise.
struct Variant {
    solver: Arc<dyn Solver>,
    info: Info,
}

impl Solver for Variant {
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
pub fn of(
    solver: Arc<dyn Solver>,
    parameters: &[Parameter],
    suboptimal: &[Suboptimal],
) -> Result<Vec<Arc<dyn Solver>>> {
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

    let suboptimal = suboptimal.iter().find(|setting| setting.solver == family);
    let mut solvers: Vec<Arc<dyn Solver>> = Vec::new();
    for mut variant in variants {
        if let Some(suboptimal) = suboptimal {
            variant.info = with_promise(variant.info, suboptimal)?;
        }
        solvers.push(Arc::new(variant));
    }
    Ok(solvers)
}

impl Variant {
    /// A variant for each value of the parameter, or just this one if the solver has no such parameter.
    fn varied(self, parameter: &Parameter) -> Result<Vec<Self>> {
        let name = &parameter.name;
        let mut varied = Vec::new();
        for value in &parameter.values {
            let solver: Arc<dyn Solver> = match self.solver.with_parameter(name, value) {
                None => return Ok(vec![self]),
                Some(Ok(solver)) => solver.into(),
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
