//! A hash set that numbers its entries in order of insertion, and stays within a memory limit.

use std::hint::select_unpredictable;

use prefetch_index::prefetch_index;

/// How many searches are made together, so that their cache misses overlap.
const BATCH: usize = 128;

/// There is no room for another entry.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TableFull;

/// What a table holds: a key, and perhaps more. The default is the entry numbered 0.
pub(super) trait Entry: Copy + Default {
    type Key;

    fn new(key: &Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    fn has_key(&self, key: &Self::Key) -> bool;
    fn hash(key: &Self::Key) -> u64;
}

/// Entries lie side by side in order of arrival, so those made together share the cache.
///
/// They are found through `slots`, by linear probing. A slot is 0 if vacant. Otherwise its low
/// bits are an entry's number, its top bit is set, and the rest come from the entry's hash, so
/// that a search hardly ever fetches an entry that it does not want.
pub(super) struct IndexSet<T> {
    entries: Vec<T>,
    slots: Vec<u32>,
    /// How many entries there may be before something must grow.
    room: usize,
}

const MIN_SLOTS: usize = 16;
const SMALL_INDEX: usize = 1 << 18;
const MAX_SLOTS: usize = 1 << 31;

/// Fuller than this, searches get long.
const fn max_entries(slots: usize) -> usize {
    slots / 2
}

impl<T: Entry> IndexSet<T> {
    pub(super) fn new() -> Self {
        let mut table = Self { entries: vec![T::default()], slots: Vec::new(), room: 1 };
        table.rebuild_index(MIN_SLOTS);
        table
    }

    pub(super) fn entries(&self) -> &[T] {
        &self.entries
    }

    /// The caller leaves the keys as they are.
    pub(super) fn entries_mut(&mut self) -> &mut [T] {
        &mut self.entries
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.entries.capacity() * size_of::<T>() + size_of_val(&self.slots[..])) as u64
    }

    /// The number of the entry with this key, which is added if it is new and `limit` bytes allow.
    #[inline(always)]
    pub(super) fn intern(&mut self, key: &T::Key, limit: u64) -> Result<u32, TableFull> {
        self.intern_hashed(key, T::hash(key), limit)
    }

    #[inline(always)]
    fn intern_hashed(&mut self, key: &T::Key, hash: u64, limit: u64) -> Result<u32, TableFull> {
        if self.entries.len() == self.room {
            self.grow(limit)?;
        }
        let mask = self.slots.len() - 1;
        let (mut at, tag) = home_and_tag(hash, mask);
        while self.slots[at] != 0 {
            let number = self.slots[at] ^ tag;
            if number as usize <= mask && self.entries[number as usize].has_key(key) {
                return Ok(number);
            }
            at = (at + 1) & mask;
        }
        let number = self.entries.len() as u32;
        self.slots[at] = tag | number;
        self.entries.push(T::new(key));
        Ok(number)
    }

    /// Like [`intern`](Self::intern) for each of `keys`, but several times faster.
    ///
    /// A search has two cache misses, which take most of its time. So each step is taken for a
    /// whole batch, with no branch between one key and the next, and the memory for the next step is
    /// asked for in advance. The misses then overlap.
    #[inline(always)]
    pub(super) fn intern_all(
        &mut self,
        keys: &[T::Key],
        limit: u64,
    ) -> Result<Vec<u32>, TableFull> {
        let (mut numbers, mut hashes) = (vec![0; keys.len()], [0; BATCH]);
        for (keys, numbers) in keys.chunks(BATCH).zip(numbers.chunks_mut(BATCH)) {
            let hashes = self.prefetch_slots(keys.iter(), &mut hashes);
            for (number, &hash) in numbers.iter_mut().zip(hashes) {
                let guess = self.guess(hash);
                prefetch_index(&self.entries, guess);
                *number = guess as u32;
            }
            let (mut wrong, mut count) = ([0; BATCH], 0);
            for (index, (key, &guess)) in keys.iter().zip(&*numbers).enumerate() {
                wrong[count % BATCH] = index as u8;
                count += usize::from(!self.entries[guess as usize].has_key(key));
            }
            for index in wrong[..count].iter().map(|&index| usize::from(index)) {
                numbers[index] = self.intern_hashed(&keys[index], hashes[index], limit)?;
            }
        }
        Ok(numbers)
    }

