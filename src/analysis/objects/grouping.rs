//! Chooses which groups of pieces to try as objects.
//!
//! Most objects are one connected piece. A piece that does not come round alone is loose, and is
//! tried with the loose pieces ever further from it, and then with the objects beside those too.
//! Objects that turn out to meet are loose again, as one piece.

use std::{collections::BTreeSet, mem};

use super::{
    Object,
    cells::{Cell, bounds_of, overlap, pieces},
    dish::is_small_enough,
    effort::Spent,
    index::Index,
    laboratory::Laboratory,
    meeting::{REACH, Times, Traffic},
};
use crate::engine::board::Rectangle;

/// How far apart the pieces of one object may be, in the order tried.
const GAPS: [u64; 5] = [REACH, 4, 8, 16, 32];
/// The longest period that a piece is tried for, before it has any company.
const SHORT_PERIOD: u64 = 16;
/// A group stops gathering pieces once it has this many cells.
const MAX_GROUP_CELLS: usize = 3000;
/// How often objects that meet are regrouped.
const MAX_ROUNDS: usize = 8;

/// The numbers of some pieces.
type Group = BTreeSet<usize>;

enum State {
    Untried,
    Loose,
    /// Loose, and already tried with everything near it.
    Hopeless,
    Object(Object),
    /// Its cells have passed to other pieces.
    Gone,
}

struct Piece {
    cells: Vec<Cell>,
    bounds: Rectangle,
    state: State,
}

/// The pieces of a board, on their way to being objects.
pub(super) struct Grouping<'a> {
    pub(super) laboratory: Laboratory<'a>,
    longest_period: u64,
    pieces: Vec<Piece>,
    index: Index,
}

impl<'a> Grouping<'a> {
    pub(super) fn new(
        cells: &[Cell],
        mut laboratory: Laboratory<'a>,
        longest_period: u64,
    ) -> Result<Self, Spent> {
        let connected = pieces(cells, &mut laboratory.effort)?;
        let (pieces, index) = Default::default();
        let mut grouping = Self { laboratory, longest_period, pieces, index };
        for cells in connected {
            grouping.laboratory.effort.spend(16)?;
            grouping.add(cells, State::Untried);
        }
        Ok(grouping)
    }

    /// Whether every cell is in an object, and no two meet within `times`. Stops once it is not so.
    pub(super) fn is_all_objects(&mut self, times: &Times) -> Result<bool, Spent> {
        for seed in 0..self.pieces.len() {
            if !self.explain(seed, &GAPS, self.longest_period)? {
                return Ok(false);
            }
        }
        self.resolve_meetings(times, true)
    }

    /// Finds what objects it can in `focus`. Says whether there was the effort to try everything.
    pub(super) fn find_objects(&mut self, focus: Rectangle, times: &Times) -> Result<bool, Spent> {
        let in_focus = |&seed: &usize| overlap(self.pieces[seed].bounds, focus);
        let seeds: Vec<usize> = (0..self.pieces.len()).filter(in_focus).collect();
        for &seed in &seeds {
            self.explain(seed, &GAPS[..1], SHORT_PERIOD)?;
        }
        for piece in self.pieces.iter_mut().filter(|piece| matches!(piece.state, State::Hopeless)) {
            piece.state = State::Loose;
        }
        let reserve = self.laboratory.effort.left() / 2;
        let mut is_thorough = true;
        for &seed in &seeds {
            if self.laboratory.effort.left() > reserve {
                self.explain(seed, &GAPS, self.longest_period)?;
            } else {
                is_thorough &= !matches!(self.pieces[seed].state, State::Loose);
            }
        }
        self.resolve_meetings(times, false)?;
        Ok(is_thorough)
    }

    /// The objects found, less any that loose cells are about to disturb.
    pub(super) fn undisturbed_objects(&self) -> Vec<Object> {
        let is_loose = |n: usize| matches!(self.pieces[n].state, State::Loose | State::Hopeless);
        let is_undisturbed = |number: usize| {
            !self
                .index
                .overlapping(self.pieces[number].bounds.grown(REACH))
                .into_iter()
                .any(is_loose)
        };
        self.objects().filter(|&(n, _)| is_undisturbed(n)).map(|(_, object)| object).collect()
    }

    fn objects(&self) -> impl Iterator<Item = (usize, Object)> {
        self.pieces.iter().enumerate().filter_map(|(number, piece)| match &piece.state {
            State::Object(object) => Some((number, object.clone())),
            _ => None,
        })
    }

    fn add(&mut self, cells: Vec<Cell>, mut state: State) -> usize {
        let (number, bounds) = (self.pieces.len(), bounds_of(&cells));
        if is_small_enough(bounds) {
            self.index.add(number, bounds);
        } else {
            state = State::Hopeless;
        }
        self.pieces.push(Piece { cells, bounds, state });
        number
    }

