//! What headers say of the values: counts, normalised amounts or qPCR cycles, and tables that hold several.

use std::collections::{BTreeMap, HashMap};

use chronoreg_core::settings::{Scale, Settings};
use chronoreg_core::{Notice, some_of};

use super::{Context, Expression};
use crate::Result;
use crate::read::frame::Frame;
use crate::read::grid::Grid;
use crate::read::number::quoted;
use crate::read::vocabulary::{is_among, words};

const COUNTS: &str = "count counts reads numreads readcount readcounts umi umis";
const AMOUNTS: &str = "tpm fpkm rpkm cpm rpm normalized normalised intensity intensities lfq ibaq maxlfq abundance abundances area";
const CYCLES: &str = "ct cq dct dcq ddct δct δcq δδct deltact";
const LOGS: &str = "log log2 log10 ln logcpm vst rlog";
const OTHERS: &str = "raw norm expected est peptides peptide unique razor sequence coverage ms spectral spectra psm psms \
                      ratio scaled zscore signal cov";
/// No assay spans 2^40, and no qPCR run goes far past 40 cycles.
const LARGEST_LOG: f64 = 40.0;

/// What the values are called.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum Measure {
    Counts,
    /// Already normalised, such as TPM or an intensity.
    Amounts,
    /// The cycle at which qPCR passes its threshold. `CT` is also circadian time.
    Cycles,
    /// A difference of such cycles.
    DeltaCycles,
}

impl Measure {
    /// The one that all `labels` name.
    pub(super) fn of<'a>(labels: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut named = labels.map(|label| {
            let words = words(label);
            let has = |list| words.iter().any(|word| is_among(word, list));
            match () {
                () if has(LOGS) || has("minus neg") || label.starts_with(['-', '2']) && has(CYCLES) => None,
                () if has(CYCLES) => {
                    Some(if has("ct cq") && !has("delta") { Self::Cycles } else { Self::DeltaCycles })
                }
                () if has(AMOUNTS) || has("norm") && has(COUNTS) => Some(Self::Amounts),
                () => has(COUNTS).then_some(Self::Counts),
            }
        });
        let first = named.next()??;
        named.all(|other| other == Some(first)).then_some(first)
    }

    /// That in the corner of a table, as in `gene (Ct)`.
    pub(super) fn of_corner(corner: &str) -> Option<Self> {
        Self::of([corner].into_iter())
    }

    /// The scale and the reason for it, if the `values` bear this measure out. Cycles are negated, since each
    /// halves the amount.
    pub fn settle(
        self,
        values: &mut [f64],
        settings: &Settings,
        notices: &mut Vec<Notice>,
    ) -> Option<(Scale, &'static str)> {
        let given = || values.iter().copied().filter(|value| !value.is_nan());
        let is_large = given().any(|value| value > LARGEST_LOG) && given().all(|value| value >= 0.0);
        let are_cycles = match self {
            Self::Cycles => {
                10 * given().filter(|value| (8.0..=45.0).contains(value)).count() >= 9 * given().count()
            }
            _ => given().all(|value| value.abs() <= LARGEST_LOG),
        };
        let is_stated = settings.scale.is_some() || settings.log_base.is_some();
        match self {
            Self::Counts => (is_large && !is_stated).then_some((Scale::Counts, "the headers name counts")),
            Self::Amounts => {
                (is_large && !is_stated).then_some((Scale::Linear, "the headers name normalised amounts"))
            }
            _ if !are_cycles => None,
            _ if is_stated => {
                notices.push(Notice::warning(
                    "the values look like qPCR cycles (Ct), which run backwards, but are taken as they are; without \
                     ⟦scale⟧ they are negated",
                ));
                None
            }
            _ => {
                values.iter_mut().for_each(|value| *value = -*value);
                notices.push(Notice::warning(
                    "the values are taken as qPCR cycles (Ct) and negated, since a higher Ct is less RNA; if they are \
                     not, give ⟦scale⟧",
                ));
                Some((Scale::Log, "negated qPCR cycles; base 2"))
            }
        }
    }
}

/// Where a table has several measures of each sample, keeps the `columns` of one and returns the others. It is
/// the one that the user names, or MaxQuant's LFQ intensity.
pub(super) fn choose(frame: &Frame, columns: &mut Vec<usize>, context: Context) -> Result<Vec<usize>> {
    let is_measure = |word: &String| [COUNTS, AMOUNTS, LOGS, OTHERS].iter().any(|list| is_among(word, list));
    let split = |column: usize| {
        let (measure, sample): (Vec<String>, Vec<String>) =
            words(&frame.names[column]).into_iter().partition(is_measure);
        (measure.join(" "), sample)
    };
    let mut blocks: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    let (mut measures_of, mut repeated) = (HashMap::new(), 0);
    for &column in columns.iter() {
        let (measure, sample) = split(column);
        if !sample.is_empty() {
            repeated += usize::from(*measures_of.entry(sample).or_insert_with(|| measure.clone()) != measure);
            blocks.entry(measure).or_default().push(column);
        }
    }
    let names = || columns.iter().map(|&column| frame.names[column].clone()).collect::<Vec<_>>();
    let choices = some_of(
        &blocks.keys().map(|name| quoted(if name.is_empty() { "none" } else { name })).collect::<Vec<_>>(),
    );
    let chosen = match context.options.measure.as_deref() {
        Some(wanted) => {
            let wanted = if wanted == "none" { Vec::new() } else { words(wanted) };
            let has_words = |&column: &usize| wanted.iter().all(|word| words(&frame.names[column]).contains(word));
            let chosen = blocks.remove(&wanted.join(" ")).unwrap_or_else(|| columns.iter().copied().filter(has_words).collect());
            if chosen.is_empty() {
                return Err(frame.error(format!("no column has the words of ⟦measure⟧; the measures here are {choices}")));
            }
            chosen
        }
        None if repeated < 2 || context.sheet.is_some_and(|sheet| sheet.spells(&names())) => return Ok(Vec::new()),
        None => blocks.remove("lfq intensity").ok_or_else(|| {
            frame.error(format!("the columns hold different measures of the same samples ({choices}); choose one with ⟦measure⟧"))
        })?,
    };
    Ok(std::mem::replace(columns, chosen)
        .into_iter()
        .filter(|column| columns.binary_search(column).is_err())
        .collect())
}

/// Refuses series whose values are so far apart that they must be different measures, whatever their names.
pub(super) fn check_alike(expression: &Expression, grid: &Grid) -> Result<()> {
    const FOLD: f64 = 100.0;
    const FEWEST_GENES: usize = 10;
    let (samples, values) = (&expression.design.samples, &expression.values);
    let mut logs: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    let step = (expression.genes.len() / 200).max(1);
    for row in values.chunks(samples.len()).step_by(step) {
        for (sample, value) in samples.iter().zip(row).filter(|(_, value)| **value > 0.0) {
            logs.entry(&sample.series).or_default().push(value.ln());
        }
    }
    let mut levels: Vec<(f64, &str)> =
        logs.iter().map(|(series, logs)| (logs.iter().sum::<f64>() / logs.len() as f64, *series)).collect();
    levels.sort_by(|a, b| a.0.total_cmp(&b.0));
    match levels[..] {
        [(low, one), .., (high, other)] if high - low > FOLD.ln() && expression.genes.len() >= FEWEST_GENES => Err(grid.error(format!(
            "the values of {} are over {FOLD} times those of {}, so they seem to be different measures; choose one \
             with ⟦measure⟧, or give ⟦samples⟧",
            quoted(other),
            quoted(one)
        ))),
        _ => Ok(()),
    }
}
