//! Reads the `#` lines of a pattern file: its comments, name, rule and position.

use std::io;

use super::{
    BoardFile, Format, Hints, Overrides,
    drawing::starts_with_hash,
    error::{ErrorKind, ReadError},
    rule_spec::{RawRule, RuleSpec},
    source::{Source, is_space, parse_point, strip_keyword, trim},
    write::Output,
};
use crate::{
    board::{Board, Point, Rule},
    text::printable,
};

/// Everything that is known before the cells are read.
#[derive(Debug, Default)]
pub(super) struct Preamble {
    pub(super) overrides: Overrides,
    pub(super) hints: Hints,
    pub(super) metadata: Metadata,
    /// The format that a `#Life` line names.
    pub(super) signature: Option<Format>,
    pub(super) rule: Option<RawRule>,
    /// From `#CXRLE Pos=x,y`.
    pub(super) position: Option<Point>,
    /// From `#CXRLE Gen=n`, or a macrocell file's `#G n`.
    pub(super) generation: u128,
    /// From the last `#P x y`.
    pub(super) block: Option<Point>,
    pub(super) has_plaintext_comment: bool,
    /// How many empty lines lie just above the cells.
    pub(super) empty_lines: u64,
    /// How many lines just above the cells hold only a spreadsheet's separators, such as `,,,`.
    pub(super) separator_only_lines: u64,
    /// How many lines just above the cells hold only spaces, and how many spaces each.
    pub(super) blank_rows: (u64, usize),
    /// The text is the rows of a programming language's list, so it has no header.
    pub(super) is_list: bool,
    pub(super) is_json: bool,
    pub(super) is_drawing: bool,
}

impl Preamble {
    pub(super) fn rule_spec(&mut self) -> Result<RuleSpec, ReadError> {
        RuleSpec::new(self.rule.as_ref(), &self.overrides, &mut self.metadata)
    }

    /// Moves past blank space and `#` lines, and says whether anything follows.
    pub(super) fn skip_to_content(&mut self, source: &mut Source) -> Result<bool, ReadError> {
        loop {
            source.skip(is_space)?;
            if !source.ahead().starts_with('#') || !starts_with_hash(source.ahead()) {
                return Ok(!source.has_ended());
            }
            self.read_hash_line(source)?;
        }
    }

    /// Reads a line that starts with `#`.
    pub(super) fn read_hash_line(&mut self, source: &mut Source) -> Result<(), ReadError> {
        source.load_line()?;
        let line = source.line().split_once('#').map_or("", |(_, line)| line);
        let (keyword, rest) = line.split_at(keyword_length(line));
        let value = trim(rest);
        match keyword {
            "C" | "c" | "D" => self.metadata.add_comment(rest),
            "N" => self.metadata.add_name(value),
            "O" => self.metadata.add_author(value),
            // In old RLE files `#R` is a position, which Golly ignores.
            "R" | "r"
                if value.is_empty()
                    || (parse_point(value).is_some() && self.signature.is_none()) => {}
            "R" | "r" => self.set_rule(source, value),
            "G" if value.is_empty() => {}
            "G" if value.bytes().all(|byte| byte.is_ascii_digit()) => self.set_generation(value),
            "P" if value.is_empty() => self.block = Some(Point::ORIGIN),
            "P" | "p" if parse_point(value).is_some() => self.block = parse_point(value),
            "P" if self.signature.is_some() || self.block.is_some() => {
                return Err(source.unexpected(value, "a block's position, as in `#P -1 2`"));
            }
            "CXRLE" => {
                self.read_position(source, value)?;
                if let Some((_, rest)) = value.split_once("Gen") {
                    let number = rest.trim_start_matches(|c| c == '=' || is_space(c));
                    self.set_generation(number.split(is_space).next().unwrap_or(number));
                }
            }
            "MCell" => return Err(source.location().error(mcell_error(source.ahead()))),
            _ => match strip_keyword(trim(line), "Life").map(trim) {
                Some("1.05") => self.signature = Some(Format::Life105),
                Some("1.06") => self.signature = Some(Format::Life106),
                _ => self.metadata.add_comment(line),
            },
        }
        source.skip_line()
    }

    fn set_generation(&mut self, number: &str) {
        // Golly may group the digits.
        match number.replace(',', "").parse() {
            Ok(generation) => self.generation = generation,
            Err(_) => self.metadata.warn(
                "the file's generation is not a whole number below 2^128, so it was taken as 0",
            ),
        }
    }

