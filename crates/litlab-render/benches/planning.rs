//! What planning a frame costs, and how that grows. Each figure is the quickest of many runs, on one thread.

#[allow(dead_code)]
#[path = "../tests/it/planner.rs"]
mod planner;

use std::time::{Duration, Instant};

use planner::{Planner, load};

const SUN: &str = "{ shadows = 'soft' },";

/// The width of the square that objects and lights are spread over, however many there are.
const FIELD: f32 = 200.0;

fn spacing(count: usize) -> f32 {
    FIELD / count.isqrt() as f32
}

/// `count` table entries on a grid.
fn grid(count: usize, keys: impl Fn(usize) -> String) -> String {
    let entry = |at| {
        let [x, z] = [at % count.isqrt(), at / count.isqrt()].map(|place| (place as f32 + 0.5) * spacing(count));
        format!("{{ position = [{x}, 0, {z}], {} }},", keys(at))
    };
    (0..count).map(entry).collect()
}

fn cubes(count: usize) -> String {
    grid(count, |_| "mesh = 'cube'".into())
}

fn points(count: usize, range: f32) -> String {
    grid(count, |at| format!("type = 'point', range = {range}, intensity = {}", 1.0 + (at * 7919 % 101) as f32 / 101.0))
}

/// Objects have the Standard shader, and the camera sees them all.
fn scene(objects: &str, lights: &str) -> String {
    let camera = "camera = { position = [100, 50, 100], rotation = [90, 0, 0], orthographic_size = 120 }";
    format!("{camera}\nobjects = [{objects}]\nlights = [{lights}]")
}

fn milliseconds(planner: &mut Planner, scene: &str) -> f64 {
    let scene = load(scene);
    planner.plan_loaded(&scene);
    let (start, mut best) = (Instant::now(), Duration::MAX);
    while start.elapsed() < Duration::from_secs(1) {
        let run = Instant::now();
        planner.plan_loaded(&scene);
        best = best.min(run.elapsed());
    }
    best.as_secs_f64() * 1e3
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let mut planner = Planner::new("SubShader { Pass {} }");
    let small = scene(&cubes(2), &format!("{{}}, {}", points(4, 1e3)));
    println!("2 objects, 5 lights: {:.3} ms", milliseconds(&mut planner, &small));
    println!("  with a baked sky: {:.3} ms", milliseconds(&mut planner, &format!("skybox = 'default'\n{small}")));

    let own_material = |at| format!("mesh = 'cube', properties._Glossiness = {at}e-4");
    let cases: [(&str, &dyn Fn(usize) -> String); 4] = [
        ("objects under a sun with shadows", &|count| scene(&cubes(count), SUN)),
        ("objects with a material each", &|count| scene(&grid(count, own_material), SUN)),
        ("lights that all reach 100 objects", &|count| scene(&cubes(100), &points(count, 1e3))),
        ("objects, each beside a light", &|count| scene(&cubes(count), &points(count, 1.2 * spacing(count)))),
    ];
    for (name, scene) in cases {
        let times = [40, 400, 4000].map(|count| milliseconds(&mut planner, &scene(count)));
        println!(
            "40, 400 and 4000 {name}: {times:.3?} ms, growing {:.1?} times",
            [times[1] / times[0], times[2] / times[1]]
        );
    }
}
