//! The keys of a plan file that runs one solver on one case.

use std::path::{self, Path, PathBuf};

use gridsweep_plan::{CallMode, Plan, Program, Table, Template, join_command};
use gridsweep_solve::{Info, Quality};
use toml::{Table as Keys, Value};

/// The options that bear on a verdict.
const LIMITS: [&str; 5] = [
    "timeout",
    "program-timeout",
    "memory",
    "threads",
    "unconfined",
];

/// The settings that were given, as a plan file has them.
pub fn given_keys(settings: &impl Table) -> Keys {
    let mut keys = Keys::new();
    for key in settings.given_keys() {
        if let Ok(value) = Value::try_from(settings.value_of(key)) {
            keys.insert(key.into(), value);
        }
    }
    keys
}

pub fn set(keys: &mut Keys, key: &str, value: impl Into<Value>) {
    keys.insert(key.into(), value.into());
}

/// The keys that run `solver` once, beside a built-in solver, as `plan` runs it. They hold in any folder.
pub fn solver_keys(solver: &Info, program: Option<&Program>, plan: &Plan) -> Keys {
    let mut keys = given_keys(&plan.options);
    keys.retain(|key, _| LIMITS.contains(&key));
    set(&mut keys, "samples", 1);
    if !plan.options.allow.is_empty() {
        set(
            &mut keys,
            "allow",
            Vec::from_iter(plan.options.allow.iter().map(|path| absolute(path))),
        );
    }
    let Some(program) = program else {
        set(&mut keys, "solver", vec!["auto", &solver.family]);
        add_parameters(&mut keys, solver);
        match solver.quality {
            Quality::Shortest => {}
            Quality::AnyRoute => set(&mut keys, "suboptimal", &*solver.family),
            Quality::Within(bound) => set(
                &mut keys,
                "suboptimal",
                format!("{}={}", solver.family, f64::from(bound)),
            ),
        }
        return keys;
    };

    set(&mut keys, "solver", "auto");
    let mut table = call_keys(solver, program);
    match program.own_files(plan) {
        Some(own) => {
            add_submission(&mut table, program, &own);
            set(&mut keys, "programs", vec![table]);
        }
        None => {
            set(&mut table, "name", &*program.name);
            set(&mut table, "command", command_of(program));
            set(&mut keys, "program", vec![table]);
        }
    }
    keys
}

fn add_parameters(keys: &mut Keys, solver: &Info) {
    let mut parameters = Keys::new();
    for (name, value) in &solver.parameters {
        set(&mut parameters, name, vec![&**value]);
    }
    if !parameters.is_empty() {
        set(keys, "params", parameters);
    }
}

fn call_keys(solver: &Info, program: &Program) -> Keys {
    let mut keys = given_keys(&program.call);
    keys.remove("param");
    add_parameters(&mut keys, solver);
    set(&mut keys, "folder", absolute(&program.folder));
    match program.call.mode {
        CallMode::EachQuery => {}
        CallMode::Piped => set(&mut keys, "pipe", true),
        CallMode::Batch => set(&mut keys, "batch", true),
    }
    match solver.quality {
        Quality::Shortest => {}
        Quality::AnyRoute => set(&mut keys, "suboptimal", true),
        Quality::Within(bound) => set(&mut keys, "suboptimal", f64::from(bound)),
    }
    keys
}

/// Adds the keys of a folder of programs that matches just this submission, whose files are `own`.
fn add_submission(keys: &mut Keys, program: &Program, own: &Path) {
    let file = program.file();
    let class = file
        .ancestors()
        .nth(Path::new(&program.name).iter().count())
        .unwrap_or(own);
    let escaped = |path: &Path, from: &Path| {
        let parts = path.strip_prefix(from).unwrap_or(path).iter();
        Vec::from_iter(parts.map(|part| glob::Pattern::escape(&part.to_string_lossy()))).join("/")
    };
    let mut pattern = escaped(own, class);
    if own != file {
        // A wildcard in a folder's name makes the whole folder the submission's own.
        if let Some(last) = pattern.pop() {
            pattern += &if last == ']' {
                "]".into()
            } else {
                format!("[{last}]")
            };
        }
        pattern += &format!("/{}", escaped(&file, own));
    }
    set(keys, "path", absolute(class));
    set(keys, "files", pattern);
    let words = |templates: &[Template]| join_command(templates.iter().map(|word| &word.0));
    let Some(source) = &program.source else {
        return set(keys, "args", words(&program.arguments));
    };
    set(keys, "run", command_of(program));
    set(keys, "args", "");
    if !source.build.is_empty() {
        set(keys, "build", words(&source.build));
    }
}

fn command_of(program: &Program) -> String {
    let arguments = program.arguments.iter().map(|word| &word.0);
    join_command([&program.executable].into_iter().chain(arguments))
}

fn absolute(path: &Path) -> String {
    let path: PathBuf = path::absolute(Path::new(".").join(path))
        .unwrap_or_default()
        .components()
        .collect();
    path.display().to_string()
}
