//! The networks in the package. docs/strategies-learning.md says how each was trained.

use std::sync::LazyLock;

use super::model::{Model, Network};
use super::wide::Wide;
use crate::scripta::Rules;
use crate::scripta::withheld::refuse_if_withheld;

fn read(bytes: &[u8]) -> Network {
    Network::from_bytes(bytes).expect("the shipped files are sound")
}

impl Network {
    /// The network of `learned` and `expert`, which never changes.
    pub fn learned() -> &'static Network {
        static LEARNED: LazyLock<Network> = LazyLock::new(|| read(include_bytes!("learned.net")));
        refuse_if_withheld();
        &LEARNED
    }

    /// The network of `adept`, `master` and analysis, for the finishing rule in force.
    pub fn master(rules: Rules) -> &'static Network {
        static STANDARD: LazyLock<Network> = LazyLock::new(|| read(include_bytes!("master.net")));
        static EXACT: LazyLock<Network> =
            LazyLock::new(|| read(include_bytes!("master-exact.net")));
        refuse_if_withheld();
        if rules.exact_finish() { &EXACT } else { &STANDARD }
    }
}

impl Wide {
    pub fn shipped(rules: Rules) -> &'static Wide {
        match &Network::master(rules).model {
            Model::Wide(wide) => wide,
            Model::Narrow(_) => unreachable!("both files have version 2"),
        }
    }
}
