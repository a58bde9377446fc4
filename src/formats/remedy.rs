//! Finds the flag that gets a faulty file read, by trying it.

use super::{
    Format, Hints, Overrides,
    error::{ErrorKind, ReadError},
    read_text,
    source::Source,
};

/// The start of a file, kept so that it can be read again.
pub(super) struct Start {
    text: String,
    is_whole: bool,
}

impl Start {
    pub(super) fn of(source: &Source) -> Self {
        let (text, is_whole) = (source.ahead(), source.is_all_in_sight());
        let end = text.rfind('\n').filter(|_| !is_whole).unwrap_or(text.len());
        Self { text: text[..end].into(), is_whole }
    }

    /// Adds advice to `error`, which came of reading with `hints`, if some flag would help.
    pub(super) fn advise(
        &self,
        error: ReadError,
        hints: &Hints,
        overrides: &Overrides,
    ) -> ReadError {
        let fault_with = |hints: Hints| {
            let read = Source::new(self.text.as_bytes())
                .and_then(|mut it| read_text(&mut it, hints, overrides));
            // The start of a long file has too few rows for its header.
            read.err().filter(|error| {
                self.is_whole || !matches!(*error.kind, ErrorKind::WrongHeight { .. })
            })
        };
        let reads_as = |format| {
            hints.from.is_none()
                && fault_with(Hints { from: Some(format), ..hints.clone() }).is_none()
        };
        let remedy = match &*error.kind {
            ErrorKind::SymbolsInDoubt(_)
            | ErrorKind::ThirdSymbol(_)
            | ErrorKind::NoRows
            | ErrorKind::SizeAbovePairs
            | ErrorKind::OnlyNumbers
            | ErrorKind::WrongHeight { .. }
                if reads_as(Format::Life106) =>
            {
                "; with --from life106, every pair of numbers is read as a live cell"
            }
            ErrorKind::SymbolsInDoubt([symbol, _]) => {
                match fault_with(Hints { alive: Some(symbol.clone()), ..hints.clone() }) {
                    None => "; say which with --alive SYMBOL",
                    Some(_) => return ErrorKind::NoDrawing.into(),
                }
            }
            ErrorKind::RaggedRow { .. } | ErrorKind::WrongWidth { .. }
                if reads_as(Format::Cells) =>
            {
                "; --from cells fills short rows with dead cells"
            }
            _ => return error,
        };
        error.with_remedy(remedy)
    }
}
