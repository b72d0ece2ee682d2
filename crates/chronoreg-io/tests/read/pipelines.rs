//! The invented files in `tests/inputs/pipelines`, each of which imitates what a real pipeline or repository writes.

use std::path::{Path, PathBuf};

use chronoreg_core::prepare::Dataset;
use chronoreg_core::settings::Settings;
use chronoreg_io::read::{self, Inputs, Reading, Source};

use crate::{check, notices};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/pipelines")
}

/// Reads the files whose names start with `case`, each in the role that its name gives.
fn read_with(case: &str, adjust: impl FnOnce(&mut Inputs)) -> Result<(Dataset, Reading), String> {
    let files: Vec<PathBuf> = folder().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let find = |role: &str| {
        let is_meant = |path: &&PathBuf| path.file_stem().unwrap().to_str() == Some(&format!("{case}{role}"));
        files.iter().find(is_meant).cloned().map(Source::from)
    };
    let mut inputs = Inputs {
        samples: find(".samples"),
        regulators: find(".regulators"),
        prior: Vec::from_iter(find(".prior")),
        ..Inputs::new(find(".expr").or_else(|| find("")).unwrap_or_else(|| folder().join(case).into()))
    };
    adjust(&mut inputs);
    read::dataset(inputs, &Settings::default()).map_err(|error| error.to_string())
}

fn read(case: &str) -> Result<(Dataset, Reading), String> {
    read_with(case, |_| {})
}

/// The design in short, as in `KO WT: 0 10 x2 (min)`, where all series have the same times and replicates.
fn design(data: &Dataset) -> String {
    let design = data.course.design();
    let series = design.series();
    let sizes = |at: usize| series[at].points.iter().map(|point| point.samples.len()).collect::<Vec<_>>();
    assert!(
        (0..series.len())
            .all(|at| series[at].times() == series[0].times() && sizes(at).iter().all(|&n| n == sizes(0)[0])),
        "{series:?}"
    );
    assert!(design.steady_states().is_empty());
    let names: Vec<&str> = series.iter().map(|series| &*series.name).collect();
    let times: Vec<String> =
        series[0].times().iter().map(|time| ((time * 100.0).round() / 100.0).to_string()).collect();
    let unit = design.unit.map(|unit| format!(" ({})", unit.symbol())).unwrap_or_default();
    format!("{}: {} x{}{unit}", names.join(" "), times.join(" "), sizes(0)[0])
}

#[test]
fn designs() {
    let eight = "0 10 20 30 45 60 90 120";
    let cases = [
        ("fractional_counts_a", ": 0 2 4 8 x2 (h)"),
        ("long_as_wide_a", "!⟦value_column⟧ & \"mirna_id\" & ⟦id_column⟧"),
        ("bare_decimal_a", ": 0 0.25 0.5 1 2 4 x2 (h)"),
        ("bare_decimal_c", "!ambiguous"),
        ("sdrf_unit_a", "mutant wild type: 0 30 60 240 x1 (min)"),
        ("months_as_minutes_a", ": 2 4 13.04 26.09 52.18 x2 (wk)"),
        ("measure_blocks_a", ": 0 2 4 8 x2 (h)"),
        ("qpcr_ct_a", ": 0 2 4 8 x2 (h)"),
        ("dummy_groups_a", "Brine Frost Untreated: 3 9 27 x2"),
        ("factor_pooled_a", "blockerQ none: 0 10 20 40 x2 (min)"),
        ("sheet_baseline_a", "lesion sham: 0 1 3 7 x2 (d)"),
        ("sd_condition_a", "D1_SC D1_SD D2_SC D2_SD: 6 24 48 x1 (h)"),
        ("embryo_postnatal_a", "!day of birth & ⟦birth_day⟧"),
        ("duplicate_id_a", ": 0 1 2 4 x1 (h)"),
        ("sheet_superset_a", ": 0 4 8 x2 (d)"),
        ("sheet_row_per_file_a", "drug none: 0 1 2 4 x1"),
        ("sheet_transposed_a", "KO WT: 0 2 4 8 x1 (h)"),
        ("months_refused_a", "F M: 3 6 17 x2 (mo)"),
        ("time_word_a", ": 0 20 45 90 x2 (min)"),
        ("per_sample_a", ": 0 30 60 x1 (min)"),
        ("per_sample_a/wt_0min_counts.txt", "!one sample with no header"),
        ("mtx_a", "!Matrix Market & features.tsv"),
        ("gds_soft_a", ": 0 10 20 30 x1 (min)"),
        ("label_affix_a", "WT: 0 2 4 8 x2 (h)"),
        ("stage_numbers_a", "!⟦samples⟧"),
        ("sheet_per_strain_a", "!wt_log2_expression & dzqa1_log2_expression & ⟦sheet⟧"),
        ("gct13_no_annotations", &format!(": {eight} x2")),
        ("gct13_numeric_annotation", &format!("S1 S2 S3 S4: {eight} x1")),
        ("gct13_blank_metadata", &format!(" LPS: {eight} x1")),
        ("gct_cut_short", "!100 rows & 25 & cut short"),
        ("geo_key_spellings", "WT mut: 0 10 20 30 60 90 x1 (min)"),
        ("geo_second_channel", "WT hog1: 0 10 20 30 60 90 x1 (min)"),
        ("geo_dye_swap", ": 0 10 20 30 60 90 x2 (min)"),
        ("geo_reference_at_zero", "WT mut: 0 10 20 30 60 90 x1 (min)"),
        ("geo_age", ": 0 2 4 x4 (h)"),
        ("timestamps", ": 0 6 12 18 24 30 36 42 48 54 60 66 x1 (h)"),
        ("units_in_formats", ": 0 15 30 60 120 240 x1 (min)"),
        ("uncalculated_formulas", "!D2, D3 & recalculate and save"),
        ("star_paths", ": 0 10 20 30 60 90 x2"),
        ("micro_sign", "10µM ctl: 0 10 20 30 60 90 x1 (min)"),
    ];
    check(&cases, |case| read(case).map(|(data, _)| design(&data)));
}

