//! Commands as a shell takes them. It also notices a command that was written for a shell, and rewrites it to call one.

use super::template::{Placeholder, Template};

/// Advice on a command that has a word which only a shell would understand. `None` if it has none.
pub fn advice(command: &[Template]) -> Option<String> {
    let first = command.first()?;
    let mut words = command.iter().map(|word| word.0.as_str());
    let word = Some(first.0.as_str())
        .filter(|word| is_assignment(word))
        .or_else(|| words.find(|word| is_shell_syntax(word)))?;
    Some(format!(
        "`{word}` is passed on as a word, since there is no shell. To have one, with file names kept as text, write: {}",
        under_shell(command)
    ))
}

fn is_assignment(word: &str) -> bool {
    let is_name = |name: &str| {
        !name.is_empty()
            && name
                .chars()
                .all(|symbol| symbol.is_ascii_alphanumeric() || symbol == '_')
    };
    word.split_once('=').is_some_and(|(name, _)| is_name(name))
}

fn is_shell_syntax(word: &str) -> bool {
    let redirects = word
        .strip_prefix(['1', '2', '&'])
        .unwrap_or(word)
        .starts_with(['<', '>']);
    let is_operator = ["|", "||", "&&", ";", "&"].contains(&word);
    let is_home = word == "~" || word.starts_with("~/");
    // A word with a space in it was quoted, so it is meant as text.
    (redirects || is_operator || is_home) && !word.contains(char::is_whitespace)
}

/// The command as a script for `sh -c`. Each placeholder becomes an argument of the script, so its value is never code.
fn under_shell(command: &[Template]) -> String {
    let mut placeholders: Vec<&str> = Vec::new();
    for word in command.iter().flat_map(Template::words) {
        if word.parse::<Placeholder>().is_ok() && !placeholders.contains(&word) {
            placeholders.push(word);
        }
    }
    let mut script = Vec::new();
    for word in command {
        let is_quoted = word.0.is_empty()
            || word
                .0
                .contains(|symbol: char| symbol.is_whitespace() || "'\"()".contains(symbol));
        // Within single quotes an argument is not expanded, so they are closed around it.
        let (mut text, quote) = if is_quoted {
            (Template(single_quoted(&word.0)), "'")
        } else {
            (word.clone(), "")
        };
        for (number, placeholder) in (1..).zip(&placeholders) {
            let argument = if number < 10 {
                format!("${number}")
            } else {
                format!("${{{number}}}")
            };
            text = text.with_word(placeholder, &format!("{quote}\"{argument}\"{quote}"));
        }
        script.push(text.0);
    }
    let mut rewritten = format!("sh -c {} sh", single_quoted(&script.join(" ")));
    for placeholder in placeholders {
        rewritten += &format!(" {{{placeholder}}}");
    }
    rewritten
}

/// Words as one line, which a shell or `program::split` takes apart again.
pub fn join_command(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "{}_-+=.,:/@%".contains(symbol);
    let quoted = |word: &str| match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.into(),
        _ => single_quoted(word),
    };
    Vec::from_iter(words.into_iter().map(|word| quoted(word.as_ref()))).join(" ")
}

fn single_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
