//! Throughput, and how the cost of a command grows with the data. See docs/performance.md.
#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a failure ends the run"
)]

#[cfg(target_os = "linux")]
mod measure;
#[cfg(target_os = "linux")]
#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/e2e/rig/mod.rs"]
mod rig;

#[cfg(target_os = "linux")]
#[tokio::main(flavor = "current_thread")]
async fn main() {
    use measure::{Shape, compare};

    let usual = Shape { campaigns: 200, creatures: 6, entries: 6 };
    compare("campaigns", [200, 2_000], |campaigns| Shape { campaigns, ..usual }).await;
    let one = Shape { campaigns: 1, ..usual };
    compare("log entries", [100, 100_000], |entries| Shape { entries, ..one }).await;
    let few = Shape { campaigns: 20, ..usual };
    compare("creatures", [30, 300], |creatures| Shape { creatures, entries: creatures, ..few })
        .await;
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("This benchmark reads /proc, so it needs Linux.");
}
