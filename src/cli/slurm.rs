//! `gridsweep slurm`

use std::{
    env, fs,
    num::NonZeroUsize,
    os::unix::fs::PermissionsExt,
    path::{self, Path, PathBuf},
    process::Command,
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use askama::Template;

use super::{Exit, flags::at_least_one, output::note};
use crate::{
    plan::{Draft, Plan, UnitList, usage_error},
    solve::{Interrupt, Solver},
    sweep::Roster,
};

const EXAMPLES: &str = "\
Examples:
  gridsweep slurm --plan plan.toml --shards 8 --out job
  gridsweep slurm --plan plan.toml --shards 8 --out job --submit -- --cpus-per-task=16 --mem=32G --time=4:00:00

The merged run is DIR/merged. After a task is cancelled, the same command resumes it.";

/// Write a Slurm job array for a plan, and a job that merges its shards
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The plan. It and its mazes must be where the nodes can read them
    #[arg(long, value_name = "FILE")]
    plan: PathBuf,
    /// The number of tasks
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    shards: NonZeroUsize,
    /// A folder that the nodes share, for the scripts, logs and runs
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Hand both jobs to sbatch
    #[arg(long)]
    submit: bool,
    /// Options for sbatch
    #[arg(last = true)]
    sbatch: Vec<String>,
}

/// All text is already quoted for the shell.
struct Job {
    binary: String,
    plan: String,
    out: String,
    shards: usize,
    jobs: usize,
    /// The cores that the plan's own thread counts need.
    planned_cores: Option<usize>,
    array_options: String,
    merge_options: String,
}

#[derive(Template)]
#[template(path = "sweep.sbatch", escape = "none")]
struct SweepScript<'j>(&'j Job);

#[derive(Template)]
#[template(path = "merge.sbatch", escape = "none")]
struct MergeScript<'j>(&'j Job);

#[derive(Template)]
#[template(path = "submit.sh.in", escape = "none")]
struct SubmitScript<'j>(&'j Job);

pub fn run(args: Args, guests: &[Arc<dyn Solver>]) -> Result<Exit> {
    // A mistake should show now, and not after a wait in the queue.
    let plan = Draft::default().over(Plan::read(&args.plan)?.0)?;
    Roster::new(&plan, guests)?;
    let (units, shards) = (
        UnitList::of(&plan, &Interrupt::default())?.items.len(),
        args.shards.get(),
    );
    if units < shards {
        note(format!(
            "warning: {shards} shards share only {units} units: `block = N` in the plan cuts units up"
        ));
    }
    check_folder(&args.out, shards)?;

    let is_array_option = |index: usize| {
        let (word, before) = (&args.sbatch[index], args.sbatch[..index].last());
        word.starts_with("--array")
            || word.starts_with("-a")
            || before.is_some_and(|flag| flag == "--array" || flag == "-a")
    };
    let options = |keep: &dyn Fn(usize) -> bool| -> Result<String> {
        (0..args.sbatch.len())
            .filter(|&index| keep(index))
            .map(|index| Ok(format!(" {}", shlex::try_quote(&args.sbatch[index])?)))
            .collect()
    };
    let job = Job {
        binary: quoted(&env::current_exe()?)?,
        plan: quoted(&args.plan)?,
        out: quoted(&args.out)?,
        shards,
        jobs: plan.options.jobs(),
        planned_cores: plan
            .options
            .threads
            .last()
            .map(|threads| threads.get() * plan.options.jobs()),
        array_options: options(&|_| true)?,
        merge_options: options(&|index| !is_array_option(index))?,
    };
    let scripts = [
        ("sweep.sbatch", SweepScript(&job).render()?),
        ("merge.sbatch", MergeScript(&job).render()?),
        ("submit.sh", SubmitScript(&job).render()?),
    ];
    fs::create_dir_all(args.out.join("logs"))
        .with_context(|| format!("cannot create the folder {}", args.out.display()))?;
    for (name, script) in scripts {
        let path = args.out.join(name);
        fs::write(&path, script + "\n")
            .with_context(|| format!("cannot write {}", path.display()))?;
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755))?;
    }

    let submit = args.out.join("submit.sh");
    if args.submit {
        let status = Command::new("bash")
            .arg(path::absolute(&submit)?)
            .status()
            .context("cannot run bash")?;
        ensure!(
            status.success(),
            "sbatch is missing or refused the job: mend that, then run {}",
            submit.display()
        );
    } else {
        note(format!(
            "Wrote sweep.sbatch and merge.sbatch. To submit both, run {}",
            submit.display()
        ));
    }
    Ok(Exit::Done)
}

/// The folder must be new, empty, or that of the same job.
fn check_folder(out: &Path, shards: usize) -> Result<()> {
    match fs::read_to_string(out.join("sweep.sbatch")) {
        Ok(script)
            if script
                .lines()
                .any(|line| line == format!("#SBATCH --array=1-{shards}")) =>
        {
            Ok(())
        }
        Ok(_) => usage_error!(
            "{} holds a job with another number of shards: name a new folder",
            out.display()
        ),
        Err(_) if fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_some()) => {
            usage_error!("{} is not empty: name a new or empty folder", out.display())
        }
        Err(_) => Ok(()),
    }
}

fn quoted(path: &Path) -> Result<String> {
    let path = path::absolute(path)?;
    Ok(shlex::try_quote(
        path.to_str()
            .with_context(|| format!("{} is not UTF-8: rename it", path.display()))?,
    )?
    .into())
}
