//! What the tests of genes and of regulators share: moderated variances, tail areas and q-values.

mod moderation;
mod multiple;
mod tail;

pub(crate) use moderation::{Moderated, moderate};
pub(crate) use multiple::{adaptive_q_values, fill_q_values, q_values};
pub(crate) use tail::{hypergeometric_tail, quadratic_form_tail};
