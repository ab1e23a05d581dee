//! The migrations are embedded by a macro, which cannot tell Cargo when one is added.

fn main() {
    println!("cargo::rerun-if-changed=migrations");
}
