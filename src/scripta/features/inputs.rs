//! What a network is told about a position: the markers' places, and the narrow network's measures.
//! Changing any of it needs a new file version.

use super::tactics::Outlook;
use crate::scripta::{MARKERS, MAX_STACK, Owner, Position, Square, Step};

/// Inputs that are on or off: "this side has an nth marker on this square".
pub const PLACES_A_SIDE: usize = 2 * MARKERS as usize + 24 * MAX_STACK as usize;

/// Inputs that are numbers.
pub const MEASURES: usize = 8;

/// The measure that an untrained network goes by.
pub const LEAD: usize = 0;

/// The opponent rolls next, which is worth half a roll's pips.
pub const WORTH_OF_THE_ROLL: i32 = 5;

#[inline(always)]
fn place(owner: Owner, own_square: Square, nth: u8) -> usize {
    let before = match own_square.number() {
        0 => 0,
        number => MARKERS + MAX_STACK * (number - 1),
    };
    usize::from(owner == Owner::Opponent) * PLACES_A_SIDE + usize::from(before + nth - 1)
}

/// The places that are on, one for each marker, for the mover and perhaps the opponent.
#[inline(always)]
pub fn places<const SIDES: usize>(position: Position) -> [[u16; MARKERS as usize]; SIDES] {
    std::array::from_fn(|index| {
        let owner = [Owner::Mover, Owner::Opponent][index];
        let mut markers = position.side(owner).bits();
        // A marker at a time, with no branch that depends on the board.
        std::array::from_fn(|_| {
            let shift = markers.trailing_zeros() & !3;
            let square = Square::HOME.ahead(shift as u8 / 4);
            let left = (markers >> shift) as u8 & 0xf;
            markers -= 1 << shift;
            place(owner, square, position.side(owner).count(square) + 1 - left) as u16
        })
    })
}

/// The place that a step turns off and the one that it turns on, for the marker that moves.
#[inline(always)]
pub fn moved(before: Position, step: Step) -> (usize, usize) {
    shift(before, Owner::Mover, step.source, step.target)
}

/// The same for the marker that the step hits.
#[inline(always)]
pub fn sent_home(before: Position, step: Step) -> (usize, usize) {
    shift(before, Owner::Opponent, step.target.mirrored(), Square::HOME)
}

#[inline(always)]
fn shift(before: Position, owner: Owner, source: Square, target: Square) -> (usize, usize) {
    let side = before.side(owner);
    (place(owner, source, side.count(source)), place(owner, target, side.count(target) + 1))
}

/// Each is scaled to be about 1 in size.
#[inline(always)]
pub fn measures(position: Position, (mine, theirs): (Outlook, Outlook)) -> [f32; MEASURES] {
    let chance = |ways: u32| ways as f32 * (1.0 / 216.0);
    // The luck left in a race grows with the root of its length.
    let length = (mine.pips + theirs.pips + 2 * WORTH_OF_THE_ROLL) as f32;
    let lead = (theirs.pips - mine.pips - WORTH_OF_THE_ROLL) as f32 / length.sqrt();
    let danger = mine.danger(&theirs);
    let pure_race = position.is_race();
    [
        lead,
        chance(danger.hits),
        chance(danger.pips) * 0.1,
        chance(theirs.danger(&mine).pips) * 0.1,
        chance(mine.safe_ways(&theirs)),
        chance(theirs.safe_ways(&mine)),
        if pure_race { 1.0 } else { 0.0 },
        if pure_race { lead } else { 0.0 },
    ]
}
