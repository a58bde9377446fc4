//! Garbage collection, in place: mark what the root needs, then slide it to the front.
//!
//! A branch comes after its quarters, so marking is one sweep from the back, with no stack.

use super::nodes::{Id, Jump, Nodes};

/// A number for each leaf and each branch: 0 for garbage, and otherwise first a mark and then the
/// square's new number.
struct Notes<'a> {
    leaves: &'a mut [u32],
    branches: &'a mut [u32],
}

impl Notes<'_> {
    fn of(&mut self, id: Id) -> &mut u32 {
        let notes = if id.is_leaf() { &mut self.leaves } else { &mut self.branches };
        &mut notes[id.number()]
    }

    /// The square's new id, unless it is garbage.
    fn moved(&mut self, id: Id) -> Option<Id> {
        let number = *self.of(id);
        (number != 0 || id.is_empty()).then(|| id.renumbered(number))
    }
}

impl Nodes {
    /// Frees every square that is not part of `root`, and returns the root's new id.
    pub(super) fn collect(&mut self, root: Id) -> Id {
        let (leaves, leaf_notes) = self.leaves.take_apart();
        let (branches, branch_notes) = self.branches.take_apart();
        let mut notes = Notes { leaves: leaf_notes, branches: branch_notes };

        *notes.of(root) = 1;
        for (number, branch) in branches.iter().enumerate().rev() {
            if notes.branches[number] != 0 {
                branch.quarters.iter().for_each(|&quarter| *notes.of(quarter) = 1);
            }
        }

        let leaf_count = slide(leaves, notes.leaves);
        let branch_count = slide(branches, notes.branches);
        for branch in &mut branches[..branch_count] {
            branch.quarters = branch.quarters.map(|id| id.renumbered(*notes.of(id)));
            match notes.moved(branch.future) {
                Some(future) => branch.future = future,
                None => (branch.future, branch.jump) = (Id::EMPTY, Jump::NONE),
            }
        }

        let root = root.renumbered(*notes.of(root));
        self.leaves.truncate(leaf_count);
        self.branches.truncate(branch_count);
        root
    }
}

/// Moves the marked entries to the front, notes where each went, and counts them. Entry 0 stays.
fn slide<T: Copy>(entries: &mut [T], notes: &mut [u32]) -> usize {
    notes[0] = 0;
    let mut count = 1;
    for (number, note) in notes.iter_mut().enumerate().filter(|(_, note)| **note != 0) {
        entries[count] = entries[number];
        *note = count as u32;
        count += 1;
    }
    count
}
