//! The arithmetic of every network: one hidden layer of squared rectifiers.
//!
//! A seed must give the same network on every processor. So each sum has one order, which the
//! vector width can't change; no multiplication is fused with an addition; and `exp` comes from
//! the libm crate, not from the system.

use crate::dice::{Rng, below};
use crate::scripta::features::inputs::{self, LEAD, PLACES_A_SIDE};
use crate::scripta::moves::Move;
use crate::scripta::{MARKERS, Position};

const LANES: usize = 8;

/// A number for each hidden unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct Row<const HIDDEN: usize>([f32; HIDDEN]);

impl<const HIDDEN: usize> Row<HIDDEN> {
    #[inline(always)]
    fn add(&mut self, scale: f32, other: &Self) {
        for unit in 0..HIDDEN {
            self.0[unit] += scale * other.0[unit];
        }
    }

    #[inline(always)]
    fn shift(&mut self, off: &Self, on: &Self) {
        for unit in 0..HIDDEN {
            self.0[unit] += on.0[unit] - off.0[unit];
        }
    }
}

/// Also holds anything else that has a number for each weight, such as a gradient.
///
/// With one side, it sees only the mover's markers.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer<
    const HIDDEN: usize,
    const MEASURES: usize,
    const OUTPUTS: usize = 1,
    const SIDES: usize = 2,
>(Box<[Row<HIDDEN>]>);

/// The places of the position before a move, summed once for all of a turn's moves.
pub struct Start<const HIDDEN: usize> {
    before: Position,
    sums: Row<HIDDEN>,
}

/// What the outputs are made from.
pub struct Hidden<'a, const HIDDEN: usize, const MEASURES: usize> {
    measures: &'a [f32; MEASURES],
    sums: Row<HIDDEN>,
}

/// The same, with what learning needs besides.
pub struct Pass<'a, const HIDDEN: usize, const MEASURES: usize, const SIDES: usize> {
    pub hidden: Hidden<'a, HIDDEN, MEASURES>,
    places: [[u16; MARKERS as usize]; SIDES],
}

#[inline(always)]
fn rectified(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { 0.0 }
}

