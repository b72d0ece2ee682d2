//! The part that a column of a sample sheet plays, by its name and by its values.

use std::collections::BTreeSet;

use chronoreg_io::read::Options;

use crate::{File, Outcome, check, table_with};

/// Twelve samples, four at each of three times, with these further columns, which `|` separates. A column is a
/// name, a colon and values, which repeat if there are too few.
fn read(columns: &str, adjust: impl FnOnce(&mut Options)) -> Outcome {
    let columns: Vec<(&str, Vec<&str>)> = columns
        .split('|')
        .map(|column| {
            column.rsplit_once(": ").map(|(name, values)| (name, values.split(',').collect())).unwrap()
        })
        .collect();
    let mut sheet =
        format!("sample\ttime{}\n", columns.iter().map(|(name, _)| format!("\t{name}")).collect::<String>());
    let mut table = ["gene".to_owned(), "A".to_owned(), "B".to_owned()];
    for at in 0..12 {
        let cells: String =
            columns.iter().map(|(_, values)| format!("\t{}", values[at % values.len()])).collect();
        sheet += &format!("x{at:02}\t{}{cells}\n", [0, 2, 8][at / 4]);
        for (row, cell) in
            table.iter_mut().zip([format!("x{at:02}"), at.to_string(), (at * at % 7).to_string()])
        {
            *row += &format!("\t{cell}");
        }
    }
    let sheet = File::new(sheet);
    table_with(table.join("\n"), |inputs| {
        inputs.samples = Some(sheet.source());
        adjust(&mut inputs.options);
    })
}

/// The series, then `/` and the replicates, `#` and the batches, and `<` and the controls, as far as there are any.
fn parts(outcome: Outcome) -> Result<String, String> {
    let (data, _) = outcome?;
    let design = data.course.design();
    let listed = |mark: &str, all: BTreeSet<String>| {
        let all = Vec::from_iter(all).join(" ");
        if all.is_empty() { all } else { format!("{mark}{all}") }
    };
    let samples = || design.samples.iter();
    Ok(listed("", samples().map(|sample| sample.series.clone()).collect())
        + &listed("/", samples().filter_map(|sample| sample.replicate.clone()).collect())
        + &listed("#", samples().filter_map(|sample| sample.batch.clone()).collect())
        + &listed(
            "<",
            design.controls.iter().map(|(series, control)| format!("{series}:{control}")).collect(),
        ))
}

fn check_sheets(cases: &[(&str, &str)]) {
    check(cases, |columns| parts(read(columns, |_| {})));
}

#[test]
fn conditions_make_series_whatever_they_are_called() {
    check_sheets(&[
        ("background: WT,WT,KO,KO", "KO WT"),
        ("dex: trt,untrt,trt,untrt|cell: N61,N61,N05,N05", "trt untrt/N05 N61"),
        ("condition: mock,LPS,mock,LPS|Genotype: a1,a1,b2,b2", "LPS_a1 LPS_b2 mock_a1 mock_b2"),
        ("library_type: mRNA,mRNA,RiboSeq,RiboSeq", "RiboSeq mRNA"),
        ("experiment: 1,2,3,4", "1 2 3 4"),
        ("light: blue,blue,red,red", "blue red"),
        ("cell: HeLa,HeLa,K562,K562", "HeLa K562"),
        ("LPS_ng: 0,1,10,100", "0 1 10 100"),
        ("NaCl: 0.4 M,0.4 M,1 M,1 M", "0.4 M 1 M"),
        ("is_ko: True,True,False,False", "ko no_ko"),
        ("dox: 1,1,0,0", "dox no_dox"),
        ("dox: +,+,-,-", "+ -"),
        ("oxygen: 21,21,1,1", "1 21"),
        ("sex: F,F,M,M", "F M"),
        ("age: 3 mo,3 mo,24 mo,24 mo", "24 mo 3 mo"),
        ("mouse: WT1,WT2,KO1,KO2", "KO WT/KO1 KO2 WT1 WT2"),
        ("Factor Value[growth]: A,B,A,B|Comment[instrument]: p,p,q,q", "A B"),
        ("Factor.Value.growth.: A,B,A,B", "A B"),
        ("agent:ch1: x,y,x,y", "x y"),
        ("Cold: 1,0,1,0|Control: 0,1,0,1", "Cold Control"),
        ("series: GSE1|genotype: WT,WT,KO,KO", "GSE1_KO GSE1_WT"),
        ("treatment: none,none,none,none,LPS,LPS,IFN,IFN,LPS,LPS,IFN,IFN", "IFN LPS"),
        ("condition: ,,,,LPS,LPS,IFN,IFN,LPS,LPS,IFN,IFN", "IFN LPS"),
        ("strain: a,b|drug: no,no,no,no,X,X,Y,Y,X,X,Y,Y", "a_X a_Y b_X b_Y"),
    ]);
}

