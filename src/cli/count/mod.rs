//! `gridsweep count`

mod graph6;
mod layout;
mod typed_starts;

use gridsweep_base::RemedyExt;
use gridsweep_run::units::GridOnly;
use gridsweep_solve::{QuestionExt, built_in_solver};

use self::layout::{Layout, Starts};
use super::{
    console::Console,
    exit::Exit,
    flags::{ManyQueries, SettingFlags},
    instance::InstanceArgs,
    output::print,
};
use crate::api::{
    Case, Cases, Error, Memo, Purpose, Refusal, Remedy, Request, Result, Value, printable,
};

const EXAMPLES: &str = "\
Examples:
  gridsweep count 4x5                        the board of counts
  gridsweep count 4x5 --start 2,2            4596
  gridsweep count 4x5 --start -              answer each `row col` on standard input
  gridsweep count 5x6..20/2 --question closed-tours --b-file
  gridsweep count 6x6 --start 1,1 --by-length
  gridsweep count 2..8 --moves 4 --question routes --start 1,1 --goal last,last
  gridsweep count maze.txt --question routes
  gridsweep count --graph edges.txt --question cycles --start any

For --question route, the answer is the route's length, or -1 for none.";

/// Print just the answer, for one start or for every square
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CountArgs {
    #[command(flatten)]
    instance: InstanceArgs,
    /// Print a range of boards as an OEIS b-file: each line has the side that varies, and the answer
    #[arg(long)]
    b_file: bool,
    /// Number the lines of the b-file N, N+1, ... instead of by the side
    #[arg(
        long,
        value_name = "N",
        requires = "b_file",
        allow_negative_numbers = true
    )]
    offset: Option<i32>,
    /// Print the edges in the order that `frontier` would take them, and count nothing
    #[arg(long, conflicts_with = "b_file")]
    edge_order: bool,
    #[command(flatten)]
    settings: SettingFlags<ManyQueries>,
}

pub fn run(mut args: CountArgs, request: Request) -> Result<Exit> {
    let starts = match args.settings.values_of("start")[..] {
        [] if !args.settings.values_of("pairs").is_empty() => Starts::Pairs,
        [] => Starts::Default,
        ["-"] => Starts::Typed,
        [_] => Starts::OneFlag,
        _ => Starts::Listed,
    };
    if starts == Starts::Typed {
        if args.instance.is_graph() {
            return Err(Error::usage(GridOnly::TypedStarts.refusal()));
        }
        args.settings.remove("start");
    }
    let request = args.instance.add_to(args.settings.apply(request));
    let mut command = CountCommand {
        console: Console::new(&request)?,
        args,
        starts,
        memo: Memo::default(),
        has_more_graphs: false,
    };
    if command.may_stream() {
        return command.count_as_they_arrive(&request);
    }
    if starts != Starts::Typed {
        return command.load_and_count(request);
    }

    request.check()?;
    let mut last = None;
    typed_starts::for_each(|start| {
        let request = request.clone().set("start", start);
        let cases = command
            .console
            .load(request, Purpose::Count, last.as_ref())?;
        command.count(last.insert(cases)).map(drop)
    })
}

struct CountCommand {
    args: CountArgs,
    starts: Starts,
    console: Console,
    /// The answers to typed starts so far.
    memo: Memo,
    /// Whether the cases in hand are only some of those of a file of graphs.
    has_more_graphs: bool,
}

impl CountCommand {
    fn load_and_count(&mut self, request: Request) -> Result<Exit> {
        let cases = self.console.load(request, Purpose::Count, None)?;
        self.count(&cases)
    }

    fn count(&mut self, cases: &Cases) -> Result<Exit> {
        let has_several = self.has_more_graphs || cases.len() > 1;
        let mut layout = self.layout(cases, has_several)?;
        for case in cases.iter() {
            let mut case = case?;
            self.console.announce(&case);
            if self.args.b_file || has_several && self.makes_a_table() {
                case.drop_equal_queries();
            }
            if self.args.edge_order {
                self.print_edge_order(&case)?;
            } else {
                layout.print(&case, &self.values(&case)?, self.starts)?;
            }
        }
        Ok(Exit::Done)
    }

    /// Several boards of one number each make one table by size, unless the user has named the starts.
    fn makes_a_table(&self) -> bool {
        self.starts == Starts::Default
    }

    fn has_one_question(&self) -> bool {
        match self.args.settings.values_of("question")[..] {
            [] => true,
            [questions] => !questions.contains(','),
            _ => false,
        }
    }

    fn layout(&self, cases: &Cases, has_several: bool) -> Result<Layout> {
        if !self.args.b_file {
            let is_one_file_of_graphs =
                self.args.instance.is_graph() && !self.args.instance.path().is_dir();
            return Ok(match has_several {
                false => Layout::Bare,
                true if is_one_file_of_graphs && self.has_one_question() => Layout::Lines,
                true => Layout::Labelled,
            });
        }
        let mut indices = cases.sequence_indices()?;
        if let Some(first) = self.args.offset {
            indices = (first.into()..).take(indices.len()).collect();
        }
        Ok(Layout::BFile(indices.into_iter()))
    }

    fn values(&mut self, case: &Case) -> Result<Vec<Value>> {
        if self.args.b_file && case.whole_problem().queries.len() != 1 {
            let mut refusal = Refusal::from("a b-file has one number a board");
            if case.whole_problem().rules.question.has_total() {
                refusal = refusal.or(Remedy::new("for the total").give("start", "any"));
            }
            let corner = Remedy::new("for a corner").give("start", "last,last");
            return Err(Error::usage(refusal.or(corner)));
        }
        let solve = || match self.starts {
            Starts::Typed => Ok(vec![self.memo.value(case)?]),
            _ => case.values(),
        };
        self.console.solve(case, solve)
    }

    fn print_edge_order(&mut self, case: &Case) -> Result<()> {
        let follows_order = |name| {
            built_in_solver(name).is_some_and(|solver| solver.info().abilities.follows_edge_order)
        };
        if !self
            .args
            .settings
            .values_of("solver")
            .into_iter()
            .all(follows_order)
        {
            self.console
                .warn_once("--solver has no effect with --edge-order, which is always frontier's");
        }
        if !case.whole_problem().rules.question.counts_walks() {
            self.console.warn_once(&format!(
                "frontier does not answer {}, so this is its order for cycles: give --question routes",
                case.label()
            ));
        }
        let mut text = String::new();
        for [one, other] in self.console.solve(case, || case.edge_order())? {
            let [one, other] = [one, other].map(|square| case.whole_problem().grid.name_of(square));
            text += &format!("{} {}\n", printable(&one), printable(&other));
        }
        print(text)
    }
}