    /// Points out what may mislead about the rule of `board`, which has just been read.
    pub(super) fn check_rule(&mut self, board: &Board) {
        let Some(rule) = self.overrides.rule else {
            if board.rule().has_b0() {
                self.metadata.warn(
                    "the rule has B0, and the cells run as they are written; Golly stores and \
                     shows such patterns with dead and live cells exchanged in some generations, \
                     so its results may differ",
                );
            }
            return self.warn_about_rule_in_comment();
        };
        let overrides = Overrides { rule: None, ..self.overrides };
        let own = RuleSpec::new(self.rule.as_ref(), &overrides, &mut Metadata::default());
        if !own.is_ok_and(|own| own.rule == rule) {
            let own = self.rule.as_ref().map_or("B3/S23", |own| &own.text);
            self.metadata.note_former_rule(own);
        }
    }

    /// A comment never sets the rule, so warn if one names a rule other than Life.
    fn warn_about_rule_in_comment(&mut self) {
        let named = self.metadata.comments.iter().find_map(|comment| {
            let rule =
                trim(strip_keyword(trim(comment), "rule")?.trim_start_matches([':', '=', ' ']));
            let is_another = rule
                .parse::<Rule>()
                .map_or(rule.contains('/') && !rule.contains(' '), |rule| rule != Rule::LIFE);
            is_another.then(|| format!("{:.40}", printable(rule)))
        });
        if let Some(rule) = named.filter(|_| self.rule.is_none()) {
            self.metadata
                .warn(&format!("a comment names the rule {rule}, but only --rule would apply it"));
        }
    }

    /// `text` must be a slice of [`Source::ahead`], so that its location can be found.
    pub(super) fn set_rule(&mut self, source: &Source, text: &str) {
        self.rule = Some(RawRule { text: text.into(), location: source.location_of(text) });
    }

    fn read_position(&mut self, source: &Source, fields: &str) -> Result<(), ReadError> {
        if let Some((_, rest)) = fields.split_once("Pos") {
            let value = rest.split(char::is_alphabetic).next().unwrap_or(rest);
            let value = value.trim_matches(|c| c == '=' || is_space(c));
            let invalid = || source.unexpected(value, "a position, as in `Pos=-1,2`");
            self.position = Some(parse_point(value).ok_or_else(invalid)?);
        }
        Ok(())
    }
}

/// A keyword ends at a blank, but `#R23/3` and `#P-1 2` do without one.
fn keyword_length(line: &str) -> usize {
    let is_rule = |rest: &str| {
        let has_counts = rest.contains('/') && rest.contains(|c: char| c.is_ascii_digit());
        rest.parse::<Rule>().is_ok_and(|_| has_counts)
            || (has_counts && !trim(rest).contains([' ', '.']))
    };
    let opens_with_a_number =
        |rest: &str| rest.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    match line.split_at_checked(1) {
        Some(("R" | "r", rest)) if is_rule(rest) => 1,
        Some(("P", rest)) if parse_point(rest).is_some() || opens_with_a_number(rest) => 1,
        _ => line.find(is_space).unwrap_or(line.len()),
    }
}

fn mcell_error(text: &str) -> ErrorKind {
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
    ErrorKind::Mcell(about.unwrap_or_default(), reason)
}

/// Formats with no special line for the name or author use a comment with this label.
const NAME: &str = "Name:";
pub(super) const AUTHOR: &str = "Author:";

/// Comments past this many bytes are dropped, so that an endless one takes no memory.
const MAX_COMMENT_BYTES: usize = 1 << 20;
/// A longer comment is wrapped, as Golly takes the rest of a very long line for cells. Shorter
/// ones keep their lines, which may be laid out with care.
const MAX_UNWRAPPED_BYTES: usize = 500;
/// With its marker, a wrapped line stays within the 70 characters that RLE asks for.
const WRAPPED_BYTES: usize = 60;

#[derive(Debug, Default)]
pub(super) struct Metadata {
    pub(super) name: Option<String>,
    pub(super) comments: Vec<String>,
    pub(super) warnings: Vec<String>,
    comment_bytes: usize,
}

impl Metadata {
    /// The first name is the name; any other is a comment.
    pub(super) fn add_name(&mut self, name: &str) {
        match self.name {
            _ if name.is_empty() => {}
            None => self.name = Some(self.within_limit(name).into()),
            Some(_) => self.push_comment(name),
        }
    }

