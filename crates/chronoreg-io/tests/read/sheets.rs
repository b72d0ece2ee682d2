//! Sample sheets.

use chronoreg_core::data::PerturbationKind::{Knockdown, Knockout};

use crate::{File, Outcome, check, design, notices, table_with};

const TABLE: &str = "gene,a,b,c,d,e,f\nA,1,2,3,4,5,6\nB,6,5,4,3,2,1\n";

fn read(table: &str, sheet: &str) -> Outcome {
    let sheet = File::new(sheet);
    table_with(table, |inputs| inputs.samples = Some(sheet.source()))
}

#[test]
fn designs() {
    let both = "KO: 0 1 3 | WT: 0 1 3";
    let cases = [
        ("sample,time\nc,3\na,0\nb,1\n", "0 1 3"),
        ("My samples\n\nSample ID;Time (h)\na;0\nb;0,5\n#d;2\nc;3\n", "0 0.5 3 (h)"),
        ("sample,time\n,(h)\na,0\nb,1\nc,3\n", "0 1 3 (h)"),
        ("sample,time\na,0\nb,#REF!\nc,3\n", "!line 3 & #REF!"),
        ("sample,time,unit\na,0,h\nb,30,min\nc,3,h\n", "0 30 180 (min)"),
        ("\"time\"\n\"a\" 0\n\"b\" 1\n\"c\" 3\n", "0 1 3"),
        (",run,timepoint\n1,a,T0\n2,b,T1\n3,c,T3\n", "0 1 3"),
        ("sample\ttime\na\t0\nb\t1\nc\t3\nd\ne\tNA\n", "0 1 3 | steady 2"),
        ("sample,condition,time\na,WT,0\nb,WT,1\nc,WT,3\nd,KO,0\ne,KO,1\nf,KO,3\n", both),
        ("sample,genotype,time\na,WT,0\nb,WT,1\nc,WT,3\nd,KO,0\ne,KO,1\nf,KO,3\n", both),
        ("sample,series,time\na,WT,0\nb,WT,1\nc,WT,3\na,KO,0\ne,KO,1\nf,KO,3\n", both),
        ("sample,group,time\na,WT.0,0\nb,WT.1,1\nc,WT.3,3\nd,KO.0,0\ne,KO.1,1\nf,KO.3,3\n", both),
        ("sample,condition,time\na,WT_0h,0\nb,WT_1h,1\nc,WT_3h,3\nd,KO_0h,0\ne,KO_1h,1\nf,KO_3h,3\n", both),
        ("sample,condition\na,WT_t0\nb,WT_t1\nc,WT_t3\nd,KO_t0\ne,KO_t1\nf,KO_t3\n", both),
        ("sample,strain,time\na,x,0\nb,x,2\nc,x,4\nd,y,1\ne,y,3\nf,y,5\n", "x: 0 2 4 | y: 1 3 5"),
        ("sample,drug,time\na,off,0\nb,on,1\nc,on,2\nd,off,3\ne,off,4\n", "0 1 2 3 4"),
        ("sample,timepoint,age\na,1,8 wk\nb,2,8 wk\nc,3,9 wk\n", "1 2 3"),
        ("sample,time,hours\na,T1,0\nb,T2,1\nc,T3,8\n", "0 1 8 (h)"),
        ("sample,day,ZT\na,1,0\nb,1,12\nc,2,0\nd,2,12\ne,3,0\nf,3,12\n", "!both \"day\" and \"ZT\""),
        ("sample,time\na,0\nb,600\nc,\"1,200\"\n", "!line 4 & thousands"),
        ("sample,group,time\na,x,0\nb,x,0\nc,y,1\nd,y,1\ne,z,3\nf,z,3\n", "0 0 1 1 3 3"),
        (
            "PseudoTime1,PseudoTime2\na,0,0\nb,1,NA\nc,2,NA\nd,NA,5\ne,NA,NA\n",
            "PseudoTime1: 0 1 2 | PseudoTime2: 0 5",
        ),
        (
            "isTs,prevCol,del.t,condName\nTRUE,NA,NA,a\nTRUE,a,5,b\nTRUE,b,5,c\nTRUE,NA,NA,a\nTRUE,a,7,d\nFALSE,NA,NA,e\n",
            "a to c: 0 5 10 | a to d: 0 7 | steady 1",
        ),
        ("prevCol,del.t,condName\nc,1,a\na,1,b\nb,1,c\n", "!circle"),
        ("a,0\nb,1\nc,3\n", "!needs a header"),
        ("sample,series\na,x\nb,x\nc,x\n", "!add a column \"time\""),
        ("sample,time\na,0\nb,early\nc,3\n", "!line 3 & \"early\""),
        ("sample,time\na,0\nb,1\nz,3\n", "!line 4 & \"z\" is not in"),
        ("sample,time\na,0\nb,1\nb,3\n", "!line 4 & line 3"),
        ("sample,series,time\na,WT,0\nb,,1\nc,,3\n", "!line 3 & no series"),
        ("sample,series,time\na,WT,0\nb,wt,1\nc,WT,3\nd,WT,4\n", "!line 3 & nearly the same"),
        ("sample,time,perturbed\na,0,\nb,1,\nc,3,\nd,,A\n", "!line 5 & knockout"),
        ("sample,time,perturbed,perturbation\na,0\nb,1\nc,3\nd,,Z,ko\n", "!sample d & no gene Z"),
    ];
    check(&cases, |sheet| read(TABLE, sheet).map(|(data, _)| design(&data)));
}

