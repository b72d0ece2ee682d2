//! Collapsed Gibbs sampling of one target's slots, grid point and slab variance.
//!
//! All memory is taken once and serves target after target.

use std::ops::Range;

use rand::RngExt;

use super::candidates::CandidateSet;
use super::conditional::{ConditionalInputs, FullConditional, Moments};
use super::gram::Gram;
use super::signs;
use super::state::State;
use super::workspace::Workspace;
use crate::methods::bayes::design::basis::DesignMatrix;
use crate::methods::bayes::design::context::{Context, TargetData};
use crate::methods::bayes::likelihood::grid::{GRID, Lanes};
use crate::methods::bayes::likelihood::marginal::{Factor, REGULATOR_SLOTS, SLOTS, TARGET};
use crate::methods::bayes::prior::inclusion::{EXCLUDED, Prior, SLABS};
use crate::random::Random;
use crate::simd::{Buffer, WIDEST, exp_in_place};

/// Sums over sweeps of the conditional distributions, which vary far less than the draws from them.
pub(crate) struct Sums {
    pub sweeps: f32,
    /// The number of times that the grid point and the slab variance were drawn.
    pub iterations: f32,
    /// For each place in the candidate set.
    pub bases: Moments,
    pub points: Lanes,
    pub slabs: [f32; SLABS],
    pub covariates: f32,
    /// At the best grid point.
    pub log_marginal: f64,
}

