//! The statuses that a vertex can have, judged only by how many of its edges are decided.
//!
//! A cycle gives a vertex two edges or none. So part of the way through the edges a vertex is free (none taken), a path
//! end (one), or closed (it takes no more). Often free or closed can be ruled out, which halves the states. The search
//! for an edge order uses this to estimate a frontier's states, and counting drops the states that are ruled out.

use super::multigraph::Multigraph;

/// The statuses that a vertex can have other than path end.
#[derive(Clone, Copy, Debug)]
pub struct Possibilities {
    /// The vertex may have taken no edge, and can still take two.
    pub free: bool,
    /// The vertex may be closed to more edges.
    pub closed: bool,
}

/// The numbers of one vertex's edges that are decided (taken or left out) and still to be decided.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Degrees {
    pub decided: u32,
    pub left: u32,
    /// How many of the decided and of the remaining edges are forced. These numbers may overflow at an apex (an added
    /// vertex joined to many others). Overflow only rules out fewer states, and changes no count of walks.
    forced_decided: u8,
    forced_left: u8,
    /// Whether every cycle passes through the vertex, because it is required or has a forced edge.
    pub required: bool,
    /// The vertex's colour, if the graph has a two-colouring that balances (see [`balancing_colours`]).
    pub colour: Option<Colour>,
}

impl Degrees {
    /// The degrees of every vertex, before any edge is decided.
    pub fn all(graph: &Multigraph) -> Vec<Degrees> {
        let mut all = vec![Self::default(); graph.vertices.len()];
        for (degrees, vertex) in all.iter_mut().zip(&graph.vertices) {
            degrees.required = vertex.required;
        }
        for edge in &graph.edges {
            for end in edge.ends {
                let degrees = &mut all[end];
                degrees.left += 1;
                degrees.forced_left = degrees.forced_left.wrapping_add(edge.forced.into());
                degrees.required |= edge.forced;
            }
        }
        for (degrees, colour) in all
            .iter_mut()
            .zip(balancing_colours(graph).unwrap_or_default())
        {
            degrees.colour = Some(colour);
        }
        all
    }

    /// The degrees after one more edge is decided.
    pub fn decide(self, forced: bool) -> Self {
        Self {
            decided: self.decided + 1,
            left: self.left - 1,
            forced_decided: self.forced_decided.wrapping_add(forced.into()),
            forced_left: self.forced_left.wrapping_sub(forced.into()),
            ..self
        }
    }

    /// Undoes [`Degrees::decide`].
    pub fn undecide(self, forced: bool) -> Self {
        Self {
            decided: self.decided - 1,
            left: self.left + 1,
            forced_decided: self.forced_decided.wrapping_sub(forced.into()),
            forced_left: self.forced_left.wrapping_add(forced.into()),
            ..self
        }
    }

    /// Whether the vertex differs from `other` only in having more edges to come, of which none is forced. Then it rules out
    /// no status that `other` can have.
    pub fn extends(self, other: Degrees) -> bool {
        self.left >= other.left
            && self.required == other.required
            && self.forced_left == other.forced_left
    }

    pub fn is_on_frontier(self) -> bool {
        self.decided > 0 && self.left > 0
    }

    pub fn possibilities(self) -> Possibilities {
        let may_have_two = self.decided >= 2;
        // A vertex that has taken no edge, and can no longer take two, counts as closed.
        let may_be_left_out = !self.required && self.left <= 1;
        Possibilities {
            free: self.left >= 2 && self.forced_decided == 0,
            closed: (may_have_two || may_be_left_out) && self.forced_left == 0,
        }
    }

    /// The vertex's term in the colour balance when `taken` of its edges are taken, or 0 if it has no colour.
    #[inline]
    pub fn surplus_with(self, taken: i32) -> i32 {
        self.colour.map_or(0, Colour::sign) * (taken - i32::from(self.forced_decided))
    }
}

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

/// Colours a graph black and white, so that every edge that is not forced joins the two colours.
///
/// Such an edge adds one to the degrees of each colour. So in every state the two have the same sum of degrees, with
/// forced edges left out: they *balance*. Where every vertex is required, a finished vertex has degree 2, and so the
/// frontier alone must make up the balance. Most of its states do not, so they are never reached, and orders are priced
/// without them.
///
/// Returns `None` if some vertex is not required, or the graph cannot be coloured.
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
