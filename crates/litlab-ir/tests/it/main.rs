//! Linking must not change what a stage computes. A direct reading of the IR's rules runs stages before and after.

mod generate;
mod reference;

use litlab_ir::{
    BinaryOp, Builder, Input, Inst, Interpolation, NumberKind, Output, Program, Stage, StageKind, Statement, Type,
    Value, Varying,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn link_fragment(fragment: Stage) -> Stage {
    Program::link(Builder::new(StageKind::Vertex).finish(), fragment).unwrap().fragment().clone()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn linking_keeps_outputs_discards_and_marks(choices in prop::collection::vec(any::<u8>(), 0..400), marks: bool) {
        let naive = generate::fragment(&choices, marks);
        let linked = link_fragment(naive.clone());
        for inputs in [[0.5, 1.5, 2.0, -3.0], [7.0, -1.0, 0.25, 4.0], [-2.0, 3.0, 9.0, 1.0]] {
            prop_assert_eq!(reference::run(&linked, inputs), reference::run(&naive, inputs));
        }
    }
}

#[test]
fn a_counted_loop_over_an_array_folds_to_its_result() {
    let mut b = Builder::new(StageKind::Fragment);
    let (counter, sum, table) = (b.variable(Type::Int), b.variable(Type::Float), b.array(Type::Float, 4));
    for index in 0..4 {
        let (at, value) = (b.int(index), b.float(index as f32 + 1.0));
        b.store_element(table, at, value);
    }
    b.begin_block();
    let index = generate::count_to(&mut b, counter, 4);
    let (so_far, element) = (b.load(sum), b.load_element(table, index));
    let next = b.binary(BinaryOp::Add, so_far, element);
    b.store(sum, next);
    let body = b.end_block();
    b.repeat(body, None);
    let total = b.load(sum);
    b.output(Output::Color(0), total);

    let linked = link_fragment(b.finish());
    assert_eq!(linked.insts, [Inst::Constant(10f32.to_bits())]);
    assert!(linked.body.is_empty() && linked.arrays.is_empty() && linked.variables.is_empty());
}

#[test]
fn only_varyings_and_uniforms_that_reach_the_colour_remain() {
    let varying = |index: u8| Varying {
        semantic: format!("TEXCOORD{index}"),
        component: 0,
        ty: Type::Float,
        interpolation: Interpolation::Perspective,
    };
    let mut vertex = Builder::new(StageKind::Vertex);
    for (index, name) in [(0, "unread"), (1, "read")] {
        let (id, word) = (vertex.declare_uniform(name, NumberKind::Float, 1, 4, 1), vertex.int(2));
        let (slot, value) = (vertex.declare_varying(varying(index)), vertex.uniform(id, word));
        vertex.output(Output::Varying(slot), value);
    }
    let mut fragment = Builder::new(StageKind::Fragment);
    for (index, channel) in [(1, 0), (5, 1)] {
        let slot = fragment.declare_varying(varying(index));
        let value = fragment.input(Input::Varying(slot));
        fragment.output(Output::Color(channel), value);
    }

    let program = Program::link(vertex.finish(), fragment.finish()).unwrap();
    assert_eq!(program.varyings(), [varying(1)]);
    let uniforms: Vec<_> = program.vertex().uniforms.iter().map(|uniform| (&*uniform.name, uniform.offset)).collect();
    assert_eq!(uniforms, [("read", 0)]);
    let unwritten = program.fragment().output(Output::Color(1)).unwrap();
    assert_eq!(program.fragment().constant(unwritten), Some(0));
}

#[test]
fn broken_stages_are_refused() {
    let refusal = |build: fn(&mut Builder, Value)| {
        let mut b = Builder::new(StageKind::Fragment);
        let front = b.input(Input::FrontFacing);
        build(&mut b, front);
        Program::link(Builder::new(StageKind::Vertex).finish(), b.finish()).unwrap_err().to_string()
    };
    assert!(refusal(|b, _| b.break_loop()).contains("loop"));
    assert!(refusal(|b, front| b.output(Output::Color(0), front)).contains("Bool"));
    let escaping = |b: &mut Builder, front| {
        b.begin_block();
        let x = b.input(Input::FragCoord(0));
        let then: Vec<Statement> = b.end_block();
        b.branch(front, then, Vec::new());
        b.output(Output::Color(0), x);
    };
    assert!(refusal(escaping).contains("scope"));
}
