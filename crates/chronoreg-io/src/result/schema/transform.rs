//! The scales of genes, and the shapes of responses.

use chronoreg_core::model::{self, Shape};
use serde::{Deserialize, Serialize};

use super::Column;

/// With its shift.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Transform {
    #[default]
    Identity,
    SquareRoot(f64),
    Log(f64),
}

impl Transform {
    pub fn store(transform: model::Transform) -> Self {
        match transform {
            model::Transform::Identity => Self::Identity,
            model::Transform::SquareRoot { shift } => Self::SquareRoot(shift),
            model::Transform::Log { shift } => Self::Log(shift),
        }
    }

    pub fn restore(self) -> model::Transform {
        match self {
            Self::Identity => model::Transform::Identity,
            Self::SquareRoot(shift) => model::Transform::SquareRoot { shift },
            Self::Log(shift) => model::Transform::Log { shift },
        }
    }
}

/// A row for each response: a sigmoid, or else linear.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Shapes {
    pub centre: Column<f64>,
    pub slope: Column<Option<f64>>,
}

impl Shapes {
    /// From the centre and the slope of each sigmoid.
    pub fn of<R>(rows: &[R], sigmoid: impl Fn(&R) -> Option<(f64, f64)>) -> Self {
        Self {
            centre: Column::of(rows, |row| sigmoid(row).map_or(0.0, |(centre, _)| centre)),
            slope: Column::of(rows, |row| sigmoid(row).map(|(_, slope)| slope)),
        }
    }

    pub fn store<R>(rows: &[R], shape: impl Fn(&R) -> Shape) -> Self {
        Self::of(rows, |row| match shape(row) {
            Shape::Linear => None,
            Shape::Sigmoid { centre, slope } => Some((centre, slope)),
        })
    }

    pub fn at(&self, row: usize) -> Shape {
        self.slope
            .at(row)
            .map_or(Shape::Linear, |slope| Shape::Sigmoid { centre: self.centre.at(row), slope })
    }
}
