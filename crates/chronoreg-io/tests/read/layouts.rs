//! Expression tables as programs and people write them.

use chronoreg_io::read::{Decimal, Inputs, Orientation, Source};

use crate::{check, load, summary, table, table_with};

const PLAIN: &str = "A=1.5 2 3, B=6 5 4.5 @ 0 10 20";
const TWO_SERIES: &str = "A=4 5 6 1 2 3, B=3 2 1 6 5 4 @ KO: 0 10 20 | WT: 0 10 20";

fn check_tables(cases: &[(&str, &str)]) {
    check(cases, |content| table(content).map(|(data, _)| summary(&data)));
}

#[test]
fn separators_titles_and_remarks() {
    let cases = [
        "gene,0,10,20\rA,1.5,2,3\rB,6,5,4.5",
        "\"0\" \"10\" \"20\"\n\"A\" 1.5 2 3\n\"B\" 6 5 4.5\n",
        "gene   0   10  20\nA      1.5  2   3\nB      6    5   4.5\n",
        "gene, \"0\", \"10\", \"20\"\n\"A\", 1.5, 2, 3\n\"B\", 6, 5, 4.5\n",
        "sep=;\ngene;0;10;20\nA;1,5;2;3\nB;6;5;4,5\n;;;\n",
        "gene,0,10,20\nA,\"1,5\",2,3\nB,6,5,\"4,5\"\n",
        "Table S1, time course\nExported\t2024\n\ngene\t0\t10\t20\nA\t1.5\t2\t3\n\nB\t6\t5\t4.5\nTotal\t7.5\t7\t7.5\n",
        "My table,,,\n,,,\n,gene,0,10,20\n,A,1.5,2,3\n,B,6,5,4.5\nValues are means of three cultures,,,,\n",
        "# made by a tool\n#gene\t0\t10\t20\nA\t1.5\t2\t3\n# half way\nB\t6\t5\t4.5\n",
        "gene\t0\t10\t20\nA\t1.5\t2\t3\t\nB\t6\t5\t4.5\t\n",
        "0,10,20,\nA,1.5,2,3\nB,6,5,4.5\n",
        "gene\t0\t10\t20\nA\t1.5\t2\t3\ngene\t0\t10\t20\nB\t6\t5\t4.5\n__no_feature\t9\t9\t9\n",
        "gene,0,10,20\n\"=\"\"A\"\"\",1.5,2,3\n\u{a0}B ,6,5,4.5\n",
    ];
    check_tables(&cases.map(|content| (content, PLAIN)));
}

#[test]
fn ids_symbols_and_annotations() {
    let symbols = "A/x=1.5 2 3, B/y=6 5 4.5 @ 0 10 20";
    check_tables(&[
        (",gene,0,10,20\n0,A,1.5,2,3\n7,B,6,5,4.5\n", PLAIN),
        ("gene\t0\t10\t20\n1\tA\t1.5\t2\t3\n2\tB\t6\t5\t4.5\n", PLAIN),
        ("\"gene\" \"0\" \"10\" \"20\"\n\"1\" \"A\" 1.5 2 3\n\"2\" \"B\" 6 5 4.5\n", PLAIN),
        ("20,10,0,gene\n3,2,1.5,A\n4.5,5,6,B\n", PLAIN),
        ("chr,start,gene,0,10,20,note\n1,500,A,1.5,2,3,ok\n2,900,B,6,5,4.5,\n", PLAIN),
        ("gene,name,0,10,20\nA,a long name,1.5,2,3\nB,another one,6,5,4.5\n", PLAIN),
        ("gene,0,10,20,30\nA,1.5,2,3,NA\nB,6,5,4.5,\n", PLAIN),
        ("symbol,gene_id,entrez,0,10,20\nx,A,11,1.5,2,3\ny,B,12,6,5,4.5\n", symbols),
        ("symbol\t0\t10\t20\nA\tx\t1.5\t2\t3\nB\ty\t6\t5\t4.5\n", symbols),
        ("#1.2\n2\t3\nName\tDescription\t0\t10\t20\nA\tx\t1.5\t2\t3\nB\ty\t6\t5\t4.5\n", symbols),
        ("gene,0,10,20\nA,1.5,2,3\nB,6,5,4.5\nA,1.5,2,3\nNA,1,2,3\nNA,3,2,1\n---,1,1,2\n", PLAIN),
        ("ID,0,10,20\n007,1.5,2,3\n1e3,6,5,4.5\n", "007=1.5 2 3, 1e3=6 5 4.5 @ 0 10 20"),
        (",0,10,20\n71,1.5,2,3\n95,6,5,4.5\n", "71=1.5 2 3, 95=6 5 4.5 @ 0 10 20"),
        ("gene,0,10,20\nNA,1.5,2,3\n'=B,6,5,4.5\n", "=B=6 5 4.5, NA=1.5 2 3 @ 0 10 20"),
    ]);
}

