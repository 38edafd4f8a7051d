//! The vector kernel for tables that don't fit `lanes`: any die, any dice, any chips.
//!
//! It plays as `lanes` does, but with 8, 16 or 32 bits a lane. The same source is compiled for every
//! instruction set, and for none.

use fearless_simd::{i8x32, i16x16, i32x8, prelude::*};

use super::cups::Generators;
use super::general_dice::{Dice, Numbers};
use super::table;
use super::tally::{Counter, Tally};
use crate::dice::Rng;
use crate::lcr::{Rules, State};
use crate::watch::{Stopped, Watch};

pub const MOST_LANES: usize = 32;
/// The lanes' turns and wins are added up after this many rounds, or sooner if they could overflow.
const MOST_ROUNDS_PER_COUNT: usize = 255;
/// With more of a byte's values left over by the die, too many words would be drawn again.
const MOST_SPARE_BYTES: usize = 7;
/// Past this many dice, it pays to look whether any lane is still rolling.
const DICE_ALWAYS_ROLLED: usize = 5;

#[inline(always)]
pub fn play<S: Simd>(
    simd: S,
    (start, rules): (&State, &Rules),
    games: u64,
    rng: &mut Rng,
    watch: &Watch,
) -> Result<Tally, Stopped> {
    let generators = Generators::new(simd, table::seeds(rng));
    if i8::try_from(start.chips_in_play()).is_ok() && 255 % rules.die().len() <= MOST_SPARE_BYTES {
        play_with::<S, i8x32<S>>(generators, (start, rules), games, watch)
    } else if i16::try_from(start.chips_in_play()).is_ok() {
        play_with::<S, i16x16<S>>(generators, (start, rules), games, watch)
    } else {
        play_with::<S, i32x8<S>>(generators, (start, rules), games, watch)
    }
}

#[inline(always)]
fn play_with<S: Simd, V: Numbers<S>>(
    generators: Generators<S>,
    (start, rules): (&State, &Rules),
    games: u64,
    watch: &Watch,
) -> Result<Tally, Stopped> {
    let simd = generators.simd();
    let (zero, all_chips) = (V::all(simd, 0), V::all(simd, start.chips_in_play().into()));
    let mut dice = Dice::new(generators, rules);
    let most_dice = rules.dice_for(start.chips_in_play() - 1);
    let mut lanes = Lanes { most_dice, in_play: all_chips, turns: zero };
    let first_roller = start.next_player().unwrap_or_default();
    let mut dealt = Vec::new();
    for &chips in start.chips() {
        dealt.push(V::all(simd, chips.into()));
    }
    dealt.rotate_left(first_roller);
    let (mut seats, mut wins) = (dealt.clone(), vec![zero; dealt.len()]);
    let mut counter = Counter::new(dealt.len());
    let mut earlier_turns = [0; MOST_LANES];
    let (mut unstarted, mut playing) = (games, (1 << V::LEN) - 1);
    playing &= !retire_spare(&mut seats, playing, &mut unstarted);
    while playing != 0 {
        watch.check()?;
        for _ in 0..MOST_ROUNDS_PER_COUNT.min(((1 << (V::BITS - 1)) - 1) / dealt.len()) {
            lanes.round(&mut seats, &mut dice);
            let mut most = zero;
            for (chips, wins) in seats.iter().zip(&mut wins) {
                most = most.max(*chips);
                *wins -= V::minus_ones(chips.simd_eq(lanes.in_play));
            }
            let over = most.simd_eq(lanes.in_play);
            for (chips, dealt) in seats.iter_mut().zip(&dealt) {
                *chips = over.select(*dealt, *chips);
            }
            let turns = lanes.turns;
            lanes.turns = over.select(zero, turns);
            lanes.in_play = over.select(all_chips, lanes.in_play);
            for lane in super::lengths::lanes_in(over.to_bitmask()) {
                counter.add_length(std::mem::take(&mut earlier_turns[lane]) + turns.lane(lane));
            }
            playing &= !retire_spare(&mut seats, over.to_bitmask(), &mut unstarted);
            if playing == 0 {
                break;
            }
        }
        let turns = std::mem::replace(&mut lanes.turns, zero);
        for (lane, earlier) in earlier_turns.iter_mut().enumerate().take(V::LEN) {
            *earlier += turns.lane(lane);
            for (sum, wins) in counter.wins.iter_mut().zip(&wins) {
                *sum += wins.lane(lane);
            }
        }
        wins.fill(zero);
    }
    counter.wins.rotate_right(first_roller);
    Ok(counter.finish())
}

/// Empties and returns the newly `dealt` lanes for which no game is left, as `lanes` does.
#[inline(always)]
fn retire_spare<S: Simd, V: Numbers<S>>(
    seats: &mut [V],
    mut dealt: u64,
    unstarted: &mut u64,
) -> u64 {
    if let Some(rest) = unstarted.checked_sub(dealt.count_ones().into()) {
        *unstarted = rest;
        return 0;
    }
    for _ in 0..std::mem::take(unstarted) {
        dealt &= dealt - 1;
    }
    for chips in seats.iter_mut().filter(|_| dealt != 0) {
        let simd = chips.token();
        *chips = V::Mask::from_bitmask(simd, dealt).select(V::all(simd, 0), *chips);
    }
    dealt
}

struct Lanes<V> {
    most_dice: usize,
    in_play: V,
    turns: V,
}

impl<V> Lanes<V> {
    #[inline(always)]
    fn round<S: Simd>(&mut self, seats: &mut [V], dice: &mut Dice<S, V>)
    where
        V: Numbers<S>,
    {
        let last = seats.len() - 1;
        let [mut kept, mut left, right] = self.turn(seats[0], dice);
        seats[last] += right;
        for seat in 1..=last {
            let passed = self.turn(seats[seat] + left, dice);
            seats[seat - 1] = kept + passed[2];
            (kept, left) = (passed[0], passed[1]);
        }
        seats[0] += left;
        seats[last] = kept;
    }

    /// The chips that stay, go left and go right.
    #[inline(always)]
    fn turn<S: Simd>(&mut self, chips: V, dice: &mut Dice<S, V>) -> [V; 3]
    where
        V: Numbers<S>,
    {
        let (zero, one) = (V::all(chips.token(), 0), V::all(chips.token(), 1));
        let bounds = dice.bounds;
        // A winner doesn't roll and nobody else can, so a finished game waits for the round's end.
        let mut unrolled = chips & V::minus_ones(chips.simd_lt(self.in_play));
        self.turns += unrolled.min(one);
        let [mut left, mut passed, mut lost] = [zero; 3];
        let mut rolled = 0;
        for &number in dice.next(self.most_dice) {
            let rolling = unrolled.simd_gt(zero);
            if rolled >= DICE_ALWAYS_ROLLED && !rolling.any_true() {
                break;
            }
            // A die that isn't rolled gets a number that is below no bound.
            let number = rolling.select(number, bounds[3]);
            left -= V::minus_ones(number.simd_lt(bounds[0]));
            passed -= V::minus_ones(number.simd_lt(bounds[1]));
            lost -= V::minus_ones(number.simd_lt(bounds[2]));
            unrolled -= one;
            rolled += 1;
        }
        dice.spend(rolled);
        self.in_play -= lost - passed;
        [chips - lost, left, passed - left]
    }
}
