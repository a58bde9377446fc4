//! What a row found, as cells of a Markdown table.

use std::fmt;

use crate::process::{Runs, rounded};

pub(crate) const HEADING: &str = "| Work | `life` | Against | Result (target) |\n|---|---|---|---|";

pub(crate) struct Outcome {
    life: String,
    against: Vec<String>,
    results: Vec<String>,
}

impl Outcome {
    pub(crate) fn new(life: &Runs) -> Self {
        Self::of(life)
    }

    /// For a row that times no whole process.
    pub(crate) fn of(life: impl fmt::Display) -> Self {
        Self { life: life.to_string(), against: Vec::new(), results: Vec::new() }
    }

    /// Adds what `life` was compared with.
    pub(crate) fn against(mut self, name: &str, measurement: impl fmt::Display) -> Self {
        self.against.push(format!("{name}: {measurement}"));
        self
    }

    /// Adds a result with no target. `unit` follows the figure at once, as in `× bgolly`.
    pub(crate) fn figure(mut self, figure: f64, unit: &str) -> Self {
        self.results.push(format!("{}{unit}", rounded(figure)));
        self
    }

    pub(crate) fn at_least(self, target: f64, figure: f64, unit: &str) -> Self {
        self.judged(figure, unit, &format!("≥ {target}"), figure >= target)
    }

    pub(crate) fn at_most(self, target: f64, figure: f64, unit: &str) -> Self {
        self.judged(figure, unit, &format!("≤ {target}"), figure <= target)
    }

    fn judged(self, figure: f64, unit: &str, target: &str, is_met: bool) -> Self {
        let verdict = if is_met { "" } else { ", **missed**" };
        self.figure(figure, &format!("{unit} ({target}{verdict})"))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} | {} | {}", self.life, self.against.join("; "), self.results.join("; "))
    }
}
