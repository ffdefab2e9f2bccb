//! The value of a built-in uniform, and how it goes into a uniform of any type and size.

use std::ops::Range;

use glam::{Mat4, Vec4};
use litlab_ir::{NumberKind, Uniform};
use smallvec::SmallVec;

/// Vectors, or the rows of whole 4x4 matrices. Whatever they leave out is zero.
#[derive(Default)]
pub struct Rows {
    vectors: SmallVec<[Vec4; 8]>,
    /// Whether the numbers are only carriers of their bits.
    are_words: bool,
}

impl Rows {
    /// Bit masks, which reach a uniform of any type as they are.
    pub fn words(rows: impl IntoIterator<Item = [u32; 4]>) -> Self {
        Self { are_words: true, ..rows.into_iter().map(|row| Vec4::from(row.map(f32::from_bits))).collect() }
    }

    /// A number, or an array of them.
    pub fn numbers(numbers: impl IntoIterator<Item = f32>) -> Self {
        numbers.into_iter().map(|number| Vec4::new(number, 0.0, 0.0, 0.0)).collect()
    }
}

impl From<Vec4> for Rows {
    fn from(vector: Vec4) -> Self {
        Self { vectors: SmallVec::from_slice(&[vector]), are_words: false }
    }
}

impl From<Mat4> for Rows {
    fn from(matrix: Mat4) -> Self {
        Self { vectors: SmallVec::from_slice(&rows_of(matrix)), are_words: false }
    }
}

impl<T: Into<Rows>> From<Option<T>> for Rows {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(Self::default, T::into)
    }
}

impl FromIterator<Vec4> for Rows {
    fn from_iter<I: IntoIterator<Item = Vec4>>(vectors: I) -> Self {
        Self { vectors: vectors.into_iter().collect(), are_words: false }
    }
}

impl FromIterator<Mat4> for Rows {
    fn from_iter<I: IntoIterator<Item = Mat4>>(matrices: I) -> Self {
        matrices.into_iter().flat_map(rows_of).collect()
    }
}

fn rows_of(matrix: Mat4) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = matrix.transpose();
    [x_axis, y_axis, z_axis, w_axis]
}

/// Where a uniform lies in its block, and its type.
#[derive(Clone, PartialEq)]
pub struct Place {
    pub words: Range<usize>,
    kind: NumberKind,
    rows: u8,
    columns: u8,
}

impl Place {
    pub fn of(uniform: &Uniform) -> Self {
        let Uniform { kind, rows, columns, offset, .. } = *uniform;
        Self { words: offset as usize..offset as usize + uniform.words() as usize, kind, rows, columns }
    }

    /// A smaller uniform takes the upper left of each vector or matrix.
    pub fn write(&self, Rows { vectors: rows, are_words }: &Rows, block: &mut [u32]) {
        let words = &mut block[self.words.clone()];
        if self.kind == NumberKind::Float && self.columns == 4 && matches!(self.rows, 1 | 4) {
            let rows = words.as_chunks_mut().0.iter_mut().zip(rows);
            return rows.for_each(|(words, row)| *words = row.to_array().map(f32::to_bits));
        }
        let elements = rows.chunks(if self.rows > 1 { 4 } else { 1 });
        let rows = elements.flat_map(|element| element.iter().take(self.rows.into()));
        for (words, row) in words.chunks_mut(self.columns.into()).zip(rows) {
            let encode = |number: f32| if *are_words { number.to_bits() } else { self.encode(number.into()) };
            words.iter_mut().zip(row.to_array()).for_each(|(word, number)| *word = encode(number));
        }
    }

    pub fn encode(&self, number: f64) -> u32 {
        match self.kind {
            NumberKind::Float => (number as f32).to_bits(),
            NumberKind::Signed | NumberKind::Unsigned => number as i64 as u32,
            NumberKind::Bool if number == 0.0 => 0,
            NumberKind::Bool => u32::MAX,
        }
    }
}
