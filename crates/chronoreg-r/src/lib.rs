//! Conversions between R and `chronoreg-api`. The package in `r/` registers these functions in its
//! `src/init.c`, and calls them from `R/engine.R` alone.

#![cfg(feature = "r")]
// The wrappers that savvy makes are public, and have no documentation.
#![allow(missing_docs)]

mod from_r;
mod session;
mod to_r;

use std::path::Path;

use chronoreg_api::{Executor, Fit, Problem, Spelling, Writer};
use savvy::{ListSexp, OwnedLogicalSexp, OwnedRawSexp, RawSexp, Sexp, savvy};

use crate::session::{Session, guarded};

/// A fit, while this R process lives.
#[savvy]
struct Handle(Fit);

/// The fit behind a handle; none for `NULL`, or for a handle that was read from a file.
fn held(handle: Sexp) -> Option<Fit> {
    <&Handle>::try_from(handle).ok().map(|handle| handle.0.clone())
}

#[savvy]
fn is_open(handle: Sexp) -> savvy::Result<Sexp> {
    OwnedLogicalSexp::try_from_scalar(held(handle).is_some())?.into()
}

#[savvy]
fn infer(request: ListSexp, session: ListSexp) -> savvy::Result<Sexp> {
    guarded(|| {
        let request = from_r::request(&request)?;
        let fit = Session::new(&session)?.run(|observer| Problem::read(request, observer)?.fit(observer))?;
        Ok(Handle(fit).try_into()?)
    })
}

#[savvy]
fn call(workflow: &str, handle: Sexp, request: ListSexp, session: ListSexp) -> savvy::Result<Sexp> {
    guarded(|| {
        let (workflow, fit, request) = (workflow.to_owned(), held(handle), from_r::request(&request)?);
        let parts = Session::new(&session)?.run(move |observer| {
            chronoreg_api::call(&workflow, fit.as_ref(), request, observer)?.into_contents(Spelling::R)
        })?;
        Ok(to_r::parts(&parts)?)
    })
}

#[savvy]
fn encode(handle: &Handle) -> savvy::Result<Sexp> {
    guarded(|| Ok(OwnedRawSexp::try_from_slice(handle.0.to_bytes())?.into()))
}

#[savvy]
fn decode(bytes: RawSexp) -> savvy::Result<Sexp> {
    guarded(|| Ok(Handle(Fit::from_bytes(bytes.as_slice())?).try_into()?))
}

#[savvy]
fn load(folder: &str) -> savvy::Result<Sexp> {
    guarded(|| Ok(Handle(Fit::load(Path::new(folder))?).try_into()?))
}

#[savvy]
fn save(handle: &Handle, folder: &str, force: bool, report: bool) -> savvy::Result<Sexp> {
    guarded(|| {
        Executor::new(None)?.run(|| handle.0.save(Path::new(folder), force, report))?;
        Ok(().try_into()?)
    })
}

/// Writes a file that was made of a fit, completely or not at all.
#[savvy]
fn write(handle: &Handle, path: &str, text: &str) -> savvy::Result<Sexp> {
    guarded(|| {
        Writer::new(Some(&handle.0), &[]).file(Path::new(path), |out| out.write_all(text.as_bytes()))?;
        Ok(().try_into()?)
    })
}
