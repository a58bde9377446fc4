//! Turns lines of text into rows of symbols, and says which of two symbols is the live one.
//!
//! A drawing is a rectangle of two symbols, whether a person typed it or a program printed it. To
//! read a line of one, pass it through [`plain_text`], skip it if [`is_border`], and take its cells
//! with a [`Layout`]. [`live_symbol`] then tells the two symbols apart.
//!
//! Board files and programs' frames share all of this, and both take the best of some candidate
//! layouts. They score them differently. A program's first frame is known, and any line may be
//! passed over as chatter. Nothing is known of a file's cells, and no line of it may be lost.

#![allow(dead_code, unused_imports)]

mod escapes;
pub(super) mod labels;
mod layout;
mod split;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use escapes::plain_text;
pub(crate) use layout::{Layout, RowLabels};
pub(crate) use split::{Split, inside_box, is_border};
pub(crate) use table::{BLANK, Meaning, live_symbol, meaning, normalised};
