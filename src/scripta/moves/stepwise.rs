//! The rules of a turn, a step at a time. Every move that is played is checked here.

use super::{Fault, Hop, Move};
use crate::scripta::{Dice, Owner, Position, Rules, Square, Step};

/// A fault, and the index of the step that has it.
type Refusal = (usize, Fault);

/// A move in the making.
#[derive(Clone, Copy, Debug)]
pub struct Partial {
    so_far: Move,
    unused: Dice,
    rules: Rules,
}

impl Partial {
    pub fn new(position: Position, unused: Dice, rules: Rules) -> Partial {
        Partial { so_far: Move::pass(position), unused, rules }
    }

    pub fn so_far(self) -> Move {
        self.so_far
    }

    pub fn unused(self) -> Dice {
        self.unused
    }

    /// Every legal next step with what it leads to, in ascending order of source.
    pub fn steps(self) -> impl Iterator<Item = (Step, Partial)> {
        self.sources().flat_map(move |source| {
            self.unused.splits().filter_map(move |split| self.step(source, split).ok())
        })
    }

    /// Whether the turn is over, as no step is legal.
    pub fn is_whole(self) -> bool {
        self.unused.is_empty() || self.steps().next().is_none()
    }

    pub(super) fn sources(self) -> impl Iterator<Item = Square> {
        Square::all().filter(move |&source| self.check_source(source).is_ok())
    }

    /// Takes steps whose dice aren't named. A step of 3 may be a 3 or 1+2, and later steps decide
    /// which, so each choice is tried; of the refusals, the one that came latest is reported.
    pub(super) fn finish_by(self, hops: &[Hop]) -> Result<Move, Refusal> {
        let index = self.so_far.steps().len();
        let Some(&hop) = hops.get(index) else {
            return match self.steps().next() {
                Some((example, _)) => Err((index, Fault::Incomplete { example })),
                None => Ok(self.so_far),
            };
        };
        self.check_source(hop.source).map_err(|fault| (index, fault))?;
        if hop.target <= hop.source {
            return Err((index, Fault::NotForward));
        }
        let mut latest: Option<Refusal> = None;
        let reaches = |(dice, _): &(Dice, Dice)| hop.source.ahead(dice.total()) == hop.target;
        for split in self.unused.splits().filter(reaches) {
            let refusal = match self.step(hop.source, split) {
                Ok((step, _)) if hop.starred && !step.hit => (index, Fault::NoHit(hop.target)),
                Ok((_, next)) => match next.finish_by(hops) {
                    Ok(whole) => return Ok(whole),
                    Err(refusal) => refusal,
                },
                Err(fault) => (index, fault),
            };
            latest = latest.filter(|earlier| earlier.0 >= refusal.0).or(Some(refusal));
        }
        let pips = hop.target.number() - hop.source.number();
        Err(latest.unwrap_or((index, Fault::NoDice { pips, unused: self.unused })))
    }

    /// Takes a step whose dice are named.
    pub fn step_by(self, source: Square, dice: Dice) -> Option<Partial> {
        self.check_source(source).ok()?;
        let split = self.unused.splits().find(|&(taken, _)| taken == dice)?;
        self.step(source, split).ok().map(|(_, next)| next)
    }

    fn check_source(self, source: Square) -> Result<(), Fault> {
        match self.so_far.after.count(Owner::Mover, source) {
            _ if source == Square::FINISH => Err(Fault::Finished),
            0 => Err(Fault::NoMarker(source)),
            _ => Ok(()),
        }
    }

    pub(super) fn step(
        self,
        source: Square,
        (dice, unused): (Dice, Dice),
    ) -> Result<(Step, Partial), Fault> {
        let target = source.ahead(dice.total());
        if self.rules.exact_finish() && source.number() + dice.total() > target.number() {
            return Err(Fault::Overshoot);
        }
        let mut position = self.so_far.after;
        let hit = position.land(source, target).map_err(|why| Fault::Closed(target, why))?;
        let step = Step { source, target, dice, hit };
        Ok((step, Partial { so_far: self.so_far.then(step), unused, ..self }))
    }
}