    /// Starts to fetch the slot of each key, and returns their hashes.
    #[inline(always)]
    fn prefetch_slots<'k, 'h>(
        &self,
        keys: impl ExactSizeIterator<Item = &'k T::Key>,
        hashes: &'h mut [u64; BATCH],
    ) -> &'h [u64]
    where
        T::Key: 'k,
    {
        let hashes = &mut hashes[..keys.len()];
        for (hash, key) in hashes.iter_mut().zip(keys) {
            *hash = T::hash(key);
            prefetch_index(&self.slots, *hash as usize & (self.slots.len() - 1));
        }
        hashes
    }

    /// Most likely the number of the entry with this hash, or else 0.
    #[inline(always)]
    fn guess(&self, hash: u64) -> usize {
        let mask = self.slots.len() - 1;
        let (at, tag) = home_and_tag(hash, mask);
        let [first, second] = [at, (at + 1) & mask].map(|at| (self.slots[at] ^ tag) as usize);
        let number = select_unpredictable(first <= mask, first, second);
        select_unpredictable(number <= mask, number, 0)
    }

    /// Makes room for more entries, without ever taking more than `limit` bytes.
    #[cold]
    fn grow(&mut self, limit: u64) -> Result<(), TableFull> {
        let len = self.entries.len();
        if len == max_entries(self.slots.len()) {
            let slots = self.slots.len();
            // A small index grows fourfold if memory is plentiful, since rebuilding it takes time.
            let has_plenty = slots < SMALL_INDEX && self.bytes() + 64 * slots as u64 <= limit;
            let more = if has_plenty { 3 * slots } else { slots };
            if more == MAX_SLOTS || self.bytes() + 4 * more as u64 > limit {
                return Err(TableFull);
            }
            self.slots.try_reserve_exact(more).map_err(|_| TableFull)?;
            self.rebuild_index(slots + more);
        }
        if len == self.entries.capacity() {
            let affordable = limit.saturating_sub(self.bytes()) / size_of::<T>() as u64;
            let more = affordable.min(len as u64 / 8 + 8) as usize;
            self.entries.try_reserve_exact(more).map_err(|_| TableFull)?;
        }
        self.room = self.entries.capacity().min(max_entries(self.slots.len()));
        if self.room > len { Ok(()) } else { Err(TableFull) }
    }

    /// Rebuilds the index with this many slots. The capacity must already be there.
    fn rebuild_index(&mut self, slots: usize) {
        self.slots.clear();
        self.slots.resize(slots, 0);
        let mask = slots - 1;
        let (mut number, mut hashes) = (0, [0; BATCH]);
        for batch in self.entries.chunks(BATCH) {
            for &hash in self.prefetch_slots(batch.iter().map(T::key), &mut hashes) {
                let (mut at, tag) = home_and_tag(hash, mask);
                while self.slots[at] != 0 {
                    at = (at + 1) & mask;
                }
                self.slots[at] = tag | number;
                number += 1;
            }
        }
    }

    /// The entries, and a zeroed scratch number for each. Those reuse the slots, to save memory, so
    /// the table is unusable until [`truncate`](Self::truncate).
    pub(super) fn entries_and_scratch(&mut self) -> (&mut [T], &mut [u32]) {
        let marks = &mut self.slots[..self.entries.len()];
        marks.fill(0);
        (&mut self.entries, marks)
    }

    /// Keeps the first `len` entries, and gives back the memory of the rest.
    pub(super) fn truncate(&mut self, len: usize) {
        self.entries.truncate(len);
        self.entries.shrink_to_fit();
        self.room = len;
        self.rebuild_index((2 * len).next_power_of_two().clamp(MIN_SLOTS, self.slots.len()));
        self.slots.shrink_to_fit();
    }
}

/// Where the search for a hash starts, and the high bits of the slot that it looks for.
#[inline(always)]
fn home_and_tag(hash: u64, mask: usize) -> (usize, u32) {
    (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32) | 1 << 31)
}

/// Hashes two words with one wide multiplication. The constants are digits of pi.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x1319_8a2e_0370_7344);
    product as u64 ^ (product >> 64) as u64
}
