//! The wide network of file version 2: a layer for contact and one for races, on top of the solved
//! races. A third, small layer sieves a turn's moves, so that few need the costly inputs.

pub mod countdown;
mod luck;

use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch};

use super::Layer;
use crate::dice::Rng;
use crate::scripta::eval::{Evaluator, first_highest, highest, race};
use crate::scripta::features::measures;
use crate::scripta::features::tactics::OpponentCache;
use crate::scripta::moves::{Move, Turn};
use crate::scripta::{Owner, Position};
use countdown::Countdown;
pub use luck::{Luck, Signs};

/// The moves that get through the sieve: to be played, and as replies in a look-ahead.
const SHORTLIST: usize = 8;
const REPLIES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Wide {
    pub contact: Layer<256, { measures::CONTACT }>,
    pub race: Countdown,
    pub sieve: Layer<32, { measures::SIEVE }>,
    pub luck: Luck,
}

impl Evaluator for Wide {
    fn score(&self, turn: Turn, moves: &[Move], scores: &mut [f32]) {
        dispatch!(Level::new(), _simd => self.score_each(turn, moves, scores));
    }

    fn best(&self, turn: Turn, moves: &[Move]) -> (Move, f32) {
        let (moves, scores) = self.contenders(turn, moves);
        let index = first_highest(&scores);
        (moves[index], scores[index])
    }

    fn reply(&self, turn: Turn, moves: &[Move]) -> f32 {
        let (_, scores) = self.shortlisted(turn, moves, REPLIES);
        scores[first_highest(&scores)]
    }

    fn is_exact(&self, position: Position) -> bool {
        race::is_solved(position) || position.winner().is_some()
    }
}

impl Wide {
    pub fn zero() -> Wide {
        Wide {
            contact: Layer::zero(),
            race: Layer::zero(),
            sieve: Layer::zero(),
            luck: Luck::default(),
        }
    }

    pub fn untrained(rng: &mut Rng) -> Wide {
        let (contact, race, sieve) =
            (Layer::untrained(rng), Layer::untrained(rng), Layer::untrained(rng));
        Wide { contact, race, sieve, luck: Luck::default() }
    }

    pub fn values(&self) -> impl Iterator<Item = f32> {
        let layers = self.contact.values().chain(self.race.values()).chain(self.sieve.values());
        layers.chain(self.luck.0.into_iter().flatten())
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let layers = self.contact.values_mut().chain(self.race.values_mut());
        layers.chain(self.sieve.values_mut()).chain(self.luck.0.iter_mut().flatten())
    }

    /// The moves worth a proper look, with their log-odds.
    pub fn contenders(&self, turn: Turn, moves: &[Move]) -> (Vec<Move>, Vec<f32>) {
        self.shortlisted(turn, moves, SHORTLIST)
    }

    fn shortlisted(&self, turn: Turn, moves: &[Move], most: usize) -> (Vec<Move>, Vec<f32>) {
        let moves = if moves.len() <= most || turn.position.is_race() {
            moves.to_vec()
        } else {
            let kept = dispatch!(Level::new(), _simd => self.sieved(turn.position, moves));
            kept.iter().take(most).map(|&(index, _)| moves[index]).collect()
        };
        let mut scores = vec![0.0; moves.len()];
        self.score(turn, &moves, &mut scores);
        (moves, scores)
    }

    #[inline(always)]
    fn sieved(&self, before: Position, moves: &[Move]) -> ArrayVec<(usize, f32), SHORTLIST> {
        let (cache, start) = (OpponentCache::new(before), self.sieve.start(before));
        let mut scores = vec![f32::INFINITY; moves.len()];
        for (play, score) in moves.iter().zip(&mut scores) {
            if !play.after().side(Owner::Mover).has_won() {
                *score = self.sieve.output_after(
                    &start,
                    play,
                    &measures::sieve(&cache.view(play.after())),
                );
            }
        }
        highest(scores.into_iter().enumerate())
    }

    #[inline(always)]
    fn score_each(&self, turn: Turn, moves: &[Move], scores: &mut [f32]) {
        let cache = OpponentCache::new(turn.position);
        let (mut contact_start, mut race_judge) = (None, None);
        for (play, score) in moves.iter().zip(scores) {
            let after = play.after();
            *score = if after.side(Owner::Mover).has_won() {
                f32::INFINITY
            } else if race::is_solved(after) {
                race::log_odds(after, turn.rules)
            } else if after.is_race() {
                let judge = match &race_judge {
                    Some(judge) => judge,
                    None => &*race_judge.insert(self.race.judge(turn.position)),
                };
                judge(play)
            } else {
                let start = match &contact_start {
                    Some(start) => start,
                    None => &*contact_start.insert(self.contact.start(turn.position)),
                };
                let inputs = measures::contact(after, &cache.view(after), turn.rules);
                measures::scale(after) * self.contact.output_after(start, play, &inputs)
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{below, stream};
    use crate::scripta::{Roll, Rules};

    /// The turns of a game of random moves, until a side has few markers left.
    fn turns() -> impl Iterator<Item = Turn> {
        let (mut rng, mut position) = (stream(1, &[]), Position::START);
        std::iter::from_fn(move || {
            let turn = Turn { position, roll: Roll::random(&mut rng), rules: Rules::STANDARD };
            let moves = turn.moves();
            position = moves[below(&mut rng, moves.len() as u32) as usize].after().flipped();
            moves.iter().all(|play| play.after().side(Owner::Mover).left() > 6).then_some(turn)
        })
    }

    #[test]
    fn luck_averages_zero_over_the_rolls() {
        let luck = Luck([std::array::from_fn(|sign| 1.0 + sign as f32); 2]);
        for turn in turns() {
            let guess = |roll| luck.guess(&Signs::of(Turn { roll, ..turn }, 0.5));
            let sum: f32 = Roll::distinct().map(|(roll, ways)| f32::from(ways) * guess(roll)).sum();
            assert!((sum / 216.0).abs() < 1e-4 && guess(Roll::LOWEST) != 0.0, "{}", turn.position);
        }
    }

    #[test]
    fn the_vector_width_changes_no_bit() {
        let network = Wide::untrained(&mut stream(0, &[]));
        for turn in turns() {
            let moves = turn.moves();
            let (mut widest, mut narrowest) = (vec![0.0; moves.len()], vec![0.0; moves.len()]);
            network.score(turn, &moves, &mut widest);
            network.score_each(turn, &moves, &mut narrowest);
            assert_eq!(widest, narrowest);
        }
    }
}
