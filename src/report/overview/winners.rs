//! Who was fastest on each problem, in a sentence.

use crate::report::{
    standings::{Standing, ratio},
    view::{ProblemView, View},
    words::{self, counted},
};

const MAX_PROBLEMS: usize = 6;
/// A smaller lead is within the noise of most machines.
const MIN_LEAD: f64 = 1.05;

pub fn winners(view: &View) -> Vec<String> {
    let mut sentences: Vec<String> = view.problems.iter().filter_map(winner).collect();
    if sentences.len() > MAX_PROBLEMS {
        let more = counted(sentences.len() - MAX_PROBLEMS, "more problem");
        sentences.truncate(MAX_PROBLEMS);
        sentences.push(format!("The tables have {more}."));
    }
    sentences
}

/// `None` if there was no race.
fn winner(problem: &ProblemView) -> Option<String> {
    let standings = &problem.standings;
    let first = standings.exact.first().filter(|it| it.solved() > 0)?;
    // The same solver on fewer threads is no rival.
    let rival = standings
        .exact
        .iter()
        .find(|it| it.first().info.name != first.first().info.name);
    let finding = match rival {
        Some(second) => against(first, second),
        None if standings.suboptimal.is_empty() => return None,
        None => format!("{} alone must find the shortest routes", first.solver),
    };
    Some(format!(
        "{}: {finding}.{}",
        problem.title(),
        faster_suboptimal(problem, first).unwrap_or_default()
    ))
}

fn against(first: &Standing, second: &Standing) -> String {
    let (winner, other) = (&first.solver, &second.solver);
    let cases = first.times.len();
    if first.solved() > second.solved() {
        return format!(
            "{winner} wins, with {} of {} solved, and {other} is next with {}",
            first.solved(),
            counted(cases, "case"),
            second.solved()
        );
    }
    match ratio(&second.times, &first.times) {
        Some(lead) if lead >= MIN_LEAD && cases == 1 => {
            format!("{winner} wins, {} as fast as {other}", words::ratio(lead))
        }
        Some(lead) if lead >= MIN_LEAD => format!(
            "{winner} wins, {} as fast as {other} in the geometric mean, and fastest on {} of {cases} cases",
            words::ratio(lead),
            first.wins
        ),
        _ => format!("{winner} and {other} are level"),
    }
}

/// The fastest of those whose routes may be too long, if it beats the winner.
fn faster_suboptimal(problem: &ProblemView, winner: &Standing) -> Option<String> {
    let fastest = problem.standings.suboptimal.first()?;
    let lead = ratio(&winner.times, &fastest.times).filter(|&it| it >= MIN_LEAD)?;
    let length = fastest.quality?.mean;
    Some(format!(
        " {} is {} as fast as the winner, with routes {length:.3}× the shortest on average.",
        fastest.solver,
        words::ratio(lead)
    ))
}
