//! What a side could do with each roll: hit, stay safe, make a point, or rescue a marker.
//!
//! These are sets of rolls, found without listing any move, so they are close and not exact. They
//! are inputs of the wide network, so changing any of them needs a new file version.

use super::roll_set::{ByDice, RollSet};
use super::tactics::Outlook;
use crate::scripta::shape::{BOARD, ascending, mirrored};
use crate::scripta::{Rules, Side, Square};

pub const CHANCES: usize = 14;
pub const TRAITS: usize = 6;

/// Three standards of safety: the pips that a lone marker may expect to lose, times 216.
const BEARABLE: [u32; 3] = [0, 324, 864];

/// One side's options against the other's markers, in its own numbering.
pub struct Prospects<'a> {
    side: Side,
    mine: &'a Outlook,
    theirs: &'a Outlook,
    /// Where a marker may land, and where it then meets each standard. Bits past 24 are the finish.
    open: u64,
    shelters: [u64; 3],
    /// The squares that can give up one marker, and two, without leaving one alone in danger.
    spares: u32,
    doubles: u32,
    /// The lone marker with most to fear, and the pips that it expects to lose, times 216.
    weakest: (u32, u32),
    total_risk: u32,
}

impl<'a> Prospects<'a> {
    #[inline(always)]
    pub fn new(side: Side, mine: &'a Outlook, theirs: &'a Outlook, rules: Rules) -> Self {
        let finish = if rules.exact_finish() { 1 << 25 } else { u64::MAX << 25 };
        let open = u64::from(BOARD & !mine.shape.full & !theirs.blocks_as_opposed) | finish;
        let (mut risky, mut weakest, mut total_risk) = ([0; 3], (0, 0), 0);
        for square in ascending(Outlook::contested(BOARD & !mine.shape.blocks, theirs)) {
            let number = u32::from(square.number());
            let risk = number * RollSet::making_any(theirs.held_as_opposed >> number).ways();
            for standard in 0..3 {
                risky[standard] |= u32::from(risk > BEARABLE[standard]) << number;
            }
            weakest = weakest.max((risk * (mine.shape.lone >> number & 1), number));
            total_risk += risk;
        }
        let shelter = |risky: u32| open & !u64::from(risky & !mine.shape.held);
        let home = u32::from(side.count(Square::HOME) > 1);
        Prospects {
            side,
            mine,
            theirs,
            open,
            shelters: [shelter(risky[0]), shelter(risky[1]), shelter(risky[2])],
            spares: mine.shape.held & !Outlook::contested(mine.shape.pairs, theirs),
            doubles: mine.shape.pairs | side.squares_with_bit(2) & BOARD | home,
            weakest,
            total_risk,
        }
    }

    /// Each is linear in `weigh`. Given a set's probability they are expectations; given whether it
    /// holds one roll, they are what that roll brought.
    #[inline(always)]
    pub fn chances(&self, weigh: impl Fn(RollSet) -> f32) -> [f32; CHANCES] {
        let points = self.points();
        let quiet = [self.quiet(0), self.quiet(1), self.quiet(2)];
        let safe =
            |standard: usize| quiet[standard][7] | joined(&points, &quiet[standard])[7] | points[7];

        // The costliest hit comes first, and each roll counts once for each manner of hitting.
        let (mut hitting, mut pips) = ([RollSet::default(); 4], [0.0; 4]);
        let (mut all_pips, mut costly) = (0.0, RollSet::default());
        for target in ascending(mirrored(Outlook::contested(self.theirs.shape.lone, self.mine))) {
            let worth = f32::from(target.mirrored().number()) * 0.125;
            let manners = self.hits(target, &quiet[1]);
            for manner in 0..4 {
                pips[manner] += worth * weigh(manners[manner] - hitting[manner]);
                hitting[manner] |= manners[manner];
            }
            all_pips += worth * weigh(manners[0]);
            if target.number() <= 12 {
                costly |= manners[0];
            }
        }

        let (risk, weakest) = self.weakest;
        let rescues =
            (self.shelters[0] >> weakest) as u32 | mirrored(self.spares) >> (25 - weakest);
        let escapes = (self.shelters[0] >> self.side.rearmost()) as u32;
        [
            weigh(hitting[0]),
            pips[0],
            pips[1],
            pips[2],
            pips[3],
            all_pips - pips[0],
            weigh(costly),
            2.0 * (weigh(safe(0)) - 0.75),
            2.0 * (weigh(safe(1)) - 0.75),
            2.0 * (weigh(safe(2)) - 0.75),
            2.0 * (weigh(safe(0) | hitting[2] | costly) - 0.75),
            weigh(points[3] | points[5] | points[6] | points[7]),
            risk as f32 * (0.25 / 216.0) * (1.0 - weigh(RollSet::making_any(rescues))),
            weigh(RollSet::making_any(escapes)) - 0.5,
        ]
    }

