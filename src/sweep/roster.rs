//! Which solvers take part in a unit, and on how many threads.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::Result;

use crate::programs::Outside;
use crate::{
    plan::{Plan, Timeout, Unit, usage_error},
    results::Machine,
    solve::{self, Info, Solver, Unsupported},
};

const ALL: &str = "all";
const AUTO: &str = "auto";
const NONE: &str = "none";

pub struct Roster {
    /// Those of `--solver all`.
    usual: Vec<Arc<dyn Solver>>,
    on_request: Vec<Arc<dyn Solver>>,
    /// These run on every unit.
    programs: Vec<Arc<Outside>>,
    threads: Vec<usize>,
}

pub struct Entrant {
    pub solver: Arc<dyn Solver>,
    pub info: Info,
    pub threads: usize,
    pub fit: Result<(), Unsupported>,
    /// The limit on each call, for an outside program.
    pub call_timeout: Option<Timeout>,
}

impl Roster {
    pub fn new(plan: &Plan, guests: &[Arc<dyn Solver>]) -> Result<Self> {
        let outside =
            |program| Outside::new(program, plan.options.timeout_of(program)).map(Arc::new);
        let mut threads: Vec<usize> = plan
            .options
            .threads
            .iter()
            .map(|count| count.get())
            .collect();
        if threads.is_empty() {
            threads.push((Machine::cores() / plan.options.jobs()).max(1));
        }
        let roster = Self {
            usual: [&solve::built_in(), guests].concat(),
            on_request: solve::on_request(),
            programs: plan.programs.iter().map(outside).collect::<Result<_>>()?,
            threads,
        };

        let mut names = vec![ALL.to_string(), AUTO.into(), NONE.into()];
        for name in roster.everyone().map(|solver| solver.info().name) {
            if names.contains(&name) {
                usage_error!("the name {name:?} is taken: give the program or solver another");
            }
            names.push(name);
        }
        for entry in &plan.entries {
            if let Some(unknown) = entry
                .settings
                .solvers
                .iter()
                .find(|name| !names.contains(name))
            {
                usage_error!("{unknown:?} is no solver: use {}", names.join(", "));
            }
            if entry.settings.solvers == [NONE] && plan.programs.is_empty() {
                usage_error!("--solver none leaves nothing to run: add a --program");
            }
        }
        Ok(roster)
    }

    pub fn threads(&self) -> &[usize] {
        &self.threads
    }

    pub fn for_unit(&self, unit: &Unit) -> Vec<Entrant> {
        let mut solvers: Vec<Arc<dyn Solver>> = Vec::new();
        for name in unit
            .solvers
            .iter()
            .map(String::as_str)
            .chain(unit.solvers.is_empty().then_some(ALL))
        {
            match name {
                ALL => solvers.extend(
                    self.usual
                        .iter()
                        .filter(|solver| solver.supports(&unit.problem).is_ok())
                        .cloned(),
                ),
                AUTO => solvers.push(solve::auto(&unit.problem)),
                _ => solvers.extend(self.everyone().find(|solver| solver.info().name == name)),
            }
        }
        solvers.extend(self.programs.iter().map(|program| program.clone() as _));

        let mut roster: Vec<Entrant> = Vec::new();
        for solver in solvers {
            let (info, fit) = (solver.info(), solver.supports(&unit.problem));
            if roster.iter().all(|earlier| earlier.info.name != info.name) {
                let program = self
                    .programs
                    .iter()
                    .find(|program| program.program.name == info.name);
                let call_timeout = program.map(|program| program.timeout);
                let entrant = |&threads| Entrant {
                    solver: solver.clone(),
                    info: info.clone(),
                    threads,
                    fit: fit.clone(),
                    call_timeout,
                };
                roster.extend(
                    if info.parallel {
                        &self.threads[..]
                    } else {
                        &[1]
                    }
                    .iter()
                    .map(entrant),
                );
            }
        }
        roster
    }

    pub(super) fn program_hashes(&self) -> BTreeMap<String, String> {
        self.programs
            .iter()
            .map(|program| (program.program.name.clone(), program.hash()))
            .collect()
    }

    fn everyone(&self) -> impl Iterator<Item = Arc<dyn Solver>> {
        let programs = self.programs.iter().map(|program| program.clone() as _);
        self.usual
            .iter()
            .chain(&self.on_request)
            .cloned()
            .chain(programs)
    }
}
