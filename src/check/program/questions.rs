//! Answers a program's questions as a person would, from their words.

use crate::{
    board::Size,
    check::{frames::label_in, report::Report},
};

const NAME: &str = "Ada";
const DATE: &str = "2026-12-25";
/// What is typed at a program that asks in silence: a name, a date, how many, and no more.
pub(super) const GAME_INPUT: &str = "Ada\n2026-12-25\n{n}\nno\n";
/// After so many answers, a program that has shown enough is not answered any more.
const USUAL_ANSWERS: usize = 8;
const MAX_ANSWERS: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Topic {
    Enter,
    Fixed(&'static str),
    File,
    Size,
    Rows,
    Cols,
    Generations,
    YesOrNo,
    /// Where the live cells are.
    Cells,
    Menu,
    Unknown,
}

/// A question is about the first topic that one of its words starts like.
const TOPICS: [(Topic, &str); 13] = [
    (Topic::File, "file path fichier archivo arquivo datei"),
    (Topic::Fixed("1"), "delay speed second millisecond pause"),
    (Topic::Fixed("40"), "percent density probab chance"),
    (Topic::Generations, "generations iterations steps rounds turns cycles ticks times"),
    (Topic::Cells, "coordinate alive live living"),
    (Topic::Fixed(NAME), "name player who"),
    (Topic::Fixed(DATE), "date"),
    (Topic::Rows, "row height lines"),
    (Topic::Cols, "col width"),
    (Topic::Size, "size dimension"),
    (Topic::Generations, "generation iteration"),
    (Topic::YesOrNo, "continue more again another"),
    (Topic::Enter, "enter return key"),
];
/// In a menu, the choice is the first that has one of these words. A board is loaded only once.
const LOAD_WORDS: [&str; 2] = ["file", "load"];
const MENU_WORDS: [&str; 7] = ["next", "step", "advance", "continue", "start", "play", "random"];

/// The R-pentomino. It is inside any board, whether that counts from 0 or 1, and has x or y first.
const CELLS: [(u8, u8); 5] = [(1, 2), (1, 3), (2, 1), (2, 2), (3, 2)];

/// What to type, without the Enter.
pub(super) struct Answer {
    pub(super) text: String,
    topic: Option<Topic>,
    /// It is a yes to going on, after this generation.
    goes_on_from: Option<u64>,
    /// The lines to type after it, whatever is asked.
    rest: Vec<String>,
}

impl Answer {
    fn new(topic: Option<Topic>, text: String) -> Self {
        Self { text, topic, goes_on_from: None, rest: Vec::new() }
    }

    fn of_cells(mut lines: Vec<String>) -> Self {
        let first = lines.remove(0);
        Self { rest: lines, ..Self::new(Some(Topic::Cells), first) }
    }

    /// Whether whatever was drawn before it showed a board that was still being set up.
    pub(super) fn places_cells(&self) -> bool {
        self.topic == Some(Topic::Cells)
    }
}

/// What the person knows, and what they have typed so far.
#[derive(Debug, Clone)]
pub(super) struct Person {
    file_name: String,
    size: Size,
    /// How many generations to ask for.
    count: u64,
    may_ask_for_more: bool,
    pub(super) typed: Vec<String>,
    silent_answers: usize,
    queue: Vec<String>,
    has_chosen: bool,
    /// Whether the last question was not understood.
    pub(super) has_guessed: bool,
    /// How many generations have been asked for in all, if the program took any number.
    pub(super) generations: Option<u64>,
    pub(super) gave_size: bool,
    /// The generation after which the person said yes.
    pub(super) went_on_from: Option<u64>,
}

impl Person {
    pub(super) fn new(file_name: String, size: Size, count: u64, may_ask_for_more: bool) -> Self {
        Self {
            file_name,
            size,
            count,
            may_ask_for_more,
            typed: Vec::new(),
            silent_answers: 0,
            queue: Vec::new(),
            has_chosen: false,
            has_guessed: false,
            generations: None,
            gave_size: false,
            went_on_from: None,
        }
    }

    /// `None` if it is time to stop. `screen` is what was printed since the last answer, and `seen`
    /// judges all the output so far.
    pub(super) fn answer(&self, screen: &str, seen: impl Fn() -> Report) -> Option<Answer> {
        let has_enough = || seen().last_generation() >= Some(self.count.saturating_mul(2));
        let is_unheard = self.silent_answers > USUAL_ANSWERS && screen.is_empty();
        if self.typed.len() >= MAX_ANSWERS
            || is_unheard
            || self.typed.len() >= USUAL_ANSWERS && has_enough()
        {
            return None;
        } else if !self.queue.is_empty() {
            return Some(Answer::of_cells(self.queue.clone()));
        }
        let Some(question) = question_in(screen) else {
            let line = GAME_INPUT.lines().nth(self.silent_answers).unwrap_or("");
            return Some(Answer::new(None, line.replace("{n}", &self.count.to_string())));
        };
        let has = |starts: &str| {
            words(&question).any(|word| starts.split(' ').any(|start| word.starts_with(start)))
        };
        let topic = TOPICS.iter().find(|(_, starts)| has(starts)).map(|&(topic, _)| topic);
        let topic = if has("cell") && has("row") && has("col") && !has("many") {
            Some(Topic::Cells)
        } else {
            topic
        };
        let topic =
            if has("name") && has("state board grid pattern") { Some(Topic::File) } else { topic };
        // A choice in a menu may mention a key, and not be asking for it.
        let is_choice = question.starts_with(|c: char| c.is_ascii_digit());
        let is_key_press = !is_choice && has("press hit") && has("enter return any");
        let wants_value = has("how number many");
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let keys = Vec::from_iter(quoted(screen).into_iter().filter(|key| key.len() == 1));
        let offered = yes_and_no(&question).or(yes_and_no(&keys.join(" ").to_lowercase()));
        let (topic, text) = match (
            offered,
            menu_choice(screen, self.has_chosen).or(keys.first().cloned()),
            topic,
        ) {
            (Some(offered), ..) => {
                let mut answer = self.yes_or_no(offered, has, &seen());
                if offered
                    .iter()
                    .all(|offer| words(screen).any(|word| word == offer.to_uppercase()))
                {
                    answer.text.make_ascii_uppercase();
                }
                return Some(answer);
            }
            (_, None, Some(Topic::YesOrNo)) if !is_key_press && !wants_value => {
                return Some(self.yes_or_no(["yes", "no"], has, &seen()));
            }
            (.., Some(Topic::Generations)) if wants_value => {
                (Topic::Generations, self.count.to_string())
            }
            (.., Some(Topic::Cells)) if wants_value && !has("row col coord") => {
                (Topic::Enter, CELLS.len().to_string())
            }
            (.., Some(Topic::Cells)) => return Some(Answer::of_cells(typed_cells(&question))),
            _ if is_key_press && !has("file name") => (Topic::Enter, String::new()),
            (_, Some(key), _) if !has("name") => (Topic::Menu, key),
            (.., Some(Topic::File)) => (Topic::File, self.file_name.clone()),
            (.., Some(topic @ Topic::Fixed(text))) => (topic, text.into()),
            (.., Some(Topic::Rows | Topic::Size)) if has("col width two numbers") => {
                (Topic::Size, format!("{rows} {cols}"))
            }
            (.., Some(Topic::Rows | Topic::Size)) => (Topic::Size, rows.to_string()),
            (.., Some(Topic::Cols)) => (Topic::Size, cols.to_string()),
            (.., Some(Topic::Generations)) => (Topic::Generations, self.count.to_string()),
            _ => (Topic::Unknown, self.count.to_string()),
        };
        Some(Answer::new(Some(topic), text))
    }

    /// Goes on until there is something to judge, and on one board once more.
    fn yes_or_no(&self, [yes, no]: [&str; 2], has: impl Fn(&str) -> bool, seen: &Report) -> Answer {
        let shown = seen.last_generation().unwrap_or(0);
        let needs_more = shown == 0 || self.generations.is_none() && shown < self.count;
        // A new game may rightly start from the first board.
        let asks_for_more = !needs_more
            && self.may_ask_for_more
            && self.went_on_from.is_none()
            && seen.shows_every_step()
            && (has("generation step") || !has("again another new restart"));
        let is_yes = match () {
            () if has("wrap toro torus") => seen.assignment.rules.wraps,
            () if has("save") => false,
            () => (needs_more || asks_for_more) != has("quit exit stop"),
        };
        let goes_on_from = (asks_for_more && !has("save")).then_some(shown);
        Answer {
            goes_on_from,
            ..Answer::new(Some(Topic::YesOrNo), if is_yes { yes } else { no }.into())
        }
    }

    /// Notes that the program has read `answer`.
    pub(super) fn remember(&mut self, Answer { text, topic, goes_on_from, rest }: Answer) {
        (self.queue, self.has_guessed) = (rest, topic == Some(Topic::Unknown));
        self.typed.push(text);
        self.silent_answers += usize::from(topic.is_none());
        self.has_chosen |= topic == Some(Topic::Menu);
        self.gave_size |= topic == Some(Topic::Size);
        self.went_on_from = self.went_on_from.or(goes_on_from);
        if topic == Some(Topic::Generations) {
            self.generations = Some(self.generations.unwrap_or(0).saturating_add(self.count));
        }
    }
}

/// The question that `screen` ends in, in lower case. It may stand above a bare `>`.
pub(super) fn question_in(screen: &str) -> Option<String> {
    let is_word = |word: &str| {
        word.len() > 2
            && word.chars().any(|c| !word.starts_with(c))
            && !["true", "false"].contains(&word)
    };
    let mut lines = screen.lines().rev().map(str::trim).filter(|line| !line.is_empty());
    let last = lines.next()?;
    let line = if last.len() <= 3 && last.ends_with(['>', ':', '?', '$']) {
        lines.next().unwrap_or(last)
    } else {
        last
    };
    let line = line.to_lowercase();
    let is_label = label_in(&line).is_some()
        && !["?", "enter", "press", "name"].iter().any(|it| line.contains(it));
    (words(&line).any(is_word) && !is_label || yes_and_no(&line).is_some()).then_some(line)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// The words that a question offers, as in `(y/n)` or `yes or no`.
fn yes_and_no(question: &str) -> Option<[&'static str; 2]> {
    let offers =
        |pair: &[&str; 2]| pair.iter().all(|&offer| words(question).any(|word| word == offer));
    [["y", "n"], ["yes", "no"], ["s", "n"], ["j", "n"], ["o", "n"]].into_iter().find(offers)
}

/// The key to press, if `screen` ends in choices such as `1. Load a file` or `n = next, q = quit`.
fn menu_choice(screen: &str, has_loaded: bool) -> Option<String> {
    let lines = Vec::from_iter(screen.lines().rev().take(12));
    let parts = lines.iter().rev().flat_map(|line| line.split([',', ';', '|']));
    let choices = Vec::from_iter(parts.filter_map(|part| {
        let mut keys = part.split(|c: char| !c.is_alphanumeric()).filter(|key| key.len() == 1);
        let key = keys.find(|key| !["a", "I"].contains(key))?;
        (words(part).any(|word| word.len() > 3) && label_in(part).is_none())
            .then(|| (key, part.to_lowercase()))
    }));
    let offering = |word: &&str| choices.iter().find(|(_, about)| about.contains(word));
    let wanted = if has_loaded { &[] } else { &LOAD_WORDS[..] };
    wanted
        .iter()
        .chain(&MENU_WORDS)
        .find_map(offering)
        .filter(|_| choices.len() > 1)
        .map(|&(key, _)| key.into())
}

/// The words in quotes on the last lines of `screen`.
fn quoted(screen: &str) -> Vec<String> {
    let lines = Vec::from_iter(screen.lines().rev().take(4));
    let words = lines.iter().rev().flat_map(|line| line.split(['\'', '"']).skip(1).step_by(2));
    words
        .filter(|word| !word.is_empty() && word.chars().all(char::is_alphanumeric))
        .map(String::from)
        .collect()
}

/// A line for each cell, and then whatever `question` says will end the list.
fn typed_cells(question: &str) -> Vec<String> {
    let has_comma =
        ["x,y", "x, y", "r,c", "w,c", "w, c", "-1,"].iter().any(|it| question.contains(it));
    let gap = if has_comma { "," } else { " " };
    let end = match words(question).find(|word| ["done", "end", "stop", "q"].contains(word)) {
        _ if question.contains("-1") => Some(format!("-1{gap}-1")),
        word => quoted(question).pop().or(word.map(String::from)),
    };
    CELLS.iter().map(|(row, col)| format!("{row}{gap}{col}")).chain(end).collect()
}
