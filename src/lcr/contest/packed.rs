//! The tuned way to play a case as judges write it: up to ten players, and a line of plain faces.
//!
//! The table is one integer, with six bits for each seat, turned so that the roller's come first.
//! A turn then has no branch on the dice. It restates `State`'s rule, and a test holds it to that.

use super::answer::Outcome;
use std::hint::select_unpredictable;

const MOST_PLAYERS: usize = 10;
const CHIPS: u64 = 3;
const DICE: u64 = 3;
const BITS: u32 = 6;

/// A seat holds its chips plus this, so that its top bit tells whether it has any.
const EMPTY: u64 = 31;
const SEAT: u64 = (1 << BITS) - 1;
const ONES: u64 = ((1 << (BITS * MOST_PLAYERS as u32)) - 1) / SEAT;

const MOST_ROLLS: usize = 255;
const NOT_A_FACE: u64 = 1 << 63;

/// For each number of players, where each letter puts the chip that was rolled for.
static DESTINATIONS: [[u64; 256]; MOST_PLAYERS + 1] = {
    let (mut destinations, mut players) = ([[NOT_A_FACE; 256]; _], 2);
    while players <= MOST_PLAYERS {
        destinations[players][b'.' as usize] = 1;
        destinations[players][b'L' as usize] = 1 << BITS;
        destinations[players][b'R' as usize] = 1 << (BITS * (players as u32 - 1));
        destinations[players][b'C' as usize] = 0;
        players += 1;
    }
    destinations
};

/// What the first so many rolls add to the table, so that a turn's change is one subtraction.
pub struct Packed([u64; MOST_ROLLS + 4]);

impl Packed {
    pub fn new() -> Packed {
        Packed([0; _])
    }

    /// None for a case that needs the general way.
    #[inline(always)]
    pub fn play(
        &mut self,
        players: usize,
        rolls: &[u8],
    ) -> Option<Outcome<impl Iterator<Item = u32> + use<>>> {
        if !(2..=MOST_PLAYERS).contains(&players) || rolls.len() > MOST_ROLLS {
            return None;
        }
        let (mut total, mut seen) = (0u64, 0);
        for (&letter, so_far) in rolls.iter().zip(&mut self.0[1..]) {
            let destination = DESTINATIONS[players][usize::from(letter)];
            (total, seen) = (total.wrapping_add(destination).wrapping_sub(1), seen | destination);
            *so_far = total;
        }
        if seen & NOT_A_FACE != 0 {
            return None;
        }
        let (players, width) = (players as u32, BITS * players as u32);
        let all_seats = (1 << width) - 1;
        let ones = ONES & all_seats;
        let turned = |table: u64, bits: u32| (table >> bits | table << (width - bits)) & all_seats;
        let holders = |table: u64| table & ones << (BITS - 1);
        let is_won = |table: u64| holders(table) & (holders(table) - 1) == 0;

        // A seat with no chips takes a turn with no dice, which is quicker than looking past it.
        let (mut table, mut used, mut turns) = (ones * (EMPTY + CHIPS), 0, 0);
        while !is_won(table) {
            let chips = table & SEAT;
            let dice = chips.min(EMPTY + DICE) - EMPTY;
            if used + dice as usize > rolls.len() {
                break;
            }
            // All are read and one is chosen, as a read that waited for the count would be slower.
            let [none, one, two, three] =
                *self.0[used & MOST_ROLLS..].first_chunk().expect("padded");
            let few = select_unpredictable(chips == EMPTY, none, one);
            let many = select_unpredictable(chips == EMPTY + 2, two, three);
            let rolled = select_unpredictable(chips < EMPTY + 2, few, many);
            let after = table.wrapping_sub(none).wrapping_add(rolled);
            (table, used, turns) = (turned(after, BITS), used + dice as usize, turns + 1);
        }
        let (won, roller) = (is_won(table), turns % players);
        let seat = roller + holders(table).trailing_zeros() / BITS;
        let table = turned(table, width - roller * BITS) - ones * EMPTY;
        // The product adds up the seats in the last one's bits.
        let in_play = table.wrapping_mul(ones) >> (width - BITS) & SEAT;
        Some(Outcome {
            chips: (0..players).map(move |seat| (table >> (BITS * seat) & SEAT) as u32),
            center: CHIPS as u32 * players - in_play as u32,
            seat: seat.checked_sub(players).unwrap_or(seat) as usize,
            won,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::answer::Answer;
    use super::*;
    use crate::dice::{below, stream};
    use crate::lcr::{Rules, State, spell};

    #[test]
    fn it_ends_each_game_as_the_engine_does() {
        let (rules, rng) = (Rules::default(), &mut stream(1, &[]));
        for case in 0..20_000 {
            let players = 2 + case % (MOST_PLAYERS - 1);
            let rolls: Vec<_> =
                (0..=below(rng, MOST_ROLLS as u32)).map(|_| rules.roll(rng)).collect();
            let mut state = State::start(players as i64, &rules).unwrap();
            state.play(&rules, &rolls, |_, _| {});
            let (mut packed, mut general) = (Answer::with_capacity(0), Answer::with_capacity(0));
            packed.push_game(1, Packed::new().play(players, spell(&rolls).as_bytes()).unwrap());
            general.push_game(1, state.outcome());
            assert_eq!(packed.finish(), general.finish(), "{players} {}", spell(&rolls));
        }
    }

    #[test]
    fn anything_but_a_face_is_left_to_the_general_way() {
        for length in 1..50 {
            for place in 0..length {
                let mut rolls = vec![b'C'; length];
                rolls[place] = b'l';
                assert!(Packed::new().play(2, &rolls).is_none());
            }
        }
    }
}
