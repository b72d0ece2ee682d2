//! Tests that run the real binary.

mod bench;
mod consistency;
mod desk;
mod dynamics;
mod formats;
mod infer;
mod nothing_lost;
mod organism;
mod published;
mod responses;
