//! These folders are embedded, and the macro that embeds them does not tell Cargo so.

fn main() {
    for folder in ["playbooks", "samples", "signatures"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
