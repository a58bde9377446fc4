//! Computes the escape codes that turn one frame into the next, in few bytes, for slow connections.
//!
//! ratatui's own backend spells out both colours at each change and the whole position at each gap,
//! and sends a few bytes even when nothing has changed.

use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color, Modifier},
};
use unicode_width::UnicodeWidthStr;

use super::Capabilities;

const MODIFIERS: [(Modifier, u8); 4] =
    [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)];

/// How the terminal will draw the next character.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct TextStyle {
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

/// Starts and ends in the default style. What the terminal cannot show is dropped or replaced.
pub(crate) fn changes(old: &Buffer, new: &Buffer, capabilities: Capabilities) -> String {
    let (mut codes, mut style, mut position) = (String::new(), TextStyle::default(), None);
    for (x, y, cell) in old.diff(new) {
        match position {
            Some(at) if at == (x, y) => {}
            Some((col, row)) if row == y && col < x => codes += &format!("\x1b[{}C", x - col),
            _ => codes += &format!("\x1b[{};{}H", y + 1, x + 1),
        }
        style.change_to(style.for_cell(cell, capabilities), &mut codes);
        let width = cell.symbol().width();
        match cell.symbol() {
            symbol if capabilities.unicode || symbol.is_ascii() => codes += symbol,
            "…" => codes.push('~'),
            _ => codes += &"?".repeat(width),
        }
        position = Some((x.saturating_add(width as u16), y));
    }
    style.change_to(TextStyle::default(), &mut codes);
    codes
}

impl TextStyle {
    fn for_cell(self, cell: &Cell, capabilities: Capabilities) -> Self {
        let (foreground, background) =
            if capabilities.colour { (cell.fg, cell.bg) } else { Default::default() };
        let is_blank = cell.symbol() == " " && cell.modifier.is_empty();
        let foreground = if is_blank { self.foreground } else { foreground };
        Self { foreground, background, modifier: cell.modifier }
    }

    fn change_to(&mut self, new: Self, codes: &mut String) {
        if *self == new {
            return;
        }
        let mut parameters = Vec::new();
        if new == Self::default() || new.modifier != self.modifier {
            *self = Self::default();
            parameters.push(0);
            let wanted = MODIFIERS.iter().filter(|(modifier, _)| new.modifier.contains(*modifier));
            parameters.extend(wanted.map(|&(_, code)| code));
        }
        parameters.extend((new.foreground != self.foreground).then(|| colour_code(new.foreground)));
        parameters
            .extend((new.background != self.background).then(|| colour_code(new.background) + 10));
        let parameters: Vec<_> = parameters.iter().map(u8::to_string).collect();
        *codes += &format!("\x1b[{}m", parameters.join(";"));
        *self = new;
    }
}

/// Only the sixteen named colours are used: every terminal has them, and its theme adjusts them.
fn colour_code(colour: Color) -> u8 {
    use Color::*;
    let dark = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    let light =
        [DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White];
    let mut numbered = dark.into_iter().zip(30..).chain(light.into_iter().zip(90..));
    numbered.find(|&(named, _)| named == colour).map_or(39, |(_, code)| code)
}
