//! Rebuilds the crate when a file of the embedded library changes.

fn main() {
    println!("cargo::rerun-if-changed=library");
}
