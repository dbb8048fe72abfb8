//! The flags that are settings. The plan's tables declare them, and each goes to [`Request::set`] under its own name.

use std::marker::PhantomData;

use clap::{Arg, ArgAction, ArgMatches, Command};
use gridsweep_plan::{Flag, Topic};

use crate::api::Request;

/// The settings that a command takes.
pub trait FlagSet {
    const TOPICS: &[Topic];

    fn flags() -> Vec<Arg> {
        let mut args = Vec::new();
        for &topic in Self::TOPICS {
            for flag in Flag::of_topic(topic) {
                args.push(arg_of(flag).help_heading(heading_of(topic)));
            }
        }
        args
    }
}

/// The settings of the commands that time nothing.
pub struct Untimed;

impl FlagSet for Untimed {
    const TOPICS: &[Topic] = &[Topic::Problem, Topic::Solving];
}

/// The settings of the commands that time nothing, and answer any number of queries.
pub struct ManyQueries;

impl FlagSet for ManyQueries {
    const TOPICS: &[Topic] = &[Topic::Problem, Topic::Pairs, Topic::Solving];
}

/// The settings of a sweep.
pub struct Timed;

impl FlagSet for Timed {
    const TOPICS: &[Topic] = &[
        Topic::Problem,
        Topic::Pairs,
        Topic::Solving,
        Topic::Timing,
        Topic::Programs,
        Topic::RunFolder,
    ];
}

fn heading_of(topic: Topic) -> &'static str {
    match topic {
        Topic::Problem | Topic::Pairs => "The problem",
        Topic::Solving | Topic::Timing => "Solving",
        Topic::Programs => "Outside programs",
        Topic::RunFolder => "The run folder",
        Topic::Stress => "The search",
    }
}

fn arg_of(flag: Flag) -> Arg {
    let Flag {
        name,
        spec,
        may_repeat,
    } = flag;
    let mut arg = Arg::new(&name).long(name).hide_short_help(spec.is_rare);
    arg = match spec.help.split_once("\n\n") {
        Some((first_paragraph, _)) => arg.help(first_paragraph).long_help(spec.help),
        None => arg.help(spec.help),
    };
    arg = match spec.value_name {
        Some(value_name) => arg
            .value_name(value_name)
            .allow_hyphen_values(spec.allows_hyphen),
        None => arg.num_args(0).default_missing_value("true"),
    };
    arg.action(if may_repeat {
        ArgAction::Append
    } else {
        ArgAction::Set
    })
}

/// The name and the value of each flag of a [`FlagSet`] that was given.
pub struct SettingFlags<Set> {
    given: Vec<(String, String)>,
    set: PhantomData<Set>,
}

impl<Set> SettingFlags<Set> {
    pub fn apply(&self, mut request: Request) -> Request {
        for (name, value) in &self.given {
            request = request.set(name, value);
        }
        request
    }

    pub fn values_of(&self, name: &str) -> Vec<&str> {
        let named = self.given.iter().filter(|(given, _)| given == name);
        named.map(|(_, value)| value.as_str()).collect()
    }

    pub fn remove(&mut self, name: &str) {
        self.given.retain(|(given, _)| given != name);
    }
}

impl<Set: FlagSet> clap::Args for SettingFlags<Set> {
    fn augment_args(command: Command) -> Command {
        command.args(Set::flags())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<Set: FlagSet> clap::FromArgMatches for SettingFlags<Set> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for flag in Set::flags() {
            let name = flag.get_id().as_str();
            for value in matches.get_many::<String>(name).into_iter().flatten() {
                given.push((name.into(), value.clone()));
            }
        }
        Ok(Self {
            given,
            set: PhantomData,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
