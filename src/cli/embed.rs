//! A library sweep made from the command line's flags. It is here so that the library knows nothing of the parser.

use std::{ffi::OsString, iter};

use anyhow::{Result, ensure};
use clap::Parser;

use super::sweep::SweepArgs;
use crate::api::{Error, Request, Sweep};

impl Sweep {
    /// A sweep with the flags of `gridsweep sweep`. `--dry-run` needs [`main`](crate::main).
    ///
    /// A bad flag is reported by [`Sweep::run`].
    pub fn new(flags: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let words = iter::once("sweep".into()).chain(flags.into_iter().map(Into::into));
        Self(
            parse(words.collect()).unwrap_or_else(|error| {
                Request::new().with_mistake(Error::usage(error.to_string()))
            }),
        )
    }
}

fn parse(words: Vec<OsString>) -> Result<Request> {
    let args = SweepArgs::try_parse_from(words)?;
    ensure!(!args.dry_run, "--dry-run needs gridsweep::main");
    Ok(args.apply(Request::new()))
}
