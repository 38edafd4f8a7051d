//! How many tables an exact solver must hold, and whether there is room for them.

use super::RuleError;

/// The bytes that a solver may take unless it is told otherwise. With 32 bits, as in a browser, no
/// allocation can reach 2 GiB, and a tab that runs out of memory is lost with all that is in it.
pub const DEFAULT_MAX_MEMORY: u64 = if usize::BITS < 64 { 1 << 30 } else { 2 << 30 };

/// In how many ways `seats` can share `chips`. It can be far beyond any integer type.
pub fn shares(chips: usize, seats: usize) -> f64 {
    (1..seats).fold(1.0, |ways, seats| ways * (chips + seats) as f64 / seats as f64)
}

/// Refuses a job that needs too many `bytes`, or `indices` that don't fit in 32 bits.
pub fn reserve(
    players: usize,
    chips: usize,
    bytes: f64,
    indices: f64,
    max_memory: u64,
) -> Result<(), RuleError> {
    let needed = bytes_in_words(bytes);
    if bytes > max_memory as f64 {
        let limit = bytes_in_words(max_memory as f64);
        return Err(RuleError::OddsPastLimit { players, chips, needed, limit });
    }
    if indices > f64::from(u32::MAX) || !can_allocate(bytes as usize) {
        return Err(RuleError::OddsPastMachine { players, chips, needed });
    }
    Ok(())
}

/// Asking once for all of the memory turns what would be an abort into an error.
fn can_allocate(bytes: usize) -> bool {
    std::hint::black_box(&mut Vec::<u8>::new()).try_reserve(bytes).is_ok()
}

fn bytes_in_words(bytes: f64) -> String {
    let mut amount = bytes;
    for unit in ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"] {
        if amount < 1024.0 {
            // Upwards, so that a limit raised to the figure is high enough.
            return format!("{} {unit}", (amount * 10.0).ceil() / 10.0);
        }
        amount /= 1024.0;
    }
    if bytes.is_finite() { format!("{bytes:.1e} bytes") } else { "over 1e308 bytes".into() }
}
