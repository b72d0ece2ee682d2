//! Times, series and replicates in sample names.

use chronoreg_core::data::TimeUnit;

use crate::{check, design, notices, table_with};

/// The design of a table with these headers, which `|` separates.
fn read(headers: &str, unit: Option<TimeUnit>) -> Result<String, String> {
    let row = |offset: usize| {
        (1..=headers.split('|').count()).map(|v| format!("\t{}.5", v * offset)).collect::<String>()
    };
    let content = format!("gene\t{}\nA{}\nB{}\n", headers.replace('|', "\t"), row(1), row(3));
    table_with(content, |inputs| inputs.options.time_unit = unit).map(|(data, _)| design(&data))
}

#[test]
fn spellings_of_time() {
    let cases = [
        ("20|0|10", "0 10 20"),
        ("X0|X0.5|X10|X.10", "-10 0 0.5 10"),
        ("0.0|1.0E+01|2,5", "0 2.5 10"),
        ("t0|T15|t_30|time 45|TP60", "0 15 30 45 60"),
        ("t-10|t0|t10", "-10 0 10"),
        ("t-0|t-10|t-20", "0 10 20"),
        ("-30min|0|30 min|1.5h|1h15|2h30min", "-30 0 30 75 90 150 (min)"),
        ("X0h|X0.5h|X30.min|X1p5h", "0 30 30 90 (min)"),
        ("0h|1.1h|66min|2h", "0 66 66 120 (min)"),
        ("0min|2h|4h", "0 2 4 (h)"),
        ("0'|15'|30'", "0 15 30 (min)"),
        ("ZT0|ZT04|ZT28", "0 4 28 (h)"),
        ("CT18|CT20|CT22", "18 20 22 (h)"),
        ("day0|Day 3|day_7|week2", "0 3 7 14 (d)"),
        ("D0|D1|D2|D3", "0 1 2 3 (d)"),
        ("6hpf|24 hpf|2dpf", "6 24 48 (h)"),
        ("0:00|0:30|1:15", "0 0.5 1.25"),
        ("0,5 h|1 h|1,5 h", "0.5 1 1.5 (h)"),
        ("E10.5|E11.5|E13.5", "10.5 11.5 13.5"),
        ("WT_minus10min|WT_0min|WT_10min", "-10 0 10 (min)"),
        ("WT-0h|WT-2h|WT-4h", "0 2 4 (h)"),
        ("T47D_0h|T47D_2h|T47D_4h", "0 2 4 (h)"),
        (
            "pulse_2h/0minAligned.out.bam|pulse_2h/5minAligned.out.bam|pulse_2h/9minAligned.out.bam",
            "0 5 9 (min)",
        ),
        ("E2_10nM_0h|E2_10nM_3h|E2_10nM_6h", "0 3 6 (h)"),
        ("0h|01h|2h|03h", "0 1 2 3 (h)"),
        ("0|0,5|1,125|600", "0 0.5 1.125 600"),
        ("0 days 00:00:00|0 days 06:30:00|2 days 00:00:00", "0 6.5 48 (h)"),
        (".25h|0h|t=.5h|1h", "0 0.25 0.5 1 (h)"),
        ("X.5h|X0h|X5h", "-5 0 5 (h)"),
        ("WT.0h|WT.5h|WT.25h", "0 5 25 (h)"),
        ("1 month|6months|1yr", "1 6 12 (mo)"),
        ("Mo17_0h|Mo17_2h|Mo17_4h", "0 2 4 (h)"),
        ("30m|2h|1d", "30 120 1440 (min)"),
        ("WT_pre|WT_2h|WT_4h", "0 2 4 (h)"),
        ("2024-02-28 18:00|2024-02-29 06:30|2024-03-01T00:00:00Z", "0 12.5 30 (h)"),
        ("X2024.01.01.06.00.00|X2024.01.01.12.00.00|X2024.01.02.06.00.00", "0 6 24 (h)"),
        ("0|0.1|0.2|0.3", "0 0.1 0.2 0.3"),
        ("0|0.1|0.25|1|2", "0 0.1 0.25 1 2"),
    ];
    check(&cases, |headers| read(headers, None));
}

