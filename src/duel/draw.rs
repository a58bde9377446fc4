//! Draws the duel's screen: the last turn, the board now, and what the cursor's flip would make of it.

use ratatui::{
    buffer::Buffer,
    layout::{self, Constraint, Layout, Rect},
    style::{Color, Style, Stylize},
    text::{Line, Span, Text},
    widgets::Widget,
};

use super::{
    Duel, RULES, describe_flip,
    rules::{CELLS, Outcome, Position, SIDE, Side, TURNS},
};
use crate::{
    board::{Board, Grid, Point, Rule, Size},
    puzzle::panels::{Panel, centred, draw_keys, panel_height},
    terminal::Capabilities,
    text::shortened,
};

const MAX_NAME_COLUMNS: usize = 16;
const LEGEND: &str = "Highlights and signed numbers compare a flip with flipping nothing.";

pub(super) fn board_size() -> Size {
    Size::new(SIDE as u64, SIDE as u64).expect("ten is a valid side")
}

pub(super) struct DuelScreen<'a> {
    pub(super) duel: &'a Duel,
    pub(super) cursor: usize,
    /// Whether one more `q` gives the duel up.
    pub(super) is_leaving: bool,
    pub(super) capabilities: Capabilities,
}

/// One of the boards on the screen.
struct Picture {
    label: String,
    position: Position,
    /// What it would have been without the flip that led to it.
    without_flip: Position,
    /// A cell, and the brackets to put round it.
    marked: Option<(usize, [char; 2])>,
}

