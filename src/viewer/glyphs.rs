//! Chooses the character and colour for the one, two or eight dots that share a screen position.

use ratatui::style::{Color, Style};

use crate::{terminal::Capabilities, text};

const SELECTION: Color = Color::Blue;

/// Why a cell is highlighted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    /// The player has changed it.
    Flipped,
    /// The player might change it.
    Hint,
    /// A stamp would bring it to life.
    Preview,
    /// It is being moved away, so it is drawn as dead.
    Lifted,
}

/// How crowded a zoomed-out character is, compared with the others on the screen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Shade {
    Sparse,
    Medium,
    #[default]
    Dense,
}

/// A cell or, when zoomed out, a square of cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Dot {
    pub(super) alive: bool,
    pub(super) was_alive: bool,
    pub(super) has_cursor: bool,
    pub(super) is_selected: bool,
    pub(super) shade: Shade,
    pub(super) mark: Option<Mark>,
}

impl Dot {
    fn is_highlighted(self) -> bool {
        self.has_cursor || self.mark.is_some()
    }

    fn is_drawn(self) -> bool {
        self.alive || self.is_highlighted()
    }

    fn colour(self) -> Color {
        match self.mark {
            Some(Mark::Flipped | Mark::Preview) => return Color::Cyan,
            Some(Mark::Hint) => return Color::Magenta,
            _ => {}
        }
        if self.has_cursor {
            return Color::Yellow;
        } else if self.is_selected {
            return if self.alive { Color::LightCyan } else { SELECTION };
        }
        match (self.was_alive, self.alive) {
            (true, true) => Color::Reset,
            (false, true) => Color::Green,
            (true, false) => Color::Red,
            (false, false) => Color::DarkGray,
        }
    }
}

/// The left (0) or right (1) `half` of a cell that is two columns wide.
pub(super) fn block(dot: Dot, half: usize, capabilities: Capabilities) -> (char, Style) {
    let style = capabilities.coloured(dot.colour());
    let label = |pair| (pair, if dot.alive { style.reversed() } else { style });
    let (pair, style) = match (dot.mark, dot.alive, dot.was_alive) {
        (Some(Mark::Preview), true, _) => ([capabilities.pick('█', '#'); 2], style),
        (Some(Mark::Preview), ..) => ([capabilities.pick('▒', '+'); 2], style),
        _ if dot.has_cursor => label(['[', ']']),
        (Some(Mark::Flipped), ..) => label(['(', ')']),
        (Some(Mark::Hint), ..) => label(['?', '?']),
        (_, false, _) if dot.is_selected && capabilities.colour => ([' '; 2], style),
        (_, false, _) if dot.is_selected => ([capabilities.pick('░', ':'); 2], style),
        (_, true, false) if !capabilities.colour => ([capabilities.pick('▓', '@'); 2], style),
        (_, true, _) => ([capabilities.pick('█', '#'); 2], style),
        (_, false, _) if half == 0 => return (' ', Style::new()),
        (_, false, true) => ([capabilities.pick('×', 'x'); 2], style),
        (_, false, false) => ([capabilities.pick('·', '.'); 2], style),
    };
    (pair[half], if dot.is_selected && capabilities.colour { style.bg(SELECTION) } else { style })
}

/// Two cells, one above the other.
pub(super) fn half_block([upper, lower]: [Dot; 2], capabilities: Capabilities) -> (char, Style) {
    let choose = |symbols: [char; 4], is_shown: fn(Dot) -> bool| {
        symbols[usize::from(is_shown(upper)) + 2 * usize::from(is_shown(lower))]
    };
    let symbols = capabilities.pick([' ', '▀', '▄', '█'], [' ', '"', 'o', '8']);
    let has_selection = upper.is_selected || lower.is_selected;
    if has_selection && !(capabilities.colour && capabilities.unicode) {
        let style = shared_style(&[upper, lower], capabilities);
        return (choose(symbols, Dot::is_drawn), selected(style, capabilities));
    }
    // Half a character can be selected, so a selected dead cell is drawn in the selection's colour.
    let symbol = choose(symbols, |dot| dot.is_drawn() || dot.is_selected);
    let two_colours = capabilities.colour && symbol == '█' && upper.colour() != lower.colour();
    let has_death = upper.was_alive || lower.was_alive;
    if symbol == ' ' && has_death && capabilities.colour {
        // Draw deaths as small marks, so that the shape of the live cells stays clear.
        (choose([' ', '\'', '.', ':'], |dot| dot.was_alive), capabilities.coloured(Color::Red))
    } else if two_colours && lower.colour() == Color::Reset {
        // The terminal's own text colour cannot be a background.
        ('▄', Style::new().bg(upper.colour()))
    } else if two_colours {
        ('▀', capabilities.coloured(upper.colour()).bg(lower.colour()))
    } else if has_selection {
        (symbol, capabilities.coloured(if upper.is_selected { upper } else { lower }.colour()))
    } else {
        (symbol, shared_style(&[upper, lower], capabilities))
    }
}

/// Four rows of two dots, in reading order.
pub(super) fn braille(dots: [Dot; 8], capabilities: Capabilities) -> (char, Style) {
    let (symbol, style) = unselected_braille(dots, capabilities);
    let has_selection = dots.iter().any(|dot| dot.is_selected);
    (symbol, if has_selection { selected(style, capabilities) } else { style })
}

/// `style`, for a character that is at least partly selected.
fn selected(style: Style, capabilities: Capabilities) -> Style {
    match style.fg {
        _ if !capabilities.colour => style.underlined(),
        None | Some(SELECTION) => style.fg(Color::LightCyan).bg(SELECTION),
        Some(_) => style.bg(SELECTION),
    }
}

fn unselected_braille(dots: [Dot; 8], capabilities: Capabilities) -> (char, Style) {
    let drawn = dots.map(Dot::is_drawn);
    if drawn.contains(&true) {
        let symbol = capabilities.pick(text::braille(drawn), braille_in_ascii(drawn));
        (symbol, shared_style(&dots, capabilities))
    } else if capabilities.colour && dots.iter().any(|dot| dot.was_alive) {
        (capabilities.pick('·', '.'), capabilities.coloured(Color::Red))
    } else {
        (' ', Style::new())
    }
}

fn braille_in_ascii(drawn: [bool; 8]) -> char {
    let (upper, lower) = drawn.split_at(4);
    if drawn.iter().filter(|&&is_drawn| is_drawn).count() > 4 {
        '#'
    } else if !lower.contains(&true) {
        '\''
    } else if !upper.contains(&true) {
        ','
    } else {
        ':'
    }
}

/// One style for several dots: a highlighted dot's, or else green if most are newborn, or else
/// their shade.
fn shared_style(dots: &[Dot], capabilities: Capabilities) -> Style {
    let count =
        |was_alive| dots.iter().filter(|dot| dot.alive && dot.was_alive == was_alive).count();
    match dots.iter().find(|dot| dot.is_highlighted()) {
        Some(dot) if capabilities.colour => capabilities.coloured(dot.colour()),
        Some(dot) if dot.has_cursor => Style::new().reversed(),
        None if count(false) > count(true) => capabilities.coloured(Color::Green),
        // Not dark grey, which some themes make invisible.
        _ if dots[0].shade == Shade::Sparse && capabilities.colour => Style::new().fg(Color::Blue),
        _ if dots[0].shade != Shade::Dense => Style::new().dim(),
        _ => Style::new(),
    }
}
