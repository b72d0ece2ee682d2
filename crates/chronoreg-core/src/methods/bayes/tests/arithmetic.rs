use faer::Mat;
use faer::linalg::solvers::DenseSolveCore;
use pulp::Scalar;

use super::*;
use crate::methods::bayes::design::basis::{DesignMatrix, SHAPES};
use crate::methods::bayes::design::context::Context;
use crate::methods::bayes::design::covariate::Cause;
use crate::methods::bayes::likelihood::grid::{CAUSE_DECAY, GRID, Transition, decay, noise, white_share};
use crate::methods::bayes::likelihood::marginal::{REGULATOR_SLOTS, SLOTS};
use crate::methods::bayes::mcmc::conditional::{ConditionalInputs, FullConditional, weigh_with};
use crate::methods::bayes::mcmc::gibbs::Sampler;
use crate::methods::bayes::mcmc::gram::Gram;
use crate::methods::bayes::mcmc::state::State;
use crate::methods::bayes::mcmc::workspace::Workspace;
use crate::methods::bayes::prior::inclusion::{EXCLUDED, Prior, SLABS};

const REGULATORS: usize = 4;
const TARGET: usize = REGULATORS;

/// Two rivals, a weak regulator and a bystander; the target has replicates and gaps.
fn small() -> Dataset {
    let (a, b, c, d) = (wave("a"), wave("b"), wave("c"), wave("d"));
    let rival = |s, t| a(s, t) + 0.15 * b(s, t);
    let target = following(|s, t| a(s, t) + 0.08 * b(s, t) - 0.3 * c(s, t), 1.0);
    let mut table = measure(&[("a", &a), ("b", &rival), ("c", &c), ("d", &d), ("t", &target)], 2, 2, 0.5);
    let samples = table.1.samples.len();
    [4, 5, 9, 30].into_iter().for_each(|sample| table.2[TARGET * samples + sample] = f64::NAN);
    dataset(experiment(table, REGULATORS))
}

fn bases(context: &Context) -> DesignMatrix {
    let sources: Vec<usize> = (0..REGULATORS).collect();
    DesignMatrix::new(
        context,
        &sources,
        &(0..REGULATORS).map(|gene| context.course(gene)).collect::<Vec<_>>(),
        false,
    )
}

fn holding(bases: impl IntoIterator<Item = usize>) -> State {
    let mut state = State::default();
    state.slots.iter_mut().zip(bases).for_each(|(slot, basis)| *slot = Some(basis as u32));
    state
}

#[test]
fn the_filter_agrees_with_the_dense_covariance_of_all_samples() {
    let data = small();
    let context = Context::choose(&data);
    let (bases, target_data, levels) = (bases(&context), context.target_data(TARGET), context.levels(TARGET));
    let mut workspace = Workspace::new(&context, &bases, 1.0);
    workspace.load(&target_data, &State::default());
    let log_marginal = workspace.regression.log_marginal(&workspace.state.ridges());

    let samples = &data.course.design().samples;
    let present: Vec<usize> = (0..samples.len()).filter(|&sample| !levels[sample].is_nan()).collect();
    let dense = |point: usize| {
        let (rate, white) = (decay(point) / context.layout.step, f64::from(white_share(point)));
        let covariance = Mat::from_fn(present.len(), present.len(), |i, j| {
            let (a, b) = (&samples[present[i]], &samples[present[j]]);
            let (s, t) = (a.time.unwrap(), b.time.unwrap());
            let (smooth, cause) = (f64::from(noise(point).smooth), CAUSE_DECAY / context.layout.step);
            let [own, hidden] = [rate, cause].map(|rate| (-rate * (s - t).abs()).exp());
            let shared = (1.0 - white - smooth) * own
                + smooth * (rate * hidden - cause * own) / (rate - cause)
                + f64::from(context.start) * (-rate * (s + t)).exp();
            f64::from(a.series == b.series) * shared + f64::from(i == j) * white
        });
        let factor = covariance.llt(faer::Side::Lower).unwrap();
        let columns = Mat::from_fn(present.len(), 2, |i, column| [1.0, levels[present[i]]][column]);
        let products = columns.transpose() * factor.inverse() * &columns;
        let residual = products[(1, 1)] - products[(0, 1)].powi(2) / products[(0, 0)];
        let determinant: f64 = (0..present.len()).map(|i| factor.L()[(i, i)].ln()).sum();
        -determinant - 0.5 * products[(0, 0)].ln() - 0.5 * (present.len() - 1) as f64 * residual.ln()
    };
    for point in 1..GRID {
        let (filtered, dense) = (f64::from(log_marginal[point] - log_marginal[0]), dense(point) - dense(0));
        assert!((filtered - dense).abs() < 5e-3, "at point {point}, {filtered} against {dense}");
    }
}