#[test]
fn headers_of_several_rows() {
    let body = "A,1,2,3,4,5,6\nB,6,5,4,3,2,1\n";
    for header in [
        ",WT,,,KO,,\ngene,0,10,20,0,10,20\n",
        ",WT,WT,WT,KO,KO,KO\n,0,10,20,0,10,20\n",
        "gene,0,10,20,0,10,20\n,WT,WT,WT,KO,KO,KO\n",
        "genotype,WT,WT,WT,KO,KO,KO\ntime,0,10,20,0,10,20\ngene,,,,,,\n",
        "gene,a,b,c,d,e,f\ncondition,WT,WT,WT,KO,KO,KO\nTime,0,10,20,0,10,20\n",
        "#1.3\n2,6,0,2\nid,a,b,c,d,e,f\nline,WT,WT,WT,KO,KO,KO\ntime,0,10,20,0,10,20\n",
    ] {
        check_tables(&[(&format!("{header}{body}"), TWO_SERIES)]);
    }
    let replicates = "A=1 2 3 4 5 6, B=6 5 4 3 2 1 @ 0 0 2 2 4 4 (h)";
    check_tables(&[
        (&format!("gene,0h,0h,2h,2h,4h,4h\nrep,1,2,1,2,1,2\n{body}"), replicates),
        (&format!("hours,0,0,2,2,4,4\nflask,1,2,3,4,5,6\ngene,,,,,,\n{body}"), replicates),
        ("gene,0h,1h,,gene,2h\nA,1,2,,B,3\nB,3,1,,A,2\n", "!line 2 & side by side"),
        (&format!(",0h,,2h,,4h,\ngene,rep1,rep2,rep1,rep2,rep1,rep2\n{body}"), replicates),
        (&format!(",0h,,2h,,4h,\ngene,1,2,1,2,1,2\n{body}"), replicates),
        (&format!("gene,0h,,2h,,4h,\n{body}"), "!column 3 has numbers but no name"),
    ]);
}

#[test]
fn geo_series_matrices() {
    let file = |lines: &str| {
        let table = "ID_REF|GSM1|GSM2|GSM3|GSM4|GSM5|GSM6\nA|1|2|3|4|5|6\nB|6|5|4|3|2|1";
        format!(
            "!Series_title|A, b\n{lines}\n!series_matrix_table_begin\n{table}\n!series_matrix_table_end\n"
        )
        .replace('|', "\t")
    };
    let times = "!Sample_characteristics_ch1|time: 0|time: 10|time: 20|time: 0|time: 10|time: 20";
    let titles = "!Sample_title|WT t0|WT t10|WT t20|KO t0|KO t10|KO t20";
    let unaligned = "!Sample_characteristics_ch1|time: 0|time: 10|time: 20|line: KO|line: KO|line: KO\n\
                     !Sample_characteristics_ch1|line: WT|line: WT|line: WT|time: 0|time: 10|time: 20";
    check_tables(&[
        (&file(titles), TWO_SERIES),
        (&file(&format!("{titles}\n{times}")), TWO_SERIES),
        (&file(unaligned), TWO_SERIES),
        (
            &file(&format!(
                "!Sample_title|0h|0h|1h|1h|8h|8h\n!Sample_characteristics_ch1{}",
                "|tp: 1|tp: 1|tp: 2|tp: 2|tp: 3|tp: 3"
            )),
            "A=1 2 3 4 5 6, B=6 5 4 3 2 1 @ 0 0 1 1 8 8 (h)",
        ),
        (&file(&format!("{titles}\n{unaligned}")), TWO_SERIES),
        (
            &file("!Sample_characteristics_ch1|dose: 0|dose: 10|dose: 20|dose: 0|dose: 10|dose: 20"),
            "!⟦samples⟧",
        ),
    ]);
}

