//! A census in words.

use std::fmt;

use super::Census;
use crate::text::number::{counted, grouped};

/// The kinds of object that a phrase names. The rest are only counted.
const MAX_KINDS: usize = 7;
/// In a phrase, an apgcode that is longer than this is cut short.
const MAX_CODE_LEN: usize = 24;

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrases = self.phrases(MAX_KINDS, MAX_CODE_LEN).join(" ");
        f.write_str(if phrases.is_empty() { "nothing" } else { &phrases })
    }
}

impl Census {
    /// A phrase for each of the commonest kinds of object, and for whatever else there is.
    /// They carry the commas and the `and` of a list. A longer apgcode than `max_code_len` is cut.
    pub(crate) fn phrases(&self, max_kinds: usize, max_code_len: usize) -> Vec<String> {
        let kinds = self.objects.len();
        // "1 other object" would be no shorter than naming it.
        let shown = if kinds <= max_kinds + 1 { kinds } else { max_kinds };
        let (named, rarer) = self.objects.split_at(shown);
        let mut phrases: Vec<String> = named
            .iter()
            .map(|(name, n)| count_phrase(*n, &shortened(name, max_code_len)))
            .collect();
        if !rarer.is_empty() {
            let count: u64 = rarer.iter().map(|(_, count)| count).sum();
            phrases.push(format!("{} other objects", grouped(count)));
        }
        if self.changing > 0 {
            phrases.push(format!("{} still changing", counted(self.changing, "cell")));
        }
        if self.unnamed > 0 {
            let noun = if phrases.is_empty() { "cell" } else { "other cell" };
            let reason = if self.too_many { ", too many to name" } else { "" };
            phrases.push(format!("{}{reason}", counted(self.unnamed, noun)));
        }
        if let [most @ .., _, last] = &mut phrases[..] {
            most.iter_mut().for_each(|phrase| phrase.push(','));
            last.insert_str(0, "and ");
        }
        phrases
    }
}

/// `a loaf`, `an eater-1`, `3 loaves`, `2 xs6_356`.
fn count_phrase(count: u64, name: &str) -> String {
    match count {
        1 if name.starts_with(['a', 'e', 'i', 'o', 'x']) => format!("an {name}"),
        1 => format!("a {name}"),
        _ => format!("{} {}", grouped(count), plural(name)),
    }
}

fn shortened(name: &str, max_code_len: usize) -> String {
    let (code, place) = name.split_at(name.find(' ').unwrap_or(name.len()));
    match code.get(..max_code_len - 3) {
        Some(start) if code.contains('_') && code.len() > max_code_len => {
            format!("{start}...{place}")
        }
        _ => name.into(),
    }
}

fn plural(name: &str) -> String {
    const ENDINGS: [(&str, &str); 6] = [
        ("loaf", "loaves"),
        ("goose", "geese"),
        ("ry", "ries"),
        ("xy", "xies"),
        ("x", "xes"),
        ("s", "s"),
    ];
    if name.contains('_') {
        return name.into();
    }
    if let Some((thing, attachment)) = name.split_once("-with-") {
        return format!("{}-with-{attachment}", plural(thing));
    }
    let irregular = |(one, many): &(&str, &str)| Some(format!("{}{many}", name.strip_suffix(one)?));
    ENDINGS.iter().find_map(irregular).unwrap_or_else(|| format!("{name}s"))
}
