//! Keeping the process near a small memory limit.

/// Has blocks that are large beside `limit` go back to the system as they are freed. Left to itself, glibc keeps
/// those of up to 32 MiB, which is faster and matters little under a large limit.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub fn suit_to(limit: usize) {
    if limit < 256 << 20 {
        let kept = (limit / 16).max(1 << 20) as i32;
        // SAFETY: these calls take plain numbers, and no other thread has started.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, kept);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * kept);
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn suit_to(_limit: usize) {}
