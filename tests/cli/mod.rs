//! The commands that belong to no one feature.

mod animation;
mod run;
