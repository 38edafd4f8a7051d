//! The numbers that each part of the wide network is told, beside the places of the markers.
//! Changing any of them needs a new file version.

use fearless_simd::{Level, dispatch};

use super::inputs::WORTH_OF_THE_ROLL;
use super::prospects::{CHANCES, Prospects, TRAITS};
use super::roll_set::RollSet;
use super::tactics::Outlook;
use crate::scripta::{Owner, Position, Rules, Side};

pub const CONTACT: usize = 3 + 2 * (CHANCES + TRAITS);
pub const RACE: usize = 3;
pub const SIEVE: usize = 4;

pub type View = (Outlook, Outlook);

/// What a layer's output is multiplied by. A pip counts for more as the game shortens, and this
/// spares the layer from learning so for every pattern.
#[inline(always)]
pub fn scale(position: Position) -> f32 {
    let length = position.side(Owner::Mover).pips() + position.side(Owner::Opponent).pips();
    12.0 / (length as f32 + 40.0).sqrt()
}

#[inline(always)]
pub fn chance(rolls: RollSet) -> f32 {
    rolls.ways() as f32 * (1.0 / 216.0)
}

/// The lead in pips, and against the luck that is left.
#[inline(always)]
fn leads(mine: i32, theirs: i32) -> (f32, f32) {
    let lead = (theirs - mine - WORTH_OF_THE_ROLL) as f32;
    let spread = ((mine + theirs + 2 * WORTH_OF_THE_ROLL) as f32).sqrt();
    ((lead * 0.1).clamp(-12.0, 12.0), (lead / spread).clamp(-3.0, 3.0))
}

/// It is large, so it is compiled once for each instruction set, not once for each caller too.
#[inline(never)]
pub fn contact(position: Position, view: &View, rules: Rules) -> [f32; CONTACT] {
    dispatch!(Level::new(), _simd => measure_contact(position, view, rules))
}

#[inline(always)]
fn measure_contact(position: Position, (mine, theirs): &View, rules: Rules) -> [f32; CONTACT] {
    let mut measures = [0.0; CONTACT];
    (measures[0], measures[1]) = leads(mine.pips, theirs.pips);
    measures[2] = scale(position) - 0.7;
    let sides = [(Owner::Mover, mine, theirs), (Owner::Opponent, theirs, mine)];
    for ((owner, own, other), half) in
        sides.into_iter().zip(measures[3..].chunks_exact_mut(CHANCES + TRAITS))
    {
        let prospects = Prospects::new(position.side(owner), own, other, rules);
        half[..CHANCES].copy_from_slice(&prospects.chances(chance));
        half[CHANCES..].copy_from_slice(&prospects.traits());
    }
    measures
}

#[inline(always)]
pub fn race(side: Side) -> [f32; RACE] {
    let pips = side.pips() as f32;
    [pips * 0.1, pips.sqrt() * 0.5 - 3.0, f32::from(side.left()) * 0.3 - 2.0]
}

/// Only what is quick to find, since every move is sieved.
#[inline(always)]
pub fn sieve((mine, theirs): &View) -> [f32; SIEVE] {
    let danger = mine.danger(theirs);
    [
        ((theirs.pips - mine.pips) as f32 * 0.1).clamp(-12.0, 12.0),
        danger.hits as f32 * (1.0 / 216.0),
        danger.pips as f32 * (0.125 / 216.0),
        Outlook::contested(mine.shape.blocks & !mine.shape.pairs, theirs).count_ones() as f32 * 0.5,
    ]
}
