//! A test harness that drives the viewer and its workers without a terminal.

use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::{buffer::Buffer, layout::Rect};

use super::{Afterwards, draw::draw, input, state::Viewer, workers::Workers};
use crate::{
    engine::Resources,
    formats::{self, LoadedBoard, Origin, Overrides},
    oracle::Cells,
    terminal::Capabilities,
};

pub(super) const BLINKER: &str = "5 5\n- - - - -\n- - - - -\n- X X X -\n- - - - -\n- - - - -\n";
pub(super) const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";
pub(super) const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!";
pub(super) const EMPTY_PLANE: &str = "x = 0, y = 0\n!";

pub(super) const FULL: Capabilities = Capabilities { colour: true, unicode: true };
pub(super) const PLAIN: Capabilities = Capabilities { colour: false, unicode: false };

pub(super) struct Harness {
    pub(super) viewer: Viewer,
    workers: Workers,
}

impl Harness {
    /// Opens the board in `text` on a screen of 24 rows and 80 columns.
    pub(super) fn new(text: &str) -> Self {
        let file = formats::read(text.as_bytes(), None, &Overrides::default()).unwrap();
        let loaded =
            LoadedBoard { file, origin: Origin::Named("test".into()), path: None, notice: None };

        let viewer =
            Viewer::new(loaded, Rect::new(0, 0, 80, 24), Resources::default(), Afterwards::Exit);
        Self { viewer, workers: Workers::default() }
    }

    /// Sends an event, and waits for the generation or the save that it requests.
    pub(super) fn send(&mut self, event: Event) -> &mut Self {
        input::handle(&mut self.viewer, event);
        self.wait()
    }

    pub(super) fn wait(&mut self) -> &mut Self {
        self.poll_while(|ui| {
            ui.viewer.playback.target.is_some() || ui.viewer.document.pending_save.is_some()
        })
    }

    /// Waits until every worker is idle, including the search for the fate.
    pub(super) fn wait_until_idle(&mut self) -> &mut Self {
        self.workers.poll(&mut self.viewer, Duration::ZERO).unwrap();
        self.poll_while(|ui| ui.workers.are_busy())
    }

    pub(super) fn poll_while(&mut self, condition: impl Fn(&Self) -> bool) -> &mut Self {
        while condition(self) {
            self.workers.poll(&mut self.viewer, Duration::from_millis(5)).unwrap();
            std::thread::yield_now();
        }
        self
    }

    pub(super) fn keys(&mut self, keys: &str) -> &mut Self {
        keys.chars().fold(self, |ui, typed| ui.send(key(typed)))
    }

    pub(super) fn mouse(&mut self, kind: MouseEventKind, (row, column): (u16, u16)) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    pub(super) fn press(&mut self, code: KeyCode) -> &mut Self {
        self.send(Event::Key(code.into()))
    }

    /// Drags with the left button, from one row and column of the screen to another.
    pub(super) fn drag(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        use MouseEventKind::*;
        let left = MouseButton::Left;
        self.mouse(Down(left), from).mouse(Drag(left), to).mouse(Up(left), to)
    }

    /// Clicks the text `hint` on the last line.
    pub(super) fn click(&mut self, hint: &str) -> &mut Self {
        let column = self.text(PLAIN).lines().last().unwrap().find(hint).expect(hint);
        self.drag((23, column as u16), (23, column as u16))
    }

    /// The row and column of the screen at which a cell is drawn.
    pub(super) fn position_of(&self, row: i64, col: i64) -> (u16, u16) {
        let at = self.viewer.view.camera.offset_of((row, col).into(), self.viewer.board_area());
        (at.0.try_into().unwrap(), at.1.try_into().unwrap())
    }

    pub(super) fn cells(&self) -> Cells {
        self.viewer.board().live_cells().collect()
    }

    pub(super) fn message(&self) -> &str {
        self.viewer.message.as_ref().map_or("", |message| &message.text)
    }

    pub(super) fn frame(&self, capabilities: Capabilities) -> Buffer {
        let mut buffer = Buffer::empty(self.viewer.view.area);
        draw(&self.viewer, capabilities, &mut buffer);
        buffer
    }

    pub(super) fn text(&self, capabilities: Capabilities) -> String {
        let frame = self.frame(capabilities);
        let line = |row: Rect| row.positions().map(|at| frame[at].symbol()).collect::<String>();
        frame.area.rows().map(|row| line(row).trim_end().to_owned() + "\n").collect()
    }
}

/// The key that a terminal would send as this character.
pub(super) fn key(typed: char) -> Event {
    Event::Key(match typed {
        '\r' => KeyCode::Enter.into(),
        '\t' => KeyCode::Tab.into(),
        '\x1b' => KeyCode::Esc.into(),
        '\x01'..='\x1a' => {
            KeyEvent::new(KeyCode::Char((typed as u8 + 0x60).into()), KeyModifiers::CONTROL)
        }
        _ => KeyCode::Char(typed).into(),
    })
}
