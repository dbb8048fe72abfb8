//! The list that github-action-benchmark reads, with `tool: customSmallerIsBetter`.

use gridsweep_base::{Result, usage_error};
use gridsweep_run::results::statistics::mad;
use serde_json::{Value, json};

use crate::{
    measure::Measure,
    quantity::three_digits,
    view::{ProblemView, View},
    words,
};

/// An entry for each solver on each unit. A time per query has the time to prepare beside it.
pub fn render(view: &View) -> Result<String> {
    let mut entries = Vec::new();
    for problem in &view.problems {
        let mut measures = vec![problem.standings.measure.clone()];
        if measures[0] == Measure::Query {
            measures.push(Measure::Prepare);
        }
        for unit in &problem.units {
            let mut trials = view.solvers.trials(unit);
            trials.retain(|trial| trial.ranked_time().is_some());
            for trial in trials {
                let (solver, instance) = (view.solvers.name(trial), words::instance(&unit.header));
                for measure in &measures {
                    let name = format!(
                        "{solver}: {instance}: {}: {}",
                        problem.title(),
                        measure.noun()
                    );
                    let spread = mad(&measure.samples(trial));
                    if let Some(value) = measure.of(trial) {
                        entries.push(entry(name, measure, value, spread));
                    }
                }
            }
        }
    }
    if entries.is_empty() {
        usage_error!("no figures for --format json: the solvers failed, or lack the measure");
    }
    entries.extend(view.problems.iter().flat_map(unsolved_entries));
    Ok(format!("{:#}\n", Value::Array(entries)))
}

/// A failure has no time, and so would vanish from the list. These counts rise instead, which the action notices.
fn unsolved_entries(problem: &ProblemView) -> Vec<Value> {
    let mut entries = Vec::new();
    for standing in problem.standings.all() {
        let name = format!("{}: {}: unsolved", standing.solver, problem.title());
        let trials = standing.all_trials();
        let unsolved = trials.filter(|trial| trial.ranked_time().is_none()).count();
        entries.push(json!({ "name": name, "unit": "instances", "value": unsolved }));
    }
    entries
}

/// The action compares bare numbers from one commit to the next, so a unit never depends on its value.
fn entry(name: String, measure: &Measure, value: f64, spread: Option<f64>) -> Value {
    let (unit, scale) = match measure {
        Measure::Query => ("µs", 1e6),
        Measure::Pass | Measure::Prepare => ("ms", 1e3),
        Measure::Memory => ("bytes", 1.0),
        Measure::Nodes => ("nodes", 1.0),
        Measure::Metric(name) => (name.as_str(), 1.0),
    };
    let mut entry = json!({ "name": name, "unit": unit, "value": value * scale });
    if let Some(spread) = spread {
        entry["range"] = format!("± {}", three_digits(spread * scale)).into();
    }
    entry
}
