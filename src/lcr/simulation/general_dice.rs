//! The general kernel's numbers, and its dice: a random number as wide as a lane for each.

use fearless_simd::{i8x32, i16x16, i32x8, prelude::*, u16x16};

use super::cups::Generators;
use crate::lcr::limits::MAX_DICE;
use crate::lcr::{Face, Rules};

/// Dice are drawn ahead in a loop of their own, in which the generators stay in registers.
const STOCK: usize = 2 * MAX_DICE as usize;

/// A whole number for each lane. They are signed, since x86 compares only those directly.
pub trait Numbers<S: Simd>: SimdInt<S> {
    const BITS: u32;
    fn all(simd: S, value: i64) -> Self;
    fn from_word(word: u16x16<S>) -> Self;
    fn lane(self, lane: usize) -> u64;
    /// -1 where the mask is true, and 0 elsewhere.
    fn minus_ones(mask: Self::Mask) -> Self;
}

macro_rules! numbers {
    ($vector:ident, $element:ty) => {
        impl<S: Simd> Numbers<S> for $vector<S> {
            const BITS: u32 = <$element>::BITS;
            #[inline(always)]
            fn all(simd: S, value: i64) -> Self {
                Self::splat(simd, value as $element)
            }
            #[inline(always)]
            fn from_word(word: u16x16<S>) -> Self {
                word.bitcast()
            }
            #[inline(always)]
            fn lane(self, lane: usize) -> u64 {
                self[lane] as u64
            }
            #[inline(always)]
            fn minus_ones(mask: Self::Mask) -> Self {
                mask.to_vector()
            }
        }
    };
}
numbers!(i8x32, i8);
numbers!(i16x16, i16);
numbers!(i32x8, i32);

pub struct Dice<S: Simd, V> {
    generators: Generators<S>,
    /// A number shows the first of L, R, C and a dot whose bound it is below. Each side of the
    /// die has as many numbers, and the few above the last bound are drawn again.
    pub bounds: [V; 4],
    stock: Vec<V>,
    used: usize,
}

impl<S: Simd, V: Numbers<S>> Dice<S, V> {
    #[inline(always)]
    pub fn new(generators: Generators<S>, rules: &Rules) -> Self {
        let simd = generators.simd();
        let per_side = ((1 << V::BITS) - 1) / rules.die().len() as i64;
        let [left, center, right, dots] =
            Face::STANDARD.map(|face| rules.faces_showing(face) as i64);
        let bound = |sides| V::all(simd, (-1 << (V::BITS - 1)) + per_side * sides);
        let moves = left + right + center;
        let bounds = [bound(left), bound(left + right), bound(moves), bound(moves + dots)];
        Dice { generators, bounds, stock: vec![bounds[3]; STOCK], used: STOCK }
    }

    /// The next `count` dice. They come again unless they are spent.
    #[inline(always)]
    pub fn next(&mut self, count: usize) -> &[V] {
        if self.used + count > STOCK {
            std::hint::cold_path();
            self.restock();
        }
        &self.stock[self.used..][..count]
    }

    #[inline(always)]
    pub fn spend(&mut self, count: usize) {
        self.used += count;
    }

    #[inline(never)]
    fn restock(&mut self) {
        self.stock.copy_within(self.used.., 0);
        let mut drawn = STOCK - std::mem::take(&mut self.used);
        let (stock, fair_below) = (&mut self.stock[..STOCK], self.bounds[3]);
        let mut generators = self.generators.clone();
        self.generators = generators.simd().vectorize(
            #[inline(always)]
            move || {
                while drawn < STOCK {
                    stock[drawn] = V::from_word(generators.word());
                    drawn += usize::from(stock[drawn].simd_lt(fair_below).all_true());
                }
                generators
            },
        );
    }
}
