//! The known answers of a plan. They hold only for their original problem, and a warning says if a flag has changed it.

use std::collections::{BTreeMap, HashSet};

use gridsweep_base::{Error, Refusal, Remedy, RemedyExt, Result, usage_error};
use gridsweep_plan::{Field, Settings, StartChoice};
use gridsweep_solve::{QueryExt, QuestionExt, Start, Value, ValueExt};

use crate::units::{contents::Contents, setup::Setup, typed_ends, unit::Unit};

pub fn add_answers(unit: &mut Unit, setup: &Setup, contents: &Contents) -> Result<()> {
    let (instance, settings) = (setup.instance, &setup.instance.settings);
    if settings.known.is_empty() {
        return Ok(());
    }
    let written: &Settings = settings.known_for.as_deref().unwrap_or(settings);
    let Ok(written) = Setup::new(instance, written, setup.maze) else {
        set_aside(unit, contents.changes_known_maze.unwrap_or("a flag"));
        return Ok(());
    };
    let [question] = written.settings.questions[..] else {
        if instance.origin.is_stored {
            return Ok(());
        }
        let mut refusal =
            Refusal::from("it has a known answer, so its entry must have just one question");
        for question in written
            .settings
            .questions
            .iter()
            .filter(|_| settings.known_for.is_none())
        {
            refusal = refusal
                .or(Remedy::new(format!("if it is for {question}")).give("question", question));
        }
        return Err(Error::Usage(refusal.within(&instance.name)));
    };
    if question != unit.problem.rules.question && setup.settings.questions.contains(&question) {
        // The known answers belong to another question's unit.
        return Ok(());
    }
    match changed_flag(unit, setup, &written, contents) {
        Some(flag) => set_aside(unit, flag),
        None => apply(unit, setup, &written)?,
    }
    Ok(())
}

fn set_aside(unit: &mut Unit, flag: &str) {
    let warning = format!("the plan's known answers are set aside, as {flag} changes the problem");
    unit.warnings.push(warning);
}

/// The flag, if any, that changes the problem. Problems are compared, since a flag may only spell out a default.
fn changed_flag(
    unit: &Unit,
    setup: &Setup,
    written: &Setup,
    contents: &Contents,
) -> Option<&'static str> {
    let problem = &unit.problem;
    if *written.settings.moves != problem.rules.moves {
        return Some("--moves");
    }
    if *written.settings.wrap != problem.grid.wrap() {
        return Some("--wrap");
    }
    if *written.settings.questions != [problem.rules.question] {
        return Some("--question");
    }
    if written.settings.lengths(problem.rules.question).range != problem.rules.lengths.range {
        return Some("--length");
    }
    if problem.rules.is_undirected && !written.settings.undirected {
        return Some("--undirected");
    }
    if problem.rules.is_distinct && !written.settings.distinct {
        return Some("--distinct");
    }
    if problem.via != written.via(problem.rules.question) {
        return Some("--via");
    }
    if unit
        .header
        .rules
        .cost_rule
        .is_some_and(|rule| rule != *written.settings.cost_rule)
    {
        return Some("--cost-rule");
    }
    if setup.settings.pairs != written.settings.pairs {
        return Some("--pairs");
    }
    if contents.changes_known_maze.is_some() {
        return contents.changes_known_maze;
    }
    if problem.rules.question.needs_goal() && written.goals != setup.goals {
        let mut checked = HashSet::new();
        let mut one_for_each_goal = problem
            .queries
            .iter()
            .filter(|query| checked.insert(query.goal_index()));
        let is_same = one_for_each_goal.all(|&query| {
            let old = written.goal_of(query.square(), &mut Vec::new());
            old.is_ok_and(|old| old.squares == problem.goal(query))
        });
        if !is_same {
            return Some("--goal");
        }
    }
    None
}

/// Gives the unit its known answers. They replace a scenario's lengths for the starts that they name.
fn apply(unit: &mut Unit, setup: &Setup, written: &Setup) -> Result<()> {
    let instance = setup.instance;
    let mut answers = BTreeMap::new();
    for (typed, answer) in &setup.settings.known {
        match typed_ends::start(typed, setup.maze) {
            Ok(start) => _ = answers.insert(start, answer),
            Err(_) if instance.origin.is_stored => {}
            Err(error @ (Error::Io(_) | Error::Stopped(_))) => return Err(error),
            Err(Error::Input(refusal) | Error::Usage(refusal)) => {
                usage_error!(
                    "{} has a bad key in `known`: {}",
                    instance.name,
                    refusal.reason()
                )
            }
        }
    }
    let for_all = answers.remove(&StartChoice::All);
    let mut unused = answers.clone();
    let written_starts = written_starts(setup, written);
    let mut has_other_starts = false;
    unit.known.resize(unit.problem.queries.len(), None);
    for (query, known) in unit.problem.queries.iter().zip(&mut unit.known) {
        let start = StartChoice::One(query.start());
        unused.remove(&start);
        let mut text = answers.get(&start).copied();
        if text.is_none() && for_all.is_some() {
            if written_starts.contains(&start) || written_starts.contains(&StartChoice::All) {
                text = for_all;
            } else {
                has_other_starts = true;
            }
        }
        if let Some(text) = text {
            match Value::parse(text, unit.problem.rules.question) {
                Ok(value) => *known = Some(value),
                Err(cause) => usage_error!("{} has a bad `known`: {cause}", instance.name),
            }
        }
    }
    let has_start_flag = written.starts != setup.starts;
    if has_other_starts || has_start_flag && !unused.is_empty() {
        set_aside(unit, "--start");
    } else if !unused.is_empty() && !instance.origin.is_stored {
        return Err(Error::Usage(refuse_unused(unit, setup, unused.into_keys())));
    }
    Ok(())
}

fn refuse_unused(unit: &Unit, setup: &Setup, unused: impl Iterator<Item = StartChoice>) -> Refusal {
    let text = |start| match start {
        StartChoice::One(Start::At(square)) => setup.as_typed(square),
        keyword => keyword.to_string(),
    };
    let unused = Vec::from_iter(unused.map(text));
    let mut refusal = Refusal::from(format!(
        "no query uses the known answer from {} (counted from 1)",
        unused[0]
    ));
    if setup.settings.pairs.is_none() {
        let mut starts = Vec::from_iter(setup.starts.iter().copied().map(text));
        if !setup.settings.starts.is_given() && setup.starts.is_empty() && unit.labels.is_empty() {
            starts.extend(
                unit.problem
                    .queries
                    .iter()
                    .map(|query| text(StartChoice::One(query.start()))),
            );
        }
        starts.extend(unused);
        refusal = refusal.or(Remedy::new("to check it").give_all("start", starts));
    }
    refusal
        .or(Remedy::new("to check nothing").leave_out("known"))
        .within(&setup.instance.name)
}

/// The starts that an answer with no start of its own was written for.
fn written_starts(setup: &Setup, written: &Setup) -> Vec<StartChoice> {
    if written.starts == setup.starts {
        return vec![StartChoice::All];
    }
    if !written.starts.is_empty() {
        return written.starts.clone();
    }
    let own = written.own_starts(&mut Vec::new()).unwrap_or_default();
    own.into_iter()
        .map(|square| StartChoice::One(Start::At(square)))
        .collect()
}
