//! The solvers that a plan can call on, and which of them take part in a unit.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use anyhow::Result;

use crate::{
    plan::{Plan, SolverChoice, Timeout, Unit, usage_error},
    programs::ProgramSolver,
    solve::{self, Info, Solver},
};

pub struct Roster {
    /// Those of `--solver all`.
    usual: Vec<Arc<dyn Solver>>,
    on_request: Vec<Arc<dyn Solver>>,
    /// These run on every unit.
    programs: Vec<Arc<ProgramSolver>>,
    /// Those of a parallel solver.
    pub threads: Vec<usize>,
}

impl Roster {
    pub fn new(plan: &Plan, guests: &[Arc<dyn Solver>]) -> Result<Self> {
        let mut programs = Vec::new();
        for program in &plan.programs {
            let timeout = plan.options.timeout_of(program);
            programs.push(Arc::new(ProgramSolver::new(program, timeout)?));
        }
        let roster = Self {
            usual: [&solve::built_in(), guests].concat(),
            on_request: solve::on_request(),
            programs,
            threads: plan.options.thread_counts(),
        };
        let names = roster.names()?;
        for entry in &plan.entries {
            roster.check_choices(&entry.settings.solvers, &names)?;
        }
        Ok(roster)
    }

    /// Every word that `--solver` takes. No two solvers may share one.
    fn names(&self) -> Result<Vec<String>> {
        let mut names = Vec::from(SolverChoice::RESERVED.map(|choice| choice.to_string()));
        for solver in self.everyone() {
            let name = solver.info().name;
            if names.contains(&name) {
                usage_error!("the name {name:?} is taken: give the program or solver another");
            }
            names.push(name);
        }
        Ok(names)
    }

    fn check_choices(&self, choices: &[SolverChoice], names: &[String]) -> Result<()> {
        for choice in choices {
            if let SolverChoice::Named(name) = choice
                && !names.contains(name)
            {
                usage_error!("{name:?} is no solver: use {}", names.join(", "));
            }
        }
        let is_none = !choices.is_empty() && choices.iter().all(|it| *it == SolverChoice::None);
        if is_none && self.programs.is_empty() {
            usage_error!("--solver none leaves nothing to run: add a --program");
        }
        Ok(())
    }

    /// Each solver once, in the order of the choices, and then the programs. One that is named need not fit.
    pub fn solvers_for(&self, unit: &Unit) -> Vec<Arc<dyn Solver>> {
        let mut solvers = Vec::new();
        for choice in &unit.solvers {
            match choice {
                SolverChoice::All => {
                    let fits = |solver: &&Arc<dyn Solver>| solver.supports(&unit.problem).is_ok();
                    solvers.extend(self.usual.iter().filter(fits).cloned());
                }
                SolverChoice::Auto => solvers.push(solve::auto(&unit.problem)),
                SolverChoice::None => {}
                SolverChoice::Named(name) => {
                    solvers.extend(self.everyone().find(|solver| solver.info().name == *name));
                }
            }
        }
        solvers.extend(self.programs());
        let mut seen = HashSet::new();
        solvers.retain(|solver| seen.insert(solver.info().name));
        solvers
    }

    pub(super) fn thread_counts(&self, solver: &Info) -> &[usize] {
        if solver.parallel { &self.threads } else { &[1] }
    }

    /// The limit on each call, if `name` is an outside program's.
    pub(super) fn call_timeout(&self, name: &str) -> Option<Timeout> {
        let solver = self.programs.iter().find(|it| it.program.name == name)?;
        Some(solver.timeout)
    }

    pub(super) fn program_hashes(&self) -> BTreeMap<String, String> {
        let mut hashes = BTreeMap::new();
        for solver in &self.programs {
            hashes.insert(solver.program.name.clone(), solver.hash());
        }
        hashes
    }

    fn programs(&self) -> impl Iterator<Item = Arc<dyn Solver>> {
        self.programs.iter().map(|it| it.clone() as Arc<dyn Solver>)
    }

    fn everyone(&self) -> impl Iterator<Item = Arc<dyn Solver>> {
        let in_process = self.usual.iter().chain(&self.on_request);
        in_process.cloned().chain(self.programs())
    }
}