#[test]
fn genes_and_scales() {
    let cases = [
        ("fractional_counts_a", "36 Counts"),
        ("measure_blocks_a", "24 Linear"),
        ("sd_condition_a", "24 Counts"),
        ("duplicate_id_a", "24 Log"),
        ("per_sample_a", "10 Counts"),
        ("gds_soft_a", "8 Log"),
        ("gct13_numeric_annotation", "60 Log"),
        ("error_ids", "23 Log"),
    ];
    check(&cases, |case| {
        read(case).map(|(data, _)| format!("{} {:?}", data.course.genes().len(), data.scale))
    });
    let depths = read("fractional_counts_a").unwrap().0.size_factors;
    assert!(depths[5] / depths[2] > 6.0, "{depths:?}");
    assert_eq!(read("measure_blocks_a").unwrap().0.course.row(0)[0], 32_902_313.0);
    assert_eq!(read("qpcr_ct_a").unwrap().0.course.row(0)[0], -26.02);
    let (cells, _) = read("dpt_days_a").unwrap();
    let design = cells.course.design();
    assert_eq!(
        (design.samples.len(), design.series().len(), design.unit, design.pseudotime),
        (36, 1, None, true)
    );
}

#[test]
fn priors_and_regulators() {
    let cases = [
        ("gmt_prior_a", "15 edges from 3, 0 signed"),
        ("gmt_described_a", "15 edges from 3, 0 signed"),
        ("prior_sign_a", "12 edges from 3, 8 signed"),
        ("prior_sign_c", "10 edges from 4, 10 signed"),
        ("prior_two_ids_a", "12 edges from 3, 12 signed"),
    ];
    check(&cases, |case| {
        let prior = read(case)?.0.prior;
        let signed = prior.edges().iter().filter(|edge| edge.sign.is_some()).count();
        Ok(format!("{} edges from {}, {signed} signed", prior.edges().len(), prior.regulators().len()))
    });
    let cases = [("regulators_targets_a", "4"), ("joined_ids_a", "4"), ("tf_flag_a", "6")];
    check(&cases, |case| Ok(read(case)?.0.regulators.len().to_string()));
}

#[test]
fn what_was_decided_is_said() {
    for (case, said) in [
        ("duplicate_id_a", "duplicate gene ids: Zqe5"),
        ("sheet_superset_a", "6 samples are not in the table"),
        ("geo_dye_swap", "may need negating"),
        ("error_ids", "lack of a gene id: #N/A (line 3) and #REF!"),
        ("qpcr_ct_a", "a higher Ct is less RNA"),
        ("time_word_a", "\"pre\" under \"Timepoint\" is taken as time 0"),
    ] {
        let told = notices(&read(case).unwrap().1);
        assert!(told.contains(said), "{case}: {told}");
    }
}

#[test]
fn options_settle_what_is_refused() {
    let with = |case, adjust: fn(&mut read::Options)| {
        design(&read_with(case, |inputs| adjust(&mut inputs.options)).unwrap().0)
    };
    assert_eq!(with("long_as_wide_a", |o| o.value_column = Some("count".into())), ": 24 36 48 72 x2 (h)");
    assert_eq!(
        with("embryo_postnatal_a", |o| o.birth_day = Some(19.0)),
        ": 11.5 13.5 15.5 17.5 21 27 33 x1 (d)"
    );
    assert_eq!(with("sheet_per_strain_a", |o| o.sheet = Some("2,3".into())), "dzqa1 wt: 15 30 60 x2");
    let (data, _) =
        read_with("measure_blocks_a", |inputs| inputs.options.measure = Some("Intensity".into())).unwrap();
    assert_eq!(data.course.row(0)[0], 59_105_442.0);
}
