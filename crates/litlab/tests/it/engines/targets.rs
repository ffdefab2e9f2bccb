//! Samples, resolves, copies, and what a device cannot hold.

use litlab_frame::color::linear_to_srgb;
use litlab_frame::{EngineError, TargetFormat};

use super::sketch::{Engines, ONE_LEVEL, Sketch, flat_color, rectangle};

fn multisampled(format: TargetFormat, samples: u8) -> Sketch {
    let mut sketch = Sketch::empty([2, 2]);
    let color = sketch.target(format, samples);
    sketch.pass(Some(color), None, 0);
    sketch
}

#[test]
fn a_resolve_averages_linear_colour() {
    let mut engines = Engines::new();
    for (format, quarter) in [
        (TargetFormat::Rgba8, 0.25),
        (TargetFormat::Rgba8Srgb, linear_to_srgb(0.25)),
        (TargetFormat::Rgba16Float, 0.25),
    ] {
        let mut sketch = multisampled(format, 4);
        // Of the four standard samples, one lies in a pixel's left quarter.
        sketch.draw(&flat_color(), &[1.0; 4], &[]).geometry = rectangle([-1.0, 0.25], [0.5; 2]);
        sketch.copy();
        sketch.copy();
        engines.expect(&sketch, ONE_LEVEL, |x, _| if x == 0 { [1.0; 4] } else { [quarter, quarter, quarter, 0.25] });
    }
}

#[test]
fn alpha_covers_its_share_of_the_samples() {
    let (mut engines, program) = (Engines::new(), flat_color());
    for (samples, alpha, share) in
        [(1, 0.49, 0.0), (1, 0.5, 1.0), (4, 0.1, 0.0), (4, 0.3, 0.25), (4, 0.7, 0.75), (4, 2.0, 1.0)]
    {
        let mut sketch = multisampled(TargetFormat::Rgba8, samples);
        sketch.draw(&program, &[1.0, 0.0, 0.0, alpha], &[]).state.alpha_to_coverage = true;
        sketch.copy();
        engines.expect(&sketch, ONE_LEVEL, |_, _| [share, 0.0, 0.0, share * alpha.min(1.0)]);
    }
}

#[test]
fn a_sample_count_works_if_it_is_listed_and_is_refused_by_name_if_not() {
    for engine in &mut Engines::new().0 {
        for samples in [1, 2, 4, 8] {
            let is_listed = engine.sample_counts().contains(&samples);
            match engine.execute(&multisampled(TargetFormat::Rgba8, samples).frame) {
                Ok(()) if is_listed => {}
                Err(EngineError::Limit(message)) if !is_listed && message.contains(&format!("{samples}x MSAA")) => {}
                other => panic!("{samples} samples on {}: {other:?}", engine.device()),
            }
        }
    }
}

#[test]
fn an_engine_refuses_too_wide_a_target_and_goes_on_working() {
    let mut engines = Engines::new();
    for engine in &mut engines.0 {
        let result = engine.execute(&Sketch::new([1 << 20, 1], TargetFormat::Rgba8).frame);
        assert!(matches!(&result, Err(EngineError::Limit(message)) if message.contains("1048576")), "{result:?}");
    }
    let mut sketch = Sketch::new([2, 2], TargetFormat::Rgba8);
    sketch.draw(&flat_color(), &[1.0; 4], &[]);
    engines.expect(&sketch, 0.0, |_, _| [1.0; 4]);
}
