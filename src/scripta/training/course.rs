//! The size of a training run, and the learning curve that is kept along it.

use std::ops::Range;

use rand::Rng as _;

use crate::dice::stream;
use crate::scripta::eval::network::wide::Wide;
use crate::scripta::eval::network::{Exam, Header, Model, Narrow, Network};
use crate::scripta::matches::{Match, Tally};
use crate::scripta::strategy::{Heuristic, Strategy};
use crate::scripta::streams::{CURVE, WEIGHTS};
use crate::scripta::{RuleError, Rules};
use crate::watch::{Stopped, Watch};

/// The games that are played between two steps of learning.
pub(super) const BATCH: u64 = 16;

const MOST_GAMES: u64 = 1_000_000_000;
const CHECKPOINTS: u64 = 20;

/// A training run whose size has been checked.
#[derive(Clone, Copy, Debug)]
pub struct Course<'a> {
    games: u64,
    pub(super) rules: Rules,
    pub(super) seed: u64,
    start: Option<&'a Network>,
}

impl<'a> Course<'a> {
    pub fn new(
        games: i64,
        rules: Rules,
        seed: u64,
        start: Option<&'a Network>,
    ) -> Result<Course<'a>, RuleError> {
        match u64::try_from(games) {
            Ok(games @ 1..=MOST_GAMES) => Ok(Course { games, rules, seed, start }),
            _ => Err(RuleError::Games { games, least: 1, most: MOST_GAMES }),
        }
    }

    /// A network that it goes on from keeps its kind. A stopped run gives what it has learned.
    pub fn train(self, wide: bool, watch: &Watch) -> Network {
        let rng = &mut stream(self.seed, &[WEIGHTS]);
        match self.start.map(|start| &start.model) {
            Some(Model::Narrow(narrow)) => self.train_narrow(Narrow::clone(narrow), watch),
            Some(Model::Wide(wide)) => self.train_wide(Wide::clone(wide), watch),
            None if wide => self.train_wide(Wide::untrained(rng), watch),
            None => self.train_narrow(Narrow::untrained(rng), watch),
        }
    }

    /// The numbers of each batch's games, and how far through the schedule it starts, from 0 to 1.
    ///
    /// A continued run is the end of one long one, so its steps are small beside what is known.
    pub(super) fn batches(self) -> impl Iterator<Item = (Range<u64>, f32)> {
        let (earlier, end) = (self.earlier_games(), self.earlier_games() + self.games);
        let origin = if self.start_under_these_rules().is_some() { 0 } else { earlier };
        (earlier..end).step_by(BATCH as usize).map(move |first| {
            (first..end.min(first + BATCH), (first - origin) as f32 / (end - origin) as f32)
        })
    }

    fn earlier_games(self) -> u64 {
        // A file may claim any number.
        self.start.map_or(0, |start| start.header.games.min(u64::MAX / 2))
    }

    fn start_under_these_rules(self) -> Option<&'a Network> {
        self.start.filter(|start| start.header.rules().exact_finish() == self.rules.exact_finish())
    }
}

pub(super) struct Curve<'a> {
    course: Course<'a>,
    pairs: u64,
    watch: &'a Watch,
    /// The games of this run so far.
    done: u64,
    exams: Vec<(u64, Exam)>,
}

impl<'a> Curve<'a> {
    pub fn new(course: Course<'a>, most_pairs: u64, watch: &'a Watch) -> Curve<'a> {
        watch.set_total(course.games);
        let earlier = course.start_under_these_rules().map_or(&[][..], |start| &start.header.curve);
        // Thinned, so that no number of runs makes the file too large.
        let stride = earlier.len().div_ceil(CHECKPOINTS as usize).max(1);
        let exams = earlier.iter().rev().step_by(stride).rev().copied().collect();
        Curve { course, pairs: (course.games / 200).clamp(5, most_pairs), watch, done: 0, exams }
    }

    /// Counts the games before number `end`. At each checkpoint the pupil plays the baseline,
    /// always on the same dice.
    pub fn advance(&mut self, end: u64, pupil: impl FnOnce() -> Model) -> Result<(), Stopped> {
        let Course { games, rules, seed, .. } = self.course;
        let before = std::mem::replace(&mut self.done, end - self.course.earlier_games());
        if self.done * CHECKPOINTS / games > before * CHECKPOINTS / games {
            let exam = Match::new(rules, stream(seed, &[CURVE]).next_u64());
            let mut winners = vec![[0; 2]; self.pairs as usize];
            let strategies =
                [&Strategy::Greedy(pupil().evaluator()), &Strategy::Heuristic(Heuristic::BASELINE)];
            let Tally { pairs, wins, turns } =
                exam.play_pairs(strategies, 0, &mut winners, self.watch, || ())?;
            self.exams.push((end, Exam { pairs, wins, turns }));
        }
        self.watch.advance(self.done - before);
        self.watch.check()
    }

    pub fn finish(self, model: Model) -> Network {
        let Course { rules, seed, .. } = self.course;
        let games = self.course.earlier_games() + self.done;
        Network { model, header: Header::new(games, rules, seed, self.exams) }
    }
}

impl From<Exam> for Tally {
    fn from(Exam { pairs, wins, turns }: Exam) -> Tally {
        Tally { pairs, wins, turns }
    }
}
