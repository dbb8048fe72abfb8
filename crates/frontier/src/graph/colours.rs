//! Colours a graph black and white, so that every edge that is not forced joins the two colours.
//!
//! Such an edge adds one to the degrees of each colour. So in every state the two have the same sum of degrees, with
//! forced edges left out: they *balance*. Where every vertex is required, a finished vertex has degree 2, and so the
//! frontier alone must make up the balance. Most of its states do not, so they are never reached, and orders are priced
//! without them.

use super::multigraph::Multigraph;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Colour {
    Black,
    White,
}

impl Colour {
    /// How a degree at a vertex of this colour counts in the balance.
    pub fn sign(self) -> i32 {
        match self {
            Colour::Black => 1,
            Colour::White => -1,
        }
    }

    fn opposite(self) -> Colour {
        match self {
            Colour::Black => Colour::White,
            Colour::White => Colour::Black,
        }
    }
}

/// The colour of each vertex, if every one is required and the graph can be coloured.
pub fn balancing_colours(graph: &Multigraph) -> Option<Vec<Colour>> {
    if !graph.vertices.iter().all(|vertex| vertex.required) {
        return None;
    }
    let incidence = graph.incidence();
    let mut colours = vec![None; graph.vertices.len()];
    for root in 0..colours.len() {
        if colours[root].is_some() {
            continue;
        }
        colours[root] = Some(Colour::Black);
        let mut stack = vec![(root, Colour::Black)];
        while let Some((vertex, colour)) = stack.pop() {
            for &edge in incidence.at(vertex) {
                let edge = graph.edges[edge];
                if edge.forced {
                    continue;
                }
                let neighbour = edge.other_end(vertex);
                if colours[neighbour] == Some(colour) {
                    return None;
                }
                if colours[neighbour].is_none() {
                    colours[neighbour] = Some(colour.opposite());
                    stack.push((neighbour, colour.opposite()));
                }
            }
        }
    }
    colours.into_iter().collect()
}