#[test]
fn genes_in_columns() {
    let stacked = "A=1 2 3 4 5 6, B=6 5 4 3 2 1 @ series1: 0 10 20 | series2: 0 10 20";
    check_tables(&[
        ("time,A,B\n20,3,4.5\n0,1.5,6\n10,2,5\n", PLAIN),
        ("A,B,\n1.5,6,t0\n2,5,t10\n3,4.5,t20\n", PLAIN),
        ("A,B,t\n1.5,6,0\n2,5,10\n3,4.5,20\n", PLAIN),
        (",A,B\n0,1.5,6\n10,2,5\n20,3,4.5\n", PLAIN),
        (",Time,A,B\n1,0,1.5,6\n2,10,2,5\n3,20,3,4.5\n", PLAIN),
        ("A\tB\nt0\t1.5\t6\nt10\t2\t5\nt20\t3\t4.5\n", PLAIN),
        ("Time (h),A,rep\n0,1.5,6\n10,2,5\n20,3,4.5\n", "A=1.5 2 3, rep=6 5 4.5 @ 0 10 20 (h)"),
        ("time,A,T\n0,1.5,6\n10,2,5\n20,3,4.5\n", "A=1.5 2 3, T=6 5 4.5 @ 0 10 20"),
        ("time,71,95,99\n0,1,6,1\n10,2,5,2\n20,3,4,4\n", "71=1 2 3, 95=6 5 4, 99=1 2 4 @ 0 10 20"),
        ("Time,A,B\n\n0,1,6\n10,2,5\n20,3,4\n\n0,4,3\n10,5,2\n20,6,1\n", stacked),
        ("Time,A,B\n0,1,6\n10,2,5\n20,3,4\n0,4,3\n10,5,2\n20,6,1\n", stacked),
        ("time,A,B\n0,1,6\n0,2,5\n10,3,4\n10,4,3\n20,5,2\n", "A=1 2 3 4 5, B=6 5 4 3 2 @ 0 0 10 10 20"),
        ("line,time,A,B\nWT,0,1,6\nWT,10,2,5\nWT,20,3,4\nKO,0,4,3\nKO,10,5,2\nKO,20,6,1\n", TWO_SERIES),
        ("sample,A,B\nWT_t0,1,6\nWT_t10,2,5\nWT_t20,3,4\nKO_t0,4,3\nKO_t10,5,2\nKO_t20,6,1\n", TWO_SERIES),
        ("time,A,B\nmin,,\n0,1.5,6\n10,2,5\n20,3,4.5\n", "A=1.5 2 3, B=6 5 4.5 @ 0 10 20 (min)"),
        ("# time A B\n0 1.5 6\n10 2 5\n20 3 4.5\n", PLAIN),
        ("time,lib.size,A,B\n0,7.5,1.5,6\n10,8,2,5\n20,9,3,4.5\n", PLAIN),
        (",h,w\nt0,1.5,6\nt10,2,5\nt20,3,4.5\n", "h=1.5 2 3, w=6 5 4.5 @ 0 10 20"),
        (
            "pH,time,A,B\n5,0,1,6\n5,10,2,5\n5,20,3,4\n7,0,4,3\n7,10,5,2\n7,20,6,1\n",
            "A=1 2 3 4 5 6, B=6 5 4 3 2 1 @ 5: 0 10 20 | 7: 0 10 20",
        ),
        ("time,A,B\n2021-03-01,1,6\n2021-03-02,2,5\n2021-03-04,3,4\n", "A=1 2 3, B=6 5 4 @ 0 1 3 (d)"),
        ("time,A,B\n01/03/21,1,6\n02/03/21,2,5\n04/03/21,3,4\n", "!dates & since the start"),
        ("time,A,A\n0,1,6\n10,2,5\n20,3,4\n", "!duplicate gene id A on columns 2 and 3"),
        (",10,20,30\n15,1,2,3\n25,4,6,5\n35,9,8,7\n", "!⟦orientation=genes-in-rows⟧"),
    ]);
}

