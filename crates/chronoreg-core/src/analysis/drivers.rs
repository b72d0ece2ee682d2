//! Drivers that have no edge in the network, such as those that were not measured, wired into it.
//!
//! A driver is found from all its targets together, so it can be sure while no single edge is. To ask
//! what it does, the targets on which it is likely at work are refitted with its activity.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::activity::Driver;
use crate::contrast::Contrast;
use crate::data::Gene;
use crate::methods::refit_kinetic;
use crate::model::kinetic::{Activity, Network, Target, Term};
use crate::model::{Dynamics, Edge, Model, Shape};
use crate::prepare::{Layout, Status};
use crate::{Error, Notice, Result, some_of};

/// A known edge joins the equations if it is more likely to be at work than not.
const LIKELY: f64 = 0.5;
/// The activity of fewer targets would be little more than their own noise.
const FEWEST_TARGETS: usize = 3;

/// The genes of the table, and after them the prior's regulators that it lacks.
pub fn genes(model: &Model) -> Vec<Gene> {
    let unmeasured = model.data.prior.regulators().iter().filter(|regulator| regulator.genes.is_empty());
    model.data.course.genes().iter().cloned().chain(unmeasured.map(|one| Gene::new(&one.name))).collect()
}

/// A regulator of the prior that has no selected edge.
struct Unwired<'a> {
    /// An index into [`genes`].
    gene: usize,
    /// Whether the network could have given it edges.
    is_candidate: bool,
    /// Its rows among the drivers, with its rank in each.
    rows: Vec<(&'a Contrast, usize, &'a Driver)>,
}

impl<'a> Unwired<'a> {
    fn all(model: &'a Model) -> Vec<Self> {
        let (data, wired) =
            (&model.data, model.selected().map(|edge| edge.regulator).collect::<HashSet<_>>());
        let mut rows = vec![Vec::new(); data.prior.regulators().len()];
        for contrast in model.contrasts.iter().flatten() {
            let ranked = contrast.drivers.iter().enumerate();
            ranked.for_each(|(rank, driver)| rows[driver.regulator].push((contrast, rank, driver)));
        }
        let mut unmeasured = data.status.len()..;
        let regulators = data.prior.regulators().iter().zip(rows);
        (regulators.filter(|(regulator, _)| !regulator.genes.iter().any(|gene| wired.contains(gene))))
            .filter_map(|(regulator, rows)| {
                let candidate =
                    regulator.genes.iter().copied().find(|gene| data.regulators.binary_search(gene).is_ok());
                let gene = candidate.or(regulator.gene()).or_else(|| unmeasured.next())?;
                Some(Self { gene, is_candidate: candidate.is_some(), rows })
            })
            .collect()
    }

    /// Whether it is wired in without being asked for: a selected leader of a group, or the best driver of
    /// a series where the network could say nothing of it.
    fn leads(&self) -> bool {
        (self.rows.iter())
            .any(|&(_, rank, driver)| driver.selected && driver.leads() || rank == 0 && !self.is_candidate)
    }

    /// The fitted genes on which it is likely at work in some series, with that probability, negative for repression.
    fn targets(&self, model: &Model) -> BTreeMap<usize, f64> {
        let mut targets = BTreeMap::<usize, f64>::new();
        for (Contrast { response, .. }, _, driver) in &self.rows {
            for &(gene, probability) in driver.targets.iter().filter(|target| target.1 >= LIKELY) {
                let usable = gene != self.gene && model.data.status[gene] == Status::Fitted;
                let better = targets.get(&gene).is_none_or(|best| probability > best.abs());
                if let Some(row) = response.row(gene).filter(|_| usable && better) {
                    let sign = driver.direction.value() * response.genes[row].log2_fold_change.signum();
                    targets.insert(gene, sign * probability);
                }
            }
        }
        targets
    }
}

