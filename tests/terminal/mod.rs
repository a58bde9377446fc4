//! The terminal, whichever command is running.

mod unix;
mod windows;
