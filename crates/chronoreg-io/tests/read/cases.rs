//! The invented files in `tests/inputs`, each of which imitates a real tool or a real mistake.

use std::path::Path;

use chronoreg_core::data::TimeUnit;
use chronoreg_core::prepare::{Dataset, Status};
use chronoreg_io::read::{Inputs, Names, Source};

use crate::{Outcome, load, notices};

fn input(name: &str) -> Source {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs").join(name).into()
}

fn case(expression: &str, samples: Option<&str>, regulators: &str) -> Outcome {
    load(Inputs {
        samples: samples.map(input),
        regulators: Some(input(regulators)),
        ..Inputs::new(input(expression))
    })
}

/// All that a fit depends on.
fn essence(data: &Dataset) -> impl PartialEq + std::fmt::Debug + use<> {
    let named =
        |genes: &[usize]| genes.iter().map(|&gene| data.course.genes()[gene].clone()).collect::<Vec<_>>();
    let rows: Vec<_> = data.targets.iter().map(|&gene| data.course.row(gene).to_vec()).collect();
    let times: Vec<_> = data.course.design().series().iter().map(|series| series.times()).collect();
    (named(&data.regulators), named(&data.targets), rows, times)
}

fn assert_same_as_clean(data: &Dataset, name: &str) {
    assert_eq!(essence(data), essence(&case("clean.tsv", None, "regulators.txt").unwrap().0), "{name}");
}

#[test]
fn every_layout_reads_as_the_clean_table() {
    let (minutes, list) = (Some(TimeUnit::Minutes), "regulators.txt");
    for (name, samples, regulators, unit) in [
        ("r_write_table.tsv", None, list, None),
        ("dream_genes_in_columns.tsv", None, list, None),
        ("tidy_long.csv", None, list, None),
        ("mixed_units.tsv", None, list, minutes),
        ("WT_30min_rep1.tsv", None, list, minutes),
        ("zeitgeber_ZT.txt", None, list, Some(TimeUnit::Hours)),
        ("geo_series_matrix.txt", None, list, minutes),
        ("gct_1_2.gct", None, list, None),
        ("stanford.pcl", None, list, minutes),
        ("featurecounts_layout.txt", None, list, minutes),
        ("inferelator_expression.tsv", Some("inferelator_meta_data.tsv"), list, None),
        ("beeline_ExpressionData.csv", Some("beeline_PseudoTime.csv"), list, None),
        ("semicolon_decimal_comma.csv", None, list, None),
        ("utf8_bom_crlf.csv", None, "regulators_bom_crlf.txt", None),
        ("excel_utf16_10min.txt", None, list, minutes),
        ("gzipped.tsv.gz", None, list, None),
        ("workbook.xlsx", None, list, None),
    ] {
        let (data, reading) = case(name, samples, regulators).unwrap();
        assert_same_as_clean(&data, name);
        assert_eq!((data.course.design().unit, notices(&reading)), (unit, String::new()), "{name}");
    }
}

#[test]
fn faults_are_refused_with_their_cause() {
    for (name, regulators, parts) in [
        (
            "clean.tsv",
            "bad_regulators_id_type.txt",
            &["0 of 4 regulators", "id types", "ENSXXXG", "Gnx1"][..],
        ),
        ("beeline_ExpressionData.csv", "regulators.txt", &["⟦samples⟧"]),
        ("inferelator_expression.tsv", "regulators.txt", &["⟦samples⟧"]),
    ] {
        let message = case(name, None, regulators).unwrap_err();
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn a_repeated_id_is_kept_as_a_second_probe() {
    let (data, reading) = case("bad_duplicate_gene.tsv", None, "regulators.txt").unwrap();
    let rows = Names::new(data.course.genes()).find("Gnx3").genes;
    assert_eq!(rows.iter().map(|&row| &*data.course.genes()[row].id).collect::<Vec<_>>(), ["Gnx3", "Gnx3#2"]);
    assert!(notices(&reading).contains("duplicate gene ids: Gnx3"));
}

#[test]
fn two_times_are_read() {
    let (data, _) = case("bad_two_time_points.tsv", None, "regulators.txt").unwrap();
    assert_eq!(data.course.design().series()[0].times(), [0.0, 10.0]);
}

#[test]
fn dates_for_genes_are_reported() {
    let told = notices(&case("bad_excel_dates.tsv", None, "regulators.txt").unwrap().1);
    assert!(told.contains("1-Oct (line 3) and 2-Sep (line 10) look like spreadsheet dates"), "{told}");
    assert!(told.contains("1 of 4 regulators not found in the expression table: Tfq2"), "{told}");
}

#[test]
fn letter_case_is_bridged_with_a_warning() {
    let (data, reading) = case("clean.tsv", None, "bad_regulators_case.txt").unwrap();
    assert_same_as_clean(&data, "upper case");
    assert!(notices(&reading).contains("letter case differs (TFQ1 vs Tfq1); 4 of 4 match"));
}

#[test]
fn useless_genes_are_left_out_with_a_reason() {
    for (name, status, count) in
        [("bad_constant_genes.tsv", Status::Constant, 2), ("bad_all_missing_genes.tsv", Status::NoValues, 3)]
    {
        let (data, reading) = case(name, None, "regulators.txt").unwrap();
        assert_same_as_clean(&data, name);
        assert_eq!(data.status.iter().filter(|&&found| found == status).count(), count);
        assert!(notices(&reading).contains("Gnx9"));
    }
}

#[test]
fn a_sheet_can_be_stated() {
    let with = |sheet: &str| {
        let mut inputs = Inputs::new(input("workbook.xlsx"));
        inputs.options.sheet = Some(sheet.into());
        load(inputs).map(|(data, _)| data.targets.len())
    };
    assert_eq!((with("LOG2"), with("1")), (Ok(12), Ok(12)));
    assert!(with("2").unwrap_err().contains("(sheet "));
    assert!(with("counts").unwrap_err().contains("⟦sheet⟧ takes one of log2"));
}
