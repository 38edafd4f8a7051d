//! Training the narrow network. A seed gives the same network in every release.

use std::sync::Arc;

use rayon::prelude::*;

use super::adam::Adam;
use super::course::{Course, Curve};
use crate::dice::{Rng, stream};
use crate::scripta::eval::network::{Example, Model, Narrow, Network};
use crate::scripta::eval::{probability, search};
use crate::scripta::moves::Generator;
use crate::scripta::playout::Playout;
use crate::scripta::streams::SELF_PLAY;
use crate::scripta::{Position, Roll};
use crate::watch::{Stopped, Watch};

/// Falls in a straight line to zero.
const FIRST_RATE: f32 = 0.006;

/// Real outcomes teach a network that knows nothing; later its own estimates are less noisy.
const FIRST_LAMBDA: f32 = 0.8;
const LAST_LAMBDA: f32 = 0.3;

/// An untrained network hits whatever it can, and such games hardly end.
const LONGEST_GAME: u32 = 1_000;

const MOST_EXAM_PAIRS: u64 = 1_000;

impl Course<'_> {
    pub(super) fn train_narrow(self, mut weights: Narrow, watch: &Watch) -> Network {
        let mut adam = Adam::new();
        let mut curve = Curve::new(self, MOST_EXAM_PAIRS, watch);
        let _stopped: Result<(), Stopped> = self.batches().try_for_each(|(games, done)| {
            let lambda = FIRST_LAMBDA + (LAST_LAMBDA - FIRST_LAMBDA) * done;
            let lesson = |generator: &mut Generator, game| {
                let mut dice = stream(self.seed, &[SELF_PLAY, game]);
                Ok(lambda_returns(self.self_play(&weights, generator, &mut dice, watch)?, lambda))
            };
            let batch = games.clone().into_par_iter().map_init(Generator::default, lesson);
            let mut descent = Narrow::zero();
            for examples in batch.collect::<Result<Vec<_>, Stopped>>()? {
                weights.add_descent(&examples, &mut descent);
            }
            adam.step(&mut weights, &descent, FIRST_RATE * (1.0 - done));
            curve.advance(games.end, || Model::Narrow(Arc::new(weights.clone())))
        });
        curve.finish(Model::Narrow(Arc::new(weights)))
    }

    /// The position after each move, with the mover's chance as the network now sees it.
    fn self_play(
        self,
        weights: &Narrow,
        generator: &mut Generator,
        dice: &mut Rng,
        watch: &Watch,
    ) -> Result<Vec<Example>, Stopped> {
        let mut seen = Vec::new();
        Playout::new(Position::START, self.rules.at_most(LONGEST_GAME)).finish(|now| {
            watch.check()?;
            let (play, log_odds) = search::best(weights, now.turn(Roll::random(dice)), generator);
            seen.push((play.after(), probability(log_odds)));
            Ok(play)
        })?;
        Ok(seen)
    }
}

/// Replaces each estimate by what the rest of the game made of it. The last has nothing after it.
fn lambda_returns(mut seen: Vec<Example>, lambda: f32) -> Vec<Example> {
    let Some((_, mut blend)) = seen.pop() else { return seen };
    for (_, chance) in seen.iter_mut().rev() {
        let target = 1.0 - blend;
        blend = lambda * target + (1.0 - lambda) * *chance;
        *chance = target;
    }
    seen
}

#[cfg(test)]
mod tests {
    use super::*;

    fn targets(lambda: f32) -> Vec<f32> {
        let game = [0.5, 0.25, 0.5, 1.0].map(|chance| (Position::START, chance));
        lambda_returns(game.to_vec(), lambda).into_iter().map(|(_, target)| target).collect()
    }

    #[test]
    fn lambda_runs_from_the_next_estimate_to_the_outcome() {
        assert_eq!(targets(0.0), [0.75, 0.5, 0.0]);
        assert_eq!(targets(0.5), [0.5, 0.75, 0.0]);
        assert_eq!(targets(1.0), [0.0, 1.0, 0.0]);
    }
}
