//! The vector kernel: 64 games side by side, with a byte for each seat's chips.
//!
//! Every lane is at the same seat, and a seat without chips rolls no dice. At the end of each
//! round, the lanes whose games are over start new ones, for as long as there are games to start.
//! Everything here is inlined, so that it is compiled for the caller's instruction set.

use fearless_simd::{mask8x64, prelude::*, u8x64, u16x32};

use super::cups::{Cup, Generators, HouseCup, Roll, StandardCup, lookup};
use super::lengths::Lengths;
use super::table::{self, BYTE, DICE, SAFE_CHIPS, Table};
use super::tally::Tally;
use crate::dice::Rng;
use crate::watch::{Stopped, Watch};

/// `None` if a seat came near to outgrowing its byte, which takes over 255 chips in play.
#[inline(always)]
pub fn play<S: Simd>(
    simd: S,
    table: &Table,
    games: u64,
    rng: &mut Rng,
    watch: &Watch,
) -> Result<Option<Tally>, Stopped> {
    let generators = Generators::new(simd, table::seeds(rng));
    match &table.cup {
        table::Cup::Standard if table.start.chips_in_play() <= BYTE => {
            play_with::<S, false>(StandardCup::new(simd), generators, table, games, watch)
        }
        table::Cup::Standard => {
            play_with::<S, true>(StandardCup::new(simd), generators, table, games, watch)
        }
        table::Cup::House(faces) => {
            play_with::<S, true>(HouseCup::new(simd, faces), generators, table, games, watch)
        }
    }
}

#[inline(always)]
fn play_with<S: Simd, const CROWDED: bool>(
    cup: impl Cup<S>,
    mut generators: Generators<S>,
    table: &Table,
    games: u64,
    watch: &Watch,
) -> Result<Option<Tally>, Stopped> {
    let simd = generators.simd();
    let zero = u8x64::splat(simd, 0);
    let mut seats = Vec::new();
    for &chips in table.start.chips() {
        let dealt = u8x64::splat(simd, chips as u8);
        seats.push(Seat { chips: dealt, dealt, wins: zero });
    }
    seats.rotate_left(table.first_roller);
    let mut lanes = Lanes::<S, CROWDED>::new(simd, table);
    let mut lengths = Lengths::new(simd);
    let mut tally = Tally::new(seats.len());
    let mut playing = u64::MAX;
    let mut unstarted = games;
    playing &= !lanes.retire_spare(&mut seats, playing, &mut unstarted);
    while playing != 0 {
        watch.check()?;
        // A lane wins at most once a round, so this many fit in a byte.
        for _ in 0..u8::MAX {
            let most = lanes.round(&mut seats, &cup, &mut generators);
            if CROWDED && (most.simd_gt(SAFE_CHIPS) & lanes.excess.simd_gt(0)).any_true() {
                return Ok(None);
            }
            let over = most.simd_eq(lanes.in_play);
            lanes.deal_again(&mut seats, over);
            lanes.turns = lengths.record(lanes.turns, over, &mut tally);
            playing &= !lanes.retire_spare(&mut seats, over.to_bitmask(), &mut unstarted);
            if playing == 0 {
                break;
            }
        }
        for (wins, seat) in tally.wins.iter_mut().zip(&mut seats) {
            *wins += seat.wins.iter().copied().map(u64::from).sum::<u64>();
            seat.wins = zero;
        }
    }
    lengths.finish(&mut tally);
    tally.wins.rotate_right(table.first_roller);
    Ok(Some(tally))
}

struct Seat<S: Simd> {
    chips: u8x64<S>,
    dealt: u8x64<S>,
    wins: u8x64<S>,
}

/// What a turn does with the roller's chips.
struct Passed<S: Simd> {
    kept: u8x64<S>,
    left: u8x64<S>,
    right: u8x64<S>,
}

/// `CROWDED` allows for more chips in play than a byte can count, at a small cost.
struct Lanes<S: Simd, const CROWDED: bool> {
    /// The chips in play up to 255, and those beyond, which are the first to go.
    in_play: u8x64<S>,
    excess: u8x64<S>,
    /// The same two counts for a new game.
    dealt: [u8x64<S>; 2],
    turns: u8x64<S>,
    /// From a number of chips, up to `DICE`, to a bit for each die that is due.
    dice_due: u8x64<S>,
}

