//! Stages in; text or values out.

mod generate;
mod math;
mod optimize;
mod print;
mod reference;
mod text;

use generate::Marks;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn linking_keeps_outputs_discards_and_marks(
        choices in prop::collection::vec(any::<u8>(), 0..400),
        marks in select(&[Marks::None, Marks::OnAssignments][..]),
    ) {
        let naive = generate::fragment(&choices, marks);
        let linked = text::link_fragment(naive.clone());
        for inputs in [[0.5, 1.5, 2.0, -3.0], [7.0, -1.0, 0.25, 4.0], [-2.0, 3.0, 9.0, 1.0]] {
            let [after, before] = [&linked, &naive].map(|stage| reference::run(stage, inputs, &[]));
            prop_assert_eq!(after, before, "at {:?}\n{}was linked into\n{}", inputs, naive, linked);
        }
    }
}
