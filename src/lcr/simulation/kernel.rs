//! The choice of an instruction set, made at run time.

use fearless_simd::{Level, Simd};

use super::table::Table;
use super::tally::Tally;
use super::{general, lanes, plain};
use crate::dice::Rng;
use crate::lcr::{Rules, State};
use crate::watch::{Stopped, Watch};

/// A way to play the lanes. All of them give the same result.
#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    name: &'static str,
    level: Option<Level>,
}

impl Kernel {
    const PLAIN: Kernel = Kernel { name: "plain", level: None };

    /// Those that this processor can run, fastest first.
    pub fn available() -> Vec<Kernel> {
        // SSE2 is left out, since it has no instruction for a table look-up.
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("avx512", Level::new().as_avx512().map(Simd::level)),
            ("avx2", Level::new().as_avx2().map(Simd::level)),
            ("sse4.2", Level::new().as_sse4_2().map(Simd::level)),
        ];
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        let levels = [("neon", Level::new().as_neon().map(Simd::level))];
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        let levels = [("simd128", Level::new().as_wasm_simd128().map(Simd::level))];
        #[cfg(not(any(
            target_arch = "x86",
            target_arch = "x86_64",
            all(target_arch = "aarch64", target_endian = "little"),
            all(target_arch = "wasm32", target_feature = "simd128")
        )))]
        let levels: [(&str, Option<Level>); 0] = [];
        let present = levels.into_iter().filter(|(_, level)| level.is_some());
        present.map(|(name, level)| Kernel { name, level }).chain([Kernel::PLAIN]).collect()
    }

    pub fn fastest() -> Kernel {
        Kernel::available()[0]
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    pub(super) fn play(
        self,
        table: &Table,
        games: u64,
        rng: &mut Rng,
        watch: &Watch,
    ) -> Result<Tally, Stopped> {
        let first_try = &mut rng.clone();
        let in_vectors = self.level.map_or(Ok(None), |level| {
            fearless_simd::dispatch!(level, simd => lanes::play(simd, table, games, first_try, watch))
        });
        // The plain kernel rolls the same dice, so it can stand in for a batch that overflowed.
        in_vectors?.map_or_else(|| plain::in_lanes(table, games, rng, watch), Ok)
    }

    pub(super) fn play_general(
        self,
        table: (&State, &Rules),
        games: u64,
        rng: &mut Rng,
        watch: &Watch,
    ) -> Result<Tally, Stopped> {
        let level = self.level.unwrap_or(Level::baseline());
        fearless_simd::dispatch!(level, simd => general::play(simd, table, games, rng, watch))
    }
}
