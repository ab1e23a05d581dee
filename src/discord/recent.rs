//! The latest interactions, since Discord may deliver one twice.
//!
//! The database sees to it that a change is applied once. This also covers what changes nothing.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

const KEPT: usize = 16_384;

#[derive(Default)]
pub struct Recent(Mutex<BTreeSet<u64>>);

impl Recent {
    pub fn is_new(&self, id: u64) -> bool {
        let mut ids = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_new = ids.insert(id);
        if ids.len() > KEPT {
            // Ids rise with time.
            ids.pop_first();
        }
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_oldest_are_forgotten() {
        let recent = Recent::default();
        assert!((0..=KEPT as u64).all(|id| recent.is_new(id)));
        assert!((1..=KEPT as u64).all(|id| !recent.is_new(id)));
        assert!(recent.is_new(0));
    }
}
