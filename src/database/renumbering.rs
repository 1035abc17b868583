//! Where a purge moves each clause.

const BLOCK: usize = u64::BITS as usize;

/// It is read in the order of an index's hashes, so it is small enough to stay in the cache.
pub(super) struct Renumbering {
    /// For each block of slots: a bit for each that is kept, and how many are kept before the block.
    blocks: Vec<(u64, u32)>,
    /// The new slot of the first that is kept, of the second and so on. It is empty if they stay in that order.
    order: Vec<u32>,
}

impl Renumbering {
    /// Of `count` slots, those in `kept` become the first, in that order.
    pub fn new(count: usize, kept: &[u32]) -> Renumbering {
        let mut blocks = vec![(0_u64, 0); count.div_ceil(BLOCK)];
        kept.iter().for_each(|&slot| blocks[slot as usize / BLOCK].0 |= 1 << (slot as usize % BLOCK));
        let mut total = 0;
        for (bits, before) in &mut blocks {
            (*before, total) = (total, total + bits.count_ones());
        }
        let mut order = Vec::new();
        if !kept.is_sorted() {
            order.extend(0..total);
            order.sort_by_key(|&new| kept[new as usize]);
        }
        Renumbering { blocks, order }
    }

    #[inline(always)]
    pub fn new_slot(&self, old: u32) -> Option<u32> {
        let ((bits, before), own) = (self.blocks[old as usize / BLOCK], 1 << (old as usize % BLOCK));
        let rank = before + (bits & (own - 1)).count_ones();
        (bits & own != 0).then_some(self.order.get(rank as usize).copied().unwrap_or(rank))
    }
}
