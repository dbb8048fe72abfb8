//! `gridsweep solve`

mod args;
mod image_file;
mod route;
mod walk;

use std::{path::Path, sync::Arc};

use anyhow::Result;

pub use self::args::SolveArgs;
use self::image_file::ImageFile;
use super::{
    exit::{Exit, exit_on_interrupt},
    flags,
    instance::source,
    one_query::OneQuery,
};
use crate::{
    plan::{Source, usage_error},
    solve::{Question, Solver},
};

pub fn run(args: SolveArgs, custom_solvers: &[Arc<dyn Solver>]) -> Result<Exit> {
    exit_on_interrupt()?;
    let mut image = None;
    if let Some(path) = &args.image {
        image = Some(ImageFile::new(path, &args.file)?);
    }
    let mut plan = flags::plan(&args.problem, &args.solving)?;
    let source = one_instance(&args.file)?;
    let settings = &mut plan.settings;
    settings.questions.dedup();
    if settings.questions.is_empty() {
        let is_board = matches!(source, Source::Boards(_));
        settings.questions.push(
            match (is_board && settings.goal.is_none(), settings.length) {
                (true, None) => Question::Tours,
                (true, Some(_)) => Question::Paths,
                (false, None) => Question::Route,
                (false, Some(_)) => Question::Routes,
            },
        );
    }

    if settings.questions == [Question::Route] {
        return route::run(&args, plan, source, image.as_ref(), custom_solvers);
    }
    if args.marks {
        usage_error!(
            "--marks shows the search for a route: leave it out, or give --question route"
        );
    }
    let asked = OneQuery::new(
        plan,
        source,
        &args.file.display().to_string(),
        custom_solvers,
    )?;
    walk::run(&asked, image.as_ref())?;
    Ok(Exit::Done)
}

/// A file is a maze, even if it is named like a board.
fn one_instance(path: &Path) -> Result<Source> {
    let shown = path.display();
    if path.is_dir() {
        usage_error!("{shown} is a folder: name one maze, or use `gridsweep sweep --mazes`");
    }
    let source = match path.to_str() {
        Some(text) if !path.exists() => source(text)?,
        _ => Source::mazes(path),
    };
    if matches!(&source, Source::Boards(boards) if boards.sizes.len() > 1) {
        usage_error!("{shown} is a range: name one board");
    }
    Ok(source)
}
