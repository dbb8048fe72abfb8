//! An outside program, as a session's plan has it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::plan::{
    AnswerKind, CallMode, CallOptions, DeclaredQuality, Parameter, Program, SourceFile, Template,
    Timeout,
};

#[derive(Serialize, Deserialize)]
pub struct ProgramV1 {
    name: String,
    executable: String,
    arguments: Vec<String>,
    folder: PathBuf,
    stdin: Option<String>,
    pattern: Option<String>,
    timeout: Option<Timeout>,
    /// Without it, the program is started once a query.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    way: Option<CallModeV1>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    header: Option<String>,
    #[serde(default, skip_serializing_if = "is_number")]
    answer: AnswerKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    no_route: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    suboptimal: Option<SuboptimalV1>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    params: Vec<Parameter>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<SourceV1>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum CallModeV1 {
    Pipe,
    Batch,
}

#[derive(Serialize, Deserialize)]
struct SuboptimalV1 {
    bound: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct SourceV1 {
    path: PathBuf,
    build: Vec<String>,
}

fn is_number(answer: &AnswerKind) -> bool {
    *answer == AnswerKind::Number
}

fn texts(words: Vec<Template>) -> Vec<String> {
    words.into_iter().map(|word| word.0).collect()
}

fn templates(words: Vec<String>) -> Vec<Template> {
    words.into_iter().map(Template).collect()
}

impl From<Program> for ProgramV1 {
    fn from(program: Program) -> Self {
        let call = program.call;
        Self {
            name: program.name,
            executable: program.executable,
            arguments: texts(program.arguments),
            folder: program.folder,
            stdin: call.stdin.map(|text| text.0),
            pattern: call.pattern,
            timeout: call.timeout,
            way: match call.mode {
                CallMode::EachQuery => None,
                CallMode::Piped => Some(CallModeV1::Pipe),
                CallMode::Batch => Some(CallModeV1::Batch),
            },
            header: call.header.map(|text| text.0),
            answer: call.answer,
            no_route: call.no_route,
            suboptimal: match call.quality {
                DeclaredQuality::Shortest => None,
                DeclaredQuality::Suboptimal(bound) => Some(SuboptimalV1 { bound }),
            },
            params: call.parameters,
            source: program.source.map(|source| SourceV1 {
                path: source.path,
                build: texts(source.build),
            }),
        }
    }
}

impl From<ProgramV1> for Program {
    fn from(stored: ProgramV1) -> Self {
        Self {
            name: stored.name,
            executable: stored.executable,
            arguments: templates(stored.arguments),
            folder: stored.folder,
            source: stored.source.map(|source| SourceFile {
                path: source.path,
                build: templates(source.build),
            }),
            call: CallOptions {
                mode: match stored.way {
                    None => CallMode::EachQuery,
                    Some(CallModeV1::Pipe) => CallMode::Piped,
                    Some(CallModeV1::Batch) => CallMode::Batch,
                },
                stdin: stored.stdin.map(Template),
                header: stored.header.map(Template),
                answer: stored.answer,
                pattern: stored.pattern,
                no_route: stored.no_route,
                quality: match stored.suboptimal {
                    None => DeclaredQuality::Shortest,
                    Some(SuboptimalV1 { bound }) => DeclaredQuality::Suboptimal(bound),
                },
                parameters: stored.params,
                timeout: stored.timeout,
            },
        }
    }
}