#[test]
fn ordinary_columns_neither_split_nor_stop() {
    check_sheets(&[
        ("donor: A,B,C,D", "/A B C D"),
        ("PatientID: 104,211,305,471|sex: F,M,F,M|age: 34,51,46,29|smoker: yes,no,no,no", "/104 211 305 471"),
        ("condition: mock,mock,LPS,LPS|Subject: Ann,Bob|replicate: 1,2,3,4", "LPS mock/Ann Bob"),
        ("experiment: exp1,exp2|genotype: WT,WT,KO,KO", "KO WT/exp1 exp2"),
        ("passage: 12,14,16,18|Pool: A,B|AvgSpotLen: 100,101", ""),
        ("who: D1,D2,D3,D4", "/D1 D2 D3 D4"),
        ("set: 1,2,3,4", "/1 2 3 4"),
        ("animal: 1,2,3,4,5,6,7,8,9,10,11,12", ""),
        ("Characteristics[individual]: u,v,w,x", "/u v w x"),
        ("replicate: 1,2,3,4|harvested by: Ann,Bob,Cy,Di", "/1 2 3 4"),
        ("seq_batch: 1,1,2,2", "#1 2"),
        ("round: batch1,batch1,batch2,batch2", "#batch1 batch2"),
        ("Lane: 1,2|flowcell: HX7,HX7,AB2,AB2|Instrument: HiSeq,NovaSeq|operator: Ann,Ann,Bob,Bob", ""),
        ("where: L001,L002|when: 2021-03-01,2021-03-01,2021-04-09,2021-04-09", ""),
        ("RIN: 8,9,9,10,8|lib.size: 1e7,2e7|norm.factors: 1|ReadLength: 75,75,100,100", ""),
        (
            "Run: SRR1,SRR2,SRR3,SRR4,SRR5,SRR6,SRR7,SRR8,SRR9,SRR10,SRR11,SRR12|LibraryLayout: PAIRED,SINGLE",
            "",
        ),
        ("notes: ,low yield,,ok,ok|A260: 1.9,2.0,2.0,2.1,1.9,1.8,2.0", ""),
        ("issues: ,,,,redone,,,,,,thawed,", ""),
        ("sex: F,M,M,M,F,F,F,M,M,F,M,F", ""),
        ("stage: early,early,early,early,early,early,early,early,late,late,late,late", ""),
        ("series: a,a,b,b|flavour: p,q", "a b"),
    ]);
}

#[test]
fn what_is_not_settled_is_named() {
    check_sheets(&[
        ("kind: A,A,B,B", "!\"kind\" & ⟦series_by=kind⟧ & ⟦batch_column=kind⟧ & ⟦series_by=none⟧"),
        ("origin: Oslo,Lima,Rome,Bern", "!\"origin\" & ⟦replicate_column=origin⟧"),
        ("series: a,a,b,b|genotype: WT,KO", "!\"genotype\" & ⟦series_by=series,genotype⟧"),
    ]);
    let with = |adjust: fn(&mut Options)| {
        parts(read("kind: A,A,B,B|drug: p,q|hours: 1,1,1,1,3,3,3,3,9,9,9,9", adjust))
    };
    assert_eq!(with(|o| o.series_by = vec!["kind".into(), "Drug".into()]).unwrap(), "A_p A_q B_p B_q");
    assert_eq!(with(|o| o.series_by = vec!["none".into()]).unwrap(), "");
    assert_eq!(with(|o| o.replicate_column = Some("kind".into())).unwrap(), "p q/A B");
    assert_eq!(with(|o| o.batch_column = Some("3".into())).unwrap(), "p q#A B");
    assert!(with(|o| o.series_by = vec!["dose".into()]).unwrap_err().contains("\"kind\", \"drug\""));
    let (data, _) =
        read("elapsed: 1,1,1,1,3,3,3,3,9,9,9,9", |o| o.time_column = Some("elapsed".into())).unwrap();
    assert_eq!(data.course.design().series()[0].times(), [1.0, 3.0, 9.0]);
}

#[test]
fn a_column_of_controls_is_no_factor() {
    let four = "KO_LPS KO_mock WT_LPS WT_mock<KO_LPS:KO_mock WT_LPS:WT_mock";
    check_sheets(&[
        ("series: a,a,b,b|control: ,,a,a", "a b<b:a"),
        ("series: a,b,c,c|control: a,a,b,b", "a b c<b:a c:b"),
        ("series: a,a,b,b|control: NA,NA,x00,x01", "a b<b:a"),
        ("genotype: WT,WT,KO,KO|treatment: mock,LPS|control: ,WT_mock,,KO_mock", four),
        ("genotype: WT,WT,KO,KO|treatment: mock,LPS|control: mock", four),
        ("series: a,a,b,b|control: ,,z,z", "!line 4 & \"z\" & \"a\" and \"b\""),
        ("series: a,b,c,c|control: ,,a,b", "!\"c\" has the controls"),
    ]);
}
