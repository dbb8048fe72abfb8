//! Gathers named vertices, their edges and the weights of those, and makes a simple graph of them.

use std::ops::Range;

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::{COST_LIMIT, Grid, Network, Size, Square, Vertex};
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::weight::Weight;
use crate::{
    hints::{FileFormat, Layout},
    line::{Line, check_decoded},
    table::{DecimalMarks, Delimiter},
};

const MAX_VERTICES: usize = Size::MAX_SIDE as usize;
const MAX_EDGES: usize = 1_000_000;
/// Shorter names, such as `a1` and `A1`, often differ in case on purpose.
const MIN_LETTERS_OF_A_WORD: usize = 3;

/// A graph as it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub grid: Grid,
    /// The line that held it, if the file can hold several.
    pub line: Option<usize>,
    pub task: DimacsTask,
    /// Whether it is an adjacency matrix, in which `--wall` names the numbers that mean no edge.
    pub takes_walls: bool,
    /// The assumptions that were made in reading it.
    pub notes: Vec<String>,
    /// Why the weights cannot serve as costs. Counts of walks have no use for them, so only `route` is refused.
    pub unclear_weights: Option<Refusal>,
}

/// What a DIMACS file asks about its graph.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DimacsTask {
    pub most_moves: Option<u32>,
    pub ends: Option<[Square; 2]>,
}

#[derive(Default)]
pub struct GraphBuilder {
    numbers: FxHashMap<String, Vertex>,
    names: Vec<String>,
    edges: Vec<ListedEdge>,
    decimal_marks: DecimalMarks,
    pub notes: Vec<String>,
}

/// An edge as a file lists it, from one end to the other.
#[derive(Clone, Copy)]
pub struct ListedEdge {
    pub ends: [Vertex; 2],
    pub weight: Weight,
    /// The line that lists it, unless a program gave it.
    pub line: Option<usize>,
}

/// Whether a file lists its edges in both directions.
pub enum Directions {
    /// Every edge is listed both ways.
    Both,
    /// No edge is. This is the first of them.
    One(ListedEdge),
    /// Some edges are, and this one is not.
    Mixed(ListedEdge),
}

pub fn check_size(vertices: usize, edges: usize) -> Result<(), Refusal> {
    if vertices > MAX_VERTICES || edges > MAX_EDGES {
        return Err(format!(
            "the graph is too large: it can have {MAX_VERTICES} vertices and {MAX_EDGES} edges at most"
        )
        .into());
    }
    Ok(())
}

impl Graph {
    /// Each edge is two indices into `names`. `weights` has one weight for each edge, or is empty.
    pub fn of_edges(
        names: &[impl AsRef<str>],
        edges: &[[Vertex; 2]],
        weights: &[f64],
    ) -> Result<Self, Refusal> {
        check_size(names.len(), edges.len())?;
        if names.is_empty() {
            return Err("the graph has no vertices".into());
        }
        if !weights.is_empty() && weights.len() != edges.len() {
            return Err("give one weight for each edge".into());
        }
        let mut builder = GraphBuilder::default();
        for name in names.iter().map(AsRef::as_ref) {
            if builder.numbers.contains_key(name) {
                return Err(format!("two vertices are named {name:?}: rename one").into());
            }
            builder.insert(name.into());
        }
        for (index, &ends) in edges.iter().enumerate() {
            if let Some(vertex) = ends.into_iter().find(|&vertex| vertex >= names.len()) {
                return Err(format!(
                    "an edge has the vertex {vertex}, which has no name: vertices count from 0"
                )
                .into());
            }
            let weight = weights
                .get(index)
                .map_or(Weight::Absent, |&weight| Weight::Given(weight));
            builder.edges.push(ListedEdge {
                ends,
                weight,
                line: None,
            });
        }
        builder.finish()
    }
}

impl ListedEdge {
    pub fn refuse(&self, cause: String) -> Refusal {
        match self.line {
            Some(line) => Refusal::at(line, cause),
            None => cause.into(),
        }
    }
}

impl GraphBuilder {
    /// A builder whose weights come from a table with this delimiter.
    pub fn for_table(delimiter: Delimiter) -> Self {
        Self {
            decimal_marks: DecimalMarks::new(delimiter),
            ..Self::default()
        }
    }

    /// A graph with no edges yet, whose vertices are named by these numbers.
    pub fn numbered(numbers: Range<usize>) -> Result<Self, Refusal> {
        Self::default().with_numbered(numbers)
    }

    pub fn with_numbered(mut self, numbers: Range<usize>) -> Result<Self, Refusal> {
        check_size(numbers.len(), 0)?;
        for number in numbers {
            self.insert(number.to_string());
        }
        Ok(self)
    }

