//! Each seat's chance from every table, a layer at a time from one chip in play upwards.
//!
//! A turn either sends a chip to the center, and lands in a layer that is already solved, or
//! stays in its own. So a layer's chances are a known *inflow* plus an average of each other, and
//! repeating that average converges, since few rounds pass without a C.

use std::collections::VecDeque;

use super::column::{self, Column, Progress, gather};
use super::die::add_scaled;
use super::layer::{Layer, Shape};
use super::plan::{Plan, STOPPING_ERROR};
use crate::lcr::State;
use crate::watch::{Stopped, Watch};

pub struct Solved {
    pub layer: Layer,
    /// For each seat, counted from the roller, its chance at the end of the roller's turn.
    columns: Vec<Column>,
    /// A bound on the error in this layer and all below.
    pub error: f64,
}

impl Solved {
    pub fn chances(&self, state: &State, roller: usize) -> Vec<f64> {
        let mut table: Vec<usize> = state.chips().iter().map(|&chips| chips as usize).collect();
        let last_roller = state.right_of(roller);
        table.rotate_left(last_roller);
        let index = self.layer.index(&table);
        let mut chances: Vec<f64> = self.columns.iter().map(|column| column[index]).collect();
        chances.rotate_right(last_roller);
        chances
    }
}

pub struct Backward<'a> {
    plan: &'a Plan,
    /// The layers that a turn can reach, nearest first.
    below: VecDeque<Solved>,
    watch: &'a Watch,
}

impl<'a> Backward<'a> {
    pub fn new(plan: &'a Plan, watch: &'a Watch) -> Self {
        Backward { plan, below: VecDeque::new(), watch }
    }

    pub fn solve_next_layer(&mut self) -> Result<&Solved, Stopped> {
        let (chips, error) =
            self.below.front().map_or((0, 0.0), |solved| (solved.layer.chips(), solved.error));
        let layer = Layer::new(self.plan.players, chips + 1);
        let still_needed = self.plan.most_dice - 1;
        let mut columns = Vec::new();
        for seat in 0..self.plan.players {
            columns.push(self.inflow(&layer, seat)?);
            if let Some(deepest) = self.below.get_mut(still_needed) {
                deepest.columns[seat] = Column::new();
            }
        }
        self.below.truncate(still_needed);
        let error = error + self.converge(&layer, &mut columns)?;
        self.below.push_front(Solved { layer, columns, error });
        Ok(&self.below[0])
    }

    /// A seat's chance by way of the turns that roll a C.
    fn inflow(&self, layer: &Layer, seat: usize) -> Result<Column, Stopped> {
        let mut inflow = vec![0.0; layer.tables()];
        layer.for_each_tile([&mut inflow], |tile, [inflow], copies: &mut Vec<Column>| {
            let shape = layer.shape(tile);
            let dice = self.plan.most_dice.min(shape.chips);
            copies.resize(self.below.len().min(dice), Column::new());
            for (copy, solved) in copies.iter_mut().zip(&self.below) {
                solved.layer.part(tile, &solved.columns[seat]).clone_into(copy);
            }
            for nth in 1..=dice {
                let mut upper = &mut *inflow;
                // Deeper layers are out of reach of the dice that remain.
                for (lost, lower) in copies.iter_mut().enumerate().take(dice - nth + 1) {
                    let shape = Shape { chips: shape.chips - lost, ..shape };
                    self.plan.die.average(nth, shape, upper, self.watch)?;
                    add_scaled(&mut upper[..shape.holding(nth)], self.plan.die.center, lower);
                    upper = lower;
                }
            }
            Ok(())
        })?;
        inflow[Layer::WON] = f64::from(seat == 0);
        Ok(inflow)
    }

    /// Replaces the inflows by the solved columns, and bounds the error that this adds.
    ///
    /// Each seat's column depends on that of the seat before it alone. So one column, carried
    /// round the table, gains a round's precision for the cost of one turn on all of them.
    fn converge(&self, layer: &Layer, columns: &mut [Column]) -> Result<f64, Stopped> {
        let survival = self.plan.survival(layer.chips());
        let rounding = self.plan.players as f64 * self.plan.turn_rounding(layer.chips());
        let goal = STOPPING_ERROR / self.plan.chips as f64 + 1.5 * rounding / (1.0 - survival);
        let mut progress = Progress::new(self.watch, layer.tables(), goal);
        let views = layer.next_views(self.watch)?;
        let [mut values, mut spare, mut last_round] = [(); 3].map(|()| vec![0.0; layer.tables()]);
        let mut error = 1.0;
        while error > goal {
            for inflow in &*columns {
                self.turn(layer, &views, &values, inflow, &mut spare)?;
                std::mem::swap(&mut values, &mut spare);
            }
            let change = column::replace(&mut last_round, &values);
            // The second bound is usually the tighter, but only the first is sure to fall.
            error = f64::min(
                survival * error + rounding,
                (survival * change + rounding) / (1.0 - survival),
            );
            progress.reach(error);
        }
        for column in columns {
            self.turn(layer, &views, &values, column, &mut spare)?;
            layer.for_each_tile([column], |tile, [chances], (): &mut ()| {
                gather(chances, layer.part(tile, &views), &values);
                self.watch.check()
            })?;
            std::mem::swap(&mut values, &mut spare);
        }
        Ok(error + rounding)
    }

    /// Works out the chances before a turn from those before the next.
    fn turn(
        &self,
        layer: &Layer,
        views: &[u32],
        next: &[f64],
        inflow: &[f64],
        before: &mut [f64],
    ) -> Result<(), Stopped> {
        layer.for_each_tile([before], |tile, [chances], (): &mut ()| {
            let shape = layer.shape(tile);
            gather(chances, layer.part(tile, views), next);
            for nth in 1..=self.plan.most_dice.min(shape.chips) {
                self.plan.die.average(nth, shape, chances, self.watch)?;
            }
            add_scaled(chances, 1.0, layer.part(tile, inflow));
            Ok(())
        })?;
        before[Layer::WON] = inflow[Layer::WON];
        Ok(())
    }
}
