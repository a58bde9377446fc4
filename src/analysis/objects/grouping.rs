//! Chooses which groups of pieces (connected components) to test as objects.
//!
//! Most objects are one piece. A piece that does not repeat alone is *unmatched*. It is tested with
//! the unmatched pieces ever further from it, and then with the objects beside those too. Objects
//! that turn out to collide are merged into one unmatched piece.

use std::{cmp::Reverse, collections::BTreeSet, mem};

use super::{
    Budget, Budgeted, Object, SpatialIndex, bounds_of,
    collision::{CollisionFinder, INTERACTION_RANGE, Times},
    cycle::is_small_enough,
    object_cache::ObjectCache,
    pieces,
};
use crate::board::{Boundary, Point, Rectangle, Rule};

/// How far apart the pieces of one object may be, in the order tried.
const GAPS: [u64; 5] = [INTERACTION_RANGE, 4, 8, 16, 32];
/// The longest period that a piece is first tested for, on its own.
const SHORT_PERIOD: u64 = 16;
/// A group stops gathering pieces once it has this many cells.
const MAX_GROUP_CELLS: usize = 3000;
/// How often objects that collide are regrouped.
const MAX_ROUNDS: usize = 8;

/// The numbers of some pieces.
type Group = BTreeSet<usize>;

enum State {
    Untested,
    Unmatched,
    /// Unmatched, and already tested with everything near it.
    GivenUp,
    Object(Object),
    /// Its cells have passed to other pieces.
    Merged,
}

struct Piece {
    cells: Vec<Point>,
    bounds: Rectangle,
    state: State,
}

impl Piece {
    fn is_unmatched(&self) -> bool {
        matches!(self.state, State::Unmatched | State::GivenUp)
    }
}

/// The bounds of the largest piece on the plane that is no part of a simple object.
pub(in crate::analysis) fn busiest_place(
    cells: &[Point],
    rule: Rule,
    budget: &mut Budget,
) -> Budgeted<Option<Rectangle>> {
    let cache = ObjectCache::new(rule, Boundary::Plane, budget);
    let mut grouping = Grouping::new(cells, cache, SHORT_PERIOD)?;
    let mut seeds: Vec<usize> = (0..grouping.pieces.len()).collect();
    seeds.sort_by_key(|&seed| Reverse(grouping.pieces[seed].cells.len()));
    for seed in seeds {
        if !grouping.match_piece(seed, &GAPS[..2], SHORT_PERIOD)? {
            return Ok(Some(grouping.pieces[seed].bounds));
        }
    }
    Ok(None)
}

/// The pieces of a board, and what is known so far about each.
pub(super) struct Grouping<'a, 'p> {
    pub(super) cache: ObjectCache<'a, 'p>,
    max_period: u64,
    pieces: Vec<Piece>,
    index: SpatialIndex,
}

impl<'a, 'p> Grouping<'a, 'p> {
    pub(super) fn new(
        cells: &[Point],
        cache: ObjectCache<'a, 'p>,
        max_period: u64,
    ) -> Budgeted<Self> {
        let connected = pieces(cells, cache.budget)?;
        let mut grouping =
            Self { cache, max_period, pieces: Vec::new(), index: SpatialIndex::default() };
        for cells in connected {
            grouping.cache.budget.spend(16)?;
            grouping.add(cells, State::Untested);
        }
        Ok(grouping)
    }

    /// Whether it can prove that every cell is in an object, and that none collide within `times`.
    pub(super) fn is_all_objects(&mut self, times: &Times) -> Budgeted<bool> {
        for seed in 0..self.pieces.len() {
            if !self.match_piece(seed, &GAPS, self.max_period)? {
                return Ok(false);
            }
        }
        self.resolve_collisions(times, true)
    }

    /// Finds what objects it can in `focus`. Says whether the budget was enough to try everything.
    pub(super) fn find_objects(&mut self, focus: Rectangle, times: &Times) -> Budgeted<bool> {
        let in_focus = |&seed: &usize| self.pieces[seed].bounds.overlaps(focus);
        let seeds: Vec<usize> = (0..self.pieces.len()).filter(in_focus).collect();
        for &seed in &seeds {
            self.match_piece(seed, &GAPS[..1], SHORT_PERIOD)?;
        }
        for piece in self.pieces.iter_mut().filter(|piece| matches!(piece.state, State::GivenUp)) {
            piece.state = State::Unmatched;
        }
        let reserve = self.cache.budget.left / 2;
        let mut is_thorough = true;
        for &seed in &seeds {
            if self.cache.budget.left > reserve {
                self.match_piece(seed, &GAPS, self.max_period)?;
            } else {
                is_thorough &= !matches!(self.pieces[seed].state, State::Unmatched);
            }
        }
        self.resolve_collisions(times, false)?;
        Ok(is_thorough)
    }

    /// The objects found, less any that unmatched cells are about to disturb.
    pub(super) fn undisturbed_objects(&self) -> Vec<Object> {
        let is_undisturbed = |number: usize| {
            let near = self.index.overlapping(self.pieces[number].bounds.grown(INTERACTION_RANGE));
            !near.into_iter().any(|other| self.pieces[other].is_unmatched())
        };
        self.objects().filter(|&(n, _)| is_undisturbed(n)).map(|(_, object)| object).collect()
    }

