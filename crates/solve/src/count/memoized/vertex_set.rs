//! A set of vertices in a fixed number of words.

use std::{
    array,
    ops::{BitAnd, BitOr, BitOrAssign, Sub},
};

use crate::grid::Vertex;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VertexSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> VertexSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn with(mut self, vertex: Vertex) -> Self {
        self.0[vertex / 64] |= 1 << (vertex % 64);
        self
    }

    pub fn without(mut self, vertex: Vertex) -> Self {
        self.0[vertex / 64] &= !(1 << (vertex % 64));
        self
    }

    pub fn has(self, vertex: Vertex) -> bool {
        self.0[vertex / 64] >> (vertex % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The vertices, lowest first.
    pub fn members(mut self) -> impl Iterator<Item = Vertex> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let bit = self.0[index].trailing_zeros() as usize;
            self.0[index] &= self.0[index] - 1;
            Some(64 * index + bit)
        })
    }
}

impl<const WORDS: usize> FromIterator<Vertex> for VertexSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = Vertex>>(vertices: I) -> Self {
        vertices.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const WORDS: usize> BitAnd for VertexSet<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const WORDS: usize> BitOr for VertexSet<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const WORDS: usize> BitOrAssign for VertexSet<WORDS> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Sub for VertexSet<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & !other.0[index]))
    }
}
