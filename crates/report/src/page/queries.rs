//! The page's "Queries" section, which charts the times of a scenario's single queries: first those of all maps
//! together, and then each map's against the length of the shortest route.
//!
//! Throughout, `units` holds indices into `problem.units`.

use gridsweep_base::ColdSort;
use gridsweep_run::results::statistics::{mean, median};

use super::{
    section::{Figure, FigureGroup, FigureMaker, Section, left_out},
    timings::cactus_of,
};
use crate::{
    charts::{
        axis::Axis,
        canvas::{Chart, shortened},
        palette::Palette,
        plot::{Look, MAX_SERIES, Series, chart, xs, ys},
    },
    grouping::grouped,
    quantity::Quantity,
    scenarios::{right_times, scenarios_by, sorted_times},
    standings::{Standing, Suboptimality},
    view::ProblemView,
};

/// The most maps that get a chart of their own on the page. They are picked at even steps.
const MAX_MAPS: usize = 8;
const LENGTH_BINS: usize = 24;
/// A solver's name is shortened to this many characters in the scatter plot.
const MAX_NAME_CHARACTERS: usize = 20;

pub fn scenarios(maker: &FigureMaker) -> Section {
    let FigureMaker { view, palette, .. } = maker;
    let mut groups = Vec::new();
    for problem in &view.problems {
        let maps = scenarios_by(problem, |unit| view.names.path(&unit.header.instance));
        if maps.is_empty() {
            continue;
        }
        let all: Vec<usize> = maps.iter().flat_map(|(_, units)| units).copied().collect();
        groups.push(FigureGroup::new(
            &problem.title(),
            of_all_maps(maker, problem, &all),
        ));

        let mut figures = Vec::new();
        for (name, units) in maps
            .iter()
            .step_by(maps.len().div_ceil(maker.limit(MAX_MAPS)))
        {
            let chart = by_length(problem, units, palette);
            figures.extend(
                chart.map(|chart| {
                    maker.figure(name, &format!("{name}: the median by length."), chart)
                }),
            );
        }
        if !figures.is_empty() {
            let title = format!(
                "Time against the shortest length.{}",
                left_out(maps.len(), figures.len(), "map")
            );
            groups.push(FigureGroup::new(title.trim_end_matches('.'), figures));
        }
    }
    Section {
        id: "queries",
        title: "Queries",
        lead: "The time of each query that was answered rightly, without preparation.".into(),
        groups,
    }
}

fn of_all_maps(maker: &FigureMaker, problem: &ProblemView, units: &[usize]) -> Vec<Figure> {
    let palette = &maker.palette;
    let solvers = problem.standings.all().count();
    let caption = format!(
        "Cactus plot: further up and to the left is better.{}",
        left_out(solvers, MAX_SERIES, "solver")
    );
    let mut figures = vec![maker.figure("cactus", &caption, cactus(problem, units, palette))];
    if let Some(pair @ [across, up]) = rivals(problem) {
        let caption = format!(
            "A dot for each query: below the line, {} is faster than {}.",
            up.solver, across.solver
        );
        figures.push(maker.figure("scatter", &caption, scatter_plot(pair, units, palette)));
    }
    if let Some(chart) = trade_off(problem, units, palette) {
        figures.push(maker.figure(
            "quality",
            "Time against route quality, for each value of a parameter.",
            chart,
        ));
    }
    figures
}

/// The baseline, and the best of the others.
fn rivals<'p>(problem: &'p ProblemView) -> Option<[&'p Standing<'p>; 2]> {
    let baseline = problem.standings.baseline()?;
    let other = problem
        .standings
        .all()
        .find(|standing| standing.solver != baseline.solver)?;
    Some([baseline, other])
}

/// For each solver, how many queries it answers within a given time each.
fn cactus(problem: &ProblemView, units: &[usize], palette: &Palette) -> Chart<'static> {
    let queries = units
        .iter()
        .map(|&unit| problem.units[unit].queries.len())
        .sum();
    let times_of = |standing: &Standing| sorted_times(standing, units);
    cactus_of(
        &problem.standings,
        palette,
        (Quantity::Seconds, "time allowed for a query"),
        (queries, "queries"),
        times_of,
    )
}

