//! Whether, and when, objects touch or change what one another does.
//!
//! Each object's envelope moves in a straight line, so the times at which two are near follow by
//! arithmetic, however far off. Only at those times are the cells looked at, and then with every
//! other object nearby, since three can give a birth that no two of them would.

use std::ops::RangeInclusive;

use super::{
    Habitat, Object,
    cells::{Cell, around, bounds_of, holds, moved},
    effort::{Effort, Spent},
    habitat::is_disturbed,
    index::Index,
};
use crate::{analysis::fate::common_period, engine::board::Rule};

/// Cells that are further apart than this have no neighbour in common.
pub(super) const REACH: u64 = 2;
/// Neighbours that take longer than this to come round together cannot be proved apart.
const LONGEST_COMMON_PERIOD: u64 = 1 << 16;

/// Generations, counted from the objects' time 0.
pub(super) type Times = RangeInclusive<i128>;
pub(super) const FOR_EVER: Times = 0..=i128::MAX;
pub(super) const SOON: Times = 0..=3;

/// The time at which an object is disturbed, and by which other.
pub(super) struct Meeting {
    pub(super) time: i128,
    pub(super) other: usize,
}

/// Objects that may meet.
pub(super) struct Traffic<'a> {
    objects: &'a [Object],
    index: Index,
    rule: Rule,
    habitat: Habitat,
}

impl<'a> Traffic<'a> {
    pub(super) fn new(objects: &'a [Object], rule: Rule, habitat: Habitat) -> Self {
        let mut index = Index::default();
        for (number, object) in objects.iter().enumerate() {
            index.add(number, object.envelope());
        }
        Self { objects, index, rule, habitat }
    }

    /// A meeting, at any time, of this object with those that keep pace with it.
    pub(super) fn with_companions(
        &self,
        number: usize,
        effort: &mut Effort,
    ) -> Result<Option<Meeting>, Spent> {
        effort.spend(16)?;
        let companions = self.companions(number);
        let Some(&other) = companions.first() else { return Ok(None) };
        let periods = companions.iter().chain([&number]).map(|&n| self.objects[n].cycle.period());
        match common_period(periods).filter(|&period| period <= LONGEST_COMMON_PERIOD) {
            Some(period) => self.latest(number, &companions, 0..=i128::from(period) - 1, effort),
            None => Ok(Some(Meeting { time: 0, other })),
        }
    }

    /// The last of the meetings, within `times`, that this object flies into.
    pub(super) fn in_passing(
        &self,
        number: usize,
        times: Times,
        effort: &mut Effort,
    ) -> Result<Option<Meeting>, Spent> {
        let ship = &self.objects[number];
        if !ship.is_ship() {
            return Ok(None);
        }
        let candidates = match times == SOON {
            true => self.index.overlapping(ship.envelope().grown(REACH + 2 * *SOON.end() as u64)),
            false => (0..self.objects.len()).collect(),
        };
        effort.spend(candidates.len())?;
        let near = |other| Some((other, when_near(ship, &self.objects[other], times.clone())?));
        let passes: Vec<(usize, Times)> = candidates.into_iter().filter_map(near).collect();

        let mut last: Option<Meeting> = None;
        for (_, when) in &passes {
            effort.spend(passes.len())?;
            let meanwhile = passes
                .iter()
                .filter(|(_, other)| other.start() <= when.end() && when.start() <= other.end());
            let others: Vec<_> =
                meanwhile.map(|pass| pass.0).chain(self.companions(number)).collect();
            let meeting = self.latest(number, &others, when.clone(), effort)?;
            last = last.into_iter().chain(meeting).max_by_key(|meeting| meeting.time);
        }
        Ok(last)
    }

    fn companions(&self, number: usize) -> Vec<usize> {
        let object = &self.objects[number];
        let mut near = self.index.overlapping(object.envelope().grown(REACH));
        near.retain(|&n| n != number && object.relative_velocity(&self.objects[n]) == (0, 0));
        near
    }

    fn latest(
        &self,
        number: usize,
        others: &[usize],
        times: Times,
        effort: &mut Effort,
    ) -> Result<Option<Meeting>, Spent> {
        for time in times.rev() {
            if let Some(other) = self.disturber(number, others, time, effort)? {
                return Ok(Some(Meeting { time, other }));
            }
        }
        Ok(None)
    }

    /// One of `others` that at this time touches the object, or changes a birth beside it.
    fn disturber(
        &self,
        number: usize,
        others: &[usize],
        time: i128,
        effort: &mut Effort,
    ) -> Result<Option<usize>, Spent> {
        let (own, origin) = self.objects[number].at(time);
        let reach = bounds_of(own).grown(REACH);
        let mut strangers: Vec<(Cell, usize)> = Vec::new();
        for &other in others {
            let (cells, place) = self.objects[other].at(time);
            effort.spend(own.len() + cells.len())?;
            let gap =
                i32::try_from(place.0 - origin.0).ok().zip((place.1 - origin.1).try_into().ok());
            let Some((down, across)): Option<(i32, i32)> = gap else { continue };
            let cells = cells.iter().map(|&cell| moved(cell, (down.into(), across.into())));
            strangers.extend(cells.filter(|&cell| holds(reach, cell)).map(|cell| (cell, other)));
        }
        strangers.sort_unstable();

        let is_own = |cell: &Cell| own.binary_search(cell).is_ok();
        let stranger = |cell| strangers.binary_search_by_key(&cell, |&(cell, _)| cell).ok();
        // Only a board with edges has walls, and there every place is small.
        let has_room = |cell| match self.habitat {
            Habitat::Open => true,
            walled => walled.has_room_for(moved(cell, (origin.0 as i64, origin.1 as i64))),
        };
        for &(cell, other) in &strangers {
            effort.spend(32)?;
            if around(cell).any(|near| is_own(&near)) {
                return Ok(Some(other));
            }
            for between in around(cell).filter(|&between| has_room(between)) {
                let mut groups: Vec<_> = around(between).filter(is_own).map(|_| number).collect();
                if !groups.is_empty() {
                    groups.extend(around(between).filter_map(stranger).map(|at| strangers[at].1));
                    if is_disturbed(self.rule, &groups) {
                        return Ok(Some(other));
                    }
                }
            }
        }
        Ok(None)
    }
}

/// Those of `times` at which the envelopes of two objects of different velocities are in reach.
fn when_near(a: &Object, b: &Object, times: Times) -> Option<Times> {
    let (down, across) = Some(a.relative_velocity(b)).filter(|&velocity| velocity != (0, 0))?;
    let scale = i128::from(a.cycle.period() * b.cycle.period());
    let (a, b) = (a.envelope().grown(REACH), b.envelope());
    let (mut first, mut last) = times.into_inner();
    // Each says: `rate * time <= (far - near) * scale`.
    for (rate, far, near) in [
        (down, a.bottom, b.top),
        (-down, b.bottom, a.top),
        (across, a.right, b.left),
        (-across, b.right, a.left),
    ] {
        let (rate, room) = (i128::from(rate), (i128::from(far) - i128::from(near)) * scale);
        match rate {
            0.. if rate * first > room => return None,
            0 => {}
            1.. => last = last.min(room.div_euclid(rate)),
            _ => first = first.max(-room.div_euclid(-rate)),
        }
    }
    (first <= last).then_some(first..=last)
}
