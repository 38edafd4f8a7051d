//! Results that a seed fixes on every processor. `make test-arm` holds Arm to them too.

use fritillus::lcr::{self, Kernel, State};
use fritillus::scripta::Rules;
use fritillus::scripta::matches::Match;
use fritillus::scripta::strategy::Strategy;
use fritillus::scripta::training::Course;
use fritillus::watch::Watch;

#[test]
fn every_kernel_simulates_the_same_games() {
    let standard = lcr::Rules::default();
    let four_dice = lcr::Rules::new(4, 4, standard.die().to_vec()).unwrap();
    for (rules, wins) in
        [(standard, [801, 769, 789, 877, 875, 889]), (four_dice, [791, 811, 872, 817, 886, 823])]
    {
        let start = State::start(6, &rules).unwrap();
        for kernel in Kernel::available() {
            let tally = lcr::simulate(&start, &rules, 5000, 6, kernel, &Watch::default()).unwrap();
            assert_eq!(tally.wins, wins, "{}", kernel.name());
        }
    }
}

#[cfg(target_arch = "aarch64")]
#[test]
fn arm_has_a_vector_kernel() {
    assert!(Kernel::available().len() > 1);
}

#[test]
fn each_built_in_plays_the_same_games() {
    let names = ["random", "acsl", "hitter", "baseline", "learned", "expert", "adept", "master"];
    let turns_in_a_pair = |name: &str, exact_finish: bool| {
        let [a, b] = [name, "baseline"].map(|name| Strategy::named(name).unwrap());
        let terms = Match::new(Rules::new(exact_finish, 10_000).unwrap(), 3);
        terms.play_pairs([&a, &b], 0, &mut [[0; 2]], &Watch::default(), || ()).unwrap().turns
    };
    assert_eq!(
        names.map(|name| turns_in_a_pair(name, false)),
        [153, 155, 215, 141, 143, 145, 139, 143]
    );
    assert_eq!(
        names.map(|name| turns_in_a_pair(name, true)),
        [219, 193, 383, 171, 153, 153, 143, 151]
    );
}

#[test]
fn training_gives_the_same_bits() {
    let network =
        Course::new(16, Rules::STANDARD, 2, None).unwrap().train(false, &Watch::default());
    assert_eq!(network.to_bytes().last_chunk(), Some(&[172, 9, 237, 2]), "the checksum");
}