#[test]
fn long_tables() {
    let long = |header: &str, row: &dyn Fn(&str, &str, usize, usize) -> String| {
        let mut text = format!("{header}\n");
        for (series, offset) in [("WT", 0), ("KO", 3)] {
            for step in 0..3 {
                text += &(row("A", series, 10 * step, offset + step + 1) + "\n");
                text += &(row("B", series, 10 * step, 6 - offset - step) + "\n");
            }
        }
        text
    };
    check_tables(&[
        (&long("gene,condition,time,value", &|g, s, t, v| format!("{g},{s},{t},{v}")), TWO_SERIES),
        (
            &long("TPM,Time Point,accession,Gene ID,sd", &|g, s, t, v| format!("{v},{t},{s},{g},0.{v}")),
            TWO_SERIES,
        ),
        (&long(",gene,variable,value", &|g, s, t, v| format!("{v}{t},{g},{s}_t{t},{v}")), TWO_SERIES),
        (&long("Var1,Var2,value", &|g, s, t, v| format!("{g},{s}_t{t},{v}")), TWO_SERIES),
        (&long("time,strain,name,value", &|g, s, t, v| format!("{t},{s},{g},{v}")), TWO_SERIES),
        (&long("gene,sample,line,time,y", &|g, s, t, v| format!("{g},{s}{t},{s},{t},{v}")), TWO_SERIES),
        (&long("gene,time,value", &|g, _, t, v| format!("{g},{t},{v}")), "!line 8 & line 2 & replicate"),
        (&long("gene,series,time,counts,tpm", &|g, s, t, v| format!("{g},{s},{t},{v},1")), "!⟦value_column⟧"),
        (&long("analyte,line,time,value", &|g, s, t, v| format!("{g},{s},{t},{v}")), TWO_SERIES),
        (
            "gene,time,value\nA,0,1\nA,1,2\nA,3,4\nB,0,6\nB,1,2\nB,3,5\nC,0,1\nC,1,3\nD,0,2\nD,1,1\nA,0,7\nA,1,8\n",
            "A/A=7 8 NaN, A#2/A=1 2 4, B=6 2 5, C=1 3 NaN, D=2 1 NaN @ 0 1 3",
        ),
        ("gene,condition,0,10,20\nA,WT,1,2,3\nA,KO,4,5,6\nB,WT,6,5,4\nB,KO,3,2,1\n", TWO_SERIES),
        (
            "gene,time,rep1,rep2\nA,0,1,2\nA,1,3,4\nA,3,5,6\nB,0,6,5\nB,1,4,3\nB,3,2,1\n",
            "A=1 2 3 4 5 6, B=6 5 4 3 2 1 @ 0 0 1 1 3 3",
        ),
        ("gene,time,value\nA,0,1\nA,1,2\nA,3,4\nB,0,6\nB,3,5\n", "A=1 2 4, B=6 NaN 5 @ 0 1 3"),
    ]);
}

#[test]
fn numbers() {
    check_tables(&[
        ("gene\t0\t1\t3\nA\t1,234\t1,234,567\t12\nB\t1\t2\t3\n", "A=1234 1234567 12, B=1 2 3 @ 0 1 3"),
        ("gene\t0\t1\t3\nA\t1,234\t0,125\t12\nB\t1\t2\t3\n", "A=1.234 0.125 12, B=1 2 3 @ 0 1 3"),
        ("gene;0;1;3\nA;1.234;1.234,5;12\nB;1;2;3\n", "A=1234 1234.5 12, B=1 2 3 @ 0 1 3"),
        ("gene;0;1;3\nA;1.234;2.345;3.456\nB;1.111;2.222;3,5\n", "!1.234 & ⟦decimal=point⟧"),
        ("gene\t0\t1\t3\nA\t1,234\t987\t12\nB\t1\t2\t3\n", "!line 2 & 1,234 & ⟦decimal=point⟧"),
        ("gene;0;1;3\nA;1.234;987;12\nB;1;2;3\n", "!1.234 & ⟦decimal=point⟧"),
        ("gene,0,1,3,5\nA,#N/A,2,3,4\nB,1,-,3,4\n", "A=NaN 2 3 4, B=1 NaN 3 4 @ 0 1 3 5"),
        ("gene,0,1,3\nA,1,2,3\n\n\nB,1,n.s.,3\n", "!line 5 & \"n.s.\" in column \"1\" is not a number"),
        ("gene,0,1,3\nA,1,-Inf,3\nB,1,2,3\n", "!line 2 & infinite"),
    ]);
    let stated = table_with("gene\t0\t1\t3\nA\t1,234\t987\t12\nB\t1\t2\t3\n", |i| {
        i.options.decimal = Some(Decimal::Point)
    });
    assert_eq!(stated.unwrap().0.course.row(0), [1234.0, 987.0, 12.0]);
}

