//! Loads a request into its units. Every purpose goes through this code.

use std::{collections::BTreeSet, sync::Mutex};

use gridsweep_base::{Refusal, Remedy, RemedyExt, usage_error};
use gridsweep_formats::GraphText;
use gridsweep_plan::{Field, NamedGrid, Options, Plan, PlanFile, Purpose, SolverChoice, Source};
use gridsweep_run::{programs, results::Run, sweep::Runner, units::Recorded};
use gridsweep_solve::{Question, grid::Wrap};

use super::{
    bundled,
    cases::Cases,
    error::{Error, ErrorKind, Result},
    request::Request,
    results::Results,
    strip::Sharing,
};

impl Request {
    /// Checks the settings, fills in the defaults of `purpose`, and reads the mazes. It writes nothing.
    pub fn load(self, purpose: Purpose) -> Result<Cases, Error> {
        self.load_after(purpose, None)
    }

    /// Runs a sweep to its end. Wrong answers and unreadable mazes are results, not errors.
    ///
    /// It prints nothing and catches no signals.
    pub fn run(self) -> Result<Results, Error> {
        let results = self.load(Purpose::Sweep)?.sweep()?;
        if !results.is_finished() {
            let message = format!(
                "interrupted: what was finished is in {}",
                results.folder().display()
            );
            return Err(Error::new(ErrorKind::Cancelled, message));
        }
        Ok(results)
    }

    /// As [`Request::load`], but the files that `earlier` has read are not read again.
    pub(crate) fn load_after(
        mut self,
        purpose: Purpose,
        earlier: Option<&Cases>,
    ) -> Result<Cases, Error> {
        let (given, recorded) = self.given_plan()?;
        let mut plan = given.clone().with_defaults(purpose);
        plan.options.run_folder = self.out.clone();
        fit_to_purpose(&mut plan, purpose)?;
        let earlier = earlier.map(|cases| &cases.runner.units);
        let runner = Runner::new(
            plan,
            &self.custom_solvers,
            self.monitor.0,
            earlier,
            &recorded,
        )?;
        runner.progress.begin_units(runner.units.len());
        Ok(Cases {
            sharing: Mutex::new(Sharing::of(&runner.units)),
            runner,
            given,
            purpose,
            out: self.out,
            resume: self.flags.resume,
            workers: Mutex::default(),
        })
    }

    /// The same request, for a `text` in place of its only file of graphs.
    pub(crate) fn with_graph_text(&self, text: GraphText) -> Self {
        let mut request = self.clone();
        request.flags.plan.graph_text = Some(text.into());
        request
    }

    /// The options that `count` has for this request.
    pub(crate) fn options_of_count(&self) -> Result<Options> {
        let (given, _) = self.clone().given_plan()?;
        Ok(given.with_defaults(Purpose::Count).options)
    }

    /// The flags, laid over the plan file or over the plan of the run that is resumed, and what that run has recorded.
    pub(super) fn given_plan(&mut self) -> Result<(Plan, Recorded)> {
        self.check()?;
        self.flags.plan.bundled = bundled::MAZES;
        let mut base = Plan::default();
        if let Some(path) = &self.plan_file {
            let mut options = self.flags.plan.options.clone();
            options.fill_defaults(Purpose::Sweep);
            let file = PlanFile::read(path, &options.input_limits())?;
            base = file.plan;
            self.out = self.out.take().or(file.out);
        }
        let mut flags = self.flags.clone();
        if !self.flags.resume {
            return Ok((flags.over(base)?, Recorded::default()));
        }
        let Some(out) = &self.out else {
            usage_error!("--resume needs the run's folder: add --out DIR");
        };
        let names_nothing = self.plan_file.is_none() && flags.plan.entries.is_empty();
        if !Run::has_begun(out) {
            if names_nothing {
                base.warnings.push(format!(
                    "--resume found no run in {}, so this is a new sweep of the default board and mazes: check --out",
                    out.display()
                ));
            }
            return Ok((flags.over(base)?, Recorded::default()));
        }

        let run = Run::open(out)?;
        let stored = run.whole_plan();
        if names_nothing {
            base = stored.clone();
        } else if self.plan_file.is_none() {
            flags.inherit(&stored)?;
        }
        let mut plan = flags.over(base)?;
        plan.mark_stored(&stored);
        Ok((plan, Runner::recorded_by(&run)))
    }
}

