//! Finding out whether a large table, or many threads, would fit.

use std::hint::black_box;
use std::iter;

/// A table that the machine has no room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough free memory for a table of {megabytes} MB")]
#[non_exhaustive]
pub struct OutOfMemory {
    /// The size that was asked for.
    pub megabytes: usize,
}

/// Checks that a table of `megabytes` would fit, once `released` megabytes have been given back.
///
/// Systems promise more memory than they have and kill the process that uses it, so a successful
/// allocation proves nothing.
///
/// # Errors
/// If the machine, or the container, has less memory available.
pub fn check(megabytes: usize, released: usize) -> Result<(), OutOfMemory> {
    // Asking takes time that start-up should not spend.
    const ALWAYS_AVAILABLE: usize = 64;
    let growth = megabytes.saturating_sub(released);
    if growth > ALWAYS_AVAILABLE
        && available_bytes().is_some_and(|bytes| bytes >> 20 < growth as u64)
    {
        return Err(OutOfMemory { megabytes });
    }
    Ok(())
}

/// Whether `count` blocks of `bytes` could be had under a cap on the address space, such as `ulimit
/// -v`, with room to spare. The standard library aborts when it is refused a small block, so the
/// large ones must leave some.
pub fn has_address_space(count: usize, bytes: usize) -> bool {
    /// For the thinking thread's stack, and all that a search allocates.
    const SPARE_BYTES: usize = 40 << 20;
    let reserve = |bytes| {
        let mut block = Vec::<u8>::new();
        block.try_reserve_exact(bytes).ok().map(|()| black_box(block))
    };
    // Only Unix has such a cap, and only there is a reservation free of cost.
    let sizes = iter::repeat_n(bytes, count).chain([SPARE_BYTES]);
    !cfg!(unix) || sizes.map(reserve).collect::<Option<Vec<_>>>().is_some()
}

#[cfg(not(target_family = "wasm"))]
fn available_bytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // macOS counts memory that it would compress as taken, so only its total says much.
    let machine =
        if cfg!(target_os = "macos") { system.total_memory() } else { system.available_memory() };
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    (machine > 0).then(|| machine.min(container.unwrap_or(u64::MAX)))
}

#[cfg(target_family = "wasm")]
fn available_bytes() -> Option<u64> {
    None
}