#[test]
fn damaged_tables_are_refused() {
    check_tables(&[
        ("", "!empty"),
        ("gene,0,1,3\n", "!no rows of data"),
        ("A\nB\nC\n", "!several columns"),
        ("0h,1h,2h,4h\n1.5,2,3,4\n2.5,3,2,1\n", "!no column names the genes"),
        ("Tfq1,9.6,10.4,8.8\nTfq2,1,2,3\nTfq3,3,2,1\n", "!line 1 & not a header"),
        ("gene,0,1,3\rA,1,2,3\rB,1,2\rC,3,2,1\r", "!line 3 & 3 cells"),
        ("gene,0,1,3\nA,1,2,3\nB,1,2,5,3\nC,3,2,1\n", "!line 3 & 5 cells"),
        ("gene,0,1,3\nA,1,2,3\nB,1,2,3\nC", "!line 4"),
        ("gene,0,1,3\nA,1,2,3\n,1,2,3\nC,3,2,1\n", "!line 3 & no gene id"),
        ("gene,note,0,1,3\nA,\"5 end,1,2,3\nB,3 end\",1,2,3\nC,x,3,2,1\nD,y,1,1,2\n", "!line 2 & quote"),
        ("\u{89}HDF\r\n\u{1a}\n\0\0", "!binary"),
        ("PK\u{3}\u{4}junk", "!xlsx"),
    ]);
}

#[test]
fn windows_1252_keeps_its_letters() {
    let (data, _) = table(b"gene,0,1,3\nprot\xe9ine,1,2,3\nK\xe4lte,3,2,1\n").unwrap();
    assert_eq!(summary(&data), "Kälte=3 2 1, protéine=1 2 3 @ 0 1 3");
    let (data, _) = table(b"gene,5 \xb5g 0h,5 \xb5g 1h,5 \xb5g 3h\nA,1,2,3\nB,3,2,1\n").unwrap();
    assert_eq!(data.course.design().samples[0].name, "5 µg 0h");
}

#[test]
fn options_settle_what_is_ambiguous() {
    let square = ",10,20,30\n15,1,2,3\n25,4,6,5\n35,9,8,7\n";
    let turned = table_with(square, |inputs| inputs.options.orientation = Some(Orientation::GenesInColumns));
    assert_eq!(summary(&turned.unwrap().0), "10=1 4 9, 20=2 6 8, 30=3 5 7 @ 15 25 35");
    let probes = "gene,spot,0,10,20\nx,A,1.5,2,3\nx,B,6,5,4.5\n";
    assert!(table(probes).unwrap_err().contains("⟦id_column⟧"));
    let by_spot = table_with(probes, |inputs| inputs.options.id_column = Some("spot".into()));
    assert_eq!(by_spot.unwrap().0.course.genes()[1].id, "B");
}

#[test]
fn tables_in_memory_pass_the_same_stages() {
    let owned = |labels: &[&str]| labels.iter().map(|label| label.to_string()).collect::<Vec<_>>();
    let matrix = |rows: &[&str], columns: &[&str], values: &[f64]| {
        let (header, texts) = (owned(&[&[""], columns].concat()), [(0, owned(rows))].into());
        let source = Source::Matrix { name: "frame".into(), header, texts, values: values.to_vec() };
        load(Inputs::new(source)).map(|(data, _)| summary(&data))
    };
    let (genes, times) = (["A", "B"], ["t0", "t10", "t20"]);
    assert_eq!(matrix(&genes, &times, &[1.5, 6.0, 2.0, 5.0, 3.0, 4.5]).unwrap(), PLAIN);
    assert_eq!(matrix(&times, &genes, &[1.5, 2.0, 3.0, 6.0, 5.0, 4.5]).unwrap(), PLAIN);
    assert!(matrix(&["A", "A"], &times, &[1.0; 6]).unwrap_err().contains("duplicate gene id A"));
    assert!(matrix(&genes, &times, &[f64::INFINITY; 6]).unwrap_err().contains("infinite"));
    assert!(matrix(&genes, &times, &[1.0; 5]).unwrap_err().contains("5 values"));

    // Text between the numbers, with a decimal comma, and an empty row.
    let texts = [(1, owned(&["A", "", "B"])), (3, owned(&["3", "", "4,5"]))].into();
    let (header, values) =
        (owned(&["t0", "gene", "t10", "t20"]), vec![1.5, f64::NAN, 6.0, 2.0, f64::NAN, 5.0]);
    let mixed = load(Inputs::new(Source::Matrix { name: "frame".into(), header, texts, values }));
    assert_eq!(summary(&mixed.unwrap().0), PLAIN);
}