    fn objects(&self) -> impl Iterator<Item = (usize, Object)> {
        self.pieces.iter().enumerate().filter_map(|(number, piece)| match &piece.state {
            State::Object(object) => Some((number, object.clone())),
            _ => None,
        })
    }

    fn add(&mut self, cells: Vec<Point>, mut state: State) -> usize {
        let (number, bounds) = (self.pieces.len(), bounds_of(&cells));
        if is_small_enough(bounds) {
            self.index.add(number, bounds);
        } else {
            state = State::GivenUp;
        }
        self.pieces.push(Piece { cells, bounds, state });
        number
    }

    fn is_unmatched(&mut self, number: usize) -> Budgeted<bool> {
        let piece = &mut self.pieces[number];
        if let State::Untested = piece.state {
            // A connected piece is one object or none.
            let found = self.cache.identify(&piece.cells, SHORT_PERIOD)?;
            piece.state =
                found.and_then(|mut all| all.pop()).map_or(State::Unmatched, State::Object);
        }
        Ok(piece.is_unmatched())
    }

    /// Makes a piece part of an object, if it can, and says whether it now is.
    fn match_piece(&mut self, seed: usize, gaps: &[u64], max_period: u64) -> Budgeted<bool> {
        if !self.is_unmatched(seed)? || matches!(self.pieces[seed].state, State::GivenUp) {
            return Ok(!self.is_unmatched(seed)?);
        }
        let (mut nearest, mut tried) = (None, Vec::new());
        for &gap in gaps {
            let Some((unmatched, beside)) = self.nearby_pieces(seed, gap)? else { break };
            let everything = unmatched.union(&beside).copied().collect();
            nearest.get_or_insert_with(|| unmatched.clone());
            for group in [unmatched, everything] {
                if !tried.contains(&group) && self.try_group(&group, max_period)? {
                    return Ok(true);
                }
                tried.push(group);
            }
        }
        for number in nearest.unwrap_or([seed].into()) {
            self.pieces[number].state = State::GivenUp;
        }
        Ok(false)
    }

    /// The unmatched pieces within `gap` of `seed` or of each other, and the objects beside them.
    /// `None` if the pieces have too many cells.
    fn nearby_pieces(&mut self, seed: usize, gap: u64) -> Budgeted<Option<(Group, Group)>> {
        let (mut unmatched, mut beside) = (Group::from([seed]), Group::new());
        let (mut waiting, mut cells) = (vec![seed], 0);
        while let Some(number) = waiting.pop() {
            cells += self.pieces[number].cells.len();
            if cells > MAX_GROUP_CELLS && number != seed {
                return Ok(None);
            }
            let near = self.index.overlapping(self.pieces[number].bounds.grown(gap));
            self.cache.budget.spend(16 + 4 * near.len())?;
            for other in near {
                if self.is_unmatched(other)? {
                    waiting.extend(unmatched.insert(other).then_some(other));
                } else if let State::Object(_) = self.pieces[other].state {
                    beside.insert(other);
                }
            }
        }
        Ok(Some((unmatched, beside)))
    }

    fn try_group(&mut self, group: &Group, max_period: u64) -> Budgeted<bool> {
        let mut cells: Vec<Point> =
            group.iter().flat_map(|&number| &self.pieces[number].cells).copied().collect();
        cells.sort_unstable();
        let Some(objects) = self.cache.identify(&cells, max_period)? else { return Ok(false) };
        group.iter().for_each(|&number| drop(self.take(number)));
        for object in objects {
            self.add(object.cells_at(0).collect(), State::Object(object.clone()));
        }
        Ok(true)
    }

    fn take(&mut self, number: usize) -> Vec<Point> {
        self.pieces[number].state = State::Merged;
        mem::take(&mut self.pieces[number].cells)
    }

    /// Regroups objects that collide, and says whether every collision was resolved.
    fn resolve_collisions(&mut self, times: &Times, stop_on_failure: bool) -> Budgeted<bool> {
        let mut is_resolved = true;
        for round in 1..=MAX_ROUNDS {
            let (numbers, objects): (Vec<usize>, Vec<Object>) = self.objects().unzip();
            let finder = CollisionFinder::new(&objects, self.cache.rule, self.cache.boundary);
            let mut is_collision_free = true;
            for (place, &number) in numbers.iter().enumerate() {
                let budget = &mut *self.cache.budget;
                let collision = match finder.at_same_velocity(place, budget)? {
                    None => finder.at_other_velocity(place, times.clone(), budget)?,
                    collision => collision,
                };
                let Some(collision) = collision else { continue };
                is_collision_free = false;
                let Some(seed) = self.merge(number, numbers[collision.other]) else { continue };
                is_resolved &=
                    round < MAX_ROUNDS && self.match_piece(seed, &GAPS, self.max_period)?;
                if stop_on_failure && !is_resolved {
                    return Ok(false);
                }
            }
            if is_collision_free {
                break;
            }
        }
        Ok(is_resolved)
    }

    /// Makes one unmatched piece of two objects, unless either has been regrouped already.
    fn merge(&mut self, a: usize, b: usize) -> Option<usize> {
        [a, b].iter().all(|&n| matches!(self.pieces[n].state, State::Object(_))).then(|| {
            let mut cells = [self.take(a), self.take(b)].concat();
            cells.sort_unstable();
            self.add(cells, State::Unmatched)
        })
    }
}
