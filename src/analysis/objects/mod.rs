//! Splits cells into still lifes, oscillators and spaceships, and proves that they never collide.
//!
//! An object is a group of cells that repeats when it is run alone, and that cannot be split into
//! smaller such groups which neither touch nor affect each other.
//!
//! | Module | Job |
//! |---|---|
//! | `components` | Splits cells into connected pieces |
//! | `isolated_run`, `cycle` | Run a group alone, and keep its phases if it repeats |
//! | `split` | Splits a group that repeats into its objects |
//! | `object_cache` | Does both, and caches the answers |
//! | `grouping` | Chooses which groups of pieces to test |
//! | `paths` | When moving rectangles meet |
//! | `collision` | Whether, and when, objects affect each other |
//! | `ash` | Proves that a plane is nothing but objects that never collide |
//! | `streams` | Proves that a plane is a gun or a puffer, and what it has emitted |
//! | `inventory` | Finds the objects on any board, settled or not |
//! | `spaceship` | Finds the spaceship at one place |

mod ash;
mod budget;
mod collision;
mod components;
mod cycle;
mod grouping;
mod inventory;
mod isolated_run;
mod object_cache;
mod paths;
mod spaceship;
mod spatial_index;
mod split;
mod streams;

pub(super) use ash::Ash;
pub(super) use budget::{Budget, OverBudget};
pub(super) use components::bounds_of;
pub(super) use cycle::{Cycle, Object};
pub(super) use grouping::busiest_place;
pub(super) use inventory::{Inventory, SearchLimits};
pub(crate) use spaceship::{Spaceship, spaceship_near};
pub(super) use streams::{OBSERVE_EVERY, Streams};
