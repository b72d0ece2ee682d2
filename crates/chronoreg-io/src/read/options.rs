//! What the user may say about the tables.

use chronoreg_core::data::TimeUnit;
use serde::Deserialize;

use super::Decimal;
use super::vocabulary::key;

/// Which way an expression table runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Orientation {
    /// A row a gene, and a column a sample.
    GenesInRows,
    /// A row a sample, and a column a gene.
    GenesInColumns,
    /// A row a measurement.
    Long,
}

/// What settles an ambiguous table. By default everything is worked out.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Which way the table runs.
    pub orientation: Option<Orientation>,
    /// The sheet of a workbook, by name or by number from 1. Several, between commas, are joined.
    pub sheet: Option<String>,
    /// The column of gene ids, by name or by number from 1.
    pub id_column: Option<String>,
    /// The column of gene symbols.
    pub symbol_column: Option<String>,
    /// The column of values in a long table, or in the files of single samples.
    pub value_column: Option<String>,
    /// The decimal mark, where 1,234 could be read two ways.
    pub decimal: Option<Decimal>,
    /// The unit of times that have none, and of the result.
    pub time_unit: Option<TimeUnit>,
    /// The day of birth, where times are both embryonic and postnatal.
    pub birth_day: Option<f64>,
    /// The words that mark the columns to read, where each sample has several measures.
    pub measure: Option<String>,
    /// Whether the columns are single cells to be pooled.
    pub pool_cells: Option<bool>,
    /// The attributes of the samples that alone make the series, or `none` for one series.
    #[serde(deserialize_with = "between_commas")]
    pub series_by: Vec<String>,
    /// The attribute that holds the times.
    pub time_column: Option<String>,
    /// The attribute that names the donor, animal or culture that is followed over time.
    pub replicate_column: Option<String>,
    /// The attribute that names the batch.
    pub batch_column: Option<String>,
    /// The column that says which genes of the list of regulators are meant, or `none` for all.
    pub regulators_filter: Option<String>,
    /// The same for the list of targets.
    pub targets_filter: Option<String>,
    /// A prior's column of regulators.
    pub prior_regulator_column: Option<String>,
    /// A prior's column of targets.
    pub prior_target_column: Option<String>,
    /// A prior's column of signs, or `none`.
    pub prior_sign_column: Option<String>,
    /// A prior's column of weights, or `none`.
    pub prior_weight_column: Option<String>,
}

impl Options {
    /// Whether the user has named a column as one that describes the samples.
    pub(super) fn names_attribute(&self, name: &str) -> bool {
        let single = [&self.time_column, &self.replicate_column, &self.batch_column];
        single.into_iter().flatten().chain(&self.series_by).any(|stated| key(stated) == key(name))
    }
}

fn between_commas<'de, D: serde::Deserializer<'de>>(given: D) -> Result<Vec<String>, D::Error> {
    let lists = Vec::<String>::deserialize(given)?;
    Ok(lists.iter().flat_map(|list| list.split(',')).map(|name| name.trim().to_owned()).collect())
}
