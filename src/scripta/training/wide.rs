//! Training the wide network.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::adam::Adam;
use super::course::{BATCH, Course, Curve};
use super::lesson::{Comparison, Example, Lesson, Teacher};
use super::memory::Memory;
use super::races;
use crate::dice::stream;
use crate::scripta::Position;
use crate::scripta::eval::network::wide::Wide;
use crate::scripta::eval::network::{Layer, Model, Network};
use crate::scripta::eval::probability;
use crate::scripta::features::measures;
use crate::scripta::features::tactics::OpponentCache;
use crate::scripta::moves::Generator;
use crate::scripta::playout::Playout;
use crate::scripta::streams::{REPLAY, SELF_PLAY};
use crate::watch::{Stopped, Watch};

/// Each falls in a straight line to zero.
const FIRST_RATE: f32 = 0.0012;
const FIRST_SMALL_LAYER_RATE: f32 = 0.0025;
const FIRST_LUCK_RATE: f32 = 0.02;

const FIRST_LAMBDA: f32 = 0.8;
const LAST_LAMBDA: f32 = 0.4;

const LONGEST_GAME: u32 = 200;
const MOST_EXAM_PAIRS: u64 = 200;

impl Course<'_> {
    pub(super) fn train_wide(self, mut network: Wide, watch: &Watch) -> Network {
        let mut curve = Curve::new(self, MOST_EXAM_PAIRS, watch);
        let (mut examples, mut drills) = (Memory::new(4, 512), Memory::new(6, 256));
        let (mut contact, mut race, mut sieve) = (Adam::new(), Adam::new(), Adam::new());
        let rng = &mut stream(self.seed, &[REPLAY]);
        let _stopped: Result<(), Stopped> = self.batches().try_for_each(|(games, done)| {
            let lambda = FIRST_LAMBDA + (LAST_LAMBDA - FIRST_LAMBDA) * done;
            let play =
                |generator: &mut Generator, game| self.lesson(&network, game, lambda, generator);
            let lessons: Vec<Lesson> =
                games.clone().into_par_iter().map_init(Generator::default, play).collect();

            let mut descent = Layer::zero();
            for lesson in lessons {
                lesson.examples.into_iter().for_each(|example| examples.add(example));
                lesson.drills.into_iter().for_each(|drill| drills.add(drill));
                for (signs, swing) in &lesson.swings {
                    network.luck.learn(signs, *swing, FIRST_LUCK_RATE * (1.0 - done));
                }
                dispatch!(Level::new(), _simd => compare(&network.sieve, &lesson.comparisons, &mut descent));
            }
            let rate = FIRST_RATE * (1.0 - done);
            while let Some(batch) = examples.draw(rng) {
                let layer = &mut network.contact;
                dispatch!(Level::new(), _simd => contact.step(layer, &fit(layer, &batch), rate));
            }
            let rate = FIRST_SMALL_LAYER_RATE * (1.0 - done);
            while let Some(batch) = drills.draw(rng) {
                let layer = &mut network.race;
                dispatch!(Level::new(), _simd => race.step(layer, &races::fit(layer, &batch), rate));
            }
            sieve.step(&mut network.sieve, &descent, rate);
            curve.advance(games.end, || Model::Wide(Arc::new(network.clone())))
        });
        curve.finish(Model::Wide(Arc::new(network)))
    }

    fn lesson(self, network: &Wide, game: u64, lambda: f32, generator: &mut Generator) -> Lesson {
        let rng = stream(self.seed, &[SELF_PLAY, game]);
        let mut teacher = Teacher { network, lambda, generator, rng, lesson: Lesson::default() };
        let slips = if game.is_multiple_of(BATCH) { 20 } else { 1 };
        teacher.play(Playout::new(Position::START, self.rules.at_most(LONGEST_GAME)), slips);
        let drills = races::drills(&network.race, self.rules, &mut teacher.rng, teacher.generator);
        Lesson { drills, ..teacher.lesson }
    }
}

/// The direction in which the examples' cross-entropy falls.
#[inline(always)]
fn fit<const HIDDEN: usize>(
    layer: &Layer<HIDDEN, { measures::CONTACT }>,
    batch: &[Example],
) -> Layer<HIDDEN, { measures::CONTACT }> {
    let mut descent = Layer::zero();
    for Example { position, measures, target } in batch {
        let (pass, scale) = (layer.forward(*position, measures), measures::scale(*position));
        let chance = probability(scale * layer.output(&pass.hidden, 0));
        layer.backward(&pass, &[scale * (target - chance)], &mut descent);
    }
    descent
}

/// The sieve learns only the gaps between moves, and no large error outweighs the small ones.
#[inline(always)]
fn compare<const HIDDEN: usize>(
    sieve: &Layer<HIDDEN, { measures::SIEVE }>,
    comparisons: &[Comparison],
    descent: &mut Layer<HIDDEN, { measures::SIEVE }>,
) {
    for &([a, b], gap) in comparisons {
        let a_measures = measures::sieve(&OpponentCache::new(a).view(a));
        let b_measures = measures::sieve(&OpponentCache::new(b).view(b));
        let (a, b) = (sieve.forward(a, &a_measures), sieve.forward(b, &b_measures));
        let error =
            (gap - (sieve.output(&a.hidden, 0) - sieve.output(&b.hidden, 0))).clamp(-0.2, 0.2);
        sieve.backward(&a, &[error], descent);
        sieve.backward(&b, &[-error], descent);
    }
}