    /// What doesn't depend on the roll.
    #[inline(always)]
    pub fn traits(&self) -> [f32; TRAITS] {
        let clear = self.theirs.yet_to_pass.count_ones();
        let rearmost = self.side.rearmost();
        let (mut spares, mut to_pass, mut time) = (0, 0, 0);
        for square in ascending(self.mine.shape.held) {
            let (number, count) = (u32::from(square.number()), u32::from(self.side.count(square)));
            spares += self.spare_markers(square);
            to_pass += count * clear.saturating_sub(number);
            // What can be played before the last two markers have to move.
            time += (25 - number)
                * if square.number() == rearmost { count.saturating_sub(2) } else { count };
        }
        [
            spares as f32 * 0.25 - 1.5,
            to_pass as f32 * 0.01 - 1.0,
            (time as f32).sqrt() * 0.2 - 2.0,
            f32::from(rearmost) * 0.125,
            self.total_risk as f32 * (0.02 / 216.0) - 1.0,
            Outlook::contested(self.mine.shape.blocks, self.theirs).count_ones() as f32 * 0.5 - 1.0,
        ]
    }

    /// No roll moves more than three.
    #[inline(always)]
    fn spare_markers(&self, square: Square) -> u32 {
        let guarded =
            Outlook::contested(self.mine.shape.blocks, self.theirs) >> square.number() & 1;
        (u32::from(self.side.count(square)) - 2 * guarded).min(3)
    }

    /// The rolls in which those dice can be played from shelter to shelter.
    #[inline(always)]
    fn quiet(&self, standard: usize) -> ByDice {
        let mut played = ByDice::default();
        for source in ascending(self.mine.shape.held) {
            let one = RollSet::by_dice((self.shelters[standard] >> source.number()) as u32);
            let (steps, times) = match self.spare_markers(source) {
                0 => (joined(&one, &one), 1),
                spares => (one, spares),
            };
            for _ in 0..times {
                let both = joined(&played, &steps);
                for dice in 1..8 {
                    played[dice] |= steps[dice] | both[dice];
                }
            }
        }
        played
    }

    /// The rolls in which those dice bring two markers to an empty square.
    #[inline(always)]
    fn points(&self) -> ByDice {
        let empty = Outlook::contested(self.open as u32 & !self.mine.shape.held, self.theirs);
        let (spares, mut points, mut side_by_side) = (mirrored(self.spares), ByDice::default(), 0);
        for target in ascending(empty) {
            let one = RollSet::by_dice(spares >> target.mirrored().number());
            let two = joined(&one, &one);
            for dice in [3, 5, 6, 7] {
                points[dice] |= two[dice];
            }
        }
        for source in ascending(self.doubles) {
            side_by_side |= empty >> source.number();
        }
        with_doubles(points, side_by_side)
    }

    /// The rolls that hit there: at all, with a spare marker, without leaving the hitter in danger,
    /// and with a fair play for the other dice.
    #[inline(always)]
    fn hits(&self, target: Square, quiet: &ByDice) -> [RollSet; 4] {
        let behind = target.mirrored().number();
        let spare = RollSet::by_dice(mirrored(self.spares) >> behind);
        let pointing = with_doubles(joined(&spare, &spare), mirrored(self.doubles) >> behind);
        let onward = RollSet::by_dice((self.shelters[0] >> target.number()) as u32);
        let running = joined(&spare, &onward);
        let mut safely = RollSet::default();
        for dice in [3, 5, 6, 7] {
            safely |= pointing[dice] | running[dice];
        }
        let any = RollSet::making_any(self.mine.held_as_opposed >> behind);
        [any, spare[0], safely, spare[7] | joined(&spare, quiet)[7]]
    }
}

/// The rolls in which those dice can be shared between the two, each getting some.
#[inline(always)]
fn joined(a: &ByDice, b: &ByDice) -> ByDice {
    let either = |x: usize, y: usize| a[x] & b[y] | a[y] & b[x];
    let none = RollSet::default();
    let all = either(1, 6) | either(2, 5) | either(4, 3);
    [none, none, none, either(1, 2), none, either(1, 4), either(2, 4), all]
}

/// Like dice reach one square only from one square, which must then have two markers to give.
#[inline(always)]
fn with_doubles(mut points: ByDice, distances: u32) -> ByDice {
    let ([low, high], together) = (RollSet::alike(), RollSet::by_dice(distances));
    points[3] = (points[3] - low) | (together[2] & low);
    points[6] = (points[6] - high) | (together[2] & high);
    points[5] = points[5] - (low & high);
    points
}