/// Refuses what the purpose cannot do, and warns of the settings that it has no use for.
pub(super) fn fit_to_purpose(plan: &mut Plan, purpose: Purpose) -> Result<()> {
    if !plan.programs.is_empty() && !programs::has_supervisor() {
        usage_error!(
            "outside programs need gridsweep::init, or gridsweep::main: call it first thing in `main`"
        );
    }
    if let Some(path) = &plan.options.spill
        && (path.as_os_str().is_empty() || path.exists() && !path.is_dir())
    {
        usage_error!("--spill: {path:?} is not a folder: name a folder, which need not exist yet");
    }
    if purpose == Purpose::Sweep {
        return check_can_be_saved(plan);
    }

    let mut warnings = BTreeSet::new();
    if plan.options.symmetry {
        warnings
            .insert("--symmetry has no effect outside a sweep: to count symmetric walks as one, give --distinct");
    }
    if purpose != Purpose::Count && plan.options.spill.take().is_some() {
        warnings.insert("--spill has no effect here: it is for `count` and `sweep`");
    }
    if plan.options.threads.len() > 1 {
        warnings.insert("only the most of --threads is used: `gridsweep sweep` times each");
    }
    if !plan.programs.is_empty() || plan.options.samples.is_some() || plan.options.jobs.is_given() {
        warnings.insert("outside programs, --samples and --jobs have no effect outside a sweep");
    }
    for entry in &mut plan.entries {
        let settings = &mut entry.settings;
        let asks_for_route = settings.questions.contains(&Question::Route);
        if purpose == Purpose::List && asks_for_route {
            let refusal = Refusal::from("route is any one walk, which `solve` draws")
                .or(Remedy::new("to list the shortest").give("question", Question::ShortestRoutes))
                .or(Remedy::new("to list all").give("question", Question::Routes));
            return Err(Error::usage(refusal));
        }
        let shows_walks = purpose != Purpose::Count && !asks_for_route;
        if shows_walks && settings.solvers.is_given() {
            settings.solvers = vec![SolverChoice::Auto].into();
            warnings.insert(
                "--solver has no effect here: it is for `count`, `sweep`, and the route of `solve`",
            );
        }
        if shows_walks && settings.by_length {
            settings.by_length = false;
            warnings
                .insert("--by-length has no effect here: --length picks the walks of one length");
        }
        if let [SolverChoice::All | SolverChoice::None] | [_, _, ..] = settings.solvers[..] {
            let refusal = Refusal::from(
                "this command takes one --solver, and `gridsweep sweep` compares several",
            )
            .or(Remedy::new("for the fastest").leave_out("solver"));
            return Err(Error::usage(refusal));
        }
    }
    plan.warnings.extend(warnings.into_iter().map(String::from));
    Ok(())
}

/// Refuses the grids and graphs in memory that a run folder could not hold, or tell apart.
fn check_can_be_saved(plan: &Plan) -> Result<()> {
    let mut names = BTreeSet::new();
    for entry in &plan.entries {
        match &entry.source {
            Source::Graph(_) => {
                usage_error!(
                    "a sweep names its graphs by their files: save the graph, and give its path"
                )
            }
            Source::Grid(NamedGrid { name, grid }) if grid.has_thin_walls() || grid.is_graph() => {
                usage_error!("{name} is more than a matrix can hold: give the path of its file")
            }
            Source::Grid(NamedGrid { name, grid }) if grid.wrap() != Wrap::None => {
                usage_error!("a sweep cannot save the joined sides of {name}: give --wrap instead")
            }
            Source::Grid(NamedGrid { name, .. }) if name.is_empty() || !names.insert(name) => {
                usage_error!("each grid of a sweep needs a name of its own, and {name:?} is none")
            }
            _ => {}
        }
    }
    Ok(())
}
