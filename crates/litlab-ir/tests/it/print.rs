//! The printer, and the validator's messages.

use litlab_ir::*;

use crate::text::{block, expect, location, mark, slot, varying};

#[test]
fn everything_in_a_stage_is_printed() {
    let mut b = Builder::new(StageKind::Fragment);
    let passed = b.declare_varying(Varying { component: 2, interpolation: Interpolation::Flat, ..varying(1) });
    b.declare_uniform("_Flag", NumberKind::Bool, 1, 1, 1);
    let bones = b.declare_uniform("_Bones", NumberKind::Float, 3, 4, 2);
    let texture = b.declare_texture(TextureSlot { sampler: Some("point".into()), comparison: true, ..slot("_Map") });
    let (variable, array) = (b.variable(Type::Float), b.array(Type::Float, 3));
    let (x, index, front) = (b.input(Input::Varying(passed)), b.input(Input::Coverage), b.input(Input::FrontFacing));
    let five = b.int(5);
    let (fixed, indexed) = (b.uniform(bones, five), b.uniform(bones, index));
    let body = block(&mut b, |b| {
        let then = block(b, Builder::break_loop);
        let otherwise = block(b, |b| b.store(variable, fixed));
        b.branch(front, then, otherwise);
        b.store_element(array, index, indexed);
    });
    b.repeat(body, Some(location()));
    let (held, element) = (b.load(variable), b.load_element(array, five));
    let (root, difference) = (b.unary(UnaryOp::Sqrt, held), b.binary(BinaryOp::Sub, held, element));
    let (chosen, slope) = (b.select(front, root, difference), b.derivative(Derivative::FineY, x));
    b.texture_size(texture, Extent::Height, index);
    let (coordinates, mode) = (vec![x, slope], SampleMode::Level(root));
    let [.., alpha] = b.sample(Sample { texture, coordinates, mode, offset: [1, -1, 0], reference: Some(chosen) });
    mark(&mut b, "uv", vec![x, alpha]);
    b.discard();
    b.output(Output::Depth, alpha);
    expect(
        &b.finish(),
        r#"
        Fragment
            Varying(0): "TEXCOORD1".2 Float Flat
            u0: "_Flag" Bool 1x1[1] at 0
            u1: "_Bones" Float 3x4[2] at 1
            t0: "_Map" D2 through "point" comparison
            v0: Float
            a0: Float[3]
            %0 = Varying(0)
            %1 = Coverage
            %2 = FrontFacing
            %4 = u1.5
            %5 = u1[%1]
            loop at a.hlsl:2:3
                if %2
                    break
                else
                    v0 = %4
                a0[%1] = %5
            %6 = v0
            %7 = a0[5]
            %8 = Sqrt %6
            %9 = Sub %6, %7
            %10 = Select %2, %8, %9
            %11 = FineY %0
            %12 = Height t0, %1
            %13 = Sample t0(%0, %11) level %8 offset [1, -1, 0] reference %10
            %14 = %13.0
            %15 = %13.1
            %16 = %13.2
            %17 = %13.3
            mark "uv" Float(%0, %17) in "frag" depth 1 at a.hlsl:2:3
            discard
            Depth = %17"#,
    );
}

#[test]
fn each_mode_of_sampling_has_its_word() {
    let [x, y] = [Value(0), Value(1)];
    for (mode, words) in [
        (SampleMode::Implicit, ""),
        (SampleMode::Bias(y), " bias %1"),
        (SampleMode::Fetch(y), " fetch %1"),
        (SampleMode::Gather(2), " gather 2"),
        (SampleMode::Gradient(vec![x, y], vec![y, x]), " gradient (%0, %1) (%1, %0)"),
    ] {
        let mut b = Builder::new(StageKind::Fragment);
        let coordinates = [0, 1].map(|axis| b.input(Input::FragCoord(axis))).to_vec();
        b.sample(Sample { texture: TextureId(0), coordinates, mode, offset: [0; 3], reference: None });
        assert!(b.stage().to_string().contains(&format!("%2 = Sample t0(%0, %1){words}\n")), "{}", b.stage());
    }
}

#[test]
fn a_literal_tells_the_type_and_every_bit() {
    for (ty, bits, literal) in [
        (Type::Float, 0, "0.0"),
        (Type::Float, 1 << 31, "-0.0"),
        (Type::Float, 1_f32.to_bits() + 1, "1.0000001"),
        (Type::Float, 0x7fc0_0001, "Float(0x7fc00001)"),
        (Type::Int, 0, "0"),
        (Type::Int, u32::MAX, "-1"),
        (Type::Bool, 0, "false"),
        (Type::Bool, u32::MAX, "true"),
        (Type::Bool, 1, "Bool(0x1)"),
    ] {
        let mut b = Builder::new(StageKind::Vertex);
        let value = b.constant(ty, bits);
        b.output(Output::Position(0), value);
        assert_eq!(b.finish().to_string(), format!("Vertex\n    Position(0) = {literal}\n"));
    }
}

#[test]
fn a_broken_stage_is_refused_with_the_line_at_fault() {
    type Build = fn(&mut Builder, Value);
    let escaping: Build = |b, front| {
        let then = block(b, |b| _ = b.input(Input::FragCoord(0)));
        b.branch(front, then, Vec::new());
        b.output(Output::Color(0), Value(1));
    };
    let nested: Build = |b, front| {
        let body = block(b, |b| _ = b.unary(UnaryOp::Sqrt, front));
        b.repeat(body, None);
    };
    let after_a_loop: Build = |b, _| {
        b.repeat(vec![Statement::Break], None);
        b.break_loop();
    };
    let unknown: Build = |b, front| b.branch(front, vec![Statement::Let(Value(9))], Vec::new());
    for (build, fault) in [
        (escaping, "a value is used outside its scope, in `Color(0) = %1`"),
        (nested, "%0 is Bool, not Float, in `%1 = Sqrt %0`"),
        (after_a_loop, "a break stands in a loop, in `break`"),
        (unknown, " 9, in `%9 = ?`"),
    ] {
        let mut b = Builder::new(StageKind::Fragment);
        let front = b.input(Input::FrontFacing);
        build(&mut b, front);
        let refusal = Program::link(Builder::new(StageKind::Vertex).finish(), b.finish()).unwrap_err().to_string();
        assert!(refusal.ends_with(fault), "{refusal}");
    }
}