    /// The vertex that a word of a numbered graph names, where the vertices count from 1.
    pub fn numbered_vertex(&self, word: &str, line: usize) -> Result<Vertex, Refusal> {
        let count = self.names.len();
        match word.parse::<usize>() {
            Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
            _ => Err(Refusal::at(
                line,
                format!("{word:?} is not a vertex: they are numbered from 1 to {count}"),
            )),
        }
    }

    /// The vertex of this name, which is added if it is new.
    pub fn vertex(&mut self, name: &str, line: usize) -> Result<Vertex, Refusal> {
        if name.is_empty() {
            return Err(Refusal::at(
                line,
                "a vertex has no name: give each edge two ends",
            ));
        }
        check_decoded(&[Line {
            number: line,
            text: name,
        }])?;
        let name = Network::normal_name(name);
        if let Some(&vertex) = self.numbers.get(&*name) {
            return Ok(vertex);
        }
        check_size(self.names.len() + 1, 0)?;
        Ok(self.insert(name.into()))
    }

    fn insert(&mut self, name: String) -> Vertex {
        self.numbers.insert(name.clone(), self.names.len());
        self.names.push(name);
        self.names.len() - 1
    }

    /// `weight` is the field that holds the weight, and is empty if there is none.
    pub fn add_edge(
        &mut self,
        ends: [Vertex; 2],
        weight: &str,
        line: usize,
    ) -> Result<(), Refusal> {
        if let Some(text) = Weight::text_in(weight) {
            self.decimal_marks.add(&text, line);
        }
        let (weight, line) = (Weight::of(weight), Some(line));
        self.edges.push(ListedEdge { ends, weight, line });
        // Each edge may be listed both ways.
        check_size(0, self.edges.len() / 2)
    }

    pub fn add_named_edge(
        &mut self,
        [from, to]: [&str; 2],
        weight: &str,
        line: usize,
    ) -> Result<(), Refusal> {
        let ends = [self.vertex(from, line)?, self.vertex(to, line)?];
        self.add_edge(ends, weight, line)
    }

    pub fn listed_edges(&self) -> usize {
        self.edges.len()
    }

    pub fn directions(&self) -> Directions {
        let listed = FxHashSet::from_iter(self.edges.iter().map(|edge| edge.ends));
        let mut one_way = None;
        let mut has_two_way = false;
        for edge in &self.edges {
            let [from, to] = edge.ends;
            if !listed.contains(&[to, from]) {
                one_way.get_or_insert(*edge);
            } else if from != to {
                has_two_way = true;
            }
        }
        match one_way {
            None => Directions::Both,
            Some(edge) if has_two_way => Directions::Mixed(edge),
            Some(edge) => Directions::One(edge),
        }
    }

    /// The refusal of a graph in which `edge` leads one way only.
    pub fn refuse_as_directed(&self, edge: &ListedEdge) -> Refusal {
        let [from, to] = edge.ends.map(|vertex| &self.names[vertex]);
        edge.refuse(format!(
            "it has an edge from {from:?} to {to:?} and none back, as a directed graph would, and only undirected graphs are read"
        ))
    }

    /// Refuses a graph whose edges have directions, unless each is listed both ways.
    pub fn check_both_ways(&self) -> Result<(), Refusal> {
        match self.directions() {
            Directions::Both => Ok(()),
            Directions::One(edge) | Directions::Mixed(edge) => Err(self.refuse_as_directed(&edge)),
        }
    }

    /// The same for a `format` that undirected graphs are also written in, with some or all of their edges just once.
    pub fn check_both_ways_unless_named(
        &self,
        format: FileFormat,
        layout: &Layout,
    ) -> Result<(), Refusal> {
        if layout.format == Some(format) {
            return Ok(());
        }
        self.check_both_ways()
            .map_err(|refusal| refusal.or(both_ways(format)))
    }

    /// Refuses two names that differ only in case or width, in a full stop at the end, or in spaces within brackets.
    pub fn check_spelling(&self, format: FileFormat, layout: &Layout) -> Result<(), Refusal> {
        if layout.format.is_some() {
            return Ok(());
        }
        let mut spellings = FxHashMap::default();
        for name in &self.names {
            let letters = name.chars().filter(|symbol| symbol.is_alphabetic()).count();
            let plain = if name.starts_with(['(', '[']) {
                name.replace(' ', "")
            } else if letters >= MIN_LETTERS_OF_A_WORD {
                String::from_iter(name.trim_end_matches('.').nfkc()).to_lowercase()
            } else {
                continue;
            };
            if let Some(other) = spellings.insert(plain, name) {
                let cause = format!(
                    "{other:?} and {name:?} could be one vertex, which must be spelt in one way"
                );
                let remedy = Remedy::new("if they are two").give("read-as", format);
                return Err(Refusal::from(cause).or(remedy));
            }
        }
        Ok(())
    }