impl<const HIDDEN: usize, const MEASURES: usize, const OUTPUTS: usize, const SIDES: usize>
    Layer<HIDDEN, MEASURES, OUTPUTS, SIDES>
{
    // The rows: one for each place, one for each measure, the bias, and two for each output.
    const PLACES: usize = SIDES * PLACES_A_SIDE;
    const BIAS: usize = Self::PLACES + MEASURES;
    const OUTPUT: usize = Self::BIAS + 1;
    /// The measures' own weights in an output, then its bias. The rest of the row is unused.
    const DIRECT: usize = Self::OUTPUT + OUTPUTS;
    const ROWS: usize = Self::DIRECT + OUTPUTS;

    pub const COUNT: usize = Self::ROWS * HIDDEN;

    pub fn zero() -> Self {
        Layer(vec![Row([0.0; HIDDEN]); Self::ROWS].into())
    }

    /// Small random weights, and a liking for the lead.
    pub fn untrained(rng: &mut Rng) -> Self {
        let mut layer = Self::zero();
        for weight in layer.values_mut().take(Self::DIRECT * HIDDEN) {
            *weight = (below(rng, 20_001) as f32 - 10_000.0) * 1e-5;
        }
        layer.0[Self::DIRECT].0[LEAD] = 1.0;
        layer
    }

    pub fn values(&self) -> impl Iterator<Item = f32> {
        self.rows().flatten().copied()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.rows_mut().flatten()
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f32; HIDDEN]> {
        self.0.iter().map(|row| &row.0)
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32; HIDDEN]> {
        self.0.iter_mut().map(|row| &mut row.0)
    }

    #[inline(always)]
    pub fn start(&self, before: Position) -> Start<HIDDEN> {
        Start { before, sums: self.sum_places(&inputs::places(before)) }
    }

    /// A move changes only the few places that it touches. One side's layer can take no hit.
    #[inline(always)]
    pub fn after<'a>(
        &self,
        start: &Start<HIDDEN>,
        play: &Move,
        measures: &'a [f32; MEASURES],
    ) -> Hidden<'a, HIDDEN, MEASURES> {
        let (mut sums, mut position) = (start.sums, start.before);
        for &step in play.steps() {
            let (off, on) = inputs::moved(position, step);
            sums.shift(&self.0[off], &self.0[on]);
            if step.hit {
                let (off, on) = inputs::sent_home(position, step);
                sums.shift(&self.0[off], &self.0[on]);
            }
            position = position.stepped(step.source, step.target, step.hit);
        }
        self.with_measures(sums, measures)
    }

    #[inline(always)]
    pub fn output_after(
        &self,
        start: &Start<HIDDEN>,
        play: &Move,
        measures: &[f32; MEASURES],
    ) -> f32 {
        self.output(&self.after(start, play, measures), 0)
    }

    #[inline(always)]
    pub fn forward<'a>(
        &self,
        position: Position,
        measures: &'a [f32; MEASURES],
    ) -> Pass<'a, HIDDEN, MEASURES, SIDES> {
        let places = inputs::places(position);
        Pass { hidden: self.with_measures(self.sum_places(&places), measures), places }
    }

    #[inline(always)]
    pub fn output(&self, hidden: &Hidden<HIDDEN, MEASURES>, output: usize) -> f32 {
        let direct = &self.0[Self::DIRECT + output].0;
        let mut lanes = [0.0; LANES];
        for index in 0..MEASURES {
            lanes[index % LANES] += direct[index] * hidden.measures[index];
        }
        let weights = self.0[Self::OUTPUT + output].0.as_chunks::<LANES>().0;
        for (sums, weights) in hidden.sums.0.as_chunks::<LANES>().0.iter().zip(weights) {
            for lane in 0..LANES {
                let active = rectified(sums[lane]);
                lanes[lane] += active * active * weights[lane];
            }
        }
        lanes.into_iter().fold(direct[MEASURES], |total, lane| total + lane)
    }

    /// Adds the gradient of each of the first outputs, times its error.
    #[inline(always)]
    pub fn backward(
        &self,
        pass: &Pass<HIDDEN, MEASURES, SIDES>,
        errors: &[f32],
        descent: &mut Self,
    ) {
        let Hidden { measures, sums } = &pass.hidden;
        let mut blame = Row([0.0; HIDDEN]);
        for (output, &error) in errors.iter().enumerate() {
            let row = Self::OUTPUT + output;
            let (weights, slopes) = (&self.0[row].0, &mut descent.0[row].0);
            for unit in 0..HIDDEN {
                let active = rectified(sums.0[unit]);
                slopes[unit] += error * active * active;
                blame.0[unit] += 2.0 * error * active * weights[unit];
            }
            let direct = &mut descent.0[Self::DIRECT + output].0;
            for index in 0..MEASURES {
                direct[index] += error * measures[index];
            }
            direct[MEASURES] += error;
        }
        for &place in pass.places.as_flattened() {
            descent.0[usize::from(place)].add(1.0, &blame);
        }
        descent.0[Self::BIAS].add(1.0, &blame);
        for (index, &measure) in measures.iter().enumerate() {
            if measure != 0.0 {
                descent.0[Self::PLACES + index].add(measure, &blame);
            }
        }
    }

    #[inline(always)]
    fn sum_places(&self, places: &[[u16; MARKERS as usize]; SIDES]) -> Row<HIDDEN> {
        let mut sums = self.0[Self::BIAS];
        for &place in places.as_flattened() {
            sums.add(1.0, &self.0[usize::from(place)]);
        }
        sums
    }

    #[inline(always)]
    fn with_measures<'a>(
        &self,
        mut sums: Row<HIDDEN>,
        measures: &'a [f32; MEASURES],
    ) -> Hidden<'a, HIDDEN, MEASURES> {
        for (&measure, row) in measures.iter().zip(&self.0[Self::PLACES..Self::BIAS]) {
            if measure != 0.0 {
                sums.add(measure, row);
            }
        }
        Hidden { measures, sums }
    }
}
