//! `count --graph` on a file of graph6, which may have millions of lines, or never end.
//!
//! Each thread takes a batch of lines, and gives each graph a moment. The answers are printed in order. A graph that
//! needs longer is counted again in its turn, with all threads and all the memory.

use std::{iter, panic, path::Path, thread};

use gridsweep_base::sys::pipes::STANDARD_INPUT;
use gridsweep_formats::{Graph6Lines, Graph6Stream, GraphText, OpenedGraphs, open_graphs};

use super::{
    CountCommand,
    layout::{Starts, one_line},
};
use crate::{
    api::{Cases, Purpose, Refusal, Request, Result},
    cli::{exit::Exit, output::print},
};

/// A batch has about 500 small graphs.
const BATCH_BYTES: usize = 4096;

impl CountCommand {
    /// Whether the input is one file of graphs, and no flag needs to see all of it.
    pub(super) fn may_stream(&self) -> bool {
        let args = &self.args;
        args.instance.is_graph()
            && !args.instance.path().is_dir()
            && !args.b_file
            && args.settings.values_of("skip").is_empty()
            && matches!(args.settings.values_of("read-as")[..], [] | ["graph6"])
    }

    pub(super) fn count_as_they_arrive(&mut self, request: &Request) -> Result<Exit> {
        let options = request.options_of_count()?;
        let is_standard_input = self.args.instance.path() == "-";
        let mut path = self.args.instance.path();
        if is_standard_input {
            path = Path::new(STANDARD_INPUT);
        }
        let limits = options.input_limits();
        let whole = match self.console.reading(|| open_graphs(path, &limits)) {
            // A generator may find no graph.
            Ok(OpenedGraphs::Whole(bytes)) if bytes.is_empty() && is_standard_input => {
                return Ok(Exit::Done);
            }
            Ok(OpenedGraphs::Whole(bytes)) => Ok(bytes),
            Ok(OpenedGraphs::Stream(mut stream)) => {
                let threads = options.threads.last().map_or(1, |count| count.get());
                return self.count_stream(request, &mut stream, threads);
            }
            Err(refusal) => Err(refusal),
        };
        self.load_and_count(request.with_graph_text(GraphText::File(whole)))
    }

    fn count_stream(
        &mut self,
        request: &Request,
        stream: &mut Graph6Stream,
        threads: usize,
    ) -> Result<Exit> {
        if let Some(first) = self.read(request, || stream.next_lines(0))? {
            self.count_first(request, first, stream)?;
        }
        self.has_more_graphs = true;
        while let Some(batch) = self.read(request, || stream.next_lines(BATCH_BYTES))? {
            let others = iter::from_fn(|| stream.next_if_ready(BATCH_BYTES));
            let batches = Vec::from_iter(iter::once(batch).chain(others).take(threads));
            let mut quick_lines = Vec::new();
            if self.has_one_question() && !self.args.edge_order {
                quick_lines = quick_lines_of(request, &batches, self.makes_a_table());
            }
            quick_lines.resize(batches.len(), Vec::new());
            for (batch, quick_lines) in batches.iter().zip(quick_lines) {
                self.finish(request, batch, quick_lines)?;
            }
        }
        Ok(Exit::Done)
    }

    /// An only graph has another layout than the first of several. So this waits to see which it is, unless the answer is
    /// one number, which looks the same in both.
    fn count_first(
        &mut self,
        request: &Request,
        line: Graph6Lines,
        stream: &mut Graph6Stream,
    ) -> Result<Exit> {
        let first = request.with_graph_text(GraphText::Graph6(line.clone()));
        let cases = self.console.load(first, Purpose::Count, None)?;
        let is_one_number = self.starts != Starts::Pairs && has_one_number(&cases);
        self.has_more_graphs = is_one_number || self.read(request, || stream.has_more())?;
        if self.has_more_graphs {
            return self.count(&cases);
        }
        self.load_and_count(request.with_graph_text(line.into_file()))
    }

    /// Prints the lines of a batch, and counts the graphs that lack one.
    fn finish(
        &mut self,
        request: &Request,
        batch: &Graph6Lines,
        quick_lines: Vec<Option<String>>,
    ) -> Result<()> {
        let mut quick_lines = quick_lines.into_iter();
        let mut pending = String::new();
        for graph in batch.one_by_one() {
            if let Some(Some(line)) = quick_lines.next() {
                pending += &line;
                continue;
            }
            print(&pending)?;
            pending.clear();
            self.load_and_count(request.with_graph_text(GraphText::Graph6(graph)))?;
        }
        print(pending).map(drop)
    }

    /// A stream that fails is reported as any file that cannot be read is.
    fn read<T: Default>(
        &mut self,
        request: &Request,
        read: impl FnOnce() -> Result<T, Refusal>,
    ) -> Result<T> {
        self.console.reading(read).or_else(|refusal| {
            self.load_and_count(request.with_graph_text(GraphText::File(Err(refusal))))?;
            Ok(T::default())
        })
    }
}

fn has_one_number(cases: &Cases) -> bool {
    cases.only().is_ok_and(|case| {
        let problem = case.whole_problem();
        problem.queries.len() == 1 && !problem.rules.lengths.by_length
    })
}

/// For each batch, the output of each graph that takes only a moment. A batch with a fault gets none, so that its graphs
/// are counted one by one up to the fault.
fn quick_lines_of(
    request: &Request,
    batches: &[Graph6Lines],
    drops_equal_queries: bool,
) -> Vec<Vec<Option<String>>> {
    let lines_of = |batch: &Graph6Lines| -> Option<Vec<Option<String>>> {
        let request = request.with_graph_text(GraphText::Graph6(batch.clone()));
        let cases = request.load(Purpose::Count).ok()?;
        if cases.len() != batch.one_by_one().count() {
            return None;
        }
        let all = cases
            .quick_values(batches.len(), drops_equal_queries)
            .ok()?;
        Some(Vec::from_iter(
            all.iter().map(|values| values.as_deref().map(one_line)),
        ))
    };
    thread::scope(|scope| {
        let threads = Vec::from_iter(batches.iter().map(|batch| scope.spawn(|| lines_of(batch))));
        let results = threads.into_iter().map(|thread| thread.join());
        results
            .map(|lines| lines.unwrap_or_else(|payload| panic::resume_unwind(payload)))
            .map(Option::unwrap_or_default)
            .collect()
    })
}
