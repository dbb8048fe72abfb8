//! Where an entry's settings came from, so that a refusal names them as the user must write them.

use gridsweep_base::{Refusal, Syntax};
use gridsweep_solve::grid::Numbering;

use super::choices::TypedEnd;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origin {
    /// How the plan file numbers squares, if the entry comes from one.
    pub plan_file: Option<Numbering>,
    /// How the flags number squares.
    pub numbering: Numbering,
    /// The settings that flags gave.
    pub flag_keys: Vec<&'static str>,
    /// The settings that come from the resumed run, and were not given for a new problem.
    pub stored_keys: Vec<&'static str>,
    /// Whether the resumed run already has an entry with just these settings.
    pub is_stored: bool,
}

impl Origin {
    /// Writes the remedies as the keys of the plan file, unless a flag would override one. Their squares come counted
    /// from 1, and leave as they must be typed.
    pub fn phrase(&self, refusal: Refusal, is_graph: bool) -> Refusal {
        let is_overridden = self.flag_keys.iter().any(|key| refusal.changes(key));
        let (syntax, numbering) = match self.plan_file {
            Some(numbering) if !is_overridden => (Syntax::PlanKeys, numbering),
            _ => (Syntax::Flags, self.numbering),
        };
        let refusal = refusal.in_syntax(syntax);
        if is_graph {
            return refusal;
        }
        refusal.with_values_of(&["start", "goal", "via"], |text| {
            TypedEnd::from(text).text_in(numbering)
        })
    }
}
