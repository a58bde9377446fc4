//! Draws the puzzle screen.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Position, Rect},
    style::{Color, Modifier, Stylize},
    text::{Line, Text},
    widgets::{Paragraph, Widget, Wrap},
};

use super::PuzzleScreen;
use crate::{
    analysis::explain,
    engine::board::Point,
    puzzle::{Cell, course},
    terminal::Capabilities,
    viewer::{BoardView, Camera, Mark},
};

const PLANNING_KEYS: &str = "arrows move  Enter flip  Space run  C clear  t hint  n next  q quit";
const RUNNING_KEYS: &str = "Space hurry  n next  q quit";
const FINISHED_KEYS: &str = "Space try again  C clear  t hint  n next  q quit";

impl PuzzleScreen<'_, '_> {
    pub(super) fn draw(&self, area: Rect, buffer: &mut Buffer, capabilities: Capabilities) {
        let [heading, board, messages, keys] = self.areas(area);
        let centred = |text| Paragraph::new(text).centered().wrap(Wrap { trim: true });
        centred(self.heading(capabilities)).render(heading, buffer);
        self.draw_board(board, buffer, capabilities);
        centred(self.messages(capabilities)).render(messages, buffer);
        let help = match (&self.run, self.running()) {
            (None, _) => PLANNING_KEYS,
            (_, Some(_)) => RUNNING_KEYS,
            (_, None) => FINISHED_KEYS,
        };
        centred(Text::from(help)).add_modifier(Modifier::REVERSED).render(keys, buffer);
    }

    pub(super) fn cell_at(&self, area: Rect, position: Position) -> Option<Point> {
        let [_, board, ..] = self.areas(area);
        Camera::fitting(self.bounds(), board).cell_at(board, position)
    }

    /// The heading, board, messages and keys. In a short window the heading shrinks first.
    fn areas(&self, area: Rect) -> [Rect; 4] {
        let board = Constraint::Min(self.attempts.puzzle.size().rows() as u16 + 2);
        let keys = if usize::from(area.width) < PLANNING_KEYS.len() { 2 } else { 1 };
        let rows = [Constraint::Max(7), board, Constraint::Length(4), Constraint::Length(keys)];
        Layout::vertical(rows).areas(area)
    }

    fn heading(&self, capabilities: Capabilities) -> Text<'static> {
        let puzzle = self.attempts.puzzle;
        let title = match course().iter().position(|listed| listed.name == puzzle.name) {
            Some(index) => format!("Puzzle {} of {}: {}", index + 1, course().len(), puzzle.name),
            None => format!("Puzzle: {}", puzzle.name),
        };
        // Show a new best score only after its run has finished.
        let best = self.running().map_or(self.attempts.best(), |run| run.attempt.best_before);
        let best = best.map_or("none".into(), |best| best.to_string());
        let (par, used, allowed) = (puzzle.par(), self.flips.len(), puzzle.max_flips);
        Text::from(vec![
            Line::from(title).bold(),
            Line::from(format!(
                "Par {par}    Your best: {best}    Flips used: {used} of {allowed}"
            )),
            Line::default(),
            Line::from(puzzle.instructions()),
            Line::styled(puzzle.lesson.clone(), capabilities.coloured(Color::Cyan)),
        ])
    }

    fn draw_board(&self, area: Rect, buffer: &mut Buffer, capabilities: Capabilities) {
        let point = |Cell { row, col }| Point::new(row as i64, col as i64);
        let flipped = self.flips.iter().map(|cell| (point(cell), Mark::Flipped));
        let marks: Vec<_> =
            flipped.chain(self.hinted.map(|cell| (point(cell), Mark::Hint))).collect();
        let view = BoardView {
            board: self.generations.board(),
            previous: self.run.as_ref().and_then(|run| run.previous.as_ref()),
            camera: Camera::fitting(self.bounds(), area),
            cursor: self.run.is_none().then_some(self.cursor),
            marks: if self.run.is_none() { &marks } else { &[] },
            capabilities,
        };
        view.render(area, buffer);
    }

    fn messages(&self, capabilities: Capabilities) -> Text<'static> {
        let Some(run) = &self.run else {
            let Point { row, col } = self.cursor;
            let explanation = explain(self.generations.board(), self.cursor);
            let cursor = Line::from(format!("Row {}, column {}: {explanation}", row + 1, col + 1));
            let message = self.message.clone().unwrap_or_default();
            let message = Line::styled(message, capabilities.coloured(Color::Yellow));
            return Text::from(vec![cursor, message]);
        };
        if self.running().is_some() {
            return Text::from(format!("Generation {}", self.generations.number()));
        }
        let [what_happened, score] = self.attempts.verdict(run.attempt);
        let made_par = run.attempt.outcome.score == Some(self.attempts.puzzle.par());
        let colour = if made_par { Color::Green } else { Color::Yellow };
        let score = Line::styled(score, capabilities.coloured(colour)).bold();
        Text::from(vec![what_happened.into(), score])
    }
}
