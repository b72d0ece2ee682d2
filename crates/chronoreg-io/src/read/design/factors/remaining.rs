//! The attributes that have not said what they are, judged by how they lie across the times.

use chronoreg_core::Notice;

use super::{Factors, is_unexplained, listed};
use crate::Result;
use crate::read::design::Attribute;
use crate::read::design::attributes::determines;
use crate::read::design::crossing::Crossing;
use crate::read::design::levels::Levels;
use crate::read::design::series::levels;
use crate::read::number::flag;
use crate::read::vocabulary::Role;

impl<'a> Factors<'a> {
    /// Gives each its part, passes it over, or stops at it.
    pub(super) fn judge_the_rest(&mut self, open: &[&'a Attribute]) -> Result<()> {
        let rest = || open.iter().copied().filter(|it| is_unexplained(it) || it.role == Role::Covariate);
        for it in rest() {
            let levels = levels(it, self.times);
            let crossing = self.crossing(&levels);
            if !self.is_declared && !self.pseudotime && self.is_condition(it, &crossing) {
                self.split(it, &levels)?;
                self.announce(it, &crossing.levels);
            }
        }
        for &it in open {
            let crossing = self.crossing(&it.values);
            let is_used = [self.pairing, self.batch].into_iter().flatten().any(|used| std::ptr::eq(used, it));
            if is_used || !crossing.divides() || matches!(it.role, Role::TimeUnit | Role::Control) {
                continue;
            }
            let (kind, is_open) = (Levels::of(&crossing.levels), is_unexplained(it) && !self.pseudotime);
            let is_single = !crossing.is_replicated && self.pairing.is_none();
            match kind {
                Levels::Batches if is_open && self.batch.is_none() => self.batch = Some(it),
                Levels::Codes
                    if is_open && is_single && (crossing.levels.len() > 2 || it.role == Role::Blank) =>
                {
                    self.pairing = Some(it);
                }
                Levels::Technical | Levels::Batches | Levels::Subjects => self.passed_over.push(it),
                _ if is_open
                    && !self.is_declared
                    && !self.describes_subjects(it)
                    && is_planned(&crossing, kind) =>
                {
                    return Err(self.unsettled(it, &crossing.levels));
                }
                _ => {
                    let may_matter = is_open && kind != Levels::Numbers || it.role == Role::Covariate;
                    if may_matter
                        && (crossing.is_crossed() || kind == Levels::Words)
                        && !self.describes_subjects(it)
                    {
                        self.warn_of_pooling(it);
                    }
                    self.passed_over.push(it);
                }
            }
        }
        Ok(())
    }

    /// Whether an attribute is a function of the subject, or of the replicate, whose offset then covers it.
    fn describes_subjects(&self, it: &Attribute) -> bool {
        self.pairing.is_some_and(|pairing| determines(&pairing.values, &it.values))
    }

    fn is_condition(&self, it: &Attribute, crossing: &Crossing) -> bool {
        // The levels of a flag are named after its column.
        let is_flag = it.values.iter().all(|value| flag(value).is_some());
        let kind = if is_flag { Levels::Flags } else { Levels::of(&crossing.levels) };
        let is_designed = crossing.is_crossed() && crossing.is_regular;
        if it.role == Role::Covariate {
            let is_of_subject =
                self.describes_subjects(it) && self.pairing.is_some_and(|it| it.role != Role::Replicate);
            return crossing.divides() && kind == Levels::Conditions
                || is_designed && !is_of_subject && (crossing.is_replicated || crossing.levels.len() == 2);
        }
        match kind {
            Levels::Doses => is_designed,
            Levels::Flags => {
                is_designed && !self.describes_subjects(it) || crossing.is_crossed() && crossing.is_replicated
            }
            // A row of a header is there to tell the samples apart.
            Levels::Words | Levels::Numbers if it.role == Role::Blank => crossing.divides(),
            Levels::Words | Levels::Numbers => is_designed && crossing.is_replicated,
            _ => false,
        }
    }

    /// Warns of plain conditions that the user's choice of series leaves out.
    pub(super) fn warn_of_pooled_conditions(&mut self, open: &[&'a Attribute]) {
        for &it in open {
            let crossing = self.crossing(&it.values);
            if crossing.divides()
                && (it.role == Role::Factor || Levels::of(&crossing.levels) == Levels::Conditions)
            {
                self.warn_of_pooling(it);
                self.passed_over.push(it);
            }
        }
    }

    fn warn_of_pooling(&self, it: &Attribute) {
        self.attributes.notify(Notice::warning(format!(
            "samples that differ in {} are taken as replicates; if they are not, name it in ⟦series_by⟧",
            it.shown()
        )));
    }

    fn unsettled(&self, it: &Attribute, levels: &[&str]) -> crate::Error {
        let known: Vec<&str> =
            self.splitting.iter().map(|it| &*it.name).filter(|name| !name.is_empty()).collect();
        let (name, with) = (&it.name, [&known[..], &[&it.name]].concat().join(","));
        let without = if known.is_empty() { "none".into() } else { known.join(",") };
        self.attributes.error(format!(
            "{} splits the replicates into groups ({}) across the times, and it is unclear what they are; give \
             ⟦series_by={with}⟧ if they are conditions, ⟦replicate_column={name}⟧ for donors or cultures, \
             ⟦batch_column={name}⟧ for batches, or ⟦series_by={without}⟧ to pass it over",
            it.shown(),
            listed(levels)
        ))
    }
}

/// Whether groups lie as if by plan. Measured numbers may fall into groups by chance.
fn is_planned(crossing: &Crossing, kind: Levels) -> bool {
    match kind {
        Levels::Numbers | Levels::Doses => crossing.is_crossed() && crossing.is_regular,
        _ => crossing.is_crossed() || crossing.is_regular,
    }
}
