//! Reads which generation a line of text says that a frame is.

/// The starts of the words that a generation's number follows.
const COUNTERS: [&str; 17] = [
    "gen", "gén", "gera", "step", "iter", "tick", "round", "turn", "cycle", "day", "time", "frame",
    "state", "stage", "phase", "evol", "epoch",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum Label {
    Initial,
    Number(u64),
    Final,
}

/// Notices a numbered heading, like those of the frames, with no frame under it.
#[derive(Debug, Default)]
pub(super) struct Headings {
    /// Whether the first frame had a label above it. If not, the labels may stand under the frames.
    stand_above: Option<bool>,
    /// The last frame's heading, the latest one, and the first that continues the last frame's.
    of_frame: Option<Heading>,
    latest: Option<Heading>,
    following: Option<Heading>,
}

#[derive(Debug, Clone, Copy)]
struct Heading {
    number: u64,
    letters: Option<u64>,
    line: u64,
    /// How many lines after it were no rows.
    text_lines: usize,
}

impl Headings {
    pub(super) fn take_line(&mut self, line: u64, text: &str, label: Option<Label>, is_row: bool) {
        for heading in self.latest.iter_mut().chain(&mut self.following) {
            heading.text_lines += usize::from(!is_row);
        }
        let Some(Label::Number(number)) = label else { return };
        let letters = hash_letters(None, text);
        self.latest = Some(Heading { number, letters, line, text_lines: 0 });
        if self.of_frame.is_some_and(|old| (old.number + 1, old.letters) == (number, letters)) {
            self.following = self.following.or(self.latest);
        }
    }

    pub(super) fn end_frame(&mut self, label: Option<Label>) {
        let is_first = matches!(label, Some(Label::Initial | Label::Number(0 | 1)));
        let stand_above = *self.stand_above.get_or_insert(is_first);
        (self.of_frame, self.following) = (self.latest.take().filter(|_| stand_above), None);
    }

    /// The line after a heading that has more text under it than a frame has. Less may only mean
    /// that the output was cut off there.
    pub(super) fn missing_frame(&self) -> Option<u64> {
        let (old, new) = self.of_frame.zip(self.following)?;
        (new.text_lines > old.text_lines + 1).then_some(new.line + 1)
    }
}

/// `hash`, continued with the letters of `text`. It stays `None` until there is one.
pub(super) fn hash_letters(hash: Option<u64>, text: &str) -> Option<u64> {
    text.chars().filter(|c| c.is_alphabetic()).fold(hash, |hash, letter| {
        Some(hash.unwrap_or(0).wrapping_mul(31).wrapping_add(letter.into()))
    })
}

/// The last label in `line`, such as `Generation 3`, `after 3 steps`, `3:` or `Initial state`.
pub(in crate::check) fn label_in(line: &str) -> Option<Label> {
    let line = line.to_lowercase();
    let words: Vec<_> =
        words(&line).filter(|word| !["no", "number", "nr"].contains(word)).collect();
    // A number is at most 32 bits, so that sums of them cannot overflow.
    let number = |word: &str| word.parse::<u32>().ok().map(|number| Label::Number(number.into()));
    let is_counter = |word: &str| COUNTERS.iter().any(|counter| word.starts_with(counter));
    let numbered = (0..words.len()).rev().find_map(|start| match words[start..] {
        [only] if start == 0 => number(only),
        ["after", count, counter, ..] | [count, "st" | "nd" | "rd" | "th", counter, ..]
            if is_counter(counter) =>
        {
            number(count)
        }
        // A clock or a duration, as in "time: 12:30" or "time 17 ms".
        ["time", _, _, ..] => None,
        // A plural is a question or a total, as in "number of generations: 5".
        [counter, count, ..] if is_counter(counter) && !counter.ends_with('s') => number(count),
        _ => None,
    });
    numbered.or_else(|| {
        words.iter().rev().find_map(|&word| match word {
            "initial" | "original" => Some(Label::Initial),
            "final" => Some(Label::Final),
            _ => None,
        })
    })
}

/// The runs of letters, and the runs of digits.
fn words(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
        let is_number = line.chars().next()?.is_numeric();
        let end = line.find(|c: char| !c.is_alphanumeric() || c.is_numeric() != is_number);
        let word;
        (word, line) = line.split_at(end.unwrap_or(line.len()));
        Some(word)
    })
}
