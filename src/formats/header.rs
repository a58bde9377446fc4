//! Reads the `#` and `!` lines of a pattern file: its comments, name, rule and position.

use super::{
    board_file::BoardFile,
    error::{ErrorKind, ReadError, fault, unexpected},
    format::Format,
    notes::{AUTHOR, Notes},
    overrides::Overrides,
    rule_spec::RuleSpec,
    scan::{first_line, is_space, parse_point, strip_keyword, trim},
};
use crate::{
    board::{Board, Point, Rule},
    text::printable,
};

/// What the comments of one file have said so far.
#[derive(Debug, Default)]
pub(super) struct Header<'a> {
    pub(super) notes: Notes,
    pub(super) rule: Option<&'a str>,
    /// From `#CXRLE Pos=x,y`.
    pub(super) position: Option<Point>,
    /// From the last `#P x y`.
    pub(super) block: Option<Point>,
    /// From `#CXRLE Gen=n`, or a macrocell file's `#G n`.
    generation: u128,
    has_life_line: bool,
}

impl<'a> Header<'a> {
    /// Reads the comments at the start of `text`, and returns the rest from its first other line.
    pub(super) fn read_comments(&mut self, mut text: &'a str) -> Result<&'a str, ReadError> {
        while !text.is_empty() {
            let (line, rest) = first_line(text);
            if !self.read_comment(line)? && !trim(line).is_empty() {
                break;
            }
            text = rest;
        }
        Ok(text)
    }

    /// Like [`read_comments`](Self::read_comments), but takes every line for a title until the
    /// one that `is_start`, as in a post that was copied from a forum.
    pub(super) fn read_until(
        &mut self,
        mut text: &'a str,
        is_start: fn(&str) -> bool,
    ) -> Result<&'a str, ReadError> {
        loop {
            text = self.read_comments(text)?;
            let (line, rest) = first_line(text);
            if text.is_empty() || is_start(trim(line)) {
                return Ok(text);
            }
            self.notes.add_name(trim(line));
            text = rest;
        }
    }