/// The median time of the queries of about each length. `None` if no shortest length is known.
fn by_length(problem: &ProblemView, units: &[usize], palette: &Palette) -> Option<Chart<'static>> {
    let mut lengths = Vec::new();
    for unit in units.iter().map(|&unit| problem.units[unit]) {
        let queries = 0..unit.queries.len();
        lengths.push(Vec::from_iter(queries.map(|query| unit.optimal(query))));
    }
    let known_lengths = lengths.iter().flatten().flatten();
    let longest = known_lengths.copied().reduce(f64::max)?;

    let mut series = Vec::new();
    for standing in problem.standings.all().take(MAX_SERIES) {
        let mut bins = vec![Vec::new(); LENGTH_BINS];
        for (&unit, lengths) in units.iter().zip(&lengths) {
            let times = standing.trials[unit].map(right_times).unwrap_or_default();
            for (length, time) in known_pairs(lengths, &times) {
                let bin = (length / longest * LENGTH_BINS as f64) as usize;
                bins[bin.min(LENGTH_BINS - 1)].push((length, time));
            }
        }
        let middle_of = |bin: Vec<(f64, f64)>| {
            let (lengths, times) = bin.into_iter().unzip();
            median(lengths).zip(median(times))
        };
        let points: Vec<_> = bins.into_iter().filter_map(middle_of).collect();
        if !points.is_empty() {
            series.push(Series::of_solver(standing, points, palette));
        }
    }
    let across = Axis::linear("shortest length", longest, 1.0);
    let up = Axis::log(Quantity::Seconds, "time per query", ys(&series));
    Some(chart(&across, &up, series))
}

/// The two values of each query that has both.
fn known_pairs(xs: &[Option<f64>], ys: &[Option<f64>]) -> impl Iterator<Item = (f64, f64)> {
    xs.iter().zip(ys).filter_map(|(&x, &y)| x.zip(y))
}

/// A point for each query that both answered, with one's time across and the other's up.
fn scatter_plot(
    [across, up]: [&Standing; 2],
    units: &[usize],
    palette: &Palette,
) -> Chart<'static> {
    let mut points = Vec::new();
    for &unit in units {
        if let Some((across, up)) = across.trials[unit].zip(up.trials[unit]) {
            points.extend(known_pairs(&right_times(across), &right_times(up)));
        }
    }
    let faster = points.iter().filter(|(across, up)| up < across).count();
    let name = |standing: &Standing| shortened(&standing.solver, MAX_NAME_CHARACTERS);
    let label = format!("{} is faster on {faster} of {}", name(up), points.len());
    let cloud = [Series::new(
        Look::Cloud,
        "queries".into(),
        points,
        palette.of_trial(up.first()),
    )
    .labelled(label)];
    // Both axes have the same range, so that equal times lie on the diagonal.
    let axis = |standing| {
        Axis::log(
            Quantity::Seconds,
            &format!("time of {}", name(standing)),
            xs(&cloud).chain(ys(&cloud)),
        )
    };
    let (across, up) = (axis(across), axis(up));
    let diagonal = Series::guide("equal times", across.ends().map(|time| (time, time)).into());
    let [cloud] = cloud;
    chart(&across, &up, vec![cloud, diagonal])
}

/// The mean time against the mean excess length, for each value of a parameter. `None` if no solver has several.
fn trade_off(problem: &ProblemView, units: &[usize], palette: &Palette) -> Option<Chart<'static>> {
    // A family is one solver with each of its parameter values.
    let mut families = grouped(problem.standings.all(), |standing| {
        &standing.first().info.family
    });
    families.retain(|variants| {
        variants.len() > 1 && variants.iter().any(|variant| variant.quality.is_some())
    });
    if families.is_empty() {
        return None;
    }
    // For comparison, add the best exact solver that is not drawn yet: it shows the time that shortest routes take.
    let is_other = |it: &&Standing| {
        families
            .iter()
            .all(|family| family[0].first().info.family != it.first().info.family)
    };
    let reference = problem.standings.exact.iter().find(is_other);
    families.extend(reference.map(|standing| vec![standing]));

    let mut guides = Vec::new();
    let mut markers = Vec::new();
    for family in families {
        let mut variants: Vec<Series> = family
            .iter()
            .filter_map(|variant| marker(problem, variant, units, palette))
            .collect();
        variants.cold_sort_by(|one, other| one.points[0].0.total_cmp(&other.points[0].0));
        variants.truncate(MAX_SERIES.saturating_sub(markers.len()));
        guides.push(Series::guide(
            "",
            variants.iter().map(|variant| variant.points[0]).collect(),
        ));
        markers.extend(variants);
    }
    let across = Axis::linear(
        "mean length over the shortest (%)",
        xs(&markers).fold(0.0, f64::max),
        0.01,
    );
    let up = Axis::log(Quantity::Seconds, "mean time per query", ys(&markers));
    let series = guides.into_iter().chain(markers).collect();
    Some(chart(&across, &up, series))
}

/// A solver's point in [`trade_off`]: the percentage by which its routes exceed the shortest, and its mean time.
fn marker(
    problem: &ProblemView,
    standing: &Standing,
    units: &[usize],
    palette: &Palette,
) -> Option<Series> {
    let scenarios: Vec<_> = units.iter().map(|&unit| problem.units[unit]).collect();
    let trials: Vec<_> = units.iter().map(|&unit| standing.trials[unit]).collect();
    let excess = (Suboptimality::of(&scenarios, &trials)?.mean - 1.0) * 100.0;
    let time = mean(&sorted_times(standing, units))?;
    Some(Series::new(
        Look::Markers,
        standing.solver.clone(),
        vec![(excess, time)],
        palette.of_trial(standing.first()),
    ))
}
