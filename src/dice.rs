//! Seeded dice. A seed must give the same games in every release, so the streams are pinned.

use rand::{Rng as _, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

pub type Rng = Xoshiro256PlusPlus;

/// The generator for one part of a seeded job, such as `[pair, seat]`.
///
/// Parts get their generators by name, not in turn, so threads can't change a result.
pub fn stream(seed: u64, path: &[u64]) -> Rng {
    let mix = |value| SplitMix64::seed_from_u64(value).next_u64();
    Rng::seed_from_u64(path.iter().fold(mix(seed), |key, &part| mix(key ^ part)))
}

/// An exactly fair number in `0..bound`, by Lemire's multiply-and-reject method.
///
/// rand's own ranges may change between its releases, and allow a small bias.
pub fn below(rng: &mut Rng, bound: u32) -> u32 {
    loop {
        let product = (rng.next_u64() >> 32) * u64::from(bound);
        let remainder = product as u32;
        if remainder >= bound || remainder >= bound.wrapping_neg() % bound {
            return (product >> 32) as u32;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolls(seed: u64, path: &[u64]) -> [u32; 12] {
        let mut rng = stream(seed, path);
        std::array::from_fn(|_| below(&mut rng, 6) + 1)
    }

    #[test]
    fn the_seeded_streams_are_pinned() {
        assert_eq!(rolls(0, &[]), [4, 5, 5, 6, 5, 6, 3, 2, 6, 5, 2, 5]);
        assert_eq!(rolls(7, &[1, 2]), [6, 6, 4, 4, 5, 4, 1, 1, 2, 1, 2, 6]);
    }

    #[test]
    fn the_order_of_a_path_matters() {
        assert_ne!(rolls(1, &[2, 3]), rolls(1, &[3, 2]));
        assert_ne!(rolls(1, &[2]), rolls(2, &[1]));
    }

    #[test]
    fn a_bound_that_does_not_divide_the_range_is_fair() {
        // Without rejection, multiples of three would take half of the draws here.
        let mut rng = stream(0, &[]);
        let draws = (0..30_000).map(|_| below(&mut rng, 3 << 30));
        let multiples = draws.filter(|draw| draw % 3 == 0).count();
        assert!((9_600..10_400).contains(&multiples), "{multiples}");
    }
}
