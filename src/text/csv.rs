//! Writes CSV in which no cell can become a spreadsheet's formula or a terminal's command.

use std::io::{self, Write};

use super::printable;

/// Who will read the CSV.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CsvStyle {
    Plain,
    /// Starts with a byte order mark, without which Excel reads UTF-8 in a local code page.
    Excel,
}

/// Writes `rows`, of which the first is the header. Every cell is escaped.
pub(crate) fn write_csv(
    mut out: impl Write,
    style: CsvStyle,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
) -> io::Result<()> {
    if style == CsvStyle::Excel {
        out.write_all("\u{feff}".as_bytes())?;
    }
    let mut csv = csv::Writer::from_writer(out);
    for row in rows {
        let cells = row.into_iter().map(|cell| escape_formulas(cell.as_ref()));
        // csv's own conversion would hide a closed pipe inside another error.
        csv.write_record(cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
    }
    csv.flush()
}

/// Puts an apostrophe wherever a spreadsheet could start a formula.
///
/// Many spreadsheets part the fields at `;`. They then take any quotes after it for CSV's own, and
/// drop them. East Asian ones accept the full-width signs too.
fn escape_formulas(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for part in printable(text).split_inclusive(';') {
        let start = part.trim_start_matches(|c: char| c == '"' || c.is_whitespace());
        if start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            escaped.push('\'');
        }
        escaped.push_str(part);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_is_a_formula_whichever_sign_parts_the_fields() {
        const SIGNS: [&str; 6] = ["a", ";", ",", "\"", " ", "="];
        for number in 0..SIGNS.len().pow(4) {
            let sign = |place| SIGNS[number / SIGNS.len().pow(place) % SIGNS.len()];
            let text: String = (0..4).map(sign).collect();
            let mut written = Vec::new();
            write_csv(&mut written, CsvStyle::Plain, [[&text, &text], [&text, &text]]).unwrap();
            for delimiter in *b",;" {
                let mut reader = csv::ReaderBuilder::new();
                reader.delimiter(delimiter).has_headers(false).flexible(true);
                for row in reader.from_reader(&written[..]).records() {
                    let row = row.unwrap();
                    assert!(!row.iter().any(|cell| cell.trim().starts_with('=')), "{text}");
                }
            }
        }
    }
}
