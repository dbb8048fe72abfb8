//! How to start a program by hand, so that it gets just what a sweep gives it.

use std::{
    collections::BTreeMap,
    path::{self, Path},
};

use gridsweep_plan::{CallMode, Placeholder, Program, Template, join_command};
use gridsweep_solve::{Problem, Query};

use super::placeholders::{MAX_SHOWN_BYTES, PlaceholderValues, file_name, write_file};

const INPUT_NAME: &str = "input.txt";

pub struct Invocation {
    /// A line for a shell.
    pub command: String,
    /// The name and the text of each file that the command needs, but for the maze's own.
    pub files: Vec<(&'static str, String)>,
}

impl Invocation {
    /// The call that answers the query number `failing` of `problem`, which has its queries in the order of asking.
    ///
    /// The command finds its files in `folder`. The maze's own file is among them, as `maze_name`, with the text `maze`.
    pub fn new(
        program: &Program,
        problem: &Problem,
        failing: usize,
        folder: &Path,
        maze_name: &str,
        maze: &str,
    ) -> Self {
        let runs_here = program
            .folder
            .components()
            .all(|part| part == path::Component::CurDir);
        let folder = match path::absolute(Path::new(".").join(folder)) {
            Ok(absolute) if !runs_here => absolute,
            _ => folder.into(),
        };
        let in_folder = |name: &str| folder.join(name).display().to_string();
        let values = PlaceholderValues::without_files(problem);
        let fill = |template: &Template, query: Option<Query>| {
            template.fill(|placeholder| match (placeholder, file_name(placeholder)) {
                (_, Some(name)) => in_folder(name),
                (Placeholder::File, _) => in_folder(maze_name),
                (Placeholder::Contents, _) => maze.trim_end_matches('\n').into(),
                (Placeholder::Source, _) => program.file().display().to_string(),
                (Placeholder::Program, _) => {
                    path::absolute(Path::new(".").join(folder.join("program")))
                        .unwrap_or_default()
                        .display()
                        .to_string()
                }
                _ => values
                    .value(placeholder, query)
                    .unwrap_or_else(|| placeholder.braced()),
            })
        };

        let query = problem.queries[failing];
        let mut steps = Vec::new();
        if !runs_here {
            steps.push(join_command(["cd", &program.folder.to_string_lossy()]));
        }
        if let Some(source) = program
            .source
            .as_ref()
            .filter(|source| !source.build.is_empty())
        {
            steps.push(join_command(
                source.build.iter().map(|word| fill(word, None)),
            ));
        }
        let executable = Template(program.executable.clone());
        let words = [&executable].into_iter().chain(&program.arguments);
        steps.push(join_command(words.map(|word| fill(word, Some(query)))));
        let mut command = steps.join(" && ");

        let mut files = Vec::new();
        for placeholder in Placeholder::OF_FILES
            .into_iter()
            .filter(|&file| program.uses(file))
        {
            files.extend(file_name(placeholder).zip(text_of_file(placeholder, problem)));
        }
        if let Some(template) = program.input(problem.rules.question, problem.rules.moves) {
            let asked = match program.call.mode {
                CallMode::EachQuery => &[query],
                _ => &problem.queries[..],
            };
            let header = program
                .call
                .header
                .iter()
                .map(|header| fill(&header.as_typed_lines(), None));
            let lines = asked.iter().map(|&query| fill(&template, Some(query)));
            files.push((INPUT_NAME, header.chain(lines).collect()));
            command += &format!(" < {}", join_command([in_folder(INPUT_NAME)]));
        }
        Self { command, files }
    }
}

/// What a report cannot work out of the values that `programs` are given, by the placeholder's name. For a file it is
/// the text, if that is short enough to show.
pub fn given_values(programs: &[Program], problem: &Problem) -> BTreeMap<String, String> {
    let is_used =
        |&placeholder: &Placeholder| programs.iter().any(|program| program.uses(placeholder));
    let is_small = problem.grid.size().area() as u64 <= MAX_SHOWN_BYTES;
    let values = PlaceholderValues::without_files(problem);
    let mut given = BTreeMap::new();
    let others = [
        Placeholder::MinLength,
        Placeholder::MaxLength,
        Placeholder::WrapSides,
    ];
    for placeholder in Placeholder::OF_FILES
        .into_iter()
        .chain(others)
        .filter(is_used)
    {
        let value = match placeholder {
            _ if others.contains(&placeholder) => values.value(placeholder, None),
            _ if is_small => text_of_file(placeholder, problem),
            _ => None,
        };
        let value = value.filter(|text| text.len() as u64 <= MAX_SHOWN_BYTES);
        given.extend(value.map(|value| (<&str>::from(placeholder).into(), value)));
    }
    given
}

fn text_of_file(placeholder: Placeholder, problem: &Problem) -> Option<String> {
    let mut bytes = Vec::new();
    write_file(placeholder, &problem.grid, &mut bytes).ok()?;
    String::from_utf8(bytes)
        .ok()
        .filter(|text| !text.is_empty())
}
