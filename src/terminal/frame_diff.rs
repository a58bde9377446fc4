//! The escape codes that turn one frame into the next, in few bytes, since the line may be slow.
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
struct Pen {
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

/// Starts and ends with the plain pen. What `look` cannot show is left out or replaced.
pub(crate) fn changes(old: &Buffer, new: &Buffer, capabilities: Capabilities) -> String {
    let (mut codes, mut pen, mut position) = (String::new(), Pen::default(), None);
    for (x, y, cell) in old.diff(new) {
        match position {
            Some(at) if at == (x, y) => {}
            Some((col, row)) if row == y && col < x => codes += &format!("\x1b[{}C", x - col),
            _ => codes += &format!("\x1b[{};{}H", y + 1, x + 1),
        }
        pen.change_to(pen.for_cell(cell, capabilities), &mut codes);
        let width = cell.symbol().width();
        match cell.symbol() {
            symbol if capabilities.unicode || symbol.is_ascii() => codes += symbol,
            "…" => codes.push('~'),
            _ => codes += &"?".repeat(width),
        }
        position = Some((x.saturating_add(width as u16), y));
    }
    pen.change_to(Pen::default(), &mut codes);
    codes
}

impl Pen {
    fn for_cell(self, cell: &Cell, capabilities: Capabilities) -> Self {
        let (foreground, background) =
            if capabilities.colour { (cell.fg, cell.bg) } else { Default::default() };
        let shows_no_ink = cell.symbol() == " " && cell.modifier.is_empty();
        let foreground = if shows_no_ink { self.foreground } else { foreground };
        Self { foreground, background, modifier: cell.modifier }
    }

    fn change_to(&mut self, new: Self, codes: &mut String) {
        if *self == new {
            return;
        }
        let mut numbers = Vec::new();
        if new == Self::default() || new.modifier != self.modifier {
            *self = Self::default();
            numbers.push(0);
            let wanted = MODIFIERS.iter().filter(|(modifier, _)| new.modifier.contains(*modifier));
            numbers.extend(wanted.map(|&(_, number)| number));
        }
        numbers.extend((new.foreground != self.foreground).then(|| number(new.foreground)));
        numbers.extend((new.background != self.background).then(|| number(new.background) + 10));
        let numbers: Vec<_> = numbers.iter().map(u8::to_string).collect();
        *codes += &format!("\x1b[{}m", numbers.join(";"));
        *self = new;
    }
}

/// Only the sixteen named colours are used: every terminal has them, and its theme adjusts them.
fn number(colour: Color) -> u8 {
    use Color::*;
    let dark = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    let light =
        [DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White];
    let mut numbered = dark.into_iter().zip(30..).chain(light.into_iter().zip(90..));
    numbered.find(|&(named, _)| named == colour).map_or(39, |(_, number)| number)
}
