//! Reads a board in any format: decodes the bytes, finds the format, has that format's module read
//! the text, and applies the user's `--rule`, `--edges` and `--size`.

use std::io::Read;

use super::{
    board_file::BoardFile,
    decode::{MAX_BYTES, decode, read_bytes},
    detect::detect,
    drawing,
    error::{ErrorKind, ReadError, refusal},
    format::Format,
    hints::Hints,
    life105, life106, macrocell,
    overrides::{Overrides, apply_overrides, centred_corner},
    plaintext, rle,
    scan::{find, first_line, offset_in},
};
use crate::board::Point;

const FENCE: &str = "```";

/// Refuses a file by its length alone, so that none of it need be read.
pub(super) fn check_length(bytes: u64) -> Result<(), ReadError> {
    if bytes > MAX_BYTES { Err(ErrorKind::TooLong.into()) } else { Ok(()) }
}

/// Reads a board, of which nothing is known but perhaps the format that its extension names.
pub(crate) fn read(
    input: impl Read,
    extension: Option<Format>,
    overrides: &Overrides,
) -> Result<BoardFile, ReadError> {
    read_with_hints(input, &Hints { extension, ..Hints::default() }, overrides)
}

/// Like [`read`], but the user may have named the format or the live symbol.
pub(crate) fn read_with_hints(
    input: impl Read,
    hints: &Hints,
    overrides: &Overrides,
) -> Result<BoardFile, ReadError> {
    let bytes = read_bytes(input)?;
    let text = decode(&bytes);
    read_text(&text, hints, overrides).map_err(|mut error| {
        error.remedy = remedy(&text, &error.kind, hints, overrides);
        error.located_in(&text)
    })
}

fn read_text(whole: &str, hints: &Hints, overrides: &Overrides) -> Result<BoardFile, ReadError> {
    let text = inside_fence(whole)?;
    let format = detect(text, hints)?;
    let mut file = match format {
        Some(Format::Rle) => rle::read(text, overrides)?,
        Some(Format::Macrocell) => macrocell::read(text, overrides)?,
        Some(Format::Cells) => plaintext::read(text, overrides)?,
        Some(Format::Life105) => life105::read(text, overrides)?,
        Some(Format::Life106) => life106::read(text, hints.is_row_first, overrides)?,
        _ => drawing::read(whole, text, hints, overrides)?,
    };
    let is_drawing = format.is_none() && file.format != Format::Life106;
    if hints.alive.is_some() && !is_drawing {
        file.warnings
            .push(format!("--alive was ignored, as this is {} and not a drawing", file.format));
    }
    if hints.is_row_first && file.format != Format::Life106 {
        file.warnings.push("--row-first was ignored, as this is not a list of pairs".into());
    }
    let corner = match file.board.size() {
        Some(size) if matches!(file.format, Format::Rle | Format::Macrocell) => {
            centred_corner(size)
        }
        _ => Point::ORIGIN,
    };
    Ok(BoardFile { board: apply_overrides(file.board, corner, overrides)?, ..file })
}

/// What stands in the Markdown fence of `text`, or all of it if it has none.
fn inside_fence(text: &str) -> Result<&str, ReadError> {
    if find(text, FENCE).is_none() {
        return Ok(text);
    }
    let fences: Vec<&str> =
        text.lines().filter(|line| line.trim_start().starts_with(FENCE)).take(3).collect();
    match fences[..] {
        [] => Ok(text),
        [open, close] => Ok(first_line(&text[offset_in(text, open)..offset_in(text, close)]).1),
        [.., last] => Err(refusal(last, "expected one Markdown fence, opened and closed")),
    }
}

/// Advice on a flag that settles what is ambiguous. It is given only if the flag is seen to work.
fn remedy(
    text: &str,
    kind: &ErrorKind,
    hints: &Hints,
    overrides: &Overrides,
) -> Option<&'static str> {
    let from = |format: Format| Hints { from: hints.from.or(Some(format)), ..hints.clone() };
    let (hints, advice) = match kind {
        ErrorKind::AmbiguousSymbols([symbol, _]) => (
            Hints { alive: Some(symbol.clone()), ..hints.clone() },
            "; say which with --alive SYMBOL",
        ),
        ErrorKind::MayBePairs(_) => {
            (from(Format::Life106), "; --from life106 reads every pair as a live cell")
        }
        ErrorKind::PairsOrRows => {
            (from(Format::Binary), "; say which with --from life106 or --from binary")
        }
        ErrorKind::UnevenRow { .. } => {
            (from(Format::Cells), "; --from cells fills short rows with dead cells")
        }
        ErrorKind::EmptyLine => (from(Format::Cells), "; --from cells reads it as a dead row"),
        _ => return None,
    };
    read_text(text, &hints, overrides).is_ok().then_some(advice)
}
