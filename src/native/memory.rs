//! Executable memory. It is written once, and only then made executable, so no page is ever both.

use dynasmrt::ExecutableBuffer;
use dynasmrt::mmap::MutableBuffer;

const PAGE_BYTES: usize = 4096;
const CACHE_LINE_BYTES: usize = 64;

pub(super) struct Executable {
    pages: ExecutableBuffer,
    start: usize,
}

impl Executable {
    /// `None` if the system refuses.
    pub fn new(code: &[u8]) -> Option<Executable> {
        let size = code.len().next_multiple_of(PAGE_BYTES);
        // If all code began at the start of a page, it would all compete for the same few lines of the cache.
        let start = size - code.len().next_multiple_of(CACHE_LINE_BYTES);
        let mut pages = MutableBuffer::new(size).ok()?;
        pages.set_len(size);
        pages[start..][..code.len()].copy_from_slice(code);
        Some(Executable { pages: pages.make_exec().ok()?, start })
    }

    pub fn start(&self) -> usize {
        self.pages[self.start..].as_ptr().expose_provenance()
    }

    pub fn bytes(&self) -> usize {
        self.pages.size()
    }
}
