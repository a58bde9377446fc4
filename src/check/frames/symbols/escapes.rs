//! Removes a terminal's escape codes, and other invisible characters, from a line.

use std::borrow::Cow;

use super::inside_box;

const ESCAPE: char = '\x1b';
/// What a space looks like on each of the eight backgrounds, from black to white.
const PAINTED_SPACES: [char; 8] = [' ', '▉', '▊', '▇', '▓', '■', '▣', '█'];

/// `line` as a terminal would show it, without colour codes, cursor movements and the like.
///
/// A row that is drawn with nothing but coloured spaces gets a block for each of them, a different
/// one for each colour.
pub(crate) fn plain_text(line: &str) -> Cow<'_, str> {
    if !line.contains(|c| c == ESCAPE || is_invisible(c)) {
        return line.into();
    }
    let (mut plain, mut painted) = (String::new(), String::new());
    let (mut rest, mut space) = (line, ' ');
    while let Some(c) = rest.chars().next() {
        let length = escape_length(rest);
        if let Some(code) = length.map(|length| &rest[..length]) {
            let colours = code.strip_prefix("\x1b[").and_then(|code| code.strip_suffix('m'));
            space = colours.map_or(space, |colours| space_after(colours, space));
        } else if !is_invisible(c) {
            plain.push(c);
            painted.push(if c == ' ' { space } else { c });
        }
        rest = &rest[length.unwrap_or(c.len_utf8())..];
    }
    let is_only_spaces = inside_box(&plain).unwrap_or(&plain).trim().is_empty();
    if is_only_spaces { painted.into() } else { plain.into() }
}

/// Bells, form feeds, zero-width spaces, and the marks that choose an emoji's style.
fn is_invisible(c: char) -> bool {
    matches!(c, '\x07' | '\x0c' | '\u{200b}' | '\u{feff}' | '\u{fe0e}' | '\u{fe0f}')
}

/// The length of the escape code that `text` starts with, if it starts with a whole one.
fn escape_length(text: &str) -> Option<usize> {
    let code = text.strip_prefix(ESCAPE)?;
    let rest = if let Some(parameters) = code.strip_prefix('[') {
        let last = parameters.trim_start_matches(|c| matches!(c, ' '..='?'));
        last.strip_prefix(|c| matches!(c, '@'..='~'))?
    } else if let Some(title) = code.strip_prefix(']') {
        let end = title.trim_start_matches(|c| c != '\x07' && c != ESCAPE);
        end.strip_prefix('\x07').or(end.strip_prefix("\x1b\\"))?
    } else {
        let last = code.trim_start_matches(|c| matches!(c, ' '..='/'));
        last.strip_prefix(|c| matches!(c, '0'..='~'))?
    };
    Some(text.len() - rest.len())
}

/// What a space looks like after the colour code with these parameters.
fn space_after(parameters: &str, mut space: char) -> char {
    let mut numbers = parameters.split([';', ':']).map(|number| number.parse().unwrap_or(0usize));
    while let Some(number) = numbers.next() {
        space = match number {
            0 | 27 | 49 => ' ',
            7 => '█',
            40..=47 | 100..=107 => PAINTED_SPACES[number % 10],
            38 | 48 => {
                let colour = nearest_basic_colour(&mut numbers);
                if number == 48 { PAINTED_SPACES[colour] } else { space }
            }
            _ => space,
        };
    }
    space
}

/// Reads `5;index` or `2;red;green;blue`, and gives the nearest of the eight basic colours.
fn nearest_basic_colour(numbers: &mut impl Iterator<Item = usize>) -> usize {
    let mut next = || numbers.next().unwrap_or(0);
    let is_bright = match (next(), next()) {
        (5, index @ 0..16) => return index % 8,
        (5, index @ 16..232) => [36, 6, 1].map(|unit| (index - 16) / unit % 6 >= 2),
        (5, grey) => [grey >= 244; 3],
        (_, red) => [red, next(), next()].map(|level| level >= 128),
    };
    is_bright.into_iter().rfold(0, |colour, is_bright| colour << 1 | usize::from(is_bright))
}
