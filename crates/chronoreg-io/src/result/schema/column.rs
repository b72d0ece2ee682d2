//! A list of numbers, packed into the narrowest type that holds every one of them exactly.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// Little-endian floats and unsigned integers, under NumPy's names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    #[default]
    U1,
    U2,
    U4,
    F4,
    F8,
}

impl Type {
    fn narrowest(numbers: &[f64]) -> Self {
        let whole = |x: &f64| f64::from(*x as u32).to_bits() == x.to_bits();
        if numbers.iter().all(whole) {
            match numbers.iter().map(|&x| x as u32).max().unwrap_or(0) {
                0..=0xff => Self::U1,
                0x100..=0xffff => Self::U2,
                _ => Self::U4,
            }
        } else if numbers.iter().all(|&x| x.is_nan() || f64::from(x as f32) == x) {
            Self::F4
        } else {
            Self::F8
        }
    }

    fn width(self) -> usize {
        match self {
            Self::U1 => 1,
            Self::U2 => 2,
            Self::U4 | Self::F4 => 4,
            Self::F8 => 8,
        }
    }
}

/// What a [`Column`] can hold: anything that a double holds exactly.
pub trait Cell: Copy + Default {
    fn number(self) -> f64;
    fn of(number: f64) -> Self;
}

macro_rules! numeric_cells {
    ($($kind:ty),*) => {$(
        impl Cell for $kind {
            fn number(self) -> f64 {
                self as f64
            }

            fn of(number: f64) -> Self {
                number as Self
            }
        }
    )*};
}
numeric_cells!(f64, f32, usize, u32);

impl Cell for bool {
    fn number(self) -> f64 {
        self.into()
    }

    fn of(number: f64) -> Self {
        number != 0.0
    }
}

/// `None` is stored as NaN.
impl<T: Cell> Cell for Option<T> {
    fn number(self) -> f64 {
        self.map_or(f64::NAN, T::number)
    }

    fn of(number: f64) -> Self {
        (!number.is_nan()).then(|| T::of(number))
    }
}

/// Stored as a pair of its type's name and its bytes. `collect` makes one.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Column<T>(Type, ByteBuf, #[serde(skip)] PhantomData<T>);

impl<T: Cell> FromIterator<T> for Column<T> {
    fn from_iter<I: IntoIterator<Item = T>>(cells: I) -> Self {
        fn pack<const N: usize>(numbers: Vec<f64>, bytes: impl Fn(f64) -> [u8; N]) -> Vec<u8> {
            let mut packed = numbers.into_iter().map(bytes).collect::<Vec<_>>().into_flattened();
            packed.shrink_to_fit();
            packed
        }
        let numbers: Vec<f64> = cells.into_iter().map(T::number).collect();
        let kind = Type::narrowest(&numbers);
        let bytes = match kind {
            Type::U1 => pack(numbers, |x| [x as u8]),
            Type::U2 => pack(numbers, |x| (x as u16).to_le_bytes()),
            Type::U4 => pack(numbers, |x| (x as u32).to_le_bytes()),
            Type::F4 => pack(numbers, |x| (x as f32).to_le_bytes()),
            Type::F8 => pack(numbers, f64::to_le_bytes),
        };
        Self(kind, bytes.into(), PhantomData)
    }
}

impl<T: Cell> From<&[T]> for Column<T> {
    fn from(cells: &[T]) -> Self {
        cells.iter().copied().collect()
    }
}

impl<T: Cell> Column<T> {
    /// One cell from each of the `rows`.
    pub fn of<R>(rows: &[R], cell: impl Fn(&R) -> T) -> Self {
        rows.iter().map(cell).collect()
    }

    pub fn rows(&self) -> std::ops::Range<usize> {
        0..self.1.len() / self.0.width()
    }

    /// A column that the file lacks has `None`, `false` or zero in every row.
    #[inline]
    pub fn at(&self, row: usize) -> T {
        fn nth<const N: usize>(bytes: &[u8], row: usize) -> Option<[u8; N]> {
            bytes.as_chunks().0.get(row).copied()
        }
        let number = match self.0 {
            Type::U1 => self.1.get(row).copied().map(f64::from),
            Type::U2 => nth(&self.1, row).map(u16::from_le_bytes).map(f64::from),
            Type::U4 => nth(&self.1, row).map(u32::from_le_bytes).map(f64::from),
            Type::F4 => nth(&self.1, row).map(f32::from_le_bytes).map(f64::from),
            Type::F8 => nth(&self.1, row).map(f64::from_le_bytes),
        };
        number.map_or_else(T::default, T::of)
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.rows().map(|row| self.at(row))
    }

    pub fn to_vec(&self) -> Vec<T> {
        self.iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_keeps_its_bits_in_the_narrowest_type() {
        for (numbers, kind) in [
            ([0.0, 255.0], Type::U1),
            ([0.0, 256.0], Type::U2),
            ([65_536.0, 1.0], Type::U4),
            ([-0.0, 1.0], Type::F4),
            ([f64::NAN, f64::INFINITY], Type::F4),
            ([0.1, 1.0], Type::F8),
            ([4_294_967_297.0, 1.0], Type::F8),
        ] {
            let bytes = rmp_serde::to_vec_named(&Column::from(&numbers[..])).unwrap();
            let column: Column<f64> = rmp_serde::from_slice(&bytes).unwrap();
            assert_eq!(column.0, kind);
            assert_eq!(column.iter().map(f64::to_bits).collect::<Vec<_>>(), numbers.map(f64::to_bits));
        }
    }
}
