//! Gathers named vertices and their edges, and makes a simple graph of them.

use rustc_hash::FxHashMap;

use super::{Graph, Task};
use crate::refusal::Refusal;
use crate::{
    grid::{Grid, Network, Size, Vertex},
    input::text::decode::UNDECODABLE,
};

const MAX_VERTICES: usize = Size::MAX_SIDE as usize;
const MAX_EDGES: usize = 1_000_000;
/// Shorter names, such as `a1` and `A1`, often differ in case on purpose.
const MIN_LETTERS_OF_A_WORD: usize = 3;

#[derive(Default)]
pub struct GraphBuilder {
    numbers: FxHashMap<String, Vertex>,
    edges: Vec<[Vertex; 2]>,
    pub has_weights: bool,
}

pub fn check_size(vertices: usize, edges: usize) -> Result<(), String> {
    if vertices > MAX_VERTICES || edges > MAX_EDGES {
        return Err(format!(
            "the graph is too large: it can have {MAX_VERTICES} vertices and {MAX_EDGES} edges at most"
        ));
    }
    Ok(())
}

impl Graph {
    /// Each edge is two indices into `names`.
    pub fn of_edges(names: &[impl AsRef<str>], edges: &[[Vertex; 2]]) -> Result<Self, Refusal> {
        check_size(names.len(), edges.len())?;
        if names.is_empty() {
            return Err("the graph has no vertices".into());
        }
        if let Some(index) = edges
            .as_flattened()
            .iter()
            .find(|&&index| index >= names.len())
        {
            return Err(format!(
                "an edge has the vertex {index}, which has no name: vertices count from 0"
            )
            .into());
        }
        let mut builder = GraphBuilder {
            edges: edges.to_vec(),
            ..GraphBuilder::default()
        };
        for (index, name) in names.iter().map(AsRef::as_ref).enumerate() {
            if builder.numbers.insert(name.into(), index).is_some() {
                return Err(format!("two vertices are named {name:?}: rename one").into());
            }
        }
        builder.finish()
    }
}

impl GraphBuilder {
    /// A graph with no edges yet, whose vertices are named by these numbers.
    pub fn numbered(numbers: std::ops::Range<usize>) -> Result<Self, String> {
        check_size(numbers.len(), 0)?;
        let names = numbers.map(|number| number.to_string());
        Ok(Self {
            numbers: names.zip(0..).collect(),
            ..Self::default()
        })
    }

    pub fn add_edge(&mut self, ends: [Vertex; 2]) -> Result<(), String> {
        self.edges.push(ends);
        check_size(self.numbers.len(), self.edges.len())
    }

    pub fn add_named_edge(&mut self, names: [&str; 2]) -> Result<(), String> {
        if names.iter().any(|name| name.contains(UNDECODABLE)) {
            return Err("the file has characters in another encoding: save it as UTF-8".into());
        }
        let ends = names.map(|name| {
            let next = self.numbers.len();
            *self.numbers.entry(name.into()).or_insert(next)
        });
        self.add_edge(ends)
    }

    /// Sorts the vertices by name, with numbers as numbers, so that the order of the lines does not matter.
    pub fn finish(self) -> Result<Graph, Refusal> {
        if self.numbers.is_empty() {
            return Err(
                "there is no graph in it: write two names on each line, one line for each edge"
                    .into(),
            );
        }
        let mut named = Vec::from_iter(self.numbers);
        named.sort_by(|(one, _), (other, _)| {
            alphanumeric_sort::compare_str(one, other).then(one.cmp(other))
        });
        let mut places = vec![0; named.len()];
        for (place, &(_, vertex)) in named.iter().enumerate() {
            places[vertex] = place;
        }
        let mut edges = Vec::new();
        for [one, other] in self.edges.iter().map(|ends| ends.map(|end| places[end])) {
            edges.extend((one != other).then_some([one.min(other), one.max(other)]));
        }
        let without_loops = edges.len();
        edges.sort_unstable();
        edges.dedup();

        let mut notes = Vec::new();
        for (dropped, what) in [
            (self.edges.len() - without_loops, "loops"),
            (without_loops - edges.len(), "repeated edges"),
        ] {
            notes.extend((dropped > 0).then(|| format!("{what} are dropped: {dropped}")));
        }
        notes.extend(self.has_weights.then(|| "weights are ignored".into()));
        let names = Vec::from_iter(named.into_iter().map(|(name, _)| name));
        Ok(Graph {
            grid: Grid::of_network(Network::new(names, &edges))?,
            line: None,
            task: Task::default(),
            notes,
            unclear_weights: None,
        })
    }
}

/// A warning about two names that differ only in case, or in a full stop at the end.
fn likely_misspelling(names: &[String]) -> Option<String> {
    let mut spellings = FxHashMap::default();
    for name in names {
        let letters = name.chars().filter(|symbol| symbol.is_alphabetic()).count();
        if letters >= MIN_LETTERS_OF_A_WORD
            && let Some(other) = spellings.insert(name.trim_end_matches('.').to_lowercase(), name)
        {
            return Some(format!(
                "{other:?} and {name:?} are taken for two vertices: if they are one, spell them alike"
            ));
        }
    }
    None
}
