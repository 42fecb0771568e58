//! Floats that begin at a cache line, so that no vector of them straddles two.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::{OutOfMemory, zeros};

const PER_LINE: usize = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([f32; PER_LINE]);

/// At least as many as were asked for, at first all zero.
#[derive(Clone, Default)]
pub struct Floats(Vec<Line>);

impl Floats {
    pub fn new(count: usize) -> Self {
        Self(vec![Line::zeroed(); count.div_ceil(PER_LINE)])
    }

    /// For a count that grows with the plan.
    pub fn try_new(count: usize) -> Result<Self, OutOfMemory> {
        zeros(count.div_ceil(PER_LINE)).map(Self)
    }
}

impl Deref for Floats {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        cast_slice(&self.0)
    }
}

impl DerefMut for Floats {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        cast_slice_mut(&mut self.0)
    }
}