impl DuelScreen<'_> {
    pub(super) fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let [title, rules, boards, counts, messages, keys] = areas(area);
        centred(self.title()).render(title, buffer);
        centred(Text::from_iter(RULES)).render(rules, buffer);
        for (panel, picture) in panels(boards).into_iter().zip(self.pictures()) {
            if let (Some(panel), Some(picture)) = (panel, picture) {
                self.draw_picture(&picture, panel, buffer);
                centred(self.counts(picture.position)).render(panel.column_of(counts), buffer);
            }
        }
        if let [.., Some(panel)] = panels(boards) {
            centred(self.banner()).render(panel.column_of(boards), buffer);
        }
        centred(self.messages()).render(messages, buffer);
        draw_keys(&[self.keys()], keys, buffer);
    }

    pub(super) fn cell_at(&self, area: Rect, position: layout::Position) -> Option<Point> {
        let [_, _, boards, ..] = areas(area);
        let [_, now, _] = panels(boards);
        now?.cell_at(position)
    }

    fn is_persons_turn(&self) -> bool {
        !self.duel.is_over() && self.duel.computers_turn().is_none()
    }

    fn name(&self, side: Side) -> String {
        shortened(&self.duel.name(side), MAX_NAME_COLUMNS).into()
    }

    /// Cyan and yellow differ for the colour-blind too, and the letters differ for everyone.
    fn style(&self, side: Side) -> Style {
        self.capabilities.coloured(if side == Side::X { Color::Cyan } else { Color::Yellow }).bold()
    }

    fn title(&self) -> Line<'static> {
        let player = |side: Side| {
            Span::styled(format!("{} ({})", self.name(side), side.letter()), self.style(side))
        };
        let turn = self.duel.position().turns() + u32::from(!self.duel.is_over());
        let turn = format!("    Turn {turn} of {TURNS}").bold();
        Line::from(vec![player(Side::X), " against ".into(), player(Side::O), turn])
    }

    /// The last flip, the board now, and the preview.
    fn pictures(&self) -> [Option<Picture>; 3] {
        let (now, last_turn) = (self.duel.position(), self.duel.last_turn());
        let last = last_turn.map(|(before, cell)| Picture {
            label: format!("{}'s flip", self.name(before.side_to_move())),
            position: before.flipped(cell),
            without_flip: before,
            marked: Some((cell, ['(', ')'])),
        });
        let current = Picture {
            label: if self.duel.is_over() { "The end" } else { "Now" }.into(),
            position: now,
            without_flip: last_turn.map_or(now, |(before, _)| before.next_generation()),
            marked: self.is_persons_turn().then_some((self.cursor, ['[', ']'])),
        };
        let preview = self.is_persons_turn().then(|| Picture {
            label: preview_label(now, self.cursor).into(),
            position: now.after_turn(self.cursor),
            without_flip: now.next_generation(),
            marked: None,
        });
        [last, Some(current), preview]
    }

    fn draw_picture(&self, picture: &Picture, panel: Panel, buffer: &mut Buffer) {
        let Ok(empty) = Grid::new(board_size()) else { return };
        let empty = Board::bounded(empty, false, Rule::LIFE);
        panel.draw(&picture.label, panel.view(&empty, self.capabilities), buffer);
        for cell in 0..CELLS {
            let point = Point::new((cell / SIDE) as i64, (cell % SIDE) as i64);
            let Some((x, y)) = panel.place_of(point) else { continue };
            let owner = picture.position.owner(cell);
            if let Some(side) = owner {
                buffer[(x, y)].reset();
                buffer[(x, y)].set_char(side.letter()).set_style(self.style(side));
            }
            if owner != picture.without_flip.owner(cell) {
                buffer[(x, y)].set_style(Style::new().reversed());
            }
            if let Some((_, [open, close])) = picture.marked.filter(|&(marked, _)| marked == cell) {
                let style = Style::reset().bold();
                buffer[(x - 1, y)].set_char(open).set_style(style);
                buffer[(x + 1, y)].set_char(close).set_style(style);
            }
        }
    }

    /// The result, where the preview was.
    fn banner(&self) -> Text<'static> {
        let end = self.duel.position();
        let headline = match end.outcome() {
            None => return Text::default(),
            Some(Outcome::Drawn) => Line::from(" A draw ").bold(),
            Some(Outcome::Won(side)) => {
                Line::styled(format!(" {} wins! ", self.name(side)), self.style(side))
            }
        };
        let mut lines = vec![Line::default(); SIDE / 2];
        lines.extend([headline.reversed(), Line::default(), self.counts(end)]);
        Text::from(lines)
    }

    fn counts(&self, position: Position) -> Line<'static> {
        let count = |side: Side| {
            Span::styled(format!("{} {}", side.letter(), position.count(side)), self.style(side))
        };
        Line::from(vec![count(Side::X), "   ".into(), count(Side::O)])
    }

    fn messages(&self) -> Text<'static> {
        let (now, last_turn) = (self.duel.position(), self.duel.describe_last_turn());
        let side = now.side_to_move();
        let next = match now.outcome() {
            Some(Outcome::Won(winner)) => {
                Line::styled(self.duel.describe_result(), self.style(winner))
            }
            Some(Outcome::Drawn) => Line::from(self.duel.describe_result()).bold(),
            None if self.is_leaving => {
                Line::from(format!("Give up? {}", self.duel.describe_result())).bold()
            }
            None if self.is_persons_turn() => {
                let verb = if now.owner(self.cursor).is_some() { "kills" } else { "places" };
                let flip = describe_flip(now, self.cursor);
                Line::styled(
                    format!("{}'s turn. Enter {verb} {flip}.", self.name(side)),
                    self.style(side),
                )
            }
            None => Line::styled(format!("{} is thinking...", self.name(side)), self.style(side)),
        };
        Text::from(vec![Line::from(LEGEND).dim(), Line::from(last_turn.unwrap_or_default()), next])
    }

    fn keys(&self) -> &'static str {
        if self.duel.offers_next_level() {
            "n next level  r rematch  q quit"
        } else if self.duel.is_over() {
            "r rematch  q quit"
        } else if self.is_leaving {
            "q give up  arrows play on"
        } else if !self.is_persons_turn() {
            ""
        } else if self.duel.result().is_some() {
            "arrows move  Enter flip  q give up"
        } else {
            "arrows move  Enter flip  q quit"
        }
    }
}

/// A flip that would end the duel says so, since a count of 0 is easily missed.
fn preview_label(now: Position, cell: usize) -> &'static str {
    match now.after_turn(cell).outcome() {
        None => "If you flip here",
        Some(Outcome::Drawn) => "This flip draws",
        Some(Outcome::Won(winner)) if winner == now.side_to_move() => "This flip wins",
        Some(Outcome::Won(_)) => "This flip loses",
    }
}

/// The title, rules, boards, counts, messages and keys. In a short window the rules go first.
fn areas(area: Rect) -> [Rect; 6] {
    use Constraint::{Length, Max, Min};
    let boards = Min(panel_height(board_size()));
    let [title, rules, boards, _, messages, keys] =
        Layout::vertical([Length(2), Max(4), boards, Length(1), Length(3), Length(1)]).areas(area);
    let bottom = Panel::row(boards, board_size(), 1).first().map_or(boards.y, Panel::bottom);
    let counts = Rect { y: bottom, height: 1, ..boards }.intersection(area);
    [title, rules, boards, counts, messages, keys]
}

/// Where each of the three pictures goes. A narrow window loses the last flip, and then the preview.
fn panels(area: Rect) -> [Option<Panel>; 3] {
    match Panel::row(area, board_size(), 3)[..] {
        [last, now, preview] => [Some(last), Some(now), Some(preview)],
        [now, preview] => [None, Some(now), Some(preview)],
        [now] => [None, Some(now), None],
        _ => [None; 3],
    }
}
