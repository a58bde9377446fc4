//! Shades a zoomed-out board by density. Without it, every dot that covers a live cell would look
//! the same, and a large machine would be one solid shape.
//!
//! A character has eight dots but one colour. So the colour gives the character's density, and
//! within it the dots that are much sparser than its densest are left out. The densest always
//! stays, so a lone glider can still be seen.

use super::glyphs::{Dot, Shade};
use crate::board::{Board, Size};

/// How many parts of the board may be sampled, so that the cost follows the screen's size.
const SAMPLES_PER_FRAME: usize = 1 << 16;
const MAX_SAMPLES_PER_DOT: usize = 256;
/// Smaller dots than 2^this cells across show shapes, which leaving some out would spoil.
const MIN_THINNED_ZOOM: u32 = 3;

/// Shades `dots`, each 2^`zoom` cells across, of which the first is at `top`, `left`.
pub(super) fn shade(
    dots: &mut [Dot],
    board: &Board,
    (top, left): (i64, i64),
    zoom: u32,
    size: Size,
) -> Option<()> {
    let live_dots = dots.iter().filter(|dot| dot.alive).count();
    let samples = SAMPLES_PER_FRAME.checked_div(live_dots)?.min(MAX_SAMPLES_PER_DOT);
    let density = board.density(top, left, zoom, size, Some(samples as u64))?;
    let shares = Vec::from_iter((0..size.rows()).flat_map(|row| density.row(row)).copied());
    let full = full_density(&shares)?;
    for row in (0..size.rows()).step_by(4) {
        for col in (0..size.cols()).step_by(2) {
            let places = (0..8).map(|n| (row + n / 2) * size.cols() + col + n % 2);
            let densest = places.clone().map(|at| shares[at]).fold(0.0, f32::max);
            let shade = match densest / full {
                0.75.. => Shade::Dense,
                0.35.. => Shade::Medium,
                _ => Shade::Sparse,
            };
            for at in places {
                let is_left_out = zoom >= MIN_THINNED_ZOOM && shares[at] < densest / 2.0;
                let alive = dots[at].alive && !is_left_out;
                dots[at] = Dot { alive, was_alive: alive, shade, ..dots[at] };
            }
        }
    }
    Some(())
}

/// The density that the others are compared with: the one that a tenth of the live dots exceed.
fn full_density(shares: &[f32]) -> Option<f32> {
    let mut live = Vec::from_iter(shares.iter().copied().filter(|&share| share > 0.0));
    let rank = live.len().checked_sub(1)? * 9 / 10;
    Some(*live.select_nth_unstable_by(rank, f32::total_cmp).1)
}
