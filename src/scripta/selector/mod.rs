//! The contest's move selector: the first plan that fits is played.

mod explain;
mod plan;
mod reading;

use arrayvec::ArrayVec;

use super::{Dice, Obstacle, Owner, Position, Roll, Square, Step};
pub use plan::Plan;
pub use reading::Reading;

/// What ruled a plan out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// Only this many markers are at home.
    TooFewAtHome(u8),
    Blocked {
        square: Square,
        opposing: u8,
    },
    Overfull {
        square: Square,
        held: u8,
        entering: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rejection {
    pub plan: Plan,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Selection {
    pub reading: Reading,
    pub position: Position,
    pub roll: Roll,
    pub steps: ArrayVec<Step, 3>,
    pub after: Position,
    pub unused_dice: Dice,
    plan: Option<Plan>,
}

pub fn select(reading: Reading, position: Position, roll: Roll) -> Selection {
    let played = Plan::in_order(reading, roll)
        .find_map(|plan| attempt(plan, position).ok().map(|(steps, after)| (plan, steps, after)));
    let (plan, steps, after) = match played {
        Some((plan, steps, after)) => (Some(plan), steps, after),
        None => (None, ArrayVec::new(), position),
    };
    let unused_dice = plan.map_or(roll.pick(0b111), Plan::unused_dice);
    Selection { reading, position, roll, steps, after, unused_dice, plan }
}

impl Selection {
    /// The same position and roll under another reading.
    pub fn under(&self, reading: Reading) -> Selection {
        select(reading, self.position, self.roll)
    }

    pub fn is_ambiguous(&self) -> bool {
        Reading::ALL.into_iter().any(|reading| self.under(reading).after != self.after)
    }

    /// Each better plan, without those that only repeat another.
    pub fn rejected(&self) -> Vec<Rejection> {
        let mut rejected: Vec<Rejection> = Vec::new();
        for plan in Plan::in_order(self.reading, self.roll) {
            let Err(cause) = attempt(plan, self.position) else { break };
            let repeats = |earlier: &Rejection| match cause {
                Cause::TooFewAtHome(_) => earlier.plan.markers() == plan.markers(),
                _ => earlier.plan.targets().eq(plan.targets()),
            };
            if !rejected.iter().any(repeats) {
                rejected.push(Rejection { plan, cause });
            }
        }
        rejected
    }
}

fn attempt(plan: Plan, position: Position) -> Result<(ArrayVec<Step, 3>, Position), Cause> {
    let at_home = position.count(Owner::Mover, Square::HOME);
    if at_home < plan.markers() {
        return Err(Cause::TooFewAtHome(at_home));
    }
    let mut after = position;
    let mut steps = ArrayVec::new();
    for dice in plan.entries() {
        let square = Square::HOME.ahead(dice.total());
        let hit = after.land(Square::HOME, square).map_err(|obstacle| match obstacle {
            Obstacle::Blocked(opposing) => Cause::Blocked { square, opposing },
            Obstacle::Full => Cause::Overfull {
                square,
                held: position.count(Owner::Mover, square),
                entering: plan.targets().filter(|&target| target == square).count() as u8,
            },
        })?;
        steps.push(Step { source: Square::HOME, target: square, dice, hit });
    }
    Ok((steps, after))
}