impl<S: Simd, const CROWDED: bool> Lanes<S, CROWDED> {
    #[inline(always)]
    fn new(simd: S, table: &Table) -> Self {
        let chips = table.start.chips_in_play();
        let in_play = u8x64::splat(simd, chips.min(BYTE) as u8);
        let excess = u8x64::splat(simd, chips.saturating_sub(BYTE) as u8);
        let dice_due =
            lookup(simd, |chips| (1 << table.rules.dice_for(chips as u32).min(DICE)) - 1);
        Lanes { in_play, excess, dealt: [in_play, excess], turns: u8x64::splat(simd, 0), dice_due }
    }

    /// Gives each seat a turn, and returns the most chips that one then holds.
    #[inline(always)]
    fn round(
        &mut self,
        seats: &mut [Seat<S>],
        cup: &impl Cup<S>,
        generators: &mut Generators<S>,
    ) -> u8x64<S> {
        let last = seats.len() - 1;
        let mut passed = self.turn(seats[0].chips, cup.roll(generators));
        seats[last].chips += passed.right;
        for seat in 1..=last {
            let before = passed;
            passed = self.turn(seats[seat].chips + before.left, cup.roll(generators));
            seats[seat - 1].chips = before.kept + passed.right;
        }
        seats[0].chips += passed.left;
        seats[last].chips = passed.kept;
        let mut most = passed.kept;
        for seat in &seats[..last] {
            most = most.max(seat.chips);
        }
        most
    }

    #[inline(always)]
    fn turn(&mut self, chips: u8x64<S>, roll: Roll<S>) -> Passed<S> {
        let simd = chips.token();
        let count_bits: u8x64<S> = lookup(simd, |bits| bits.count_ones() as u8);
        // A winner doesn't roll and nobody else can, so a finished game waits for the round's end.
        let has_won = chips.simd_eq(self.in_play);
        let to_roll_for = has_won.select(u8x64::splat(simd, 0), chips.min(DICE as u8));
        self.turns += to_roll_for.min(1);
        let moved = self.dice_due.swizzle_dyn_within_blocks(to_roll_for) & roll.moved;
        // x86 has no shift for bytes, and `moved` clears what a wider one brings in.
        let rightward: u8x64<S> = (roll.sides.bitcast::<u16x32<S>>() >> 4).bitcast();
        let left = count_bits.swizzle_dyn_within_blocks(moved & roll.sides);
        let right = count_bits.swizzle_dyn_within_blocks(moved & rightward);
        let lost = count_bits.swizzle_dyn_within_blocks(moved);
        let center = lost - left - right;
        if CROWDED {
            self.in_play -= center.saturating_sub(self.excess);
            self.excess = self.excess.saturating_sub(center);
        } else {
            self.in_play -= center;
        }
        Passed { kept: chips - lost, left, right }
    }

    #[inline(always)]
    fn deal_again(&mut self, seats: &mut [Seat<S>], over: mask8x64<S>) {
        for seat in seats {
            // A true mask is -1.
            seat.wins -= seat.chips.simd_eq(self.in_play).to_vector().bitcast::<u8x64<S>>();
            seat.chips = over.select(seat.dealt, seat.chips);
        }
        self.in_play = over.select(self.dealt[0], self.in_play);
        self.excess = over.select(self.dealt[1], self.excess);
    }

    /// Takes the newly `dealt` lanes from the `unstarted` games, lowest first. Those for which
    /// there is no game are emptied and returned. They have chips in play, so they never end.
    #[inline(always)]
    fn retire_spare(&self, seats: &mut [Seat<S>], mut dealt: u64, unstarted: &mut u64) -> u64 {
        if let Some(rest) = unstarted.checked_sub(dealt.count_ones().into()) {
            *unstarted = rest;
            return 0;
        }
        std::hint::cold_path();
        for _ in 0..std::mem::take(unstarted) {
            dealt &= dealt - 1;
        }
        let simd = self.in_play.token();
        for seat in seats {
            seat.chips =
                mask8x64::from_bitmask(simd, dealt).select(u8x64::splat(simd, 0), seat.chips);
        }
        dealt
    }
}
