//! Draws the puzzle screen.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Position, Rect},
    style::{Color, Stylize},
    text::{Line, Text},
    widgets::Widget,
};

use super::{
    Cell, Goal,
    attempts::{describe_score, what_happened},
    course,
    panels::{Panel, centred, draw_keys, panel_height},
    screen::{PuzzleScreen, RunState},
};
use crate::{
    analysis::explain,
    board::{Board, Point},
    terminal::Capabilities,
    viewer::{BoardView, Mark},
};

const PLANNING_KEYS: &str =
    "arrows move  Enter flip  Space run  s step  C clear  t hint (forfeits par)";
const PLAYING_KEYS: &str = "Space hurry  s step  b step back";
const PAUSED_KEYS: &str = "s step  b step back  Space run on  Enter try again";
const FINISHED_KEYS: &str = "Space try again  b step back  C clear  t hint (forfeits par)";
const LEAVING_KEYS: &str = "n next puzzle  p previous  L list  q quit";

/// The most generations to show beside the board while the player flips.
const MAX_PREVIEWS: u16 = 4;

impl PuzzleScreen<'_, '_> {
    pub(super) fn draw(&self, area: Rect, buffer: &mut Buffer, capabilities: Capabilities) {
        let [heading, boards, messages, keys] = self.areas(area);
        centred(self.heading(capabilities)).render(heading, buffer);
        let first = self.run.as_ref().map_or(0, |run| run.generation);
        for (generation, panel) in (first..).zip(self.panels(boards)) {
            self.draw_board(generation, panel, buffer, capabilities);
        }
        centred(self.messages(capabilities)).render(messages, buffer);
        let help = match self.run_state() {
            None => PLANNING_KEYS,
            Some(RunState::Playing) => PLAYING_KEYS,
            Some(RunState::Paused) => PAUSED_KEYS,
            Some(RunState::AtEnd) => FINISHED_KEYS,
        };
        draw_keys(&[help, LEAVING_KEYS], keys, buffer);
    }

    pub(super) fn cell_at(&self, area: Rect, position: Position) -> Option<Point> {
        let [_, boards, ..] = self.areas(area);
        self.panels(boards).first()?.cell_at(position)
    }

    /// The heading, boards, messages and keys. In a short window the heading shrinks first.
    fn areas(&self, area: Rect) -> [Rect; 4] {
        let boards = Constraint::Min(panel_height(self.attempts.puzzle.size()));
        let keys = if usize::from(area.width) < PLANNING_KEYS.len() { 3 } else { 2 };
        let rows = [Constraint::Max(7), boards, Constraint::Length(5), Constraint::Length(keys)];
        Layout::vertical(rows).areas(area)
    }

    /// One for each generation on the screen: during a run one, and before it as many as fit.
    fn panels(&self, area: Rect) -> Vec<Panel> {
        let most = if self.run.is_some() { 1 } else { 1 + MAX_PREVIEWS };
        Panel::row(area, self.attempts.puzzle.size(), most)
    }

    fn heading(&self, capabilities: Capabilities) -> Text<'static> {
        let puzzle = self.attempts.puzzle;
        let title = match course().iter().position(|listed| listed.name == puzzle.name) {
            Some(index) => format!("Puzzle {} of {}: {}", index + 1, course().len(), puzzle.name),
            None => format!("Puzzle: {}", puzzle.name),
        };
        // Show a new best score only after its run has finished.
        let unfinished = self.run.as_ref().filter(|run| !run.has_finished);
        let best = unfinished.map_or(self.attempts.history.best, |run| run.attempt.best_before);
        let best = best.points.map_or("none".into(), |best| best.to_string());
        let (par, used, allowed) = (puzzle.par(), self.flips.len(), puzzle.max_flips);
        let hinted = if self.attempts.history.has_seen_a_hint { "    Hint taken" } else { "" };
        Text::from(vec![
            Line::from(title).bold(),
            Line::from(format!(
                "Par {par}    Your best: {best}    Flips used: {used} of {allowed}{hinted}"
            )),
            Line::default(),
            Line::from(puzzle.instructions()),
            Line::styled(puzzle.lesson.clone(), capabilities.coloured(Color::Cyan)),
        ])
    }

    /// `None` only if there is no memory for 64 cells.
    fn board(&self, generation: u32) -> Option<Board> {
        self.attempts.puzzle.board(&self.flips, generation).ok()
    }

    fn draw_board(
        &self,
        generation: u32,
        panel: Panel,
        buffer: &mut Buffer,
        capabilities: Capabilities,
    ) {
        let Some(board) = &self.board(generation) else { return };
        let previous = generation.checked_sub(1).and_then(|previous| self.board(previous));
        let point = |Cell { row, col }| Point::new(row as i64, col as i64);
        let flipped = self.flips.iter().map(|cell| (point(cell), Mark::Flipped));
        let marks: Vec<_> =
            flipped.chain(self.hinted.iter().map(|&cell| (point(cell), Mark::Hint))).collect();
        let is_editable = self.run.is_none() && generation == 0;
        let view = BoardView {
            previous: previous.as_ref(),
            cursor: is_editable.then_some(self.cursor),
            marks: if is_editable { &marks } else { &[] },
            ..panel.view(board, capabilities)
        };
        let label =
            if generation == 0 { "Your board".into() } else { format!("Generation {generation}") };
        panel.draw(&label, view, buffer);
    }

    fn messages(&self, capabilities: Capabilities) -> Text<'static> {
        let Some(run) = &self.run else {
            let Point { row, col } = self.cursor;
            let explanation = self.board(0).map(|board| explain(&board, self.cursor));
            let explanation = explanation.unwrap_or_default();
            let cursor = Line::from(format!("Row {}, column {}: {explanation}", row + 1, col + 1));
            let message = self.message.clone().unwrap_or_default();
            let message = Line::styled(message, capabilities.coloured(Color::Yellow));
            return [cursor]
                .into_iter()
                .chain(self.score_so_far(capabilities))
                .chain([message])
                .collect();
        };
        if !run.has_finished {
            return Text::default();
        }
        let (puzzle, outcome) = (self.attempts.puzzle, run.attempt.outcome);
        let colour = if puzzle.is_at_par(run.attempt.score) { Color::Green } else { Color::Yellow };
        let daily = self.attempts.history.daily_result(puzzle).into_iter().map(Line::from);
        let lines = [
            Line::from(what_happened(outcome)),
            Line::styled(describe_score(puzzle, run.attempt), capabilities.coloured(colour)).bold(),
            Line::from(run.rank.clone()),
        ];
        lines.into_iter().chain(daily).collect()
    }

    /// The next few generations say nothing of how long a board lasts, so this does.
    fn score_so_far(&self, capabilities: Capabilities) -> Option<Line<'static>> {
        let puzzle = self.attempts.puzzle;
        let score = puzzle.score(&self.flips).score.filter(|_| puzzle.goal == Goal::Outlast)?;
        let line = format!("As it stands, this board scores {score}.");
        if score != puzzle.par() || self.attempts.history.has_seen_a_hint {
            return Some(Line::from(line).bold());
        }
        let line = line + " That is par: Space runs and records it.";
        Some(Line::styled(line, capabilities.coloured(Color::Green)).bold())
    }
}
