//! A result as the scripts read it: named parcels of JSON. `script/types/data.d.ts` mirrors them.

mod comparison;
mod drivers;
mod experiment;
mod genes;
mod network;
mod packing;
mod responses;
mod samples;

use std::collections::HashSet;

use chronoreg_core::contrast::Contrast;
use chronoreg_core::model::Model;
use serde::Serialize;

use self::drivers::Drivers;
use self::experiment::Experiment;
use self::genes::Details;
use self::network::Network;
use self::responses::Responses;
use self::samples::Samples;

/// Genes in one parcel.
pub(crate) const BLOCK: usize = 64;

/// A part of a result that is packed and opened as one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Parcel {
    Experiment,
    Samples,
    Responses,
    Drivers,
    Network,
    /// Two contrasts, by their positions. Each such parcel takes as long as the responses of a series.
    Comparison(usize, usize),
    /// A block of genes; the leading genes are in the first.
    Genes(usize),
}

impl Parcel {
    pub(crate) fn name(self) -> String {
        match self {
            Self::Genes(block) => format!("genes-{block}"),
            Self::Comparison(first, second) => format!("comparison-{first}-{second}"),
            whole => format!("{whole:?}").to_lowercase(),
        }
    }
}

/// Makes each parcel when it is asked for.
pub(crate) struct Parcels<'a> {
    model: &'a Model,
    order: Vec<usize>,
    details: Details<'a>,
}

impl<'a> Parcels<'a> {
    pub(crate) fn new(model: &'a Model) -> Self {
        Self { model, order: experiment::order(model), details: Details::new(model) }
    }

    /// The parcels that this result has, with the blocks of genes last. Series are compared only if there are
    /// at most `most_compared`, since the pairs grow with their square.
    pub(crate) fn list(&self, most_compared: usize) -> Vec<Parcel> {
        let contrasts = contrasts(self.model);
        let mut parcels = vec![Parcel::Experiment, Parcel::Samples];
        parcels.extend((!contrasts.is_empty()).then_some(Parcel::Responses));
        parcels.extend(contrasts.iter().any(|one| !one.drivers.is_empty()).then_some(Parcel::Drivers));
        parcels.extend(self.model.has_network().then_some(Parcel::Network));
        let pairs = (0..contrasts.len())
            .flat_map(|second| (0..second).map(move |first| Parcel::Comparison(first, second)));
        parcels.extend(pairs.filter(|_| contrasts.len() <= most_compared));
        parcels.extend((0..self.order.len().div_ceil(BLOCK)).map(Parcel::Genes));
        parcels
    }

    pub(crate) fn json(&self, parcel: Parcel) -> String {
        let contrasts = contrasts(self.model);
        match parcel {
            Parcel::Experiment => json(Experiment::new(self.model, &self.order)),
            Parcel::Samples => json(Samples::new(&self.model.data)),
            Parcel::Responses => json(Responses::new(contrasts, self.model.settings.fdr)),
            Parcel::Drivers => json(Drivers::new(&self.model.data, contrasts)),
            Parcel::Comparison(first, second) => {
                comparison::parcel(self.model, &contrasts[first], &contrasts[second])
            }
            Parcel::Network => json(Network::new(self.model)),
            Parcel::Genes(block) => {
                let genes = self.order.iter().skip(block * BLOCK).take(BLOCK);
                json(genes.map(|&gene| self.details.of(gene)).collect::<Vec<_>>())
            }
        }
    }
}

/// No contrasts, in a result from before there were any.
pub(crate) fn contrasts(model: &Model) -> &[Contrast] {
    model.contrasts.as_deref().unwrap_or_default()
}

/// The members of several rankings, each once, by its best place in any.
fn merged(rankings: impl Iterator<Item = impl Iterator<Item = usize>>) -> Vec<usize> {
    let mut places: Vec<(usize, usize)> = rankings.flat_map(Iterator::enumerate).collect();
    places.sort_by_key(|&(place, _)| place);
    let mut seen = HashSet::new();
    places.into_iter().map(|(_, member)| member).filter(|&member| seen.insert(member)).collect()
}

pub(crate) fn json(content: impl Serialize) -> String {
    serde_json::to_string(&content).expect("the keys of a parcel are words")
}