/// The model with edges and equations for the leading drivers that it lacks, and for those `wanted` of its
/// [`genes`] that are no candidates of the network.
pub fn wired<'a>(model: &'a Model, wanted: &[usize], notices: &mut Vec<Notice>) -> Result<Cow<'a, Model>> {
    let (genes, mut drivers) = (genes(model), Unwired::all(model));
    drivers.retain(|driver| driver.leads() || !driver.is_candidate && wanted.contains(&driver.gene));
    let network =
        if let Dynamics::Kinetic(network) = &model.findings.dynamics { Some(network) } else { None };
    let mut drivers: Vec<_> = drivers.into_iter().map(|driver| (driver.targets(model), driver)).collect();
    drivers.retain(|(targets, _)| network.is_some() && targets.len() >= FEWEST_TARGETS);
    let lacks =
        |gene: &&usize| **gene >= model.data.status.len() && drivers.iter().all(|one| one.1.gene != **gene);
    if let Some(&gene) = wanted.iter().find(lacks) {
        let cause = if network.is_some() {
            "too few of its known targets show it at work"
        } else {
            "only bayes has activities"
        };
        return Err(Error::Input(format!(
            "{} is not measured, and {cause}; choose another regulator",
            genes[gene].id
        )));
    }
    let Some(network) = network.filter(|_| !drivers.is_empty()) else { return Ok(Cow::Borrowed(model)) };

    let named = |selected: bool| {
        let own =
            drivers.iter().filter(|(_, driver)| driver.rows.iter().any(|row| row.2.selected) == selected);
        let names: Vec<String> =
            own.map(|(targets, one)| format!("{} ({})", genes[one.gene].label(), targets.len())).collect();
        let text = "have no selected edge, so the known targets on which they are likely at work were refitted with their activities";
        (!names.is_empty()).then(|| format!("{text}: {}", some_of(&names)))
    };
    notices.extend(named(true).map(|text| Notice::note(format!("some drivers {text}"))));
    notices.extend(
        named(false).map(|text| {
            Notice::warning(format!("some regulators, which are not selected as drivers, {text}"))
        }),
    );

    let mut wired = model.clone();
    let regulons: Vec<_> = drivers.into_iter().map(|(targets, driver)| (driver.gene, targets)).collect();
    let network = extend(model, network, &regulons);
    add_edges(&mut wired.findings.edges, &network, &regulons);
    wired.data.course.append_unmeasured(&genes[model.data.status.len()..]);
    wired.data.status.resize(genes.len(), Status::NoValues);
    wired.findings.dynamics = Dynamics::Kinetic(network.widened(genes.len()));
    Ok(Cow::Owned(wired))
}

/// A regulator with the signed probability of each target.
type Regulon = (usize, BTreeMap<usize, f64>);

/// The `network` in which the targets of the `regulons` also read their activities.
fn extend(model: &Model, network: &Network, regulons: &[Regulon]) -> Network {
    let (layout, mut extended) = (Layout::new(&model.data), network.clone());
    let mut targets = std::mem::replace(&mut extended.targets, vec![None; network.targets.len()]);
    for (regulator, members) in regulons {
        let (activity, mut levels) =
            (Some(extended.activities.len() as u32), vec![0.0; layout.weights.len()]);
        for (&gene, &weight) in members {
            let (Some(standard), Some(target)) = (network.standards[gene], &targets[gene]) else { continue };
            let own = levels.iter_mut().zip(standard.levels(&layout, &model.data.corrected(gene)));
            own.filter(|(_, level)| !level.is_nan()).for_each(|(sum, level)| *sum += weight * level);
            let asked = extended.targets[gene]
                .get_or_insert_with(|| Target { point: target.point.clone(), draws: Vec::new() });
            let (regulator, shape) = (*regulator, Shape::Linear);
            asked.point.terms.push(Term { regulator, activity, delayed: false, shape, coefficient: weight });
        }
        extended.activities.push(Activity::standardised(*regulator, &levels));
    }
    for (target, point) in targets.iter_mut().zip(refit_kinetic(&model.data, &extended.activities, &extended))
    {
        if let (Some(target), Some(point)) = (target, point) {
            *target = Target { draws: vec![point.clone(); target.draws.len()], point };
        }
    }
    Network { targets, ..extended }
}

/// Selects the edges of the `regulons`. One that the network has scored keeps its score.
fn add_edges(edges: &mut Vec<Edge>, network: &Network, regulons: &[Regulon]) {
    let regulators: BTreeSet<usize> = regulons.iter().map(|regulon| regulon.0).collect();
    let own = edges.extract_if(.., |edge| regulators.contains(&edge.regulator));
    let mut scored: HashMap<(usize, usize), Edge> =
        own.map(|edge| ((edge.regulator, edge.target), edge)).collect();
    for (&regulator, (&target, weight)) in
        regulons.iter().flat_map(|(r, members)| members.iter().map(move |m| (r, m)))
    {
        let terms = network.targets[target].iter().flat_map(|target| &target.point.terms);
        // From one standard deviation below the mean to one above.
        let effect =
            2.0 * terms.filter(|term| term.regulator == regulator).map(|term| term.coefficient).sum::<f64>();
        let new = Edge { regulator, target, score: weight.abs(), effect_sd: f64::NAN, ..Edge::default() };
        let edge = scored.entry((regulator, target)).or_insert(new);
        *edge = Edge { effect, selected: true, known: true, leans_on_prior: true, ..*edge };
    }
    edges.extend(scored.into_values());
    edges.sort_by(|a, b| b.selected.cmp(&a.selected).then(a.by_rank(b)));
}
