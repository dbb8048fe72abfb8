//! The sections on the measure: by family of maps, by instance, with size, and with threads.

use gridsweep_run::units::InstanceKind;

use super::section::{Figure, FigureGroup, FigureMaker, Section, left_out};
use crate::{
    charts::{
        plot::MAX_SERIES,
        spread::{self, Heading},
        timings,
    },
    grouping::grouped,
    growth::SizeSeries,
    names::stem_word,
    scaling::scaling_curves,
    standings::Standings,
    view::{ProblemView, View},
};

const MAX_PROBLEMS: usize = 8;
const MAX_SPREAD_ROWS: usize = 45;
const MAX_SIZE_SERIES: usize = 8;
const MAX_SCALING_CURVES: usize = 6;

pub fn families(maker: &FigureMaker) -> Section {
    let mut groups = Vec::new();
    for problem in maker.view.problems.iter().take(maker.limit(MAX_PROBLEMS)) {
        let families = families_of(maker.view, problem);
        if families.len() < 2 {
            continue;
        }
        let mut figures = Vec::new();
        for standings in problem
            .rankings()
            .filter(|standings| is_measured(standings))
        {
            let noun = standings.measure.noun();
            for part in parts(maker, &families, standings) {
                let caption = format!(
                    "The {noun}: the geometric mean of each family, and the range of its maps.{}",
                    part.left_out("group")
                );
                figures.push(maker.figure(
                    &noun,
                    &caption,
                    spread::of_families(&part.headings, standings, &maker.palette),
                ));
            }
        }
        groups.push(FigureGroup::new(&problem.title(), figures));
    }
    groups.retain(|group| !group.figures.is_empty());
    Section {
        id: "families",
        title: "Families of maps",
        lead: "A family is a folder. If all maps are in one folder, it is those whose names begin with the same word.".into(),
        groups,
    }
}

fn families_of(view: &View, problem: &ProblemView) -> Vec<Heading> {
    let header = |index: usize| &problem.units[index].header;
    let mazes =
        (0..problem.units.len()).filter(|&index| header(index).kind() != InstanceKind::Board);
    let group_by = |name_of: &dyn Fn(usize) -> String| {
        let groups = grouped(mazes.clone(), |&index| name_of(index));
        Vec::from_iter(groups.into_iter().map(|units| (name_of(units[0]), units)))
    };
    let folders = group_by(&|index| view.names.family(header(index)));
    if folders.len() > 1 {
        return folders;
    }
    group_by(&|index| stem_word(&header(index).instance).into())
}

pub fn times(maker: &FigureMaker) -> Section {
    let problems = Vec::from_iter(
        maker
            .view
            .problems
            .iter()
            .filter(|problem| is_measured(problem.leading())),
    );
    let most = maker.limit(MAX_PROBLEMS);
    let lead = format!(
        "A pass is one solver on all the starts of one instance.{}",
        left_out(problems.len(), most, "problem")
    );
    let mut groups = Vec::new();
    for problem in problems.iter().take(most) {
        let mut figures = Vec::new();
        for standings in problem.rankings() {
            figures.extend(spreads(maker, problem, standings));
        }
        if problem.units.len() > 1 {
            figures.push(cactus(maker, problem));
        }
        groups.push(FigureGroup::new(&problem.title(), figures));
    }
    Section {
        id: "timings",
        title: "Timings",
        lead,
        groups,
    }
}

fn is_measured(standings: &Standings) -> bool {
    standings
        .all()
        .any(|standing| !standing.measured().is_empty())
}

fn spreads(maker: &FigureMaker, problem: &ProblemView, standings: &Standings) -> Vec<Figure> {
    let names = problem
        .units
        .iter()
        .map(|unit| maker.view.names.instance(&unit.header));
    let units = Vec::from_iter(names.enumerate().map(|(index, name)| (name, vec![index])));
    let noun = standings.measure.noun();
    let mut figures = Vec::new();
    for part in parts(maker, &units, standings) {
        let caption = format!(
            "The {noun}: the median, and the range of the samples.{}",
            part.left_out("case")
        );
        figures.push(maker.figure(
            &noun,
            &caption,
            spread::of_samples(&part.headings, standings, &maker.palette),
        ));
    }
    figures
}

/// The headings of one chart of rows.
struct ChartPart {
    headings: Vec<Heading>,
    /// The number of headings that are in no chart.
    omitted: usize,
}

impl ChartPart {
    fn left_out(&self, noun: &str) -> String {
        left_out(self.omitted, 0, noun)
    }
}

/// Cuts headings into charts of a readable height. The page gets one, of headings at even steps through the plan.
fn parts(maker: &FigureMaker, headings: &[Heading], standings: &Standings) -> Vec<ChartPart> {
    let per_chart = (MAX_SPREAD_ROWS / (standings.all().count() + 1)).max(1);
    let step = headings.len().div_ceil(maker.limit(per_chart));
    let shown = Vec::from_iter(headings.iter().step_by(step).cloned());
    let omitted = headings.len() - shown.len();
    shown
        .chunks(per_chart)
        .map(|chunk| ChartPart {
            headings: chunk.to_vec(),
            omitted,
        })
        .collect()
}

fn cactus(maker: &FigureMaker, problem: &ProblemView) -> Figure {
    let standings = &problem.standings;
    let caption = format!(
        "Cactus plot: further up and to the left is better.{}",
        left_out(standings.all().count(), MAX_SERIES, "solver")
    );
    maker.figure(
        "cactus",
        &caption,
        timings::cactus(problem, standings, &maker.palette),
    )
}

pub fn growth(maker: &FigureMaker) -> Section {
    let FigureMaker { view, palette, .. } = maker;
    let most = maker.limit(MAX_SIZE_SERIES);
    let mut groups = Vec::new();
    let mut all = 0;
    for problem in &view.problems {
        let mut figures = Vec::new();
        for sizes in SizeSeries::all(problem, &view.names) {
            all += 1;
            if all <= most {
                let caption = format!("{}: the median of each size.", sizes.name);
                figures.push(maker.figure(
                    &sizes.name,
                    &caption,
                    timings::growth(problem, &sizes, palette),
                ));
            }
        }
        if !figures.is_empty() {
            groups.push(FigureGroup::new(&problem.title(), figures));
        }
    }
    Section {
        id: "sizes",
        title: "Sizes",
        lead: format!(
            "Growth with the number of cells. A slope of 1 is in proportion to them.{}",
            left_out(all, most, "chart")
        ),
        groups,
    }
}

pub fn scaling(maker: &FigureMaker) -> Section {
    let mut curves = scaling_curves(maker.view);
    let most = maker.limit(MAX_SCALING_CURVES);
    let lead = format!(
        "The longest passes, against the ideal.{}",
        left_out(curves.len(), most, "curve")
    );
    curves.truncate(most);
    let mut groups = Vec::new();
    for curves in curves.chunks(MAX_SCALING_CURVES) {
        let chart = timings::scaling(curves, &maker.view.names, &maker.palette);
        let figure = maker.figure("speed-up", "Speed-up over the fewest threads.", chart);
        groups.push(FigureGroup::new("", vec![figure]));
    }
    Section {
        id: "threads",
        title: "Threads",
        lead,
        groups,
    }
}
