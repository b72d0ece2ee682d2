//! Figures and the HTML report of a result.
//!
//! A figure is written once, as a script module that turns parcels of data into an SVG tree. The [`page`]
//! carries both to a browser, and [`figure`] runs the same modules in an embedded engine.

mod data;
pub mod figure;
pub mod methods;
pub mod page;
pub mod pathway;
mod scripts;
mod svg;
