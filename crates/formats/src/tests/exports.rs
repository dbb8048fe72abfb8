//! Random graphs, mazes and costs, written as NetworkX, pandas, R and spreadsheets write them. Each file is read rightly
//! or refused, and nine in ten are read.

use std::collections::BTreeMap;

use fastrand::Rng;
use gridsweep_base::Refusal;
use gridsweep_solve::grid::{Grid, Network, Size, Square};

use crate::{Costs, Hints, read, read_graphs};

const FILES_OF_EACH_KIND: u64 = 1500;

const AWKWARD_NAMES: [&str; 20] = [
    "Aix",
    "Paris - Nord",
    "Pier #1",
    "O'Hare",
    "'s-Gravenhage",
    "Kos; harbour",
    "Washington, D.C.",
    "Köln",
    "Le Mans",
    "say \"hi\"",
    "a -> b",
    "to",
    "7",
    "100%",
    "Lyon (Sud)",
    "東京",
    "GO:0042",
    "x=y",
    "NA",
    "St. Ives",
];
const EDGE_HEADINGS: [[&str; 3]; 8] = [
    ["source", "target", "weight"],
    ["from", "to", "distance"],
    ["City1", "City2", "km"],
    ["Origin", "Destination", "Cost"],
    ["node_1", "node_2", "w"],
    ["V1", "V2", "V3"],
    ["Person A", "Person B", "weight"],
    ["here", "there", "length"],
];
const TITLES: [&str; 5] = [
    "Our data",
    "Level 3",
    "Table 1: results, revised",
    "Export",
    "Made on 2024-05-01",
];

/// A program that writes tables, with its habits.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Writer {
    /// `to_csv`, with or without its index.
    Pandas { has_index: bool },
    /// `write.csv`, which quotes all text, with or without its row names.
    RCsv { has_index: bool },
    /// `write.table`, whose heading leaves out the row names.
    RTable,
    /// Excel or LibreOffice, with a title at times.
    Spreadsheet { delimiter: char },
    /// `numpy.savetxt`, or `write_edgelist` of NetworkX.
    Blanks,
}

impl Writer {
    fn any(rng: &mut Rng) -> Self {
        match rng.u8(..5) {
            0 => Writer::Pandas {
                has_index: rng.bool(),
            },
            1 => Writer::RCsv {
                has_index: rng.bool(),
            },
            2 => Writer::RTable,
            3 => Writer::Spreadsheet {
                delimiter: [',', ';', '\t'][rng.usize(..3)],
            },
            _ => Writer::Blanks,
        }
    }

    fn delimiter(self) -> char {
        match self {
            Writer::Spreadsheet { delimiter } => delimiter,
            Writer::RTable | Writer::Blanks => ' ',
            _ => ',',
        }
    }

