//! Plan files: TOML whose keys are named after the flags. docs/plans.md lists them.

use std::path::{Path, PathBuf};

use gridsweep_base::{Result, usage_error};
use gridsweep_formats::{self as input, InputLimits};
use gridsweep_solve::grid::Numbering;

use super::{
    calling::{CallMode, CallOptions, RouteBound},
    choices::TypedEnd,
    entries::{Entry, Plan, Source},
    program::Program,
    program_folder::ProgramFolder,
    setting::List,
    settings::Settings,
    toml_table::{Mistake, TomlTable},
    variants::Parameter,
};

#[derive(Default)]
pub struct PlanFile {
    pub plan: Plan,
    /// The run folder that the file names.
    pub out: Option<PathBuf>,
}

impl PlanFile {
    pub fn read(path: &Path, limits: &InputLimits) -> Result<Self> {
        let shown = path.display();
        let bytes = match input::read_file(path, limits) {
            Ok(bytes) => bytes,
            Err(refusal) => usage_error!("the plan {shown}: {refusal}"),
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if text.trim().is_empty() {
            usage_error!(
                "the plan {shown} is empty: give it boards = [\"4x5\"] or mazes = [\"FOLDER\"]"
            );
        }
        // The folder of a pipe, such as /dev/fd, holds no mazes.
        let base = match path.parent() {
            Some(folder) if path.is_file() && !path.starts_with("/dev") => folder,
            _ => Path::new(""),
        };
        match Self::parse(&text, base) {
            Ok(file) => Ok(file),
            Err(Mistake { offset, cause }) => {
                let line_ends_before = text.bytes().take(offset).filter(|&byte| byte == b'\n');
                usage_error!("{shown}: line {}: {cause}", line_ends_before.count() + 1)
            }
        }
    }

    /// `base` is the file's folder.
    fn parse(text: &str, base: &Path) -> Result<Self, Mistake> {
        let mut top = TomlTable::parse(text)?;
        let mut plan = Plan::default();
        add_entries(&mut top, base, &mut plan)?;
        for table in top.tables("program")? {
            plan.programs.push(program(table, base)?);
        }
        for table in top.tables("programs")? {
            add_programs(table, base, &mut plan)?;
        }
        plan.options.parameters = parameters(&mut top)?;
        top.fill(&mut plan.settings)?;
        top.fill(&mut plan.options)?;
        plan.options.spill = plan.options.spill.take().map(|folder| base.join(folder));
        for place in plan.options.allow.items_mut() {
            *place = base.join(&place);
        }
        let of_entries = plan.entries.iter_mut().map(|entry| &mut entry.settings);
        for settings in of_entries.chain([&mut plan.settings]) {
            if let Some(pairs) = &mut settings.pairs {
                pairs.rebase(base);
            }
        }
        let mut numbering = Numbering::FromOne;
        if top.switch("zero-based")? {
            numbering = Numbering::FromZero;
            plan.count_from_zero("`zero-based`");
        }
        for entry in &mut plan.entries {
            entry.origin.plan_file = Some(numbering);
        }
        let out = top.one::<PathBuf>("out")?.map(|out| base.join(out));
        top.finish()?;
        Ok(Self { plan, out })
    }
}

fn add_entries(top: &mut TomlTable, base: &Path, plan: &mut Plan) -> Result<(), Mistake> {
    let mazes_at = |path| Source::Mazes {
        path,
        base: base.into(),
    };
    for boards in top.list("boards")? {
        plan.add(Source::Boards(boards));
    }
    for mut table in top.tables("board")? {
        let source = Source::Boards(table.required("size")?);
        plan.entries.push(entry(source, table)?);
    }
    if top.switch("bundled")? {
        plan.add(Source::Bundled);
    }
    for path in top.list("mazes")? {
        plan.add(mazes_at(path));
    }
    for mut table in top.tables("maze")? {
        let source = mazes_at(table.required("path")?);
        plan.entries.push(entry(source, table)?);
    }
    let graphs_at = |path| Source::Graphs {
        path,
        base: base.into(),
    };
    for path in top.list("graphs")? {
        plan.add(graphs_at(path));
    }
    for mut table in top.tables("graph")? {
        let source = graphs_at(table.required("path")?);
        plan.entries.push(entry(source, table)?);
    }
    Ok(())
}

fn entry(source: Source, mut table: TomlTable) -> Result<Entry, Mistake> {
    let mut settings = Settings::default();
    table.fill(&mut settings)?;
    // `known` is one answer for every start, or a table of answers by start.
    if let Some(known) = table.take("known") {
        for (start, answer) in known.entries().unwrap_or_default() {
            settings.known.insert(start.into(), answer.parse()?);
        }
        if known.entries().is_none() {
            let prefix = if source.is_graphs() {
                TypedEnd::KEYWORD
            } else {
                ""
            };
            settings
                .known
                .insert(format!("{prefix}all").as_str().into(), known.parse()?);
        }
    }
    table.finish()?;
    Ok(Entry::new(source, settings))
}

/// Reads `params = { w = [1, 1.5] }`.
fn parameters(table: &mut TomlTable) -> Result<List<Parameter>, Mistake> {
    let Some(params) = table.take("params") else {
        return Ok(List::default());
    };
    let Some(entries) = params.entries() else {
        return Err(params.mistake("`params` is a table, such as { w = [1, 1.5] }"));
    };
    let mut parameters = Vec::new();
    for (name, list) in entries {
        let values: Result<_, _> = list.items().iter().map(|value| value.parse()).collect();
        let parameter = Parameter::new(name, values?);
        parameters.push(parameter.map_err(|cause| list.mistake(format!("in `params`, {cause}")))?);
    }
    Ok(parameters.into())
}

fn program(mut table: TomlTable, base: &Path) -> Result<Program, Mistake> {
    let name: String = table.required("name")?;
    let command: String = table.required("command")?;
    let folder = working_folder(&mut table, base)?;
    let program = Program::new(&name, &command, &folder, call_options(&mut table)?);
    let program = program.map_err(|error| table.mistake(error));
    table.finish().and(program)
}

fn add_programs(mut table: TomlTable, base: &Path, plan: &mut Plan) -> Result<(), Mistake> {
    let mut folder = ProgramFolder {
        base: working_folder(&mut table, base)?,
        call: call_options(&mut table)?,
        ..ProgramFolder::default()
    };
    table.fill(&mut folder)?;
    let path: Option<PathBuf> = table.one("path")?;
    let added = if path.is_none() && folder.files.is_none() {
        Err(table.mistake("[[programs]] names no programs: give it `path` or `files`"))
    } else {
        folder.path = path.unwrap_or_default();
        plan.add_folder(&folder)
            .map_err(|error| table.mistake(error))
    };
    // An unknown key is reported first, since a misspelling probably caused any other error.
    table.finish().and(added)
}

/// The folder that a program's paths are relative to, and that it runs in. It is the plan's, unless `folder` is given.
fn working_folder(table: &mut TomlTable, base: &Path) -> Result<PathBuf, Mistake> {
    let folder: Option<PathBuf> = table.one("folder")?;
    Ok(folder.map_or(base.into(), |folder| base.join(folder)))
}

fn call_options(table: &mut TomlTable) -> Result<CallOptions, Mistake> {
    let mut call = CallOptions {
        mode: match (table.switch("pipe")?, table.switch("batch")?) {
            (true, true) => {
                return Err(
                    table.mistake("a program cannot have both `pipe` and `batch`: keep one")
                );
            }
            (true, false) => CallMode::Piped,
            (false, true) => CallMode::Batch,
            (false, false) => CallMode::EachQuery,
        },
        suboptimal: match table.one::<String>("suboptimal")?.as_deref() {
            None | Some("false") => None,
            Some("true") => Some(RouteBound { bound: None }),
            Some(bound) => Some(RouteBound {
                bound: Some(bound.into()),
            }),
        },
        parameters: parameters(table)?,
        ..CallOptions::default()
    };
    table.fill(&mut call)?;
    Ok(call)
}
