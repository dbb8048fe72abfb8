//! `count --start -`: pairs of numbers on standard input, answered as they come.

use std::{
    io::{self, BufRead, IsTerminal, Write},
    mem,
};

use gridsweep_base::usage_error;

use crate::{api::Result, cli::exit::Exit};

/// Calls `answer` with each start as `--start` takes it. A bad start is reported, and the next is still answered.
pub fn for_each(mut answer: impl FnMut(&str) -> Result<()>) -> Result<Exit> {
    let is_terminal = io::stdin().is_terminal();
    let prompt = || {
        if is_terminal {
            _ = write!(io::stderr(), "row col> ");
        }
    };
    let mut exit = Exit::Done;
    let mut words = Vec::new();
    prompt();
    for line in io::stdin().lock().split(b'\n') {
        add_words(&String::from_utf8_lossy(&line?), &mut words);
        for start in take_starts(&mut words) {
            match answer(&start) {
                Ok(()) => {}
                Err(error) if error.is_closed_pipe() => return Err(error),
                Err(error) => exit = Exit::after(error),
            }
        }
        prompt();
    }
    if let [row] = &words[..] {
        usage_error!("the input ends after the row {row}: give a column too");
    }
    // At a terminal, the user has already seen and corrected any typing error.
    Ok(if is_terminal { Exit::Done } else { exit })
}

fn add_words(line: &str, words: &mut Vec<String>) {
    let is_gap = |symbol: char| symbol.is_whitespace() || symbol == ',' || symbol == '\u{feff}';
    for word in line.split(is_gap).filter(|word| !word.is_empty()) {
        words.push(word.into());
    }
}

/// Takes the starts out of `words`. A lone row stays, as its column may come on the next line.
fn take_starts(words: &mut Vec<String>) -> Vec<String> {
    let are_numbers = words.iter().all(|word| word.parse::<u32>().is_ok());
    if are_numbers && words.len() == 1 {
        return Vec::new();
    }
    let words = mem::take(words);
    if are_numbers && words.len().is_multiple_of(2) {
        return words.chunks(2).map(|pair| pair.join(",")).collect();
    }
    // The whole line becomes one bad start, so that a stray word cannot shift the pairs that follow. The trailing space
    // keeps a typed `all` from parsing as a start.
    vec![words.join(" ") + " "]
}
