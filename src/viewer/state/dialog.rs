//! Questions at the foot of the screen, the pattern picker, and what their answers do.

use std::path::PathBuf;

use super::{SaveOrder, Viewer, edit::Refusal};
use crate::{
    engine::{
        board::{Edges, Rule, Size},
        random::{Random, parse_density},
    },
    storage::{
        files::expand_typed_path,
        formats::{Format, Overrides},
        patterns::{self, Pattern},
    },
    text::number::parse_generations,
};

/// The room left around a pattern when it is first given edges.
const MARGIN: u64 = 10;

/// Whatever has the keyboard for now.
#[derive(Debug, Clone)]
pub(in crate::viewer) enum Dialog {
    Help { scroll: u16 },
    Question(Question),
    Choice(Choice),
    Picker(Picker),
}

/// A question whose answer is typed.
#[derive(Debug, Clone)]
pub(in crate::viewer) struct Question {
    pub(in crate::viewer) topic: Topic,
    pub(in crate::viewer) typed: String,
    /// What Enter alone means.
    pub(in crate::viewer) default: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::viewer) enum Topic {
    Generation,
    Rule,
    Size(Edges),
    Density,
    /// A `format` overrides the one that the name implies.
    Save {
        format: Option<Format>,
        then_quit: bool,
    },
}

/// A question whose answer is one key.
#[derive(Debug, Clone)]
pub(in crate::viewer) enum Choice {
    Edges,
    Overwrite(Box<SaveOrder>),
    SaveBeforeQuitting,
}

/// The library, narrowed by what has been typed.
#[derive(Debug, Clone, Default)]
pub(in crate::viewer) struct Picker {
    pub(in crate::viewer) query: String,
    pub(in crate::viewer) selected: usize,
}

impl Picker {
    pub(in crate::viewer) fn matches(&self) -> Vec<&'static Pattern> {
        patterns::search(&self.query)
    }
}

impl Question {
    pub(in crate::viewer) fn answer(&self) -> &str {
        Some(self.typed.trim()).filter(|typed| !typed.is_empty()).unwrap_or(&self.default)
    }

    pub(in crate::viewer) fn path(&self) -> PathBuf {
        expand_typed_path(self.answer()).into()
    }
}

impl Viewer {
    /// Pauses, so that the answer applies to what is on the screen.
    pub(in crate::viewer) fn ask(&mut self, topic: Topic) {
        self.stop();
        let default = match topic {
            Topic::Generation => String::new(),
            Topic::Rule => self.board().rule().to_string(),
            Topic::Size(_) => self.suggested_size(),
            Topic::Density => "0.5".into(),
            Topic::Save { .. } => self.document.suggested_name(),
        };
        self.dialog = Some(Dialog::Question(Question { topic, typed: String::new(), default }));
    }

    /// Acts on the answer, or says what is wrong with it and leaves the question open.
    pub(in crate::viewer) fn submit(&mut self, question: Question) {
        if let Err(refusal) = self.act_on(&question) {
            self.complain(refusal);
            self.dialog = Some(Dialog::Question(question));
        }
    }

    pub(in crate::viewer) fn choose_edges(&mut self, edges: Edges) -> Result<(), Refusal> {
        if edges != Edges::None && self.board().size().is_none() {
            self.ask(Topic::Size(edges));
            return Ok(());
        }
        self.set_world(edges, None)?;
        self.say(format_args!("The board is now {}.", self.world()));
        Ok(())
    }

    pub(in crate::viewer) fn choose_pattern(&mut self, pattern: &Pattern) -> Result<(), Refusal> {
        self.hold(pattern.name.into(), &pattern.read(&Overrides::default())?.board)
    }

    /// The size and edges in a few words.
    pub(in crate::viewer) fn world(&self) -> String {
        match (self.board().size(), self.board().edges()) {
            (None, _) => "infinite".into(),
            (Some(size), Edges::Wrap) => format!("{size}, wrapping"),
            (Some(size), _) => format!("{size}, dead edges"),
        }
    }

    fn act_on(&mut self, question: &Question) -> Result<(), Refusal> {
        let answer = question.answer();
        match question.topic {
            Topic::Generation if answer.is_empty() => {}
            Topic::Generation => self.go_to(self.generation_named(answer)?),
            Topic::Rule => self.set_rule(answer.parse::<Rule>()?)?,
            Topic::Size(edges) => self.set_world(edges, Some(answer.parse::<Size>()?))?,
            Topic::Density => self.fill(parse_density(answer)?, Random::fresh_seed())?,
            Topic::Save { format, then_quit } => {
                self.save_as(question.path(), format, then_quit)?
            }
        }
        Ok(())
    }

    /// With a sign, the number counts from the generation shown.
    fn generation_named(&self, answer: &str) -> Result<u64, Refusal> {
        let now = self.shown().generation;
        Ok(match answer.split_at_checked(1) {
            Some(("+", count)) => now + parse_generations(count)?,
            Some(("-", count)) => now.saturating_sub(parse_generations(count)?),
            _ => parse_generations(answer)?,
        })
    }

    fn suggested_size(&self) -> String {
        let around_cells = self.shown().bounds.and_then(|live| live.grown(MARGIN).size().ok());
        self.board().size().or(around_cells).map_or("20x38".into(), |size| size.to_string())
    }
}