#[test]
fn a_sheet_is_followed_against_the_names_with_a_warning() {
    let table = TABLE.replace("a,b,c,d,e,f", "WT_0h,WT_1h,WT_3h,KO_0h,KO_1h,KO_3h");
    for (rows, warning) in [
        ("WT_0h,0\nWT_1h,3\nWT_3h,1\n", "puts \"WT_3h\" before \"WT_1h\""),
        (
            "WT_0h,0\nWT_1h,1\nWT_3h,3\nKO_0h,0\nKO_1h,1\nKO_3h,3\n",
            "(\"KO\" and \"WT\") is taken as a condition",
        ),
    ] {
        let said = notices(&read(&table, &format!("sample,time\n{rows}")).unwrap().1);
        assert!(said.contains(warning), "{said}");
    }
}

#[test]
fn names_survive_other_programs() {
    let sheet = "sample,time\n1-a,0\n2-a,1\n3-a,3\n";
    for table in [
        "gene,X3.a,X1.a,X2.a\nA,3,1,2\nB,1,2,4\n",
        "gene,x/3-a.sorted.bam,x/1-a.sorted.bam,x/2-a.sorted.bam\nA,3,1,2\nB,1,2,4\n",
        "id,A,B\n3-A,3,1\n1-A,1,2\n2-A,2,4\n",
        "gene,sample,value\nA,1-a,1\nA,2-a,2\nA,3-a,3\nB,1-a,2\nB,2-a,4\nB,3-a,1\n",
        "!Sample_title\t3-a\t1-a\t2-a\nID_REF\tGSM1\tGSM2\tGSM3\nA\t3\t1\t2\nB\t1\t2\t4\n",
    ] {
        assert_eq!(read(table, sheet).unwrap().0.course.values(), [1.0, 2.0, 3.0, 2.0, 4.0, 1.0], "{table}");
    }
}

#[test]
fn what_is_left_out_or_merged_is_said() {
    let told = notices(&read(TABLE, "sample,time\na,0\nb,1\nc,3\nd,4\n").unwrap().1);
    assert!(told.contains("does not list them: \"e\" and \"f\""), "{told}");
    let told = notices(
        &read(TABLE, "sample,series,time,tag\na,s,0,x\nb,s,1,x\nc,s,3,x\nd,s,0,y\ne,s,1,y\nf,t,3,y\n")
            .unwrap()
            .1,
    );
    assert!(told.contains("differ in \"tag\" are taken as replicates"), "{told}");
}

#[test]
fn perturbations_replicates_and_batches() {
    let sheet = "sample,series,time,replicate,batch,perturbed,perturbation\n\
                 a,x,0,r1,b1,a,KO\nb,x,1,r1,b1,,\nc,x,3,r1,b2,,\nd,,,,b2,A+B,Knock-down\ne,,,,,none,none\n";
    let (data, _) = read(TABLE, sheet).unwrap();
    let samples = &data.course.design().samples;
    let perturbed =
        |at: usize| samples[at].perturbations.iter().map(|p| (p.gene.as_str(), p.kind)).collect::<Vec<_>>();
    assert_eq!([perturbed(0), perturbed(2)], [[("A", Knockout)]; 2]);
    assert_eq!(perturbed(3), [("A", Knockdown), ("B", Knockdown)]);
    assert_eq!(perturbed(4), []);
    assert_eq!((samples[2].replicate.as_deref(), samples[2].batch.as_deref()), (Some("r1"), Some("b2")));
}
