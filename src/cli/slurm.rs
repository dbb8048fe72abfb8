//! `gridsweep slurm`

use std::{
    fs, io,
    path::{self, Path, PathBuf},
    process::Command,
};

use askama::Template;
use gridsweep_base::{Context, input_error, sys::permissions, usage_error};

use super::{
    exit::Exit,
    output::{check_is_not_input, note, warn},
};
use crate::api::{
    Error, Field, Options, OutputFile, OutputKind, Positive, Purpose, Request, Result, write_output,
};

const EXAMPLES: &str = "\
Examples:
  gridsweep slurm --plan plan.toml --shards 8 --out job
  gridsweep slurm --plan plan.toml --shards 8 --out job --submit -- --cpus-per-task=16 --mem=32G --time=4:00:00

The merged run is DIR/merged. After a task is cancelled, the same command resumes it.";

const SWEEP_SCRIPT: &str = "sweep.sbatch";
const MERGE_SCRIPT: &str = "merge.sbatch";
const SUBMIT_SCRIPT: &str = "submit.sh";

/// The prefixes of sbatch's options for arrays, cores, memory and accelerators.
const TASK_SIZE_OPTIONS: [&str; 14] = [
    "--array",
    "-a",
    "--cpus-per-",
    "-c",
    "--mincpus",
    "--ntasks",
    "-n",
    "--nodes",
    "-N",
    "--exclusive",
    "--mem",
    "--gres",
    "--gpu",
    "-G",
];
/// Slurm's default `MaxArraySize`. An array's indices must be below it.
const USUAL_MAX_ARRAY_SIZE: usize = 1001;

/// Write a Slurm job array for a plan, and a job that merges its shards
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct SlurmArgs {
    /// The plan. It and its mazes must be where the nodes can read them
    #[arg(long, value_name = "FILE")]
    plan: PathBuf,
    /// The number of tasks
    #[arg(long, value_name = "N")]
    shards: Positive,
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

/// The values for a job's scripts. All text is already quoted for the shell.
struct SlurmJob {
    binary: String,
    plan: String,
    out: String,
    shards: usize,
    jobs: usize,
    /// The cores that the plan's own thread counts need.
    planned_cores: Option<usize>,
    has_planned_memory: bool,
    array_options: String,
    merge_options: String,
}

#[derive(Template)]
#[template(path = "sweep.sbatch", escape = "none")]
struct SweepScript<'j>(&'j SlurmJob);

#[derive(Template)]
#[template(path = "merge.sbatch", escape = "none")]
struct MergeScript<'j>(&'j SlurmJob);

#[derive(Template)]
#[template(path = "submit.sh.in", escape = "none")]
struct SubmitScript<'j>(&'j SlurmJob);

/// `binary` is the path by which the scripts start gridsweep.
pub fn run(args: SlurmArgs, binary: &Path, request: Request) -> Result<Exit> {
    // A mistake should show now, and not after a wait in the queue.
    let cases = request.plan(&args.plan).load(Purpose::Sweep)?;
    cases.warnings().into_iter().for_each(warn);
    let shards = args.shards.get();
    warn_of_split(shards, cases.len());
    if cases.out().is_some() || cases.options().shard.is_some() {
        warn("the plan's `out` and `shard` have no effect here: --out and --shards set them");
    }
    for name in [SWEEP_SCRIPT, MERGE_SCRIPT, SUBMIT_SCRIPT] {
        check_is_not_input(&args.out.join(name), &args.plan)?;
    }
    check_folder(&args.out, shards)?;
    SlurmJob::new(&args, binary, cases.options())?.write_scripts(&args.out)?;

    let script = args.out.join(SUBMIT_SCRIPT);
    if args.submit {
        submit(&script)?;
    } else {
        note(format!(
            "Wrote sweep.sbatch and merge.sbatch. To submit both, run {}",
            script.display()
        ));
    }
    Ok(Exit::Done)
}