    fn field(self, text: &str) -> String {
        let is_number = text.parse::<f64>().is_ok();
        let needs_quotes = match self {
            Writer::RCsv { .. } | Writer::RTable => !is_number,
            Writer::Blanks => false,
            _ => text.contains([self.delimiter(), '"']),
        };
        if needs_quotes {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else if is_number && self.delimiter() == ';' {
            text.replace('.', ",")
        } else {
            text.into()
        }
    }

    fn write(self, heading: &[String], rows: &[Vec<String>], rng: &mut Rng) -> String {
        let delimiter = self.delimiter().to_string();
        let join = |fields: &[String]| {
            Vec::from_iter(fields.iter().map(|field| self.field(field))).join(&delimiter)
        };
        let mut lines = Vec::new();
        match self {
            Writer::Pandas { has_index: true } => lines.push(format!(
                "{},{}",
                ["", "", "id"][rng.usize(..3)],
                join(heading)
            )),
            Writer::RCsv { has_index: true } => lines.push(format!("\"\",{}", join(heading))),
            Writer::Blanks if rng.bool() => {
                lines.push(format!("# {}", TITLES[rng.usize(..TITLES.len())]))
            }
            Writer::Blanks => {}
            Writer::Spreadsheet { .. } => {
                let padding = delimiter.repeat(heading.len() - 1);
                if rng.bool() {
                    lines.push(self.field(TITLES[rng.usize(..TITLES.len())]) + &padding);
                    lines.extend(rng.bool().then_some(padding));
                }
                lines.extend(rng.bool().then(|| join(heading)));
            }
            _ => lines.push(join(heading)),
        }
        for (index, row) in rows.iter().enumerate() {
            lines.push(match self {
                Writer::Pandas { has_index: true } => format!("{index},{}", join(row)),
                Writer::RCsv { has_index: true } | Writer::RTable => {
                    format!("\"{}\"{delimiter}{}", index + 1, join(row))
                }
                _ => join(row),
            });
        }
        match self {
            Writer::Spreadsheet { .. } if rng.bool() => {
                format!("\u{feff}{}\r\n", lines.join("\r\n"))
            }
            _ => lines.join("\n") + "\n",
        }
    }

    /// The names that it gives to the columns of a matrix.
    fn matrix_heading(self, cols: usize, rng: &mut Rng) -> Vec<String> {
        let is_numbered = matches!(self, Writer::Pandas { .. }) && rng.bool();
        let name = |col: usize| match self {
            Writer::RCsv { .. } | Writer::RTable => format!("V{}", col + 1),
            _ if is_numbered => col.to_string(),
            _ => char::from(b'a' + col as u8).into(),
        };
        (0..cols).map(name).collect()
    }
}

/// Each edge by the names of its ends, the lesser first, with its weight if the graph has weights.
type Edges = BTreeMap<[String; 2], Option<f64>>;

fn sorted(mut ends: [String; 2]) -> [String; 2] {
    ends.sort();
    ends
}

fn vertex_names(writer: Writer, rng: &mut Rng) -> Vec<String> {
    let count = rng.usize(5..13);
    let mut names: Vec<String> = match rng.u8(..5) {
        0 => (0..count).map(|number| number.to_string()).collect(),
        1 => (1..=count).map(|number| number.to_string()).collect(),
        2 => (0..count)
            .map(|number| format!("({}, {})", number / 3, number % 3))
            .collect(),
        _ => AWKWARD_NAMES.map(String::from).into(),
    };
    // NetworkX says that the names in a list of edges must have no spaces.
    names.retain(|name| writer != Writer::Blanks || name.starts_with('(') || !name.contains(' '));
    rng.shuffle(&mut names);
    names.truncate(count);
    names
}

/// A connected graph, with its edges in a random order and direction.
fn random_edges(names: &[String], rng: &mut Rng) -> Vec<([String; 2], Option<f64>)> {
    let scale = [None, None, Some(1.0), Some(0.25)][rng.usize(..4)];
    let mut edges = Vec::new();
    for later in 1..names.len() {
        let parent = rng.usize(..later);
        for earlier in 0..later {
            if earlier == parent || rng.u8(..4) == 0 {
                let mut ends = [names[earlier].clone(), names[later].clone()];
                rng.shuffle(&mut ends);
                edges.push((ends, scale.map(|scale| scale * f64::from(rng.u8(1..30)))));
            }
        }
    }
    rng.shuffle(&mut edges);
    edges
}

fn as_edge_list(edges: &[([String; 2], Option<f64>)], writer: Writer, rng: &mut Rng) -> String {
    let has_attributes = writer == Writer::Blanks && rng.bool();
    let mut rows = Vec::new();
    for (ends, weight) in edges {
        let mut row = ends.to_vec();
        row.extend(match weight {
            Some(weight) if has_attributes => Some(format!("{{'weight': {weight}}}")),
            None if has_attributes => Some("{}".into()),
            _ => weight.map(|weight| weight.to_string()),
        });
        rows.push(row);
    }
    let heading = EDGE_HEADINGS[rng.usize(..EDGE_HEADINGS.len())].map(String::from);
    writer.write(&heading[..rows[0].len()], &rows, rng)
}

/// As `to_pandas_adjacency(graph).to_csv()` writes it.
fn as_adjacency_matrix(names: &[String], edges: &Edges) -> String {
    let writer = Writer::Pandas { has_index: true };
    let mut text = String::from_iter(names.iter().map(|name| format!(",{}", writer.field(name))));
    for from in names {
        text += &format!("\n{}", writer.field(from));
        for to in names {
            let edge = edges.get(&sorted([from.clone(), to.clone()]));
            text += &format!(",{:?}", edge.map_or(0.0, |weight| weight.unwrap_or(1.0)));
        }
    }
    text
}

/// As `json.dumps(to_dict_of_dicts(graph))` writes it.
fn as_dict_of_dicts(edges: &Edges) -> String {
    let mut dict = serde_json::json!({});
    for ([one, other], weight) in edges {
        let attributes = weight.map_or(
            serde_json::json!({}),
            |weight| serde_json::json!({"weight": weight}),
        );
        dict[one][other] = attributes.clone();
        dict[other][one] = attributes;
    }
    dict.to_string()
}

/// What became of one file.
enum Outcome {
    Right,
    Refused(Refusal),
    Wrong,
}

fn try_graph(rng: &mut Rng) -> (String, Outcome) {
    let writer = Writer::any(rng);
    let names = vertex_names(writer, rng);
    let listed = random_edges(&names, rng);
    let edges = Edges::from_iter(
        listed
            .iter()
            .map(|(ends, weight)| (sorted(ends.clone()), *weight)),
    );
    let file = match rng.u8(..8) {
        0 => as_adjacency_matrix(&names, &edges),
        1 => as_dict_of_dicts(&edges),
        _ => as_edge_list(&listed, writer, rng),
    };
    let graph = match read_graphs(file.as_bytes(), &Hints::default()) {
        Ok(mut graphs) => graphs.remove(0),
        Err(refusal) => return (file, Outcome::Refused(refusal)),
    };
    if let Some(refusal) = graph.unclear_weights {
        return (file, Outcome::Refused(refusal));
    }
    let network = graph.grid.network().unwrap();
    let mut found = Edges::new();
    for ends in network.edges() {
        let [from, to] = ends.map(Network::square_of);
        found.insert(
            sorted(ends.map(|end| network.names()[end].clone())),
            network.weight(from, to),
        );
    }
    let is_right = found == edges && network.names().len() == names.len();
    (
        file,
        if is_right {
            Outcome::Right
        } else {
            Outcome::Wrong
        },
    )
}

fn try_matrix(
    grid: &Grid,
    cell: impl Fn(Square) -> String,
    hints: &Hints,
    rng: &mut Rng,
) -> (String, Outcome) {
    let cells = Vec::from_iter(grid.size().squares().map(cell));
    let rows = Vec::from_iter(cells.chunks(grid.cols() as usize).map(<[String]>::to_vec));
    let writer = Writer::any(rng);
    let file = writer.write(&writer.matrix_heading(rows[0].len(), rng), &rows, rng);
    let outcome = match read(file.as_bytes(), hints) {
        Ok(maze)
            if *maze.grid == *grid
                && maze.marks.starts.is_empty()
                && maze.marks.goals.is_empty() =>
        {
            maze.unclear_ends.map_or(Outcome::Right, Outcome::Refused)
        }
        Ok(_) => Outcome::Wrong,
        Err(refusal) => Outcome::Refused(refusal),
    };
    (file, outcome)
}

fn any_size(rng: &mut Rng) -> Size {
    Size::new(rng.usize(3..12), rng.usize(3..12)).unwrap()
}

fn try_maze(rng: &mut Rng) -> (String, Outcome) {
    let grid = Grid::from_fn(any_size(rng), |_| rng.u8(..5) < 3);
    let spellings = [
        ["0", "1"],
        ["0", "1"],
        ["0.0", "1.0"],
        ["0.000e+00", "1.000e+00"],
    ];
    let [floor, wall] = spellings[rng.usize(..spellings.len())];
    let cell = |square| String::from(if grid.is_open(square) { floor } else { wall });
    try_matrix(&grid, cell, &Hints::default(), rng)
}

fn try_costs(rng: &mut Rng) -> (String, Outcome) {
    let (highest, scale) = [(9, 1.0), (200, 1.0), (40, 0.25)][rng.usize(..3)];
    let size = any_size(rng);
    let any_cost = |_| {
        Ok::<_, Refusal>(if rng.u8(..20) == 0 {
            -1.0
        } else {
            scale * f64::from(rng.u8(1..=highest))
        })
    };
    let grid = Grid::from_costs(size, any_cost).unwrap();
    let hints = Hints {
        costs: Some(Costs::Numbers),
        ..Hints::default()
    };
    try_matrix(
        &grid,
        |square| grid.cost_of(square).unwrap_or(-1.0).to_string(),
        &hints,
        rng,
    )
}

fn check_kind(try_file: fn(&mut Rng) -> (String, Outcome)) {
    let (mut wrong, mut refused) = (Vec::new(), Vec::new());
    for seed in 0..FILES_OF_EACH_KIND {
        match try_file(&mut Rng::with_seed(seed)) {
            (_, Outcome::Right) => {}
            (file, Outcome::Refused(refusal)) => refused.push(format!("{file}\n{refusal}\n")),
            (file, Outcome::Wrong) => wrong.push(file),
        }
    }
    println!(
        "{} of {FILES_OF_EACH_KIND} were refused:\n{}",
        refused.len(),
        refused.join("\n")
    );
    assert!(
        wrong.is_empty(),
        "{} were misread:\n{}",
        wrong.len(),
        wrong.join("\n\n")
    );
    assert!(refused.len() as u64 * 10 <= FILES_OF_EACH_KIND);
}

#[test]
fn graphs_are_read_rightly_or_refused() {
    check_kind(try_graph);
}

#[test]
fn mazes_are_read_rightly_or_refused() {
    check_kind(try_maze);
}

#[test]
fn costs_are_read_rightly_or_refused() {
    check_kind(try_costs);
}
