use super::Square;

pub const MARKERS: u8 = 15;
pub const MAX_STACK: u8 = 5;

/// One side's markers in its own numbering, four bits a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side(u128);

impl Side {
    pub const START: Side = Side(MARKERS as u128);

    pub fn count(self, square: Square) -> u8 {
        (self.0 >> shift(square)) as u8 & 0xf
    }

    /// The caller has checked that `source` holds as many.
    pub(super) fn moved(self, count: u8, source: Square, target: Square) -> Side {
        let count = u128::from(count);
        Side(self.0 - (count << shift(source)) + (count << shift(target)))
    }

    /// The squares still to travel, over all markers.
    pub fn pips(self) -> u32 {
        let pips = |square| u32::from(self.count(square)) * u32::from(square.mirrored().number());
        Square::all().map(pips).sum()
    }
}

fn shift(square: Square) -> u32 {
    4 * u32::from(square.number())
}