fn warn_of_split(shards: usize, units: usize) {
    if units < shards {
        warn(format!(
            "{shards} shards share only {units} units: `block = N` in the plan cuts units up"
        ));
    }
    if shards >= USUAL_MAX_ARRAY_SIZE {
        warn(format!(
            "--shards must be below the cluster's MaxArraySize, which is {USUAL_MAX_ARRAY_SIZE} unless it was raised: see `scontrol show config`"
        ));
    }
}

impl SlurmJob {
    fn new(args: &SlurmArgs, binary: &Path, options: &Options) -> Result<Self> {
        let jobs = options.jobs.get();
        Ok(Self {
            binary: quoted(binary)?,
            plan: quoted(&args.plan)?,
            out: quoted(&args.out)?,
            shards: args.shards.get(),
            jobs,
            planned_cores: options
                .threads
                .last()
                .filter(|_| options.threads.is_given())
                .map(|threads| threads.get() * jobs),
            has_planned_memory: options.memory.is_given(),
            array_options: shell_words(&args.sbatch)?,
            merge_options: shell_words(&merge_options(&args.sbatch))?,
        })
    }

    fn write_scripts(&self, folder: &Path) -> Result<()> {
        let scripts = [
            (
                SWEEP_SCRIPT,
                SweepScript(self).render().map_err(io::Error::other)?,
            ),
            (
                MERGE_SCRIPT,
                MergeScript(self).render().map_err(io::Error::other)?,
            ),
            (
                SUBMIT_SCRIPT,
                SubmitScript(self).render().map_err(io::Error::other)?,
            ),
        ];
        let files = scripts.map(|(name, script)| OutputFile {
            name: name.into(),
            bytes: (script + "\n").into(),
        });
        write_output(folder, OutputKind::Slurm, &files)?;
        for file in &files {
            permissions::make_executable(&folder.join(&file.name))?;
        }
        fs::create_dir_all(folder.join("logs"))
            .with_context(|| format!("cannot create the folder {}", folder.display()))?;
        Ok(())
    }
}

/// The options for sbatch, without those that size the array's tasks. The merge is one small job.
fn merge_options(options: &[String]) -> Vec<String> {
    let mut kept = Vec::new();
    let mut is_kept = true;
    for word in options {
        // A word that is not an option is the value of the option before it.
        if word.starts_with('-') {
            is_kept = !sizes_a_task(word);
        }
        if is_kept {
            kept.push(word.clone());
        }
    }
    kept
}

fn sizes_a_task(option: &str) -> bool {
    TASK_SIZE_OPTIONS
        .iter()
        .any(|start| option.starts_with(start))
}

/// Quotes each word, and puts a space before it.
fn shell_words(words: &[String]) -> Result<String> {
    let mut text = String::new();
    for word in words {
        text += &format!(
            " {}",
            shlex::try_quote(word).map_err(|error| Error::usage(error.to_string()))?
        );
    }
    Ok(text)
}

fn submit(script: &Path) -> Result<()> {
    let status = Command::new("bash").arg(path::absolute(script)?).status();
    if !status.with_context(|| "cannot run bash")?.success() {
        input_error!(
            "sbatch is missing or refused the job: mend that, then run {}",
            script.display()
        );
    }
    Ok(())
}

/// The folder must be new or empty, or belong to the same job. Its scripts may have been moved out of the way.
fn check_folder(out: &Path, shards: usize) -> Result<()> {
    let shown = out.display();
    if let Ok(script) = fs::read_to_string(out.join(SWEEP_SCRIPT)) {
        let array = format!("#SBATCH --array=1-{shards}");
        if !script.lines().any(|line| line == array) {
            usage_error!("{shown} holds a job with another number of shards: name a new folder");
        }
    } else if !out.join("logs").is_dir()
        && fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_some())
    {
        usage_error!("{shown} is not empty: name a new or empty folder");
    }
    Ok(())
}

/// Quotes the path in absolute form, as the scripts run in the job's folder.
fn quoted(path: &Path) -> Result<String> {
    let path = path::absolute(path)?;
    let text = path.to_str();
    let text =
        text.ok_or_else(|| Error::input(format!("{} is not UTF-8: rename it", path.display())))?;
    Ok(shlex::try_quote(text)
        .map_err(|error| Error::usage(error.to_string()))?
        .into())
}
