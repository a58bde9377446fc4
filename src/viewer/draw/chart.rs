//! Draws the population of recent generations as bars, scaled from its lowest to its highest.

use ratatui::{buffer::Buffer, layout::Rect, style::Color, text::Line, widgets::Widget};

use super::panel;
use crate::{
    terminal::Capabilities,
    text::{bar_rows, number::grouped},
    viewer::state::Viewer,
};

const MAX_SPARKLINE_BARS: usize = 30;
const PANEL_WIDTH: u16 = 40;
const PANEL_HEIGHT: u16 = 7;

/// One row of bars, or nothing until there are two to compare.
pub(super) fn sparkline(viewer: &Viewer, capabilities: Capabilities, width: usize) -> String {
    let populations = latest(viewer, width.min(MAX_SPARKLINE_BARS));
    if populations.len() < 2 { String::new() } else { bars(&populations, 1, capabilities).concat() }
}

/// A taller chart with its range, in the bottom right corner of `area`.
pub(super) fn draw(viewer: &Viewer, capabilities: Capabilities, buffer: &mut Buffer) {
    let area = viewer.board_area();
    let area = Rect::new(area.right(), area.bottom(), PANEL_WIDTH, PANEL_HEIGHT).clamp(area);
    let populations = latest(viewer, usize::from(area.width).saturating_sub(4));
    let (low, high) = range(&populations);
    let first = viewer.playback.populations.iter().rev().take(populations.len()).next_back();
    let first = grouped(first.map_or(0, |&(generation, _)| generation));
    let up_to = if high > low { format!(" to {}", grouped(high)) } else { String::new() };
    let top = format!("Population {}{up_to}", grouped(low));
    let inside = panel([&top, &format!("since generation {first}")], capabilities, area, buffer);
    for (bars, row) in
        bars(&populations, inside.height, capabilities).into_iter().zip(inside.rows())
    {
        Line::styled(bars, capabilities.coloured(Color::Cyan)).render(row, buffer);
    }
}

fn latest(viewer: &Viewer, count: usize) -> Vec<u128> {
    let earlier = viewer.playback.populations.len().saturating_sub(count);
    viewer.playback.populations.iter().skip(earlier).map(|&(_, population)| population).collect()
}

fn range(populations: &[u128]) -> (u128, u128) {
    let (low, high) = (populations.iter().min(), populations.iter().max());
    (low.copied().unwrap_or(0), high.copied().unwrap_or(0))
}

/// The rows of the chart, from the top.
fn bars(populations: &[u128], height: u16, capabilities: Capabilities) -> Vec<String> {
    let eighths: Vec<char> = capabilities.pick(" ▁▂▃▄▅▆▇█", " __..==##").chars().collect();
    let (low, high) = range(populations);
    let level = |population: u128| {
        let share = (population - low) as f64 / (high - low).max(1) as f64;
        1 + (share * (f64::from(height) * 8.0 - 1.0)).round() as usize
    };
    bar_rows(&populations.iter().copied().map(level).collect::<Vec<_>>(), height.into(), &eighths)
}
