//! A side's stacks as sets of squares: bit `n` stands for square `n`.

use super::{Side, Square};

/// Squares 1 to 24.
pub const BOARD: u32 = 0x01ff_fffe;

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// Where a marker can move from, the home included.
    pub held: u32,
    pub lone: u32,
    /// Two or more markers, which bar the opponent.
    pub blocks: u32,
    pub pairs: u32,
    pub full: u32,
}

impl Shape {
    #[inline(always)]
    pub fn of(side: Side) -> Shape {
        let ones = side.squares_with_bit(0) & BOARD;
        let twos = side.squares_with_bit(1) & BOARD;
        let fours = side.squares_with_bit(2) & BOARD;
        let blocks = twos | fours;
        let home = u32::from(side.count(Square::HOME) > 0);
        Shape {
            held: home | ones | blocks,
            lone: ones & !blocks,
            blocks,
            pairs: twos & !ones,
            full: ones & fours,
        }
    }

    /// The squares that a marker of this side has yet to pass, in the other side's numbering.
    #[inline(always)]
    pub fn yet_to_pass(self) -> u32 {
        let rearmost = (self.held | 1 << 25).trailing_zeros();
        (1 << (25 - rearmost)) - 1
    }
}

/// The same squares in the other side's numbering.
#[inline(always)]
pub fn mirrored(squares: u32) -> u32 {
    squares.reverse_bits() >> 6
}

#[inline(always)]
pub fn ascending(mut squares: u32) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        (squares != 0).then(|| {
            let number = squares.trailing_zeros();
            squares &= squares - 1;
            Square::HOME.ahead(number as u8)
        })
    })
}

/// Adds up a binary digit at a time, as a loop over the squares would be mispredicted.
#[inline(always)]
pub fn sum_of_numbers(squares: u32) -> u32 {
    let with_digit: [u32; 5] = [0xaaaa_aaaa, 0xcccc_cccc, 0xf0f0_f0f0, 0xff00_ff00, 0xffff_0000];
    (0..5).map(|digit| (squares & with_digit[digit]).count_ones() << digit).sum()
}