    pub(super) fn add_author(&mut self, author: &str) {
        self.add_comment(&format!("{AUTHOR} {author}"));
    }

    /// `comment` is what follows its marker. Indentation past one space is kept.
    pub(super) fn add_comment(&mut self, comment: &str) {
        match trim(comment).strip_prefix(NAME) {
            Some(name) if self.name.is_none() => self.add_name(trim(name)),
            _ => self.push_comment(
                comment.strip_prefix(' ').unwrap_or(comment).trim_end_matches(is_space),
            ),
        }
    }

    fn push_comment(&mut self, comment: &str) {
        if self.comment_bytes <= MAX_COMMENT_BYTES {
            let comment = self.within_limit(comment);
            self.comments.push(comment.into());
        }
    }

    /// Counts `text` against the limit, and returns as much of it as fits.
    fn within_limit<'a>(&mut self, text: &'a str) -> &'a str {
        let room = MAX_COMMENT_BYTES.saturating_sub(self.comment_bytes);
        self.comment_bytes += text.len() + size_of::<String>();
        if self.comment_bytes > MAX_COMMENT_BYTES {
            self.warn("only the first megabyte of comments was kept");
        }
        &text[..text.floor_char_boundary(room)]
    }

    /// Says, above any comments that describe the pattern, that they were written for `rule`.
    pub(super) fn note_former_rule(&mut self, rule: &str) {
        if let Some(first) = self.comments.iter().position(|text| !text.starts_with(AUTHOR)) {
            self.comments
                .insert(first, format!("These comments were written for the rule {rule:.40}:"));
        }
    }

    /// Warns of a row that does not start in the column where the first did.
    pub(super) fn check_indentation(&mut self, margin: &mut Option<u64>, column: u64) {
        if *margin.get_or_insert(column) != column {
            self.warn("the rows are unevenly indented; the indentation was ignored");
        }
    }

    /// Gives each warning once.
    pub(super) fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|given| given == warning) {
            self.warnings.push(warning.into());
        }
    }
}

impl BoardFile {
    /// The authors that the comments name.
    pub(crate) fn authors(&self) -> impl Iterator<Item = &str> {
        self.comments.iter().filter_map(|comment| comment.strip_prefix(AUTHOR)).map(trim)
    }

    /// The other comments.
    pub(crate) fn description(&self) -> impl Iterator<Item = &str> {
        self.comments.iter().map(String::as_str).filter(|comment| !comment.starts_with(AUTHOR))
    }
}

/// What a format puts before its name, its author and any other comment.
pub(super) struct CommentPrefixes {
    pub(super) name: &'static str,
    pub(super) author: &'static str,
    pub(super) comment: &'static str,
}

impl CommentPrefixes {
    pub(super) const RLE: Self = Self { name: "#N ", author: "#O ", comment: "#C " };

    pub(super) fn write(
        &self,
        out: &mut Output,
        file: &BoardFile<impl AsRef<Board>>,
    ) -> io::Result<()> {
        let comments = file.comments.iter().map(|comment| match comment.strip_prefix(AUTHOR) {
            Some(author) => (self.author, trim(author)),
            None => (self.comment, comment.as_str()),
        });
        for (marker, text) in file.name.iter().map(|name| (self.name, &name[..])).chain(comments) {
            let text = text.replace('\t', " ");
            let text = printable(&text);
            let markers = std::iter::once(marker).chain(std::iter::repeat(self.comment));
            for (marker, line) in markers.zip(wrapped(&text)) {
                // Reading takes one space off.
                let gap = if line.starts_with(' ') && !marker.ends_with(' ') { " " } else { "" };
                out.line(format!("{marker}{gap}{line}").trim_end())?;
            }
        }
        Ok(())
    }
}

/// The lines to write `text` on. Unlike `word_wrap`, this splits a long word and loses nothing.
fn wrapped(mut text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let is_long = text.len() > MAX_UNWRAPPED_BYTES;
    while is_long && text.len() > WRAPPED_BYTES {
        let start = &text[..text.floor_char_boundary(WRAPPED_BYTES)];
        let (line, gap) = start.rsplit_once(' ').map_or((start, 0), |(line, _)| (line, 1));
        lines.push(line);
        text = &text[line.len() + gap..];
    }
    lines.push(text);
    lines
}
