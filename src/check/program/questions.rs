//! Answers the few questions that any Game of Life asks. At any other, the program is stopped.

use crate::{board::Size, check::frames::label_in};

/// A program that wants Enter after each generation has shown enough by then.
const MAX_ANSWERS: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    File,
    Name,
    Date,
    Rows,
    Cols,
    RowsAndCols,
    Count,
    /// Yes to going on.
    GoOn,
    /// No to going on.
    Stop,
    /// No to anything else.
    Decline,
    Enter,
}

/// How a topic is recognised. Each string is a list of words.
struct Wording {
    topic: Topic,
    /// The question has a word from each of these, and none from `lacks`.
    has: &'static [&'static str],
    lacks: &'static str,
}

/// The first that fits is taken.
const WORDINGS: [Wording; 9] = [
    // "Press Enter for the next generation"
    Wording {
        topic: Topic::Enter,
        has: &["press pressing hit", "enter return any"],
        lacks: "type name",
    },
    // "How many generations?", but not "Enter the delay between generations:"
    Wording {
        topic: Topic::Count,
        has: &[STEPS, "many number enter"],
        lacks: "delay second millisecond speed between per cell name",
    },
    // "Path of the file:", "Name of the initial state:"
    Wording { topic: Topic::File, has: &["file filename path filepath"], lacks: "" },
    Wording { topic: Topic::File, has: &["name", "state board grid pattern"], lacks: "" },
    // "Who is playing?", "Today's date:", but not "Your name and the date:"
    Wording { topic: Topic::Name, has: &["name player who username"], lacks: "date" },
    Wording { topic: Topic::Date, has: &["date"], lacks: "name" },
    // "Rows and columns:", "Height?", "Width?", but not "The row of a live cell:"
    Wording {
        topic: Topic::RowsAndCols,
        has: &["row", "col column width"],
        lacks: "cell alive live",
    },
    Wording { topic: Topic::Rows, has: &["row height"], lacks: "col column width cell alive live" },
    Wording { topic: Topic::Cols, has: &["col column width"], lacks: "row height cell alive live" },
];

const STEPS: &str = "generation iteration step round turn cycle tick";
const GOING_ON: &str = "more continue additional further next proceed keep on generation";
const NEW_GAME: &str = "again restart new save";
const STOPPING: &str = "quit exit stop end";
const NOT_YES_OR_NO: &str = "what which how";

#[derive(Debug, Clone, Copy)]
pub(super) struct Player {
    pub(super) name: &'static str,
    /// In December 2026.
    pub(super) day: &'static str,
}

pub(super) const ADA: Player = Player { name: "Ada", day: "25" };
pub(super) const GRACE: Player = Player { name: "Grace", day: "28" };

#[derive(Debug, Clone)]
pub(super) struct Answer {
    pub(super) topic: Topic,
    /// Without the Enter.
    pub(super) text: String,
    /// The question did not say which words it takes, so what follows may be our fault.
    pub(super) is_guess: bool,
}

/// What the person knows, and what they have typed so far.
#[derive(Debug, Clone)]
pub(super) struct Person {
    pub(super) player: Player,
    pub(super) file_name: Option<String>,
    pub(super) size: Size,
    pub(super) count: u64,
    /// Whether to say yes, once, to more generations.
    pub(super) wants_more: bool,
    pub(super) answers: Vec<Answer>,
}

struct Question(String);

impl Question {
    fn words(&self) -> impl Iterator<Item = &str> {
        self.0.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
    }

    /// Whether it has one of `words`, or its plural.
    fn has(&self, words: &str) -> bool {
        let is_listed = |word: &str| words.split_whitespace().any(|listed| listed == word);
        self.words().any(|word| is_listed(word) || word.strip_suffix('s').is_some_and(is_listed))
    }

    /// What to type for yes and for no, if it says: `(y/n)`, `yes or no`, `1 for yes, 0 for no`.
    fn yes_and_no(&self) -> Option<[&str; 2]> {
        let is_digit = |word: &str| matches!(word.as_bytes(), [b'0'..=b'9']);
        let mut words: Vec<&str> = self.0.split(|c: char| !c.is_alphanumeric()).collect();
        words.retain(|&word| is_digit(word) || word == "yes" || word == "no");
        if let [.., yes, "yes", no, "no"]
        | [.., no, "no", yes, "yes"]
        | [.., "yes", yes, "no", no]
        | [.., "no", no, "yes", yes] = words[..]
            && is_digit(yes)
            && is_digit(no)
        {
            return Some([yes, no]);
        }
        let offers = |pair: &[&str; 2]| pair.iter().all(|&it| self.words().any(|word| word == it));
        [["y", "n"], ["yes", "no"]].into_iter().find(offers)
    }

    /// Such as `2) Load a file` and `Generation 3`, which ask for nothing.
    fn is_choice_or_label(&self) -> bool {
        let is_label = label_in(&self.0).is_some()
            && !self.0.contains('?')
            && !self.has("enter press name file");
        is_label || self.0.trim_start_matches(['[', '(']).starts_with(|c: char| c.is_ascii_digit())
    }

    /// `None` unless it asks for one of the things in [`WORDINGS`].
    fn topic(&self) -> Option<Topic> {
        // "Generations?"
        if self.words().count() == 1 && self.has(STEPS) {
            return Some(Topic::Count);
        }
        let wording = WORDINGS
            .iter()
            .find(|it| it.has.iter().all(|words| self.has(words)) && !self.has(it.lacks))?;
        // "Would you like to load a file?" wants no file yet.
        let is_offer = self.has("would do should") && self.has("you") && !self.has(NOT_YES_OR_NO);
        let is_wanted_now = !is_offer || matches!(wording.topic, Topic::Enter | Topic::Count);
        is_wanted_now.then_some(wording.topic)
    }

