//! Why a request or a file gets no answer: the place, the cause, and the settings that would settle it.

use std::fmt;

use easy_ext::ext;

/// Why a request or a file gets no answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Refusal {
    /// The file or the board that is at fault.
    source: Option<String>,
    line: Option<usize>,
    cause: String,
    remedies: Vec<Remedy>,
    syntax: Syntax,
}

/// One way to settle an error: the settings that choose one of its plausible readings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    reading: String,
    changes: Vec<Change>,
}

/// A change to one setting, which is named as its flag is, without the dashes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Gives the setting these values, in place of any that it had. A switch has the value `true`.
    Give(&'static str, Vec<String>),
    /// Takes the setting out of the request.
    LeaveOut(&'static str),
}

/// How the user writes settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Syntax {
    /// `--goal 3,3`
    #[default]
    Flags,
    /// `goal = "3,3"`
    PlanKeys,
}

impl Refusal {
    pub fn at(line: usize, cause: impl Into<String>) -> Self {
        Self {
            line: Some(line),
            ..Self::from(cause)
        }
    }

    /// Names the file or the board. A name that the refusal already has follows the new one.
    pub fn within(mut self, source: impl fmt::Display) -> Self {
        self.source = Some(match self.source {
            Some(inner) => format!("{source}: {inner}"),
            None => source.to_string(),
        });
        self
    }

    /// Appends `more` to the cause.
    pub fn and(mut self, more: &str) -> Self {
        self.cause += more;
        self
    }

    /// Offers one more remedy. The likeliest reading comes first.
    pub fn or(mut self, remedy: Remedy) -> Self {
        self.remedies.push(remedy);
        self
    }

    pub fn remedies(&self) -> &[Remedy] {
        &self.remedies
    }

    /// Sets how the message writes the remedies.
    pub fn in_syntax(self, syntax: Syntax) -> Self {
        Self { syntax, ..self }
    }

    /// Keeps only some of the remedies.
    pub fn with_only(mut self, is_kept: impl Fn(&Remedy) -> bool) -> Self {
        self.remedies.retain(is_kept);
        self
    }

    /// Whether any remedy changes the setting.
    pub fn changes(&self, setting: &str) -> bool {
        let mut changes = self.remedies.iter().flat_map(|remedy| &remedy.changes);
        changes.any(|(Change::Give(name, _) | Change::LeaveOut(name))| *name == setting)
    }

    /// Rewrites each value that a remedy gives to one of the `settings`.
    pub fn with_values_of(mut self, settings: &[&str], rewrite: impl Fn(&str) -> String) -> Self {
        for change in self
            .remedies
            .iter_mut()
            .flat_map(|remedy| &mut remedy.changes)
        {
            if let Change::Give(setting, values) = change
                && settings.contains(setting)
            {
                *values = values.iter().map(|value| rewrite(value)).collect();
            }
        }
        self
    }

    /// The place and the cause, without the remedies.
    pub fn reason(&self) -> String {
        let mut text = String::new();
        if let Some(source) = &self.source {
            text += &format!("{source}: ");
        }
        if let Some(line) = self.line {
            text += &format!("line {line}: ");
        }
        text + &self.cause
    }

    /// The whole message, in one line.
    pub fn message(&self, syntax: Syntax) -> String {
        let mut text = self.reason();
        for (index, remedy) in self.remedies.iter().enumerate() {
            text += if index == 0 { ": " } else { "; " };
            text += &remedy.advice(syntax);
        }
        text
    }
}

impl<Cause: Into<String>> From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self {
            cause: cause.into(),
            ..Self::default()
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message(self.syntax))
    }
}

impl Remedy {
    /// The reading that this remedy chooses, such as "if it is a heading".
    pub fn reading(&self) -> &str {
        &self.reading
    }

