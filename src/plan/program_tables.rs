//! The `[[program]]` and `[[programs]]` tables of a plan file.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::Result;
use serde::Deserialize;

use super::{
    calling::{AnswerKind, CallMode, CallOptions, DeclaredQuality},
    error::usage_error,
    limits::Timeout,
    program::Program,
    program_folder::ProgramFolder,
    template::Template,
    variants::Parameter,
};
use crate::text_form::OneOrMore;

/// `params = { w = [1, 1.5] }`
pub type ParameterTable = BTreeMap<String, OneOrMore<String>>;

pub fn parameters(table: &ParameterTable) -> Result<Vec<Parameter>> {
    let mut parameters = Vec::new();
    for (name, values) in table {
        match Parameter::new(name, values.0.clone()) {
            Ok(parameter) => parameters.push(parameter),
            Err(cause) => usage_error!("in `params`, {cause}"),
        }
    }
    Ok(parameters)
}

/// Declares a table with the keys of [`CallOptions`] and some of its own. Serde's `flatten` would let unknown keys pass.
macro_rules! table_with_call {
    ($name:ident { $($key:ident: $type:ty,)* }) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "kebab-case")]
        pub struct $name {
            $($key: $type,)*
            #[serde(default)]
            pipe: bool,
            #[serde(default)]
            batch: bool,
            stdin: Option<String>,
            header: Option<String>,
            #[serde(default)]
            answer: AnswerKind,
            pattern: Option<String>,
            no_route: Option<String>,
            suboptimal: Option<toml::Value>,
            #[serde(default)]
            params: ParameterTable,
            timeout: Option<Timeout>,
        }

        impl $name {
            fn call(&self) -> Result<CallOptions> {
                Ok(CallOptions {
                    mode: mode(self.pipe, self.batch)?,
                    stdin: self.stdin.clone().map(Template),
                    header: self.header.clone().map(Template),
                    answer: self.answer,
                    pattern: self.pattern.clone(),
                    no_route: self.no_route.clone(),
                    quality: quality(self.suboptimal.as_ref()),
                    parameters: parameters(&self.params)?,
                    timeout: self.timeout,
                })
            }
        }
    };
}

table_with_call!(ProgramTable {
    name: String,
    command: String,
});
table_with_call!(ProgramsTable {
    path: Option<PathBuf>,
    args: Option<String>,
    files: Option<String>,
    build: Option<String>,
    run: Option<String>,
});

fn mode(pipe: bool, batch: bool) -> Result<CallMode> {
    Ok(match (pipe, batch) {
        (true, true) => usage_error!("a program cannot have both `pipe` and `batch`: keep one"),
        (true, false) => CallMode::Piped,
        (false, true) => CallMode::Batch,
        (false, false) => CallMode::EachQuery,
    })
}

/// `suboptimal` is `true`, or a bound.
fn quality(suboptimal: Option<&toml::Value>) -> DeclaredQuality {
    match suboptimal {
        None | Some(toml::Value::Boolean(false)) => DeclaredQuality::Shortest,
        Some(toml::Value::Boolean(true)) => DeclaredQuality::Suboptimal(None),
        Some(toml::Value::String(bound)) => DeclaredQuality::Suboptimal(Some(bound.clone())),
        Some(bound) => DeclaredQuality::Suboptimal(Some(bound.to_string())),
    }
}

impl ProgramTable {
    /// `base` is the plan's folder.
    pub fn program(&self, base: &Path) -> Result<Program> {
        Program::new(&self.name, &self.command, base, self.call()?)
    }
}

impl ProgramsTable {
    pub fn programs(&self, base: &Path) -> Result<Vec<Program>> {
        if self.path.is_none() && self.files.is_none() {
            usage_error!("[[programs]] names no programs: give it `path` or `files`");
        }
        let folder = ProgramFolder {
            path: self.path.clone().unwrap_or_default(),
            base: base.into(),
            arguments: self.args.clone(),
            files: self.files.clone(),
            build: self.build.clone(),
            run: self.run.clone(),
            call: self.call()?,
        };
        folder.programs()
    }
}
