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

/// The last label in `line`, such as `Generation 3`, `after 3 steps`, `3:` or `Initial state`.
pub(super) fn label_in(line: &str) -> Option<Label> {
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
