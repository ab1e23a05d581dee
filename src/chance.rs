//! Where the rolls come from.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::app::Dice;

struct Generator(StdRng);

impl Dice for Generator {
    fn face(&mut self, sides: u32) -> u32 {
        self.0.random_range(1..=sides.max(1))
    }
}

/// Seeded by the operating system.
pub fn unpredictable() -> Box<dyn Dice> {
    Box::new(Generator(rand::make_rng()))
}

/// The same rolls for the same seed.
pub fn seeded(seed: u64) -> Box<dyn Dice> {
    Box::new(Generator(StdRng::seed_from_u64(seed)))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn rolls(mut dice: Box<dyn Dice>) -> Vec<u32> {
        (0..200).map(|_| dice.face(6)).collect()
    }

    #[test]
    fn a_die_shows_each_of_its_faces_and_no_other() {
        assert_eq!(BTreeSet::from_iter(rolls(seeded(1))), BTreeSet::from_iter(1..=6));
    }

    #[test]
    fn only_a_seed_repeats_the_rolls() {
        assert_eq!(rolls(seeded(1)), rolls(seeded(1)));
        assert_ne!(rolls(seeded(1)), rolls(seeded(2)));
        assert_ne!(rolls(unpredictable()), rolls(unpredictable()));
    }
}
