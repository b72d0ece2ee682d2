//! Choosing one target's terms.

use super::design::{Choice, Design};
use crate::linalg::least_squares::{DEPENDENT, LeastSquares, dots};
use crate::settings::sde::{Criterion, Options, Search};

/// The search for one target.
pub(super) struct Selection<'a> {
    pub design: &'a Design<'a>,
    pub options: &'a Options,
    pub response: &'a [f64],
    /// The response's dot product with each candidate's direction.
    pub alone: &'a [f64],
    /// The target's own position among the candidates.
    pub own: Option<usize>,
}

/// The value of the criterion, less a constant, from the residual sum of squares and the number of
/// coefficients.
type Cost<'a> = &'a dyn Fn(f64, usize) -> f64;

fn cost_of(fit: &LeastSquares, cost: Cost) -> f64 {
    cost(fit.rss(), fit.columns())
}

/// The most regulators that a target may have; one residual degree of freedom always stays.
pub(super) fn cap(design: &Design, options: &Options) -> usize {
    options.max_regulators.min(design.rows() - 2)
}

impl Selection<'_> {
    pub(super) fn run(&self) -> Choice {
        let n = self.design.rows() as f64;
        let aicc = |rss: f64, p: usize| n * rss.ln() + 2.0 * p as f64 * n / (n - p as f64 - 1.0);
        match self.options.criterion {
            Criterion::Aic => self.under(&|rss, p| n * rss.ln() + 2.0 * p as f64),
            Criterion::Aicc => self.under(&aicc),
            Criterion::Bic => self.under(&|rss, p| n * rss.ln() + n.ln() * p as f64),
            Criterion::Cp => {
                let variance = self.under(&aicc).fit.variance();
                self.under(&|rss, p| rss / variance + 2.0 * p as f64)
            }
        }
    }

    fn under(&self, cost: Cost) -> Choice {
        let mut choice = self.design.choose(self.response, Vec::new());
        let mut scan = Scan::new(self);
        while choice.regulators.len() < cap(self.design, self.options) {
            if self.options.search != Search::Ranked {
                scan.follow(self, &choice.fit);
            }
            let Some(candidate) = scan.take_best() else { break };
            let before = cost_of(&choice.fit, cost);
            if !choice.fit.push(self.design.column(candidate)) {
                continue;
            }
            if !choice.regulators.is_empty() && cost_of(&choice.fit, cost) >= before {
                choice.fit.pop();
                break;
            }
            choice.regulators.push(candidate);
            while self.options.search == Search::Stepwise && self.drop_one(&mut choice, cost) {
                scan = Scan::new(self);
            }
        }
        while self.options.interactions && self.add_pair(&mut choice, cost) {}
        choice
    }

    /// Drops the regulator that is missed least, if that lowers the cost.
    fn drop_one(&self, choice: &mut Choice, cost: Cost) -> bool {
        // Leaving a column out raises the residual sum of squares by t² times the variance.
        let t_squared = choice.fit.estimates().into_iter().skip(1).map(|e| (e.value / e.error).powi(2));
        let (weakest, t_squared) =
            t_squared.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).expect("not empty");
        let without = cost(choice.fit.rss() + t_squared * choice.fit.variance(), choice.fit.columns() - 1);
        // The margin keeps rounding from adding and dropping one regulator for ever.
        let better = choice.regulators.len() > 1 && without < cost_of(&choice.fit, cost) - 1e-6;
        if better {
            choice.regulators.remove(weakest);
            *choice = self.design.choose(self.response, std::mem::take(&mut choice.regulators));
        }
        better
    }

    /// Adds the best product of two chosen regulators, if that lowers the cost.
    fn add_pair(&self, choice: &mut Choice, cost: Cost) -> bool {
        if choice.fit.columns() + 1 >= self.design.rows() {
            return false;
        }
        let (mut lowest, mut best) = (cost_of(&choice.fit, cost), None);
        for pair in (0..choice.regulators.len()).flat_map(|j| (0..j).map(move |i| [i, j])) {
            let column = self.design.product(pair.map(|i| choice.regulators[i]));
            if choice.fit.push(&column) {
                if cost_of(&choice.fit, cost) < lowest {
                    (lowest, best) = (cost_of(&choice.fit, cost), Some((pair, column)));
                }
                choice.fit.pop();
            }
        }
        let Some((pair, column)) = best else { return false };
        choice.pairs.push(pair);
        choice.fit.push(&column)
    }
}

/// The gain of a candidate that is not to be tried.
const SPENT: f64 = -1.0;

/// What each candidate would add to a fit.
struct Scan {
    /// The fall in the residual sum of squares, which is overlap² / length.
    gains: Vec<f64>,
    /// The dot product of the candidate's direction with the residual, and the squared length of
    /// that direction outside the fit's span; empty until the scan follows a fit.
    parts: Vec<(f64, f64)>,
    /// The fit's columns that are accounted for.
    columns: usize,
}

impl Scan {
    fn new(selection: &Selection) -> Self {
        let mut gains: Vec<f64> = selection.alone.iter().map(|overlap| overlap * overlap).collect();
        if let Some(own) = selection.own {
            gains[own] = SPENT;
        }
        Self { gains, parts: Vec::new(), columns: 1 }
    }

    /// Accounts for the columns that `fit` has gained.
    fn follow(&mut self, Selection { design, alone, .. }: &Selection, fit: &LeastSquares) {
        if self.parts.is_empty() {
            self.parts.extend(alone.iter().map(|&overlap| (overlap, 1.0)));
        }
        for (axis, coordinate) in (self.columns..fit.columns()).map(|index| fit.axis(index)) {
            let along = dots(&design.directions, axis, design.rows());
            for ((gain, (overlap, length)), along) in self.gains.iter_mut().zip(&mut self.parts).zip(along) {
                *overlap -= along * coordinate;
                *length -= along * along;
                *gain = if *gain == SPENT || *length <= DEPENDENT {
                    SPENT
                } else {
                    *overlap * *overlap / *length
                };
            }
        }
        self.columns = fit.columns();
    }

    /// The untried candidate that adds most; of equals, the first.
    fn take_best(&mut self) -> Option<usize> {
        // Separate maxima let the compiler use vector instructions.
        const LANES: usize = 8;
        let greater = |a: f64, b: f64| if a > b { a } else { b };
        let (chunks, rest) = self.gains.as_chunks::<LANES>();
        let lanes =
            chunks.iter().fold([SPENT; LANES], |most, c| std::array::from_fn(|l| greater(most[l], c[l])));
        let most = lanes.iter().chain(rest).copied().fold(0.0, greater);
        let holding = (0..LANES).filter(|&lane| lanes[lane] == most);
        let first = holding
            .filter_map(|lane| Some(LANES * chunks.iter().position(|c| c[lane] == most)? + lane))
            .min();
        let best =
            first.or_else(|| Some(LANES * chunks.len() + rest.iter().position(|&gain| gain == most)?))?;
        self.gains[best] = SPENT;
        Some(best)
    }
}