#[test]
fn the_scan_agrees_with_scalar_code_and_with_refitting_each_candidate() {
    let data = small();
    let context = Context::choose(&data);
    let (bases, target_data) = (bases(&context), context.target_data(TARGET));
    let (mut workspace, held) = (Workspace::new(&context, &bases, 0.7), [1, 10]);
    let mut gram = Gram::new(context.layout.rows.len(), REGULATORS, context.covariates.len());
    gram.load(&bases, &[0, 1, 2, 3]);
    let offered = |basis: &usize| [1, 3].contains(&(basis / SHAPES));
    let log_odds: Vec<f32> =
        (0..gram.split()).map(|basis| if offered(&basis) { -1.0 } else { EXCLUDED }).collect();
    for point in 0..GRID {
        let state = State { point, ..holding(held) };
        workspace.load(&target_data, &state);
        gram.follow(&workspace, &target_data);
        gram.remember(&workspace, held.into_iter());
        let inputs = ConditionalInputs {
            factor: &workspace.regression.factor(point, &state.ridges()),
            with_slots: std::array::from_fn::<_, SLOTS, _>(|row| gram.row(held[row % 2])),
            with_target: &gram.with_target,
            squares: &gram.squares,
            log_odds: &log_odds,
            sign_log_odds: &vec![0.0; log_odds.len()],
            ridge: state.ridge(2),
            power: workspace.regression.power(),
            vacancies: 4.0,
        };
        let mut conditional = FullConditional::new(log_odds.len());
        let probabilities = |conditional: &FullConditional| {
            conditional.weights.iter().map(|weight| weight / conditional.total).collect::<Vec<_>>()
        };
        conditional.weigh(&inputs);
        let vectorised = probabilities(&conditional);
        weigh_with(Scalar::new(), &inputs, &mut conditional);
        let scalar = probabilities(&conditional);

        let without = workspace.regression.log_marginal(&state.ridges())[point];
        let mut odds = vec![0.0; log_odds.len()];
        for basis in (0..odds.len()).filter(offered) {
            workspace.load(&target_data, &holding([held[0], held[1], basis]));
            odds[basis] =
                (workspace.regression.log_marginal(&workspace.state.ridges())[point] - without - 1.0).exp();
        }
        let total = 4.0 + odds.iter().sum::<f32>();
        for (basis, odds) in odds.iter().enumerate() {
            assert!((vectorised[basis] - scalar[basis]).abs() < 1e-4, "drive {basis} at point {point}");
            assert!((vectorised[basis] - odds / total).abs() < 1e-3, "drive {basis} at point {point}");
        }
    }
}

#[test]
fn the_sampler_agrees_with_exact_enumeration() {
    const { assert!(REGULATORS <= REGULATOR_SLOTS) };
    let data = small();
    let mut context = Context::choose(&data);
    let whole = 0..context.layout.rows.len();
    let offset =
        Transition::new(&context.layout).offset(Cause::Offset, whole, |row| f32::from(row < TIMES.len()));
    context.covariates = vec![offset];
    let (bases, target_data) = (bases(&context), context.target_data(TARGET));
    let prior = Prior {
        log_odds: vec![-1.5, -0.5, -1.0, 0.0],
        sign_log_odds: vec![0.5, -0.8, 0.6, 1.0],
        shapes: [0.4f32, 0.1, 0.3, 0.2].map(f32::ln),
        points: std::array::from_fn(|point| -0.05 * point as f32),
        slabs: [0.0, -0.5, -1.0, -1.5],
        covariate: 2.0,
    };
    let mut sampler = Sampler::new(&context, &bases, REGULATORS, 0.7);

    let (mut exact, mut exact_points) = ([0.0; REGULATORS * SHAPES], [0.0; GRID]);
    let sets = (SHAPES + 1).pow(REGULATORS as u32);
    for set in 0..2 * sets {
        let shape = |regulator: usize| set / (SHAPES + 1).pow(regulator as u32) % (SHAPES + 1);
        let mut state =
            holding((0..REGULATORS).filter(|&r| shape(r) < SHAPES).map(|r| r * SHAPES + shape(r)));
        state.slots[REGULATOR_SLOTS] = (set >= sets).then_some(0);
        let odds: f32 = state.bases().map(|d| prior.log_odds[d / SHAPES] + prior.shapes[d % SHAPES]).sum();
        let odds = odds + prior.covariate * f32::from(set >= sets);
        sampler.workspace.load(&target_data, &state);
        for slab in 0..SLABS {
            let log_marginal = sampler.workspace.regression.log_marginal(&State { slab, ..state }.ridges());
            for point in 0..GRID {
                let factor = sampler.workspace.regression.factor(point, &State { slab, ..state }.ridges());
                let coefficients = state.bases().zip(factor.coefficients(factor.solved));
                let signs: f32 =
                    coefficients.map(|(d, c)| prior.sign_log_odds[d / SHAPES] * c.signum()).sum();
                let weight =
                    f64::from(log_marginal[point] + odds + signs + prior.points[point] + prior.slabs[slab])
                        .exp();
                exact_points[point] += weight;
                state.bases().for_each(|basis| exact[basis] += weight);
            }
        }
    }
    let total: f64 = exact_points.iter().sum();
    let undecided =
        exact.chunks(SHAPES).filter(|own| (0.1..0.9).contains(&(own.iter().sum::<f64>() / total)));
    assert!(undecided.count() >= 2, "the case is too easy to test anything");

    sampler.workspace.load(&target_data, &State::default());
    sampler.start(&[0, 1, 2, 3], &prior);
    let random = &mut stream(3, "chain", 0);
    (0..6000).for_each(|_| sampler.iteration(&target_data, &prior, 3, random));
    let sums = &sampler.sums;
    let bases = sums.bases.0[0].iter().map(|sum| sum / sums.sweeps).zip(exact);
    for (sampled, exact) in bases.chain(sums.points.iter().map(|sum| sum / sums.iterations).zip(exact_points))
    {
        assert!((f64::from(sampled) - exact / total).abs() < 0.025, "{sampled} against {}", exact / total);
    }
}
