//! Hit points, and the damage and healing that are counted in them.

use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::limits;

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Hp(pub i32);

impl Hp {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);
    pub const MOST: Self = Self(limits::HP);
    pub const LEAST: Self = Self(-limits::HP);

    pub fn from_total(total: i64) -> Self {
        Self(total.clamp(Self::LEAST.0.into(), Self::MOST.0.into()) as i32)
    }

    /// Rounds down, but a blow that does anything does at least 1.
    pub fn halved(self) -> Self {
        Self(self.0 / 2).max(self.min(Self::ONE))
    }
}

impl Add for Hp {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Hp {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for Hp {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Hp {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Display for Hp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
