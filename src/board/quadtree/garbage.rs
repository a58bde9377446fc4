//! Mark-and-compact garbage collection: marks what the root needs, then moves it to the front.
//!
//! A branch comes after its quarters, so marking is one sweep from the back, with no stack.

use super::nodes::{Jump, NodeId, Nodes};

/// A number for each leaf and each branch: 0 for garbage, and otherwise first a mark and then the
/// node's new number.
struct Marks<'a> {
    leaves: &'a mut [u32],
    branches: &'a mut [u32],
}

impl Marks<'_> {
    fn of(&mut self, id: NodeId) -> &mut u32 {
        let marks = if id.is_leaf() { &mut self.leaves } else { &mut self.branches };
        &mut marks[id.number()]
    }

    /// The node's new id, unless it is garbage.
    fn moved(&mut self, id: NodeId) -> Option<NodeId> {
        let number = *self.of(id);
        (number != 0 || id.is_empty()).then(|| id.renumbered(number))
    }
}

impl Nodes {
    /// Frees every node that is not part of `root`, and returns the root's new id.
    pub(super) fn collect(&mut self, root: NodeId) -> NodeId {
        let (leaves, leaf_marks) = self.leaves.entries_and_scratch();
        let (branches, branch_marks) = self.branches.entries_and_scratch();
        let mut marks = Marks { leaves: leaf_marks, branches: branch_marks };

        *marks.of(root) = 1;
        for (number, branch) in branches.iter().enumerate().rev() {
            if marks.branches[number] != 0 {
                branch.quarters.iter().for_each(|&quarter| *marks.of(quarter) = 1);
            }
        }

        let leaf_count = compact(leaves, marks.leaves);
        let branch_count = compact(branches, marks.branches);
        for branch in &mut branches[..branch_count] {
            branch.quarters = branch.quarters.map(|id| id.renumbered(*marks.of(id)));
            match marks.moved(branch.result) {
                Some(result) => branch.result = result,
                None => (branch.result, branch.jump) = (NodeId::EMPTY, Jump::NONE),
            }
        }

        let root = root.renumbered(*marks.of(root));
        self.leaves.truncate(leaf_count);
        self.branches.truncate(branch_count);
        root
    }
}

/// Moves the marked entries to the front, notes where each went, and counts them. Entry 0 stays.
fn compact<T: Copy>(entries: &mut [T], marks: &mut [u32]) -> usize {
    marks[0] = 0;
    let mut count = 1;
    for (number, mark) in marks.iter_mut().enumerate().filter(|(_, mark)| **mark != 0) {
        entries[count] = entries[number];
        *mark = count as u32;
        count += 1;
    }
    count
}
