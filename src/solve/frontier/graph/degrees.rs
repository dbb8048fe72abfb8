//! How far the edges of a vertex are decided.

use super::multigraph::Multigraph;

/// What a vertex can be when it is not a path end.
#[derive(Clone, Copy, Debug)]
pub struct Possibilities {
    /// Without edges, and able to get two.
    pub free: bool,
    /// Taking no more edges.
    pub closed: bool,
}

impl Possibilities {
    pub fn is_twofold(self) -> bool {
        self.free && self.closed
    }
}

/// How far the edges of one vertex are decided.
#[derive(Clone, Copy, Debug, Default)]
pub struct Degrees {
    pub decided: u32,
    pub left: u32,
    forced_decided: u8,
    forced_left: u8,
    pub required: bool,
}

impl Degrees {
    /// Those of every vertex, before any edge is decided.
    pub fn all(graph: &Multigraph) -> Vec<Degrees> {
        let mut all: Vec<_> = graph
            .vertices
            .iter()
            .map(|node| Self {
                required: node.required,
                ..Self::default()
            })
            .collect();
        for edge in &graph.edges {
            for end in edge.ends {
                all[end].left += 1;
                all[end].forced_left = all[end].forced_left.wrapping_add(edge.forced.into());
                all[end].required |= edge.forced;
            }
        }
        all
    }

    pub fn decide(self, forced: bool) -> Self {
        Self {
            decided: self.decided + 1,
            left: self.left - 1,
            forced_decided: self.forced_decided.wrapping_add(forced.into()),
            forced_left: self.forced_left.wrapping_sub(forced.into()),
            ..self
        }
    }

    pub fn undecide(self, forced: bool) -> Self {
        self.mirrored().decide(forced).mirrored()
    }

    fn mirrored(self) -> Self {
        let Self {
            decided,
            left,
            forced_decided,
            forced_left,
            required,
        } = self;
        Self {
            decided: left,
            left: decided,
            forced_decided: forced_left,
            forced_left: forced_decided,
            required,
        }
    }

    pub fn is_on_frontier(self) -> bool {
        self.decided > 0 && self.left > 0
    }

    pub fn possibilities(self) -> Possibilities {
        Possibilities {
            free: self.left >= 2 && self.forced_decided == 0,
            closed: (self.decided >= 2 || !self.required && self.left <= 1)
                && self.forced_left == 0,
        }
    }
}
