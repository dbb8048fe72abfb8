//! Finds the answer in what a program printed.

use regex::Regex;

use crate::{
    plan::Known,
    solve::{Answer, Question},
};

/// A minus after a letter or digit is a hyphen, and commas may set off thousands.
const NUMBER: &str =
    r"(?:\B-)?(?:[0-9]{1,3}(?:,[0-9]{3})+\b|[0-9]+)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?";

pub struct Reader {
    pattern: Option<Regex>,
    number: Regex,
    colours: Regex,
}

impl Reader {
    pub fn new(pattern: Option<&str>) -> Result<Self, regex::Error> {
        let pattern = pattern
            .map(|pattern| Regex::new(&format!("(?mR){pattern}")))
            .transpose()?;
        Ok(Self {
            pattern,
            number: Regex::new(NUMBER)?,
            colours: Regex::new(r"\x1b\[[0-9;]*[A-Za-z]")?,
        })
    }

    /// The last number, or what the pattern captures at its last match.
    pub fn answer(&self, output: &str, question: Question) -> Result<Answer, String> {
        let output = self.colours.replace_all(output, "");
        let found = match &self.pattern {
            Some(pattern) => pattern
                .captures_iter(&output)
                .last()
                .and_then(|groups| groups.get(1).or(groups.get(0))),
            None => self.number.find_iter(&output).last(),
        };
        let Some(found) = found else {
            let what = if self.pattern.is_some() {
                "nothing that matches the pattern"
            } else {
                "no number"
            };
            let last = last_line(&output)
                .map_or(String::new(), |line| format!(": its last line is {line:?}"));
            return Err(format!("it printed {what}{last}"));
        };
        let end = output[found.end()..]
            .find('\n')
            .map_or(output.len(), |offset| found.end() + offset);
        let line = last_line(&output[..end]).unwrap_or_default();
        let text = &found.as_str().trim().replace(',', "")[..];
        let whole = text
            .split_once('.')
            .filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'))
            .map_or(text, |(whole, _)| whole);
        match Known::parse(whole, question) {
            Ok(Known { count, length }) => Ok(Answer {
                count,
                length,
                nodes: None,
                line: Some(line.into()),
            }),
            Err(_) => Err(format!(
                "{text} is no answer to {question}, in {line:?}: give a pattern if it is the wrong number"
            )),
        }
    }
}

/// The end of the last line that is not blank.
pub fn last_line(output: &str) -> Option<&str> {
    let line = output
        .lines()
        .map(str::trim)
        .rfind(|line| !line.is_empty())?;
    Some(&line[line.ceil_char_boundary(line.len().saturating_sub(120))..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(
        pattern: Option<&str>,
        output: &str,
        question: Question,
    ) -> Result<(String, Option<f64>), String> {
        Reader::new(pattern)
            .unwrap()
            .answer(output, question)
            .map(|answer| (answer.count.to_string(), answer.length))
    }

    #[test]
    fn the_last_number_is_the_answer() {
        for output in [
            "1508",
            "from 1,1: 1508 ways.\r\nbye\n",
            "ways-1508",
            "\x1b[32m1508\x1b[0m",
            "1508.00",
            "1,508",
        ] {
            assert_eq!(
                read(None, output, Question::RoundTrips),
                Ok(("1508".into(), None)),
                "{output:?}"
            );
        }
    }

    #[test]
    fn a_pattern_picks_another_number() {
        assert_eq!(
            read(
                Some(r"^total (\d+)$"),
                "total 7\r\ntook 3 ms",
                Question::Tours
            ),
            Ok(("7".into(), None))
        );
    }

    #[test]
    fn a_route_is_its_length_or_minus_one() {
        assert_eq!(
            read(None, "cost = 12.5", Question::Route),
            Ok(("1".into(), Some(12.5)))
        );
        assert_eq!(
            read(None, "cost = -1", Question::Route),
            Ok(("0".into(), None))
        );
    }

    #[test]
    fn what_is_no_count_is_refused() {
        for output in ["", "done", "-5", "0.25 s", "1e9"] {
            assert!(read(None, output, Question::Cycles).is_err(), "{output:?}");
        }
    }
}