    /// Such as `More generations?`, which does not say what to type.
    fn offers_more(&self) -> bool {
        let has_digits = self.0.contains(|c: char| c.is_ascii_digit());
        self.0.contains('?') && self.has(GOING_ON) && !self.has(NOT_YES_OR_NO) && !has_digits
    }
}

impl Person {
    pub(super) fn times(&self, topic: Topic) -> u64 {
        self.answers.iter().filter(|answer| answer.topic == topic).count() as u64
    }

    pub(super) fn has_guessed(&self) -> bool {
        self.answers.iter().any(|answer| answer.is_guess)
    }

    pub(super) fn is_tired(&self) -> bool {
        self.answers.len() >= MAX_ANSWERS
    }

    /// `None` if the question is not one of ours, or has been answered already.
    pub(super) fn answer(&self, line: &str) -> Option<Answer> {
        let question = Question(line.trim().to_lowercase());
        if question.is_choice_or_label() {
            return None;
        } else if let Some(words) = question.yes_and_no() {
            let mut answer = self.yes_or_no(&question, words);
            let is_in_capitals = words.iter().all(|word| line.contains(&word.to_uppercase()));
            if is_in_capitals {
                answer.text.make_ascii_uppercase();
            }
            return Some(answer);
        }
        if let Some(topic) = question.topic() {
            return self.fact(topic, &question);
        }
        let may_guess = question.offers_more() && self.times(Topic::Count) > 0;
        may_guess.then(|| Answer { is_guess: true, ..self.yes_or_no(&question, ["yes", "no"]) })
    }

    /// A question that comes again means that our answer was not understood.
    fn fact(&self, topic: Topic, question: &Question) -> Option<Answer> {
        let allowed = match topic {
            Topic::Enter => u64::MAX,
            Topic::Count => 1 + self.times(Topic::GoOn),
            _ => 1,
        };
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let text = match topic {
            Topic::File => self.file_name.clone()?,
            Topic::Name => self.player.name.into(),
            Topic::Date => date(&question.0, self.player.day),
            Topic::Rows => rows.to_string(),
            Topic::Cols => cols.to_string(),
            Topic::RowsAndCols => format!("{rows} {cols}"),
            Topic::Count => self.count.to_string(),
            _ => String::new(),
        };
        (self.times(topic) < allowed).then_some(Answer { topic, text, is_guess: false })
    }

    fn yes_or_no(&self, question: &Question, [yes, no]: [&str; 2]) -> Answer {
        // A program that takes no count is told to go on for as many generations.
        let wanted = if self.times(Topic::Count) > 0 { self.wants_more.into() } else { self.count };
        let goes_on = self.times(Topic::GoOn) < wanted;
        let (topic, text) = if question.has(GOING_ON) && !question.has(NEW_GAME) {
            if goes_on { (Topic::GoOn, yes) } else { (Topic::Stop, no) }
        } else if question.has(STOPPING) {
            if goes_on { (Topic::GoOn, no) } else { (Topic::Stop, yes) }
        } else {
            (Topic::Decline, no)
        };
        Answer { topic, text: text.into(), is_guess: false }
    }
}

/// In the form that `question` shows, such as `dd/mm/yyyy`, or else as 2026-12-25.
fn date(question: &str, day: &str) -> String {
    let mut words = question.split(|c: char| !c.is_alphabetic() && !"/-.".contains(c));
    let form =
        words.find(|word| word.contains("dd") && word.contains("mm")).unwrap_or("yyyy-mm-dd");
    form.replace("yyyy", "2026").replace("yy", "26").replace("mm", "12").replace("dd", day)
}

/// The question that `lines` end in. It may stand above a bare `>`.
pub(super) fn question_in(lines: &[String]) -> String {
    let has_words = |line: &str| line.contains(char::is_alphanumeric);
    match lines {
        [.., above, last] if !has_words(last) && last.trim().len() <= 3 => above.trim().into(),
        [.., last] => last.trim().into(),
        [] => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_usual_questions_are_answered() {
        let (size, file_name) = ("5x8".parse().unwrap(), Some("b.txt".into()));
        let mut person =
            Person { player: ADA, file_name, size, count: 4, wants_more: false, answers: vec![] };
        for (question, answer) in [
            ("Which would you like?", None),
            ("2) Load a file", None),
            ("Generation: 3", None),
            ("Enter the row of a live cell:", None),
            ("Enter the delay between generations:", None),
            ("Enter your choice:", None),
            ("A whole number:", None),
            ("Please enter your name:", Some("Ada")),
            ("Player name:", None),
            ("Date (DD/MM/YYYY):", Some("25/12/2026")),
            ("Name of the initial state:", Some("b.txt")),
            ("Number of rows:", Some("5")),
            ("Width?", Some("8")),
            ("Next generation? [Y/N]", Some("Y")),
            ("How many generations of this file to perform?", Some("4")),
            ("Press Enter for the next generation", Some("")),
            ("Would you like to display additional generations?", Some("no")),
            ("Do you want to quit? (y/n)", Some("y")),
            ("Play again? (yes/no)", Some("no")),
            ("More generations? (1 for yes, 0 for no):", Some("0")),
            ("Do you want to quit? no=1, yes=2", Some("2")),
            ("Would you like to load a file?", None),
        ] {
            let found = person.answer(question);
            assert_eq!(found.as_ref().map(|it| &*it.text), answer, "{question}");
            person.answers.extend(found);
        }
    }
}
