//! A solver as a plan varies it: once for each value of its parameters, and with the promise of `--suboptimal`.

use std::sync::Arc;

use anyhow::Result;

use crate::{
    plan::{Parameter, Suboptimal, usage_error},
    solve::{Budget, Info, Prepared, Problem, Solver, Stop, Unsupported},
};

/// More than this is a slip of the pen, and no report could show them.
const MAX_VARIANTS: usize = 1000;

/// A solver under another name or promise.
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

    fn heeds_wrap(&self) -> bool {
        self.solver.heeds_wrap()
    }

    fn heeds_lengths(&self) -> bool {
        self.solver.heeds_lengths()
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        self.solver.prepare(problem, budget)
    }
}

/// A solver with some of its parameters set.
struct Setting<'p> {
    solver: Arc<dyn Solver>,
    values: Vec<(&'p Parameter, &'p str)>,
}

pub fn of(
    solver: Arc<dyn Solver>,
    parameters: &[Parameter],
    suboptimal: &[Suboptimal],
) -> Result<Vec<Arc<dyn Solver>>> {
    let family = solver.info().name;
    let mut settings = vec![Setting {
        solver,
        values: Vec::new(),
    }];
    for parameter in parameters {
        let mut varied = Vec::new();
        for setting in settings {
            varied.extend(setting.varied(parameter, &family)?);
        }
        if varied.len() > MAX_VARIANTS {
            usage_error!("--param gives {family} over {MAX_VARIANTS} variants: give fewer values");
        }
        settings = varied;
    }
    let suboptimal = suboptimal.iter().find(|it| it.solver == family);
    settings
        .into_iter()
        .map(|it| it.named(&family, suboptimal))
        .collect()
}

impl<'p> Setting<'p> {
    fn varied(self, parameter: &'p Parameter, family: &str) -> Result<Vec<Self>> {
        let mut varied = Vec::new();
        for value in &parameter.values {
            match self.solver.with_parameter(&parameter.name, value) {
                None => return Ok(vec![self]),
                Some(Ok(solver)) => varied.push(Self {
                    solver: solver.into(),
                    values: [&self.values[..], &[(parameter, value)]].concat(),
                }),
                Some(Err(cause)) => {
                    usage_error!("{family} cannot take {}={value}: {cause}", parameter.name)
                }
            }
        }
        Ok(varied)
    }

    fn named(self, family: &str, suboptimal: Option<&Suboptimal>) -> Result<Arc<dyn Solver>> {
        if self.values.is_empty() && suboptimal.is_none() {
            return Ok(self.solver);
        }
        let mut info = self.solver.info();
        if !self.values.is_empty() {
            let values = self
                .values
                .iter()
                .map(|(it, value)| format!("{}={value}", it.name));
            info.name = format!("{family}[{}]", Vec::from_iter(values).join(","));
        }
        match suboptimal.map(|it| &it.bound) {
            Some(Some(bound)) => info = info.within(self.factor(bound, family)?),
            Some(None) => info = info.any_route(),
            None => {}
        }
        let solver = self.solver;
        Ok(Arc::new(Variant { solver, info }))
    }

    fn factor(&self, bound: &str, family: &str) -> Result<f64> {
        let of_parameter = self.values.iter().find(|(it, _)| it.placeholder() == bound);
        let text = of_parameter.map_or(bound, |&(_, value)| value);
        match text.parse() {
            Ok(factor @ 1.0..1e9) => Ok(factor),
            _ => usage_error!(
                "{text:?} is not a bound for {family}: write a factor of 1 or more such as 1.5, or one of its parameters such as {{w}}"
            ),
        }
    }
}
