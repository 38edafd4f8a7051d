//! One game of the wide network against itself, turned into things to learn.

use super::races::Drill;
use crate::dice::{Rng, below};
use crate::scripta::eval::network::wide::{Signs, Wide};
use crate::scripta::eval::{Evaluator, first_highest, probability};
use crate::scripta::features::measures;
use crate::scripta::features::tactics::OpponentCache;
use crate::scripta::moves::{Generator, Move, Turn};
use crate::scripta::playout::Playout;
use crate::scripta::{Position, Roll};

/// Two moves of one turn, and by how much the sieve should prefer the first.
pub type Comparison = ([Position; 2], f32);

/// A position with contact as the side that has just moved sees it, and the chance to give it.
#[derive(Clone, Copy)]
pub struct Example {
    pub position: Position,
    pub measures: [f32; measures::CONTACT],
    pub target: f32,
}

#[derive(Default)]
pub struct Lesson {
    pub examples: Vec<Example>,
    pub drills: Vec<Drill>,
    pub comparisons: Vec<Comparison>,
    /// Each roll, with the change that it made to the mover's chance.
    pub swings: Vec<(Signs, f32)>,
}

struct Record {
    before: Position,
    /// The mover's chance after the best move, and the part of it that the roll brought.
    best: f32,
    luck: f32,
    played_best: bool,
}

pub struct Teacher<'a> {
    pub network: &'a Wide,
    pub lambda: f32,
    pub generator: &'a mut Generator,
    pub rng: Rng,
    pub lesson: Lesson,
}

impl Teacher<'_> {
    /// Plays until the rest is solved. Of 100 moves, `slips` are any move at all and twice as many
    /// are any contender, so that the network also knows the boards that people reach.
    pub fn play(&mut self, start: Playout, slips: u32) {
        let mut records = Vec::new();
        let mut chance = self.network.chance(start.position(), start.rules());
        let _solved = start.finish(|now| {
            if self.network.is_exact(now.position()) {
                return Err(());
            }
            let turn = now.turn(Roll::random(&mut self.rng));
            let [(best, best_score), (play, score)] = self.choose(turn, slips);
            let signs = Signs::of(turn, chance);
            self.lesson.swings.push((signs, probability(best_score) - chance));
            records.push(Record {
                before: turn.position,
                best: probability(best_score),
                luck: self.network.luck.guess(&signs),
                played_best: play.after() == best.after(),
            });
            chance = probability(-score);
            Ok(play)
        });
        self.add_examples(&records, start);
    }

    /// The best move and the one to play, with their log-odds.
    fn choose(&mut self, turn: Turn, slips: u32) -> [(Move, f32); 2] {
        let (network, rng) = (self.network, &mut self.rng);
        let moves = self.generator.moves(turn);
        let (contenders, scores) = network.contenders(turn, moves);
        let contender = |index: usize| (contenders[index], scores[index]);
        let best = contender(first_highest(&scores));
        let other = if below(rng, 3) == 0 {
            network.best(turn, &[moves[below(rng, moves.len() as u32) as usize]])
        } else {
            contender(below(rng, scores.len() as u32) as usize)
        };
        let gap = (best.1 - other.1) / measures::scale(turn.position);
        if !turn.position.is_race() && gap.is_finite() && gap != 0.0 {
            self.lesson.comparisons.push(([best.0.after(), other.0.after()], gap));
        }
        [best, if below(rng, 100) < 3 * slips { other } else { best }]
    }

    /// Each target is what the rest of the game made of the position, less the luck on the way.
    fn add_examples(&mut self, records: &[Record], start: Playout) {
        let mut later = None;
        for record in records.iter().rev() {
            let sequel = later.filter(|_| record.played_best).unwrap_or(record.best);
            let target = 1.0 - (record.best + self.lambda * (sequel - record.best) - record.luck);
            later = Some(target);
            let position = record.before.flipped();
            if !position.is_race() {
                let view = OpponentCache::new(position).view(position);
                let measures = measures::contact(position, &view, start.rules());
                self.lesson.examples.push(Example { position, measures, target });
            }
        }
    }
}
