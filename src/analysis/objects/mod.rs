//! Splits cells into still lifes, oscillators and spaceships, and proves that they never meet.
//!
//! An object is a group of cells that comes round again when it is run alone, and that cannot be
//! split into such groups which neither touch nor change what the others do.
//!
//! | Module | Job |
//! |---|---|
//! | `cells` | Lists of cells, and the connected pieces in them |
//! | `dish`, `cycle` | Run a group alone, and keep its phases if it comes round |
//! | `split` | Splits a group that comes round into its objects |
//! | `laboratory` | Those two together, remembering the answers |
//! | `grouping` | Chooses which groups of pieces to try |
//! | `meeting` | Whether, and when, objects disturb each other |
//! | `settlement` | A plane that is nothing but objects that never meet |
//! | `inventory` | What objects there are on any board, and how many other cells |

mod cells;
mod cycle;
mod dish;
mod effort;
mod grouping;
mod habitat;
mod index;
mod inventory;
mod laboratory;
mod meeting;
mod settlement;
mod spaceship;
mod split;

pub(super) use cells::{Cell, bounds_of};
pub(super) use cycle::{Cycle, Object};
pub(super) use habitat::Habitat;
pub(super) use inventory::{Inventory, Search};
pub(super) use settlement::Settlement;
pub(crate) use spaceship::spaceship_near;
