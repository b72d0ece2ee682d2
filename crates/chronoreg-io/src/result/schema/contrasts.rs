//! Each series' responses, patterns and drivers.

use chronoreg_core::data::Sign;
use chronoreg_core::response::{self, GeneResponse, StartDifference, Timing};
use chronoreg_core::{activity, contrast};
use serde::{Deserialize, Serialize};

use super::{Column, Restored, Word};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Contrast {
    series: String,
    control: Option<String>,
    test: String,
    times: Vec<f64>,
    genes: Genes,
    /// For each gene, one a time.
    fold_changes: Column<f32>,
    sds: Column<f32>,
    patterns: Vec<Pattern>,
    drivers: Drivers,
}

impl Contrast {
    pub fn store(contrast::Contrast { response, drivers }: &contrast::Contrast) -> Self {
        Self {
            series: response.series.clone(),
            control: response.control.clone(),
            test: response.test.word(),
            times: response.times.clone(),
            genes: Genes::store(&response.genes),
            fold_changes: response.fold_changes[..].into(),
            sds: response.sds[..].into(),
            patterns: response.patterns.iter().map(Pattern::store).collect(),
            drivers: Drivers::store(drivers),
        }
    }

    pub fn restore(self) -> Restored<contrast::Contrast> {
        let drivers = self.drivers.restore(self.times.len());
        let response = response::Response {
            series: self.series,
            control: self.control,
            test: Word::of(&self.test)?,
            times: self.times,
            genes: self.genes.restore(),
            fold_changes: self.fold_changes.to_vec(),
            sds: self.sds.to_vec(),
            patterns: self.patterns.into_iter().map(Pattern::restore).collect(),
        };
        Ok(contrast::Contrast { response, drivers })
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Timings {
    onset: Column<f64>,
    onset_low: Column<f64>,
    onset_high: Column<f64>,
    peak: Column<f64>,
}

impl Timings {
    fn store<R>(rows: &[R], timing: impl Fn(&R) -> Timing) -> Self {
        Self {
            onset: Column::of(rows, |row| timing(row).onset),
            onset_low: Column::of(rows, |row| timing(row).onset_low),
            onset_high: Column::of(rows, |row| timing(row).onset_high),
            peak: Column::of(rows, |row| timing(row).peak),
        }
    }

    fn at(&self, row: usize) -> Timing {
        Timing {
            onset: self.onset.at(row),
            onset_low: self.onset_low.at(row),
            onset_high: self.onset_high.at(row),
            peak: self.peak.at(row),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Genes {
    gene: Column<usize>,
    responds: Column<bool>,
    p_value: Column<Option<f64>>,
    q_value: Column<Option<f64>>,
    log2_fold_change: Column<f64>,
    timing: Timings,
    pattern: Column<Option<usize>>,
    start_log2_fold_change: Column<Option<f64>>,
    start_q_value: Column<Option<f64>>,
}

impl Genes {
    fn store(genes: &[GeneResponse]) -> Self {
        Self {
            gene: Column::of(genes, |gene| gene.gene),
            responds: Column::of(genes, |gene| gene.responds),
            p_value: Column::of(genes, |gene| gene.p_value),
            q_value: Column::of(genes, |gene| gene.q_value),
            log2_fold_change: Column::of(genes, |gene| gene.log2_fold_change),
            timing: Timings::store(genes, |gene| gene.timing),
            pattern: Column::of(genes, |gene| gene.pattern),
            start_log2_fold_change: Column::of(genes, |gene| Some(gene.start?.log2_fold_change)),
            start_q_value: Column::of(genes, |gene| gene.start?.q_value),
        }
    }

    fn restore(&self) -> Vec<GeneResponse> {
        let genes = self.gene.rows().map(|row| GeneResponse {
            gene: self.gene.at(row),
            responds: self.responds.at(row),
            p_value: self.p_value.at(row),
            q_value: self.q_value.at(row),
            log2_fold_change: self.log2_fold_change.at(row),
            timing: self.timing.at(row),
            pattern: self.pattern.at(row),
            start: (self.start_log2_fold_change.at(row)).map(|log2_fold_change| StartDifference {
                log2_fold_change,
                q_value: self.start_q_value.at(row),
            }),
        });
        genes.collect()
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Pattern {
    number: usize,
    description: String,
    mean: Vec<f64>,
    n_genes: usize,
    regulators: Enrichments,
    gene_sets: Enrichments,
}

impl Pattern {
    fn store(pattern: &response::Pattern) -> Self {
        Self {
            number: pattern.number,
            description: pattern.description.clone(),
            mean: pattern.mean.clone(),
            n_genes: pattern.n_genes,
            regulators: Enrichments::store(&pattern.regulators),
            gene_sets: Enrichments::store(&pattern.gene_sets),
        }
    }

    fn restore(self) -> response::Pattern {
        let (regulators, gene_sets) = (self.regulators.restore(), self.gene_sets.restore());
        let Self { number, description, mean, n_genes, .. } = self;
        response::Pattern { number, description, mean, n_genes, regulators, gene_sets }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Enrichments {
    name: Vec<String>,
    n_genes: Column<usize>,
    fold_enrichment: Column<f64>,
    p_value: Column<f64>,
    q_value: Column<f64>,
}

impl Enrichments {
    fn store(sets: &[response::Enrichment]) -> Self {
        Self {
            name: sets.iter().map(|set| set.name.clone()).collect(),
            n_genes: Column::of(sets, |set| set.n_genes),
            fold_enrichment: Column::of(sets, |set| set.fold_enrichment),
            p_value: Column::of(sets, |set| set.p_value),
            q_value: Column::of(sets, |set| set.q_value),
        }
    }

    fn restore(&self) -> Vec<response::Enrichment> {
        let sets = self.name.iter().enumerate().map(|(row, name)| response::Enrichment {
            name: name.clone(),
            n_genes: self.n_genes.at(row),
            fold_enrichment: self.fold_enrichment.at(row),
            p_value: self.p_value.at(row),
            q_value: self.q_value.at(row),
        });
        sets.collect()
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Drivers {
    regulator: Column<usize>,
    score: Column<f64>,
    p_value: Column<Option<f64>>,
    q_value: Column<Option<f64>>,
    selected: Column<bool>,
    /// 1 or -1.
    direction: Column<f64>,
    timing: Timings,
    n_targets: Column<usize>,
    own_log2_fold_change: Column<Option<f64>>,
    group: Column<usize>,
    /// For each driver, one a time.
    activity: Column<f64>,
    sd: Column<f64>,
    /// For each driver, the gene and the probability of each target at work.
    targets: Vec<Vec<(usize, f64)>>,
}

impl Drivers {
    fn store(drivers: &[activity::Driver]) -> Self {
        Self {
            regulator: Column::of(drivers, |driver| driver.regulator),
            score: Column::of(drivers, |driver| driver.score),
            p_value: Column::of(drivers, |driver| driver.p_value),
            q_value: Column::of(drivers, |driver| driver.q_value),
            selected: Column::of(drivers, |driver| driver.selected),
            direction: Column::of(drivers, |driver| driver.direction.value()),
            timing: Timings::store(drivers, |driver| driver.timing),
            n_targets: Column::of(drivers, |driver| driver.n_targets),
            own_log2_fold_change: Column::of(drivers, |driver| driver.own_log2_fold_change),
            group: Column::of(drivers, |driver| driver.group),
            activity: drivers.iter().flat_map(|driver| driver.activity.iter().copied()).collect(),
            sd: drivers.iter().flat_map(|driver| driver.sd.iter().copied()).collect(),
            targets: drivers.iter().map(|driver| driver.targets.clone()).collect(),
        }
    }

    fn restore(self, times: usize) -> Vec<activity::Driver> {
        let course =
            |column: &Column<f64>, row: usize| (0..times).map(|time| column.at(row * times + time)).collect();
        let drivers = self.targets.into_iter().enumerate().map(|(row, targets)| activity::Driver {
            regulator: self.regulator.at(row),
            score: self.score.at(row),
            p_value: self.p_value.at(row),
            q_value: self.q_value.at(row),
            selected: self.selected.at(row),
            direction: Sign::of(self.direction.at(row)),
            timing: self.timing.at(row),
            n_targets: self.n_targets.at(row),
            own_log2_fold_change: self.own_log2_fold_change.at(row),
            group: self.group.at(row),
            activity: course(&self.activity, row),
            sd: course(&self.sd, row),
            targets,
        });
        drivers.collect()
    }
}
