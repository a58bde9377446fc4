//! What surrounds the generations: who is playing, the window onto the board, and the pauses,
//! colours and remarks.

pub(crate) mod commentary;
pub(super) mod highlight;
pub(super) mod pace;
pub(crate) mod session;
pub(crate) mod setup;