    /// Sorts the vertices by name, with numbers as numbers, so that the order of the lines does not matter.
    pub fn finish(mut self) -> Result<Graph, Refusal> {
        if self.names.is_empty() {
            return Err(
                "there is no graph in it: write two names on each line, one line for each edge"
                    .into(),
            );
        }
        self.names
            .sort_by(|one, other| alphanumeric_sort::compare_str(one, other).then(one.cmp(other)));
        let mut places = vec![0; self.names.len()];
        for (place, name) in self.names.iter().enumerate() {
            places[self.numbers[name]] = place;
        }
        let listed = self.edges.len();
        self.edges.retain(|edge| edge.ends[0] != edge.ends[1]);
        let mut edges = Vec::new();
        for edge in &mut self.edges {
            edge.ends = edge.ends.map(|end| places[end]);
            let [one, other] = edge.ends;
            edges.push([one.min(other), one.max(other)]);
        }
        edges.sort_unstable();
        edges.dedup();
        check_size(0, edges.len())?;
        if listed > self.edges.len() {
            self.notes
                .push(format!("loops are dropped: {}", listed - self.edges.len()));
        }
        if self.edges.len() > edges.len() {
            self.notes
                .push("an edge that is listed again, either way, counts once".into());
        }

        let weights =
            (self.decimal_marks.check()).and_then(|()| weights_by_edge(&self.edges, &self.names));
        let mut network = Network::new(self.names, &edges);
        if let Ok(Some(weights)) = &weights {
            network = network.with_weights(|ends| weights[&ends]);
        }
        Ok(Graph {
            grid: Grid::of_network(network)?,
            line: None,
            task: DimacsTask::default(),
            takes_walls: false,
            notes: self.notes,
            unclear_weights: weights.err(),
        })
    }
}

/// The remedy for a graph that only seems to be directed.
pub fn both_ways(format: FileFormat) -> Remedy {
    Remedy::new("if every edge leads both ways").give("read-as", format)
}

/// The weight of each edge, with its lower vertex first, or `None` if there are no weights. Of parallel edges, a route
/// takes the lightest.
fn weights_by_edge(
    edges: &[ListedEdge],
    names: &[String],
) -> Result<Option<FxHashMap<[Vertex; 2], f64>>, Refusal> {
    let refuse = |edge: &ListedEdge, fault: &str| {
        let [from, to] = edge.ends.map(|vertex| &names[vertex]);
        edge.refuse(format!("the edge from {from:?} to {to:?} {fault}"))
    };
    let has_none = |edge: &ListedEdge| {
        matches!(
            edge.weight,
            Weight::Absent | Weight::Default | Weight::Unnamed
        )
    };
    if edges.iter().all(has_none) {
        return match edges.iter().find(|edge| edge.weight == Weight::Unnamed) {
            Some(edge) => Err(refuse(
                edge,
                "has a number that could be its weight: if it is, name that attribute \"weight\"",
            )),
            None => Ok(None),
        };
    }
    let mut lightest: FxHashMap<[Vertex; 2], f64> = FxHashMap::default();
    for edge in edges {
        let weight = match edge.weight {
            Weight::Given(weight) if (0.0..COST_LIMIT).contains(&weight) => weight,
            Weight::Default | Weight::Unnamed => 1.0,
            Weight::Absent => return Err(refuse(edge, "has no weight, though others have")),
            Weight::Ambiguous => {
                let fault =
                    "has several numbers that could be its weight: name one of them \"weight\"";
                return Err(refuse(edge, fault));
            }
            Weight::Given(_) | Weight::Unreadable => {
                let fault =
                    format!("has a weight that is not a number from 0 to below {COST_LIMIT}");
                return Err(refuse(edge, &fault));
            }
        };
        let known = lightest.entry(edge.ends).or_insert(weight);
        *known = known.min(weight);
    }
    let mut weights = FxHashMap::default();
    for edge in edges {
        let [from, to] = edge.ends;
        let weight = lightest[&edge.ends];
        if lightest
            .get(&[to, from])
            .is_some_and(|&back| back != weight)
        {
            return Err(refuse(
                edge,
                "has another weight on the way back, as in a directed graph",
            ));
        }
        weights.insert([from.min(to), from.max(to)], weight);
    }
    Ok(Some(weights))
}
