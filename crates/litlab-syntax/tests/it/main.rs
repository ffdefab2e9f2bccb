//! Text in; tokens, trees and diagnostics out.

mod preprocess;
mod replay;
mod shaderlab;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
