//! A selection's reasoning in words.

use std::fmt;

use super::{Cause, Plan, Reading, Rejection, Selection};
use crate::scripta::{MAX_STACK, Square};
use crate::text::counted;

impl Selection {
    pub fn explain(&self) -> String {
        let [a, b, c] = self.roll.values();
        let mut lines = vec![format!("Dice: {a}, {b}, {c}")];
        let rejected = self.rejected();
        if !rejected.is_empty() {
            lines.push("Ruled out:".to_owned());
        }
        lines.extend(rejected.iter().map(|rejection| format!("  {rejection}")));
        lines.push(match self.plan_text() {
            Some(plan) => format!("Played: {plan}: {}", self.notation()),
            None => "Played: nothing, as no marker can leave home".to_owned(),
        });
        let hits = self.steps.iter().filter(|step| step.hit);
        lines
            .extend(hits.map(|step| format!("  the opposing marker on {} goes home", step.target)));
        lines.push(format!("Answer: {self}"));
        for other in Reading::ALL.map(|reading| self.under(reading)) {
            if other.after != self.after {
                lines.push(format!("  the reading '{}' gives {other}", other.reading.name()));
            }
        }
        lines.join("\n")
    }

    /// The plan that was played, in words, unless no marker could enter.
    pub fn plan_text(&self) -> Option<String> {
        self.plan.map(described)
    }

    /// "0/3 0/4 0/5*", or "pass".
    pub fn notation(&self) -> String {
        let steps: Vec<String> = self.steps.iter().map(ToString::to_string).collect();
        if steps.is_empty() { "pass".to_owned() } else { steps.join(" ") }
    }
}

impl Rejection {
    /// The plan in words. Too few at home rules out every plan for that many markers at once.
    pub fn plan_text(&self) -> String {
        match self.cause {
            Cause::TooFewAtHome(_) => markers(self.plan).to_owned(),
            _ => described(self.plan),
        }
    }

    pub fn square(&self) -> Option<Square> {
        match self.cause {
            Cause::TooFewAtHome(_) => None,
            Cause::Blocked { square, .. } | Cause::Overfull { square, .. } => Some(square),
        }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.plan_text(), self.cause)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Cause::TooFewAtHome(0) => f.write_str("no marker is at home"),
            Cause::TooFewAtHome(count) => write!(f, "only {} at home", counted(count, "marker")),
            Cause::Blocked { square, opposing } => {
                write!(f, "square {square} holds {opposing} opposing markers")
            }
            Cause::Overfull { square, held: MAX_STACK, .. } => {
                write!(f, "square {square} is full, with {MAX_STACK} of your markers")
            }
            Cause::Overfull { square, held, entering } => write!(
                f,
                "square {square} holds {held} of your markers, and {entering} more would pass \
                 the limit of {MAX_STACK}"
            ),
        }
    }
}

fn markers(plan: Plan) -> &'static str {
    match plan.markers() {
        1 => "one marker",
        2 => "two markers",
        _ => "three markers",
    }
}

fn described(plan: Plan) -> String {
    if plan.markers() == 3 {
        return markers(plan).to_owned();
    }
    let entries: Vec<String> = plan.entries().map(|dice| dice.to_string()).collect();
    format!("{}, by {}", markers(plan), entries.join(" and "))
}
