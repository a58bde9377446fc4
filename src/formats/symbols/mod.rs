//! Turns lines of text into rows of symbols, and says which of two symbols is the live one.
//!
//! A drawing is a rectangle of two symbols, whether a person typed it or a program printed it. To
//! read a line of one, pass it through [`plain_text`], skip it if [`is_border`], and split it with
//! a [`Layout`]. [`live_symbol`] then tells the two symbols apart.

mod escapes;
mod layout;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use escapes::plain_text;
pub(crate) use layout::{Layout, inside_box, is_border};
pub(crate) use table::{BLANK, Meaning, live_symbol, meaning, normalised};