#[test]
fn series_and_replicates() {
    let (both, twice) = ("KO: 0 2 4 | WT: 0 2 4 (h)", "0 0 2 2 4 4 (h)");
    let cases = [
        ("WT_0h|KO_0h|WT_2h|KO_2h|WT_4h|KO_4h", both),
        ("0h WT|0h KO|2h WT|2h KO|4h WT|4h KO", both),
        ("WT0h|KO0h|WT2h|KO2h|WT4h|KO4h", both),
        ("GSM1_WT_0h|GSM2_KO_0h|GSM3_WT_2h|GSM4_KO_2h|GSM5_WT_4h|GSM6_KO_4h", both),
        ("WT_0h_S1_L001|KO_0h_S2_L001|WT_2h_S3_L001|KO_2h_S4_L001|WT_4h_S5_L001|KO_4h_S6_L001", both),
        ("ctrl_0h|WT_2h|KO_2h|WT_4h|KO_4h", both),
        ("0h|WT_2h|KO_2h|WT_4h|KO_4h", both),
        ("donor1_0h|donor2_0h|donor1_2h|donor2_2h|donor1_4h|donor2_4h", twice),
        ("0h_1|0h_2|2h_1|2h_2|4h_1|4h_2", twice),
        ("0h_A|0h_B|2h_A|2h_B|4h_A|4h_B", twice),
        ("0hrep1|0hrep2|2hrep1|2hrep2|4hrep1|4hrep2", twice),
        ("0hR1|0hR2|2hR1|2hR2|4hR1|4hR2", twice),
        ("rep1.0h|rep2.0h|rep1.2h|rep2.2h|rep1.4h|rep2.4h", twice),
        ("culture 1, 0 h|culture 2, 0 h|culture 1, 2 h|culture 2, 2 h|culture 1, 4 h|culture 2, 4 h", twice),
        ("0h|0h.1|2h|2h.1|4h|4h.1", twice),
        ("0h...2|0h...3|2h...4|2h...5|4h...6|4h...7", twice),
        ("0|0|2|2|4|4", "0 0 2 2 4 4"),
        ("0|2|4|0.1|2.1|4.1", "0 0 2 2 4 4"),
        ("X0|X0.5|X4|X0.1|X0.5.1|X4.1", "0 0 0.5 0.5 4 4"),
        ("T0.1|T0.2|T2.1|T2.2|T4.1|T4.2", "0 0 2 2 4 4"),
        ("0_1|0_2|2_1|2_2|4_1|4_2", "0 0 2 2 4 4"),
        ("WT_0_1|WT_0_2|WT_5_1|WT_5_2|WT_15_1|WT_15_2", "0 0 5 5 15 15"),
        ("a_0|a_7|a_14|cdc15_10|cdc15_30|cdc15_50", "a: 0 7 14 | cdc15: 10 30 50"),
        ("WT1.0min|WT1.10min|WT1.30min|WT2.0min|WT2.10min|WT2.30min", "WT1: 0 10 30 | WT2: 0 10 30 (min)"),
        ("m1_day0|m1_day3|m1_day7|m2_day0|m2_day3|m2_day7", "m1: 0 3 7 | m2: 0 3 7 (d)"),
        ("dox+_0h|dox+_2h|dox+_4h|dox-_0h|dox-_2h|dox-_4h", "dox+: 0 2 4 | dox-: 0 2 4 (h)"),
        ("0h_10|2h_10|4h_10|0h_100|2h_100|4h_100", "10: 0 2 4 | 100: 0 2 4 (h)"),
        ("LD_0h|LD_2h|LD_4h|SD_0h|SD_2h|SD_4h", "LD: 0 2 4 | SD: 0 2 4 (h)"),
        ("0h|2h|4h|log2FC_4h_vs_0h|padj_4h|baseMean", "0 2 4 (h)"),
        ("0h_NE|2h_NE|4h_NE|0h_SE|2h_SE|4h_SE", "NE: 0 2 4 | SE: 0 2 4 (h)"),
        ("norm_0h|norm_2h|norm_4h|hyp_0h|hyp_2h|hyp_4h", "hyp: 0 2 4 | norm: 0 2 4 (h)"),
        ("0h|0h_sd|2h|2h_sd|4h|4h_sd", "0 2 4 (h)"),
        ("mean_0h|sd_0h|mean_2h|sd_2h|mean_4h|sd_4h", "0 2 4 (h)"),
        ("0|2|4|score|hg38_start", "0 2 4"),
    ];
    check(&cases, |headers| read(headers, None));
}

