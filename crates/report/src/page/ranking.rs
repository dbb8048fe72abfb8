//! The sections of bar charts: the ranking on each problem and in each folder of mazes, and the marks of a class.

use gridsweep_base::ColdSort;
use gridsweep_run::results::Check;

use super::section::{Figure, FigureGroup, FigureMaker, Section, left_out};
use crate::{
    charts::{
        bars::{self, Bar},
        plot::MAX_SERIES,
    },
    grouping::grouped,
    ratio::Interval,
    standings::Standings,
    table::TableCell,
    words,
};

const MAX_CHARTS: usize = 8;

pub fn ranking(maker: &FigureMaker) -> Section {
    let view = maker.view;
    let problems = Vec::from_iter(view.problems.iter().filter(|problem| problem.has_rivals()));
    let most = maker.limit(MAX_CHARTS);
    let mut groups = Vec::new();
    for problem in problems.iter().take(most) {
        let figure = figure(maker, "", &problem.standings);
        groups.push(FigureGroup::new(
            &problem.subject(&view.names),
            vec![figure],
        ));
    }
    Section {
        id: "ranking",
        title: "Rankings",
        lead: format!(
            "A shorter bar is better.{}",
            left_out(problems.len(), most, "chart")
        ),
        groups,
    }
}

pub fn folders(maker: &FigureMaker) -> Section {
    let view = maker.view;
    let most = maker.limit(MAX_CHARTS);
    let mut groups = Vec::new();
    for problem in view.problems.iter().filter(|problem| problem.has_rivals()) {
        let folders = grouped(problem.units.iter().copied(), |unit| {
            view.names.family(&unit.header)
        });
        if folders.len() < 2 {
            continue;
        }
        let mut figures = Vec::new();
        for units in folders.iter().take(most) {
            let measure = problem.standings.measure.clone();
            let standings = Standings::of(units, measure, &view.solvers, None);
            figures.push(figure(
                maker,
                &view.names.family(&units[0].header),
                &standings,
            ));
        }
        let title = format!(
            "{}.{}",
            problem.title(),
            left_out(folders.len(), most, "folder")
        );
        groups.push(FigureGroup::new(title.trim_end_matches('.'), figures));
    }
    Section {
        id: "folders",
        title: "Folders",
        lead: "The ranking within each folder.".into(),
        groups,
    }
}

/// `folder` is empty for the ranking of a whole problem.
fn figure(maker: &FigureMaker, folder: &str, standings: &Standings) -> Figure {
    let quantity = standings.measure.quantity();
    let ranked = Vec::from_iter(standings.exact.iter().chain(&standings.suboptimal));
    let figures = || {
        ranked
            .iter()
            .filter_map(|standing| standing.figure)
            .filter(|&figure| figure > 0.0)
    };
    let unit = quantity.unit_for_range(
        figures().fold(f64::MAX, f64::min),
        figures().fold(0.0, f64::max),
    );
    let mut bars = Vec::new();
    for standing in ranked.iter().take(maker.limit(MAX_SERIES)) {
        let (trial, solved) = (standing.first(), standing.measured().len());
        let mut text = match standing.figure {
            Some(figure) => unit.show(figure),
            None if trial.shown_time().is_some() => "not measured".into(),
            None => TableCell::unranked(trial).text,
        };
        if let Some(ratio) = standing.ratio {
            text += &format!(", {}", words::ratio(ratio.value));
        }
        if standing.has_long_routes() {
            text.insert_str(0, "wrong: ");
        } else if standing.quality.is_some() {
            text.insert_str(0, "longer routes: ");
        } else if (1..standing.values.len()).contains(&solved) {
            text.insert_str(0, &format!("{solved} of {}: ", standing.values.len()));
        }
        let interval = standing
            .ratio
            .zip(standing.figure)
            .and_then(|(ratio, figure)| {
                let Interval { lower, upper } = ratio.interval?;
                let [lower, upper] = [lower, upper].map(|end| figure * end / ratio.value);
                Some(Interval { lower, upper })
            });
        bars.push(Bar {
            solver: standing.solver.clone(),
            style: maker.palette.of_trial(trial),
            text,
            value: standing.figure,
            interval,
        });
    }
    let mut caption = match folder {
        "" => format!("The {}.", standings.noun),
        _ => format!("{folder}: the {}.", standings.noun),
    };
    if bars.iter().any(|bar| bar.interval.is_some()) {
        caption += &format!(
            " A thin line is the 95% interval against {}.",
            standings.baseline
        );
    }
    caption += &left_out(ranked.len(), bars.len(), "solver");
    maker.figure(
        folder,
        &caption,
        bars::chart(bars, &quantity.column(&standings.noun)),
    )
}

pub fn marks(maker: &FigureMaker) -> Section {
    let mut bars = Vec::new();
    for trials in maker.view.trials_by_program() {
        let checks = || trials.iter().flat_map(|(_, trial)| &trial.checks);
        let right = checks().filter(|&&check| check == Check::Agreed).count();
        bars.push(Bar {
            solver: maker.view.solvers.without_threads(trials[0].1),
            style: maker.palette.of_trial(trials[0].1),
            text: format!("{right} of {}", checks().count()),
            value: (right > 0).then_some(right as f64),
            interval: None,
        });
    }
    bars.cold_sort_by(|one, other| {
        other
            .value
            .unwrap_or(0.0)
            .total_cmp(&one.value.unwrap_or(0.0))
    });
    let most = maker.limit(MAX_SERIES);
    let caption = format!(
        "The queries that each program got right.{}",
        left_out(bars.len(), most, "program")
    );
    bars.truncate(most);
    let figure = maker.figure("", &caption, bars::chart(bars, "right"));
    Section {
        id: "marks",
        title: "Marks",
        lead: String::new(),
        groups: vec![FigureGroup::new("Marks", vec![figure])],
    }
}
