//! The board, maze or graph that `count`, `list` and `solve` work on.

use std::path::{Path, PathBuf};

use crate::api::Request;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct InstanceArgs {
    /// A board such as 4x5, or a maze file. `count` also takes a range such as 3..8
    #[arg(value_name = "RxC|FILE")]
    instance: Option<PathBuf>,
    /// A graph to use instead of a board or maze: a list of edges or neighbours, a matrix, DIMACS or graph6. `-` is standard input
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
}

impl InstanceArgs {
    pub fn add_to(&self, request: Request) -> Request {
        if self.is_graph() {
            request.graphs(self.path())
        } else {
            request.instance(self.path())
        }
    }

    pub fn is_graph(&self) -> bool {
        self.graph.is_some()
    }

    pub fn path(&self) -> &Path {
        let given = self.graph.as_ref().or(self.instance.as_ref());
        given.expect("clap requires one of the two")
    }
}