#[test]
fn names_without_clear_times_are_refused() {
    let cases = [
        ("a|b|c", "!no times & ⟦samples⟧"),
        ("S1|S2|S3|S4", "!⟦samples⟧"),
        ("V1|V2|V3", "!⟦samples⟧"),
        ("sample_0|sample_1|sample_2", "!⟦samples⟧"),
        ("Sample 1|Sample 2|Sample 4|Sample 5", "!⟦samples⟧"),
        ("GSM100200|GSM100202|GSM100204", "!⟦samples⟧"),
        ("D1|D2|D3|D4", "!numbering"),
        ("101|102|103|104", "!numbering"),
        ("0|600|1,200|1,800", "!\"1,200\" & thousands"),
        ("0 min|600 min|1.200 min", "!\"1.200\" & thousands"),
        ("0h|05h|1h|2h", "!\"05\" & decimal point"),
        ("16:00|20:00|00:00|04:00", "!\"00:00\" & next day"),
        ("T0|T.5|T1|T2", "!ambiguous"),
        ("1d|10d|3m|6m", "!minutes or months"),
        ("E12_1|E12_2|E16_1|E16_2|P1_1|P1_2", "!⟦birth_day⟧"),
        ("E14|E18|P0|P7", "!⟦birth_day⟧"),
        ("01/02/2024 00:00|01/02/2024 12:00|02/02/2024 06:00", "!2024-01-31 06:00"),
        ("1 Jan 2024 00:00|1 Jan 2024 12:00|2 Jan 2024 06:00", "!2024-01-31 06:00"),
        ("0uM|10uM|100uM", "!⟦samples⟧"),
        ("0|30|1h|2h", "!\"30\" has no unit & ⟦time_unit⟧"),
        ("0|0.1|10|20", "!\"0.1\" may be a time of its own"),
        ("0h|1h|1_5h|2h", "!1_5h & ⟦samples⟧"),
        ("day1_ZT0|day1_ZT12|day2_ZT0|day2_ZT12", "!more than one number"),
        ("T1_0|T1_10|T1_30|T2_0|T2_10|T2_30", "!more than one number"),
        ("0h_count|2h_count|4h_count|0h_TPM|2h_TPM|4h_TPM", "!different measures"),
        ("WT_0h|WT_1h|WT_2h|WT_3h|wt_4h|wt_5h", "!nearly the same"),
    ];
    check(&cases, |headers| read(headers, None));
}

#[test]
fn a_range_is_taken_at_its_end_with_a_warning() {
    let (data, reading) = table_with("gene,0-2h,2-4h,4-6h\nA,1,2,3\nB,3,1,2\n", |_| {}).unwrap();
    assert_eq!(design(&data), "2 4 6 (h)");
    assert!(notices(&reading).contains("range"));
}

#[test]
fn a_stated_unit_fills_in_and_converts() {
    check(&[("0|30|1h", "0 30 60 (min)"), ("0h|1h|2h", "0 60 120 (min)")], |h| {
        read(h, Some(TimeUnit::Minutes))
    });
}