    fn is_loose(&mut self, number: usize) -> Result<bool, Spent> {
        let piece = &mut self.pieces[number];
        if let State::Untried = piece.state {
            // A connected piece is one object or none.
            let found = self.laboratory.identify(&piece.cells, SHORT_PERIOD)?;
            piece.state = found.and_then(|mut all| all.pop()).map_or(State::Loose, State::Object);
        }
        Ok(matches!(piece.state, State::Loose | State::Hopeless))
    }

    /// Makes a piece part of an object, if it can, and says whether it now is.
    fn explain(&mut self, seed: usize, gaps: &[u64], longest: u64) -> Result<bool, Spent> {
        if !self.is_loose(seed)? || matches!(self.pieces[seed].state, State::Hopeless) {
            return Ok(!self.is_loose(seed)?);
        }
        let (mut nearest, mut tried) = (None, Vec::new());
        for &gap in gaps {
            let Some((loose, beside)) = self.gather(seed, gap)? else { break };
            let everything = loose.union(&beside).copied().collect();
            nearest.get_or_insert_with(|| loose.clone());
            for group in [loose, everything] {
                if !tried.contains(&group) && self.try_group(&group, longest)? {
                    return Ok(true);
                }
                tried.push(group);
            }
        }
        for number in nearest.unwrap_or([seed].into()) {
            self.pieces[number].state = State::Hopeless;
        }
        Ok(false)
    }

    /// The loose pieces that link to `seed` across `gap`, and the objects as near, if not too many.
    fn gather(&mut self, seed: usize, gap: u64) -> Result<Option<(Group, Group)>, Spent> {
        let (mut loose, mut beside) = (Group::from([seed]), Group::new());
        let (mut waiting, mut cells) = (vec![seed], 0);
        while let Some(number) = waiting.pop() {
            cells += self.pieces[number].cells.len();
            if cells > MAX_GROUP_CELLS && number != seed {
                return Ok(None);
            }
            let near = self.index.overlapping(self.pieces[number].bounds.grown(gap));
            self.laboratory.effort.spend(16 + 4 * near.len())?;
            for other in near {
                if self.is_loose(other)? {
                    waiting.extend(loose.insert(other).then_some(other));
                } else if let State::Object(_) = self.pieces[other].state {
                    beside.insert(other);
                }
            }
        }
        Ok(Some((loose, beside)))
    }

    fn try_group(&mut self, group: &Group, longest: u64) -> Result<bool, Spent> {
        let mut cells: Vec<Cell> =
            group.iter().flat_map(|&number| &self.pieces[number].cells).copied().collect();
        cells.sort_unstable();
        let Some(objects) = self.laboratory.identify(&cells, longest)? else { return Ok(false) };
        group.iter().for_each(|&number| drop(self.take(number)));
        for object in objects {
            self.add(object.cells_at(0).collect(), State::Object(object.clone()));
        }
        Ok(true)
    }

    fn take(&mut self, number: usize) -> Vec<Cell> {
        self.pieces[number].state = State::Gone;
        mem::take(&mut self.pieces[number].cells)
    }

    /// Regroups objects that meet, and says whether that left nothing loose and no meeting.
    fn resolve_meetings(&mut self, times: &Times, gives_up: bool) -> Result<bool, Spent> {
        let mut is_resolved = true;
        for round in 1..=MAX_ROUNDS {
            let (numbers, objects): (Vec<usize>, Vec<Object>) = self.objects().unzip();
            let traffic = Traffic::new(&objects, self.laboratory.rule, self.laboratory.habitat);
            let mut is_quiet = true;
            for (place, &number) in numbers.iter().enumerate() {
                let effort = &mut self.laboratory.effort;
                let meeting = match traffic.with_companions(place, effort)? {
                    None => traffic.in_passing(place, times.clone(), effort)?,
                    meeting => meeting,
                };
                let Some(meeting) = meeting else { continue };
                is_quiet = false;
                let Some(seed) = self.merge(number, numbers[meeting.other]) else { continue };
                is_resolved &=
                    round < MAX_ROUNDS && self.explain(seed, &GAPS, self.longest_period)?;
                if gives_up && !is_resolved {
                    return Ok(false);
                }
            }
            if is_quiet {
                break;
            }
        }
        Ok(is_resolved)
    }

    /// Makes one loose piece of two objects, unless either has been regrouped already.
    fn merge(&mut self, a: usize, b: usize) -> Option<usize> {
        [a, b].iter().all(|&n| matches!(self.pieces[n].state, State::Object(_))).then(|| {
            let mut cells = [self.take(a), self.take(b)].concat();
            cells.sort_unstable();
            self.add(cells, State::Loose)
        })
    }
}
