//! The activities in one equation share a coefficient.
//!
//! Each is read off a regulon, and regulons overlap, so their courses are often nearly the same. Fitted
//! apart they would get large weights of opposite sign, against the signs of their edges.

use crate::methods::bayes::design::context::Context;
use crate::model::Shape;
use crate::model::kinetic::{Activity, Kinetics, Term};

fn is_tied(term: &Term) -> bool {
    term.activity.is_some() && term.shape == Shape::Linear && !term.delayed
}

/// The terms to fit, each with the course of its input. The first tied term stands for all of them, with
/// the sum of their activities weighted by the coefficients that they come with.
pub(super) fn inputs(context: &Context, activities: &[Activity], terms: &[Term]) -> Vec<(Term, Vec<f64>)> {
    let course = |term: &Term| context.input(activities, term.regulator, term.activity);
    let mut sum = vec![0.0; context.layout.rows.len()];
    for term in terms.iter().filter(|term| is_tied(term)) {
        sum.iter_mut().zip(course(term)).for_each(|(sum, level)| *sum += term.coefficient * level);
    }
    let joint = terms.iter().find(|term| is_tied(term)).map(|&term| (term, sum));
    joint
        .into_iter()
        .chain(terms.iter().filter(|term| !is_tied(term)).map(|term| (*term, course(term))))
        .collect()
}

/// An equation that was fitted to the [`inputs`] of `terms`, with each tied term given its part.
pub(super) fn untie(mut fitted: Kinetics, terms: &[Term]) -> Kinetics {
    if let Some(at) = fitted.terms.iter().position(is_tied) {
        let shared = fitted.terms[at].coefficient;
        let tied = terms.iter().filter(|term| is_tied(term));
        fitted
            .terms
            .splice(at..=at, tied.map(|&term| Term { coefficient: shared * term.coefficient, ..term }));
    }
    fitted
}
