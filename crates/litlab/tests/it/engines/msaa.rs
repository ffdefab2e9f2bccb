//! A scene's MSAA count, on a device that may lack it.

use litlab::{Diagnostic, EngineOptions, Host, Picture, Severity, Workers};
use litlab_live::{EngineChoice, Session, Setup};
use litlab_source::Code;

use super::sketch::Engines;
use crate::harness::{Fixture, renderers};

/// A white quad on black, whose edge leaves 0.2 of the third column covered.
fn edge(samples: u8) -> Fixture {
    let scene = format!(
        "msaa = {samples}
        camera = {{ position = [0, 0, -2], orthographic_size = 16, background = [0, 0, 0] }}
        objects = [{{ mesh = 'quad', shader = 'Unlit/Color', position = [-33.8, 0, 0], scale = 40 }}]"
    );
    Fixture::new().file("a.toml", scene)
}

/// Of Direct3D's standard positions, none of 1 or 2 lies in a pixel's left 0.2, one of 4 does, and two of 8.
#[track_caller]
fn expect_samples(picture: &Picture, samples: u8) {
    let (share, expected) = (picture.pixel(2, 16).unwrap()[0], if samples < 4 { 0.0 } else { 0.25 });
    assert!(picture.pixel(1, 16).unwrap()[0] == 1.0 && (share - expected).abs() < 0.01, "{samples}: {share}");
}

fn device_warnings(diagnostics: &[Diagnostic]) -> Vec<&str> {
    let warnings = diagnostics.iter().filter(|found| (found.code, found.severity) == (Code::Device, Severity::Warning));
    warnings.map(|found| found.message.as_str()).collect()
}

#[test]
fn a_missing_count_gives_way_to_the_next_higher_or_the_highest_with_a_warning() {
    for ((_, mut renderer), engine) in renderers().into_iter().zip(Engines::new().0) {
        for (wanted, choices) in [(1, [1, 2, 4, 8]), (2, [2, 4, 8, 1]), (4, [4, 8, 2, 1]), (8, [8, 4, 2, 1])] {
            let used = choices.into_iter().find(|count| engine.sample_counts().contains(count)).unwrap();
            let scene = edge(wanted).load("a.toml");
            let rendering = renderer.render(&scene).unwrap();
            expect_samples(&rendering.picture, used);
            let timing = renderer.bench(&scene, 1).unwrap();
            let history = litlab_debug::Debugger::new(&mut renderer).pixel(&scene, [1, 16]).unwrap();
            for diagnostics in [&rendering.diagnostics, &timing.diagnostics, &history.diagnostics] {
                let warnings = device_warnings(diagnostics);
                assert_eq!(warnings.len(), usize::from(used != wanted));
                assert!(warnings.iter().all(|text| text.ends_with(&format!("no {wanted}x MSAA, so {used}x is used"))));
            }
        }
    }
}

#[test]
fn the_viewer_draws_a_missing_count_on_the_cpu_and_goes_back_afterwards() {
    for ((kind, _), engine) in renderers().into_iter().zip(Engines::new().0) {
        let mut options = EngineOptions::default();
        options.engine = kind;
        let host = Host::on_disk(Workers::start(None).unwrap());
        let mut renderer = EngineChoice { options, prefer_hardware: false }.start(&host).unwrap();
        for samples in [2, 4, 8, 1] {
            let fixture = edge(samples);
            let mut session = Session::open(host.clone(), &fixture.path("a.toml"), fixture.options.clone()).unwrap();
            let shot = session.draw(&mut renderer, &Setup::default()).unwrap().unwrap();
            expect_samples(&shot.picture, samples);
            let (warnings, has_it) = (device_warnings(&shot.diagnostics), engine.sample_counts().contains(&samples));
            assert_eq!((warnings.is_empty(), renderer.device() == engine.device()), (has_it, has_it));
            assert!(warnings.iter().all(|text| text.contains("CPU engine") && text.contains("x MSAA")));
        }
    }
}
