//! Reads the text between frames, which may say what generation a frame is.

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

/// What was printed since the frame before.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::check) struct Caption {
    /// The last label in it.
    pub(in crate::check) label: Option<Label>,
    /// A hash of its letters, if it has any.
    pub(in crate::check) words: Option<u64>,
    heading: Option<Heading>,
}

/// The first line that has a generation's number.
#[derive(Debug, Clone, Copy)]
struct Heading {
    number: u64,
    words: Option<u64>,
    lines_below: usize,
}

impl Caption {
    pub(super) fn add_line(&mut self, text: &str) {
        let label = label_in(text);
        self.label = label.or(self.label);
        self.words = hash_letters(self.words, text);
        if let Some(heading) = &mut self.heading {
            heading.lines_below += usize::from(!text.trim().is_empty());
        } else if let Some(Label::Number(number)) = label {
            let words = hash_letters(None, text);
            self.heading = Some(Heading { number, words, lines_below: 0 });
        }
    }

    pub(in crate::check) fn number(&self) -> Option<u64> {
        match self.label {
            Some(Label::Number(number)) => Some(number),
            _ => None,
        }
    }

    /// Whether this has the heading that follows that of `last`, and then text in place of a frame.
    /// A line or so may only mean that the output was cut off there.
    pub(super) fn lacks_its_frame(&self, last: &Self) -> bool {
        let (Some(new), Some(old)) = (self.heading, last.heading) else { return false };
        let is_next = (new.number, new.words) == (old.number + 1, old.words);
        is_next && new.lines_below > old.lines_below + 1
    }
}

/// `hash`, continued with the letters of `text`. It stays `None` until there is one.
fn hash_letters(hash: Option<u64>, text: &str) -> Option<u64> {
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
pub(in crate::check) fn words(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
        let is_number = line.chars().next()?.is_numeric();
        let end = line.find(|c: char| !c.is_alphanumeric() || c.is_numeric() != is_number);
        let word;
        (word, line) = line.split_at(end.unwrap_or(line.len()));
        Some(word)
    })
}
