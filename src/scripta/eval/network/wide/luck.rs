//! A quick guess at how much a roll helps the side that rolled it.
//!
//! Whatever its weights, the guess averages exactly zero over the 216 rolls. So taking it from a
//! game's result leaves the mean as it was, and removes much of the noise.

use fearless_simd::{Level, dispatch};

use crate::scripta::features::measures::{chance, scale};
use crate::scripta::features::prospects::{CHANCES, Prospects};
use crate::scripta::features::roll_set::RollSet;
use crate::scripta::features::tactics::OpponentCache;
use crate::scripta::moves::Turn;
use crate::scripta::{Owner, Square};

pub const SIGNS: usize = CHANCES + 4;

/// A weight for each sign: with contact, and in a race.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Luck(pub [[f32; SIGNS]; 2]);

/// How one roll differs from the average roll.
#[derive(Clone, Copy, Debug)]
pub struct Signs {
    race: bool,
    values: [f32; SIGNS],
}

impl Signs {
    /// `before` is the mover's chance before the roll. Luck matters most in an even game.
    pub fn of(turn: Turn, before: f32) -> Signs {
        dispatch!(Level::new(), _simd => Signs::read(turn, before))
    }

    #[inline(always)]
    fn read(Turn { position, roll, rules }: Turn, before: f32) -> Signs {
        let (side, race) = (position.side(Owner::Mover), position.is_race());
        let mut values = [0.0; SIGNS];
        let rolled = RollSet::only(roll);
        let surprise = |rolls: RollSet| f32::from(!(rolls & rolled).is_empty()) - chance(rolls);
        if !race {
            let (mine, theirs) = OpponentCache::new(position).view(position);
            let prospects = Prospects::new(side, &mine, &theirs, rules);
            let (surprises, constants) = (prospects.chances(surprise), prospects.chances(|_| 0.0));
            for sign in 0..CHANCES {
                values[sign] = surprises[sign] - constants[sign];
            }
        }
        let by_die = |worth: &dyn Fn(u8) -> f32| {
            roll.sorted().map(worth).iter().sum::<f32>() - 0.5 * (1..=6).map(worth).sum::<f32>()
        };
        let finishes = |die: u8| side.count(Square::HOME.ahead(die).mirrored()) > 0;
        let [low, high] = RollSet::alike();
        values[CHANCES] = by_die(&|die| f32::from(die) * 0.25);
        values[CHANCES + 1] = by_die(&|die| f32::from(finishes(die)));
        values[CHANCES + 2] = by_die(&|die| f32::from(finishes(die)) / f32::from(die));
        values[CHANCES + 3] = surprise(low | high);
        let stake = before * (1.0 - before) * scale(position);
        Signs { race, values: values.map(|value| value * stake) }
    }
}

impl Luck {
    pub fn guess(&self, signs: &Signs) -> f32 {
        let weights = &self.0[usize::from(signs.race)];
        weights.iter().zip(signs.values).map(|(weight, sign)| weight * sign).sum()
    }

    /// One step of least squares toward `swing`, the change that the roll made to the chance.
    pub fn learn(&mut self, signs: &Signs, swing: f32, rate: f32) {
        let step = rate * (swing - self.guess(signs));
        for (weight, sign) in self.0[usize::from(signs.race)].iter_mut().zip(signs.values) {
            *weight += step * sign;
        }
    }
}
