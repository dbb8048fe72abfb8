//! `gridsweep completions` and `gridsweep man`

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;

use super::{exit::Exit, output::print};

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

/// One page for all commands.
pub fn man(command: Command) -> Result<Exit> {
    let (mut command, mut page) = (command.disable_help_subcommand(true), Vec::new());
    command.build();
    let main = clap_mangen::Man::new(command.clone());
    main.render_title(&mut page)?;
    main.render_name_section(&mut page)?;
    main.render_synopsis_section(&mut page)?;
    for mut command in [command.clone()]
        .into_iter()
        .chain(command.get_subcommands().cloned())
        .map(|command| command.term_width(78))
    {
        let help = command
            .render_long_help()
            .to_string()
            .replace('\\', r"\e")
            .replace('-', r"\-")
            .replace('\n', "\n\\&");
        page.extend(
            format!(
                ".SH {}\n.nf\n{help}\n.fi\n",
                command.get_name().to_uppercase()
            )
            .bytes(),
        );
    }
    print(page).map(|()| Exit::Done)
}