    /// The changes to make, all together.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// A clause such as "if it is a heading, give --skip 1".
    fn advice(&self, syntax: Syntax) -> String {
        let mut given = Vec::new();
        let mut left_out = Vec::new();
        for change in &self.changes {
            match change {
                Change::Give(setting, values) => given.push(syntax.with_values(setting, values)),
                Change::LeaveOut(setting) => left_out.push(syntax.name(setting)),
            }
        }
        let mut steps = Vec::new();
        if !given.is_empty() {
            steps.push(format!("give {}", given.join(syntax.separator())));
        }
        if !left_out.is_empty() {
            steps.push(format!("leave out {}", left_out.join(" and ")));
        }
        format!("{}, {}", self.reading, steps.join(" and "))
    }
}

#[ext(RemedyExt)]
impl Remedy {
    /// `reading` opens the sentence of advice, as in "if it is a heading" or "to count routes".
    pub fn new(reading: impl Into<String>) -> Self {
        Self {
            reading: reading.into(),
            changes: Vec::new(),
        }
    }

    pub fn give(self, setting: &'static str, value: impl ToString) -> Self {
        self.give_all(setting, [value])
    }

    /// Gives a setting that may be repeated several values.
    pub fn give_all(
        mut self,
        setting: &'static str,
        values: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        self.changes.push(Change::Give(setting, values));
        self
    }

    pub fn leave_out(mut self, setting: &'static str) -> Self {
        self.changes.push(Change::LeaveOut(setting));
        self
    }
}

impl Syntax {
    fn name(self, setting: &str) -> String {
        match self {
            Syntax::Flags => format!("--{setting}"),
            Syntax::PlanKeys => format!("`{setting}`"),
        }
    }

    fn separator(self) -> &'static str {
        match self {
            Syntax::Flags => " ",
            Syntax::PlanKeys => " and ",
        }
    }

    fn with_values(self, setting: &str, values: &[String]) -> String {
        match (self, values) {
            (Syntax::Flags, [switch]) if switch == "true" => self.name(setting),
            (Syntax::Flags, _) => {
                let flags = values
                    .iter()
                    .map(|value| format!("--{setting} {}", shell_word(value)));
                Vec::from_iter(flags).join(" ")
            }
            (Syntax::PlanKeys, [value]) => format!("`{setting} = {}`", toml_value(value)),
            (Syntax::PlanKeys, _) => {
                let items = Vec::from_iter(values.iter().map(|value| toml_value(value)));
                format!("`{setting} = [{}]`", items.join(", "))
            }
        }
    }
}

/// Quotes a value where a shell needs that. `shlex` would also quote the comma of every square.
fn shell_word(value: &str) -> String {
    let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || ",.-_:=+/".contains(symbol);
    if !value.is_empty() && value.chars().all(is_plain) {
        return value.into();
    }
    shlex::try_quote(value).map_or_else(|_| value.into(), String::from)
}

fn toml_value(value: &str) -> String {
    let is_whole_number = value
        .parse::<u32>()
        .is_ok_and(|number| number.to_string() == value);
    if is_whole_number || value == "true" {
        value.into()
    } else {
        toml::Value::from(value).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remedies_are_written_as_flags_or_as_the_keys_of_a_plan() {
        let refusal = Refusal::at(3, "it is unclear")
            .or(Remedy::new("if so").give("wall", "#").give("skip", 1))
            .or(Remedy::new("if not")
                .give_all("goal", ["1,2", "2,1"])
                .leave_out("length"))
            .within("maze.txt");
        assert_eq!(
            refusal.message(Syntax::Flags),
            "maze.txt: line 3: it is unclear: if so, give --wall '#' --skip 1; \
             if not, give --goal 1,2 --goal 2,1 and leave out --length"
        );
        assert_eq!(
            refusal.message(Syntax::PlanKeys),
            "maze.txt: line 3: it is unclear: if so, give `wall = \"#\"` and `skip = 1`; \
             if not, give `goal = [\"1,2\", \"2,1\"]` and leave out `length`"
        );
    }
}
