//! What a program was given for one query, rebuilt from its command.

use gridsweep_run::{
    plan::{Placeholder, Program, Template},
    results::UnitResult,
};
use gridsweep_solve::Info;

pub struct ProgramInput<'r> {
    pub program: &'r Program,
    /// The variant of the program that ran.
    pub info: &'r Info,
    pub unit: &'r UnitResult,
    pub query: usize,
}

impl ProgramInput<'_> {
    /// The value of a placeholder that stands for a size or a coordinate.
    pub fn number(&self, placeholder: Placeholder) -> Option<u32> {
        let start = self.unit.queries[self.query].start().square();
        placeholder.number(
            self.unit.header.size,
            start,
            self.unit.goal_square(self.query),
        )
    }

    /// The arguments, without those of an interpreter, which come before the source.
    pub fn arguments(&self) -> String {
        let arguments = &self.program.arguments;
        let is_itself = |argument: &Template| {
            argument.uses(Placeholder::Source) || argument.uses(Placeholder::Program)
        };
        let first = arguments
            .iter()
            .rposition(is_itself)
            .map_or(0, |itself| itself + 1);
        Vec::from_iter(
            arguments[first..]
                .iter()
                .map(|argument| self.fill(argument, None)),
        )
        .join(" ")
    }

    /// The text on standard input. Without `contents`, the maze is only named.
    pub fn typed(&self, contents: Option<&str>) -> Option<String> {
        let template = self.program.input(
            self.unit.header.rules.question,
            self.unit.header.rules.moves,
        )?;
        Some(self.fill(&template, contents).trim_end().into())
    }

    /// The arguments, and after `<` the text on standard input.
    pub fn on_one_line(&self) -> String {
        match self.typed(None) {
            Some(typed) => format!("{} < {}", self.arguments(), typed.replace('\n', " / "))
                .trim_start()
                .into(),
            None => self.arguments(),
        }
    }

    fn fill(&self, template: &Template, contents: Option<&str>) -> String {
        let instance = &self.unit.header.instance;
        template.fill_words(|word| match word.parse() {
            Ok(Placeholder::File | Placeholder::Map | Placeholder::Edges) => Some(instance.clone()),
            Ok(Placeholder::Contents) => {
                Some(contents.map_or(format!("({instance})"), String::from))
            }
            Ok(placeholder) => Some(self.number(placeholder)?.to_string()),
            Err(_) => self.info.value_of(word).map(String::from),
        })
    }
}
