//! `gridsweep completions` and `gridsweep man`

use std::iter;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::{exit::Exit, output::print};
use crate::api::Result;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridsweep completions bash > ~/.local/share/bash-completion/completions/gridsweep
  gridsweep completions fish > ~/.config/fish/completions/gridsweep.fish")]
pub struct CompletionsArgs {
    /// The shell to complete in
    shell: Shell,
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridsweep man | man -l -
  gridsweep man > ~/.local/share/man/man1/gridsweep.1")]
pub struct ManArgs {}

pub fn completions(args: CompletionsArgs, mut command: Command) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "gridsweep", &mut script);
    print(script)?;
    Ok(Exit::Done)
}

/// Prints the main manual page, and then the page of each command.
pub fn man(command: Command) -> Result<Exit> {
    let mut main = command.disable_help_subcommand(true);
    // Building the command gives the subcommands their full names, such as `gridsweep-sweep`.
    main.build();
    let mut pages = Vec::new();
    for command in iter::once(&main).chain(main.get_subcommands()) {
        Man::new(command.clone()).render(&mut pages)?;
    }
    print(pages)?;
    Ok(Exit::Done)
}
