//! Imports point one way: from the front ends to the app, to the store, to the rules.

use std::fs;
use std::path::Path;

/// Each layer, the modules of this crate that it may use, and the crates that it may not.
const LAYERS: [(&str, &[&str], &[&str]); 5] = [
    ("rules", &[], &["tokio", "sqlx", "serenity", "poise", "rand"]),
    ("store", &["rules"], &["serenity", "poise", "rand"]),
    ("app", &["rules", "store"], &["sqlx", "serenity", "poise", "rand"]),
    ("discord", &["app", "catalog", "config"], &["sqlx"]),
    ("terminal", &["app", "catalog", "config"], &["sqlx", "serenity", "poise"]),
];

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The word after each `root::` in `source`. It is empty where a `{` follows.
fn used<'s>(source: &'s str, root: &str) -> Vec<&'s str> {
    let prefix = format!("{root}::");
    let starts = source.match_indices(&prefix).map(|(at, _)| at);
    let whole = starts.filter(|at| !source[..*at].ends_with(is_in_word));
    whole.filter_map(|at| source[at + prefix.len()..].split(|c| !is_in_word(c)).next()).collect()
}

fn each_file(folder: &Path, depth: usize, check: &impl Fn(&Path, usize)) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            each_file(&path, depth + 1, check);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            check(&path, depth + usize::from(!path.ends_with("mod.rs")));
        }
    }
}

#[test]
fn each_layer_uses_only_those_below_it() {
    for (layer, below, barred) in LAYERS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer);
        each_file(&folder, 1, &|path, depth| {
            let source = fs::read_to_string(path).unwrap();
            // A file's own tests may use whatever they need.
            let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let by_climbing = used(code, &vec!["super"; depth].join("::"));
            for module in used(code, "crate").into_iter().chain(by_climbing) {
                assert!(module == layer || below.contains(&module), "{path:?}: crate::{module}");
            }
            for name in barred {
                assert!(used(code, name).is_empty(), "{path:?}: {name}");
            }
        });
    }
}