    /// Reads `line` if it is a comment, and says whether it is.
    pub(super) fn read_comment(&mut self, line: &'a str) -> Result<bool, ReadError> {
        match line.trim_start_matches(is_space).split_at_checked(1) {
            Some(("#", rest)) => self.read_hash_line(rest)?,
            Some(("!", rest)) => self.notes.add_comment(rest),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// `line` is what follows the `#`.
    fn read_hash_line(&mut self, line: &'a str) -> Result<(), ReadError> {
        let (keyword, rest) = line.split_at(keyword_length(line));
        let value = trim(rest);
        match keyword {
            "C" | "c" | "D" => self.notes.add_comment(rest),
            "N" => self.notes.add_name(value),
            "O" => self.notes.add_author(value),
            "R" | "r" | "G" if value.is_empty() => {}
            // In old RLE files `#R` is a position, which Golly ignores.
            "R" | "r" if parse_point(value).is_some() && !self.has_life_line => {}
            "R" | "r" => self.rule = Some(value),
            "G" if value.bytes().all(|byte| byte.is_ascii_digit()) => self.set_generation(value),
            "P" if value.is_empty() => self.block = Some(Point::ORIGIN),
            "P" | "p" if parse_point(value).is_some() => self.block = parse_point(value),
            "P" if self.has_life_line || self.block.is_some() => {
                return Err(unexpected(value, "a block's position, as in `#P -1 2`"));
            }
            "CXRLE" => self.read_extended_rle(value)?,
            _ if life_version(line).is_some() => self.has_life_line = true,
            _ => self.notes.add_comment(line),
        }
        Ok(())
    }

    fn read_extended_rle(&mut self, fields: &str) -> Result<(), ReadError> {
        let is_padding = |c: char| c == '=' || is_space(c);
        if let Some((_, rest)) = fields.split_once("Pos") {
            let value = rest.split(char::is_alphabetic).next().unwrap_or(rest);
            let value = value.trim_matches(is_padding);
            let position = parse_point(value);
            self.position =
                Some(position.ok_or(unexpected(value, "a position, as in `Pos=-1,2`"))?);
        }
        if let Some((_, rest)) = fields.split_once("Gen") {
            let number = rest.trim_start_matches(is_padding);
            self.set_generation(number.split(is_space).next().unwrap_or(number));
        }
        Ok(())
    }

    fn set_generation(&mut self, number: &str) {
        // Golly may group the digits.
        match number.replace(',', "").parse() {
            Ok(generation) => self.generation = generation,
            Err(_) => self.notes.warn(
                "the file's generation is not a whole number below 2^128, so it was taken as 0",
            ),
        }
    }

    pub(super) fn rule_spec(&mut self, overrides: &Overrides) -> Result<RuleSpec, ReadError> {
        RuleSpec::new(self.rule, overrides, &mut self.notes)
    }

    /// The finished file, with a word on anything about its rule that may mislead.
    pub(super) fn into_file(
        mut self,
        board: Board,
        format: Format,
        overrides: &Overrides,
    ) -> BoardFile {
        match overrides.rule {
            Some(rule) => self.note_former_rule(rule, overrides),
            None if board.rule().has_b0() => self.notes.warn(
                "the rule has B0, and the cells run as they are written; Golly stores and shows \
                 such patterns with dead and live cells exchanged in some generations, so its \
                 results may differ",
            ),
            None if self.rule.is_none() => self.warn_of_rule_in_comment(),
            None => {}
        }
        BoardFile {
            generation: self.generation,
            ..BoardFile::with_notes(board, format, self.notes)
        }
    }

    /// Says, above any comments that describe the pattern, that they were written for another rule.
    fn note_former_rule(&mut self, rule: Rule, overrides: &Overrides) {
        let own = RuleSpec::new(
            self.rule,
            &Overrides { rule: None, ..*overrides },
            &mut Notes::default(),
        );
        let first = self.notes.comments.iter().position(|text| !text.starts_with(AUTHOR));
        if let Some(first) = first.filter(|_| !own.is_ok_and(|own| own.rule == rule)) {
            let own = self.rule.unwrap_or("B3/S23");
            let note = format!("These comments were written for the rule {own:.40}:");
            self.notes.comments.insert(first, note);
        }
    }

    /// A comment never sets the rule.
    fn warn_of_rule_in_comment(&mut self) {
        if let Some(rule) = self.notes.comments.iter().find_map(|comment| other_rule_in(comment)) {
            let rule = format!("{:.40}", printable(rule));
            self.notes
                .warn(&format!("a comment names the rule {rule}, but only --rule would apply it"));
        }
    }
}

/// The rule in a comment such as `Rule: B36/S23`, unless it is Conway's.
fn other_rule_in(comment: &str) -> Option<&str> {
    let rule = trim(strip_keyword(trim(comment), "rule")?.trim_start_matches([':', '=', ' ']));
    let is_another = match rule.parse::<Rule>() {
        Ok(rule) => rule != Rule::LIFE,
        Err(_) => rule.contains('/') && !rule.contains(' '),
    };
    is_another.then_some(rule)
}

/// The format that `#Life 1.05` or `#Life 1.06` names. `line` is what follows the `#`.
pub(super) fn life_version(line: &str) -> Option<Format> {
    match trim(strip_keyword(trim(line), "Life")?) {
        "1.05" => Some(Format::Life105),
        "1.06" => Some(Format::Life106),
        _ => None,
    }
}

/// A keyword ends at a blank, but `#R23/3` and `#P-1 2` do without one.
fn keyword_length(line: &str) -> usize {
    match line.split_at_checked(1) {
        Some(("R" | "r", rest)) if looks_like_a_rule(rest) => 1,
        Some(("P", rest)) if rest.trim_start_matches('-').starts_with(char::is_numeric) => 1,
        _ => line.find(is_space).unwrap_or(line.len()),
    }
}

fn looks_like_a_rule(text: &str) -> bool {
    let has_counts = text.contains('/') && text.contains(|c: char| c.is_ascii_digit());
    let is_one_word = !trim(text).contains([' ', '.']);
    has_counts && (is_one_word || text.parse::<Rule>().is_ok())
}

/// The error for `text`, which is an MCell file.
pub(super) fn mcell_error(text: &str) -> ReadError {
    let value = |key| text.lines().find_map(|line| line.strip_prefix(key)).map(trim);
    let about = value("#GAME").zip(value("#RULE")).map(|(family, rule)| {
        let about: String = format!("{family}, rule {rule}").chars().take(60).collect();
        format!(" ({})", printable(&about))
    });
    let has_two_states = value("#RULE").is_none_or(|rule| rule.parse::<Rule>().is_ok());
    let reason = match value("#GAME") {
        None | Some("Life") if has_two_states => "; Golly can save it as RLE",
        _ => "; its rule has more states, or other neighbours, than can be run",
    };
    fault(text, ErrorKind::Mcell(about.unwrap_or_default(), reason))
}