pub(crate) struct Sampler<'a> {
    pub workspace: Workspace<'a>,
    pub candidates: CandidateSet,
    pub sums: Sums,
    gram: Gram,
    /// The place in the [`Gram`] of what each filled slot holds.
    places: [usize; SLOTS],
    conditional: FullConditional,
    /// The slots that the conditional is given.
    others: Factor,
    covariate_odds: Buffer,
    no_signs: Buffer,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(
        context: &'a Context<'a>,
        all: &'a DesignMatrix,
        most_sources: usize,
        likelihood_power: f32,
    ) -> Self {
        let gram = Gram::new(context.layout.rows.len(), most_sources, context.covariates.len());
        let (bases, covariates) = (gram.split(), gram.squares.len() - gram.split());
        Self {
            workspace: Workspace::new(context, all, likelihood_power),
            candidates: CandidateSet::new(most_sources),
            sums: Sums {
                sweeps: 0.0,
                iterations: 0.0,
                bases: Moments([(); 3].map(|()| Buffer::zeros(bases))),
                points: [0.0; GRID],
                slabs: [0.0; SLABS],
                covariates: 0.0,
                log_marginal: 0.0,
            },
            gram,
            places: [0; SLOTS],
            conditional: FullConditional::new(bases.max(covariates)),
            others: Factor::default(),
            covariate_odds: Buffer::zeros(covariates),
            no_signs: Buffer::zeros(covariates),
        }
    }

    /// Starts on the target in the workspace, whose state may only hold basis functions of the rising `sources`.
    pub(crate) fn start(&mut self, sources: &[u32], prior: &Prior) {
        let Workspace { bases, state, .. } = self.workspace;
        self.gram.load(bases, sources);
        self.candidates.offer(sources.iter().copied(), prior);
        state.bases().for_each(|basis| self.candidates.set_regulator(basis, None));
        for slot in state.filled() {
            let index = state.slots[slot].unwrap_or_default() as usize;
            self.places[slot] =
                if slot < REGULATOR_SLOTS { self.candidates.place(index) } else { self.gram.split() + index };
        }
        self.forget();
    }

    /// Empties the sums, as after a burn-in.
    pub(crate) fn forget(&mut self) {
        let sums = &mut self.sums;
        sums.bases.0.iter_mut().for_each(|sums| sums.fill(0.0));
        (sums.sweeps, sums.iterations, sums.covariates) = (0.0, 0.0, 0.0);
        (sums.points, sums.slabs, sums.log_marginal) = ([0.0; GRID], [0.0; SLABS], 0.0);
    }

    /// Draws the grid point and the slab variance, and then so many `sweeps` of the slots.
    pub(crate) fn iteration(
        &mut self,
        target_data: &TargetData,
        prior: &Prior,
        sweeps: usize,
        random: &mut Random,
    ) {
        self.sums.iterations += 1.0;
        self.update_point(prior, random);
        self.update_slab(prior, random);
        self.gram.follow(&self.workspace, target_data);
        let covariates = self.workspace.context.covariates.len().min(SLOTS - REGULATOR_SLOTS);
        for _ in 0..sweeps {
            self.sweep(REGULATOR_SLOTS..REGULATOR_SLOTS + covariates, prior, random);
            self.sweep(0..REGULATOR_SLOTS, prior, random);
            self.sums.sweeps += 1.0;
            self.sums.covariates += self.workspace.state.covariates().count() as f32;
        }
        self.workspace.catch_up(target_data);
    }

    fn sweep(&mut self, slots: Range<usize>, prior: &Prior, random: &mut Random) {
        // Empty slots all have one distribution, for as long as nothing else changes.
        let mut same_conditional = false;
        for slot in slots {
            let before = self.workspace.state.slots[slot];
            if !(same_conditional && before.is_none()) {
                self.condition(prior, slot);
            }
            self.draw_slot(slot, before, prior, random);
            same_conditional = self.workspace.state.slots[slot].is_none();
        }
    }

    fn update_point(&mut self, prior: &Prior, random: &mut Random) {
        let mut logs = self.workspace.regression.log_marginal(&self.workspace.state.ridges());
        self.sums.log_marginal += f64::from(logs.iter().copied().fold(f32::MIN, f32::max));
        logs.iter_mut().zip(&prior.points).for_each(|(log, prior)| *log += prior);
        let point = draw(&mut logs, &mut self.sums.points, random);
        if point != self.workspace.state.point {
            self.propose(State { point, ..self.workspace.state }, prior, random);
        }
    }

    fn update_slab(&mut self, prior: &Prior, random: &mut Random) {
        let Workspace { state, regression, .. } = &mut self.workspace;
        let mut logs = [EXCLUDED; WIDEST];
        for (slab, log) in logs[..SLABS].iter_mut().enumerate() {
            let ridges = State { slab, ..*state }.ridges();
            *log = prior.slabs[slab]
                + regression.factor(state.point, &ridges).log_marginal(&ridges, regression.power());
        }
        let slab = draw(&mut logs, &mut self.sums.slabs, random);
        if slab != state.slab {
            self.propose(State { slab, ..self.workspace.state }, prior, random);
        }
    }

    /// Moves to another grid point or slab variance, as far as the prior of the signs allows.
    fn propose(&mut self, next: State, prior: &Prior, random: &mut Random) {
        let log_prior = |state: &State| {
            let factor = self.workspace.regression.factor(state.point, &state.ridges());
            signs::log_prior(state, &factor, factor.solved, prior)
        };
        if next.bases().next().is_none()
            || signs::accepts(log_prior(&next) - log_prior(&self.workspace.state), random)
        {
            self.workspace.state = next;
        }
    }

    /// The log prior of the other regulators' signs, with the candidate at `place` beside them.
    fn other_signs(&self, place: Option<usize>, offset: usize, prior: &Prior) -> f32 {
        let coordinates = place.map_or(self.others.solved, |place| {
            let product = |slot: usize| self.gram.row(self.places[slot])[place];
            self.others.beside(self.conditional.mean(place - offset), product)
        });
        signs::log_prior(&self.workspace.state, &self.others, coordinates, prior)
    }

    /// Empties a slot and works out its conditional distribution.
    fn condition(&mut self, prior: &Prior, slot: usize) {
        let before = self.workspace.state.slots[slot].take();
        let Workspace { context, state, .. } = self.workspace;
        let split = self.gram.split();
        let (places, vacancies) = if slot < REGULATOR_SLOTS {
            if let Some(basis) = before {
                self.candidates.set_regulator(basis as usize, Some(prior));
            }
            (0..self.candidates.len(), state.vacancies(slot))
        } else {
            self.covariate_odds.fill(EXCLUDED);
            self.covariate_odds[..context.covariates.len()].fill(prior.covariate);
            state.covariates().for_each(|covariate| self.covariate_odds[covariate as usize] = EXCLUDED);
            let unused = (SLOTS - REGULATOR_SLOTS).saturating_sub(context.covariates.len());
            (split..split + self.covariate_odds.len(), state.vacancies(slot) - unused as f32)
        };
        self.gram.remember(&self.workspace, state.filled().map(|slot| self.places[slot]));

        self.others = self.workspace.regression.factor(state.point, &state.ridges());
        let factor = &self.others;
        let mut with_slots = [&[][..]; SLOTS];
        for (products, &slot) in with_slots.iter_mut().zip(&factor.slots[..factor.size]) {
            *products = &self.gram.row(self.places[slot])[places.clone()];
        }
        self.conditional.weigh(&ConditionalInputs {
            factor,
            with_slots,
            with_target: &self.gram.with_target[places.clone()],
            squares: &self.gram.squares[places],
            log_odds: if slot < REGULATOR_SLOTS { self.candidates.log_odds() } else { &self.covariate_odds },
            sign_log_odds: if slot < REGULATOR_SLOTS {
                self.candidates.sign_log_odds()
            } else {
                &self.no_signs
            },
            ridge: state.ridge(slot),
            power: self.workspace.regression.power(),
            vacancies,
        });
    }

    /// Fills a slot from the current full conditional.
    fn draw_slot(&mut self, slot: usize, before: Option<u32>, prior: &Prior, random: &mut Random) {
        let offset = if slot < REGULATOR_SLOTS { 0 } else { self.gram.split() };
        if slot < REGULATOR_SLOTS {
            self.conditional.add_to(&mut self.sums.bases, 2.0 * self.workspace.regression.power());
        }
        let held = before.map(|_| self.places[slot]);
        let proposed = self.conditional.pick(random.random()).map(|picked| offset + picked);
        let accepted = proposed == held
            || self.workspace.state.bases().next().is_none()
            || signs::accepts(
                self.other_signs(proposed, offset, prior) - self.other_signs(held, offset, prior),
                random,
            );
        let Some(place) = (if accepted { proposed } else { held }) else { return };
        let Self { workspace, gram, candidates, .. } = self;
        let choice = if slot < REGULATOR_SLOTS {
            candidates.set_regulator(candidates.basis(place) as usize, None);
            candidates.basis(place)
        } else {
            (place - offset) as u32
        };
        if Some(choice) != before {
            let Workspace { state, regression, .. } = workspace;
            for other in state.filled() {
                regression.note(state.point, slot, other, gram.row(self.places[other])[place]);
            }
            regression.note(state.point, slot, slot, gram.squares[place]);
            regression.note(state.point, slot, TARGET, gram.with_target[place]);
        }
        (workspace.state.slots[slot], self.places[slot]) = (Some(choice), place);
    }
}

/// Draws an index with these log weights, and adds the distribution to `sums`.
fn draw(logs: &mut [f32], sums: &mut [f32], random: &mut Random) -> usize {
    let largest = logs.iter().copied().fold(f32::MIN, f32::max);
    logs.iter_mut().for_each(|log| *log -= largest);
    exp_in_place(logs);
    let total: f32 = logs.iter().sum();
    sums.iter_mut().zip(&*logs).for_each(|(sum, weight)| *sum += weight / total);
    let mut mass = random.random_range(1e-6..1.0 - 1e-5) * total;
    let found = logs.iter().position(|weight| {
        mass -= weight;
        mass <= 0.0
    });
    found.unwrap_or(0)
}
