//! Gene lists, edges and decay rates.

use chronoreg_core::data::{Gene, Sign};
use chronoreg_io::read::{self, EdgeList, Names};

use crate::{File, check, table_with};

const TABLE: &str = "id,symbol,0h,1h,3h\np1,Myc,1,2,3\np2,Myc,3,2,1\np3,TF,1,3,2\np4,\"ARG5,6\",2,1,3\n";

#[test]
fn gene_lists() {
    let cases = [
        ("p1\np3\n", "p1 p3"),
        ("MYC\n", "p1 p2"),
        ("p1, p3, p4", "p1 p3 p4"),
        ("p1,p2\np3,p4\n", "p1 p2 p3 p4"),
        ("p1\nARG5,6\np2\n", "p1 p2 p4"),
        ("TF\np1\np4\n", "p1 p4"),
        ("p1\nTF\n", "p1 p3"),
        ("\"x\"\n\"1\" \"p1\"\n\"2\" \"p4\"\n", "p1 p4"),
        (",0\n0,p1\n1,p4\n", "p1 p4"),
        ("Our factors\n\nfamily\tgene\nbHLH\tp1\nbZIP\tp4\n", "p1 p4"),
        ("# chosen by hand\np1 # sure\np4\n#p2\n", "p1 p4"),
        ("target,regulator\np2,p1\np3,p1\n", "p1"),
        ("source,target\np1,p2\np1,p3\n", "p1"),
        ("['p1', 'p4']", "p1 p4"),
        ("c(\"p1\", \"p3\", \"p4\")", "p1 p3 p4"),
        ("gene,regulator\np1,yes\np4,yes\n", "p1 p4"),
        ("gene,TF\np1,1\np2,0\n", "p1"),
        ("gene,is_regulator,essential\np1,x,no\np2,,yes\n", "p1"),
        ("gene,kind\np1,Transcription factor\np2,kinase\np4,kinase\n", "p1"),
        ("Ours,,\ngene,family,TF\np1,x,yes\np2,y,no\n", "p1"),
        ("gene,curated\np1,yes\np2,no\n", "!\"curated\" & ⟦regulators_filter=none⟧"),
        ("gene,chr,strand\np1,X,+\np4,X,-\n", "p1 p4"),
        ("gene,type\np1,TF\np2,enzyme\n", "p1"),
        ("gene,Is TF?\np1,Yes\np2,No\n", "p1"),
        ("\n", "!empty"),
        ("x1\nx2\n", "!0 of 2 regulators & x1 & p1 (Myc)"),
    ];
    check(&cases, |list| {
        let list = File::new(list);
        let (data, _) = table_with(TABLE, |inputs| inputs.regulators = Some(list.source()))?;
        Ok(data
            .regulators
            .iter()
            .map(|&gene| data.course.genes()[gene].id.as_str())
            .collect::<Vec<_>>()
            .join(" "))
    });
}

#[test]
fn case_is_ignored_only_where_one_spelling_fits() {
    let genes = ["dl", "Dl", "en", "ENSG00000000003.15"].map(Gene::new);
    let names = Names::new(&genes);
    let found = ["Dl", "DL", "EN", "ENSG00000000003"].map(|name| names.find(name).genes);
    assert_eq!(found, [vec![1], vec![], vec![2], vec![3]]);
}

fn edges(list: chronoreg_io::Result<EdgeList>) -> Result<String, String> {
    let EdgeList { genes, edges, .. } = list.map_err(|error| error.to_string())?;
    let shown = edges.iter().map(|edge| {
        let sign = edge.sign.map_or(">", |sign| if sign == Sign::Activation { "+" } else { "-" });
        format!("{}{sign}{} {}", genes[edge.regulator].id, genes[edge.target].id, edge.weight)
    });
    Ok(shown.collect::<Vec<_>>().join(", "))
}

#[test]
fn known_edges() {
    let (plain, signed) = ("A>B 1, B>C 1", "A+B 1, B-C 1");
    let cases = [
        ("A\tB\nB\tC\n", plain),
        ("A\tB\t1\nB\tC\t1\nC\tA\t0\n", plain),
        ("A\tB\t+\nB\tC\t-\n", signed),
        ("A\tB\t1\nB\tC\t-1\n", signed),
        ("A activates B\nB inhibits C\n", signed),
        ("A\tB\tActivation\t1234567\nB\tC\tRepression\t7654321\n", signed),
        ("Gene1,Gene2,Type\nA,B,+\nB,C,-\n", signed),
        ("TF,Target,Outcome,PMID\nA,B,Up-regulation,1\nB,C,transcriptional repression,2\n", signed),
        ("TF,Target,how\nA,B,A\nB,C,R\n", signed),
        ("TF,Target,confidence,strand\nA,B,A,+\nB,C,B,-\n", plain),
        ("TF,Target,remark\nA,B,-\nB,C,-\n", plain),
        ("tf,target,rho,n\nA,B,0.7,3\nB,C,-0.4,5\n", signed),
        ("tf,target,activates,represses\nA,B,True,False\nB,C,False,True\n", signed),
        ("A\t\tB\tC\nB\thttp://x\tC\n", "A>B 1, A>C 1, B>C 1"),
        ("source,target,mor\nA,B,1\nB,C,-1\n", signed),
        ("target_symbol,tf_symbol\nB,A\nC,B\n", plain),
        ("A,B,TRUE\nB,C,TRUE\nA,C,FALSE\n", plain),
        ("tf,target,bound\nA,B,yes\nB,C,yes\nA,C,no\n", plain),
        ("Target,TF\nB,A\nC,B\n", plain),
        ("regulator,target,edge\nA,B,1\nB,C,1\nA,C,0\n", plain),
        ("regulator,target,score,selected\nA,B,1,true\nB,C,1,true\nA,C,0.1,false\n", plain),
        ("regulator\ttarget\tsign\tweight\nA\tB\t\t0.5\nB\tC\t-\n", "A>B 0.5, B-C 1"),
        ("A\tB\nB\t1\t0\nC\t0\t1\n", plain),
        (",A,B\nB,1,0\nC,0,-1\n", signed),
        ("regulator,B,C\nA,1,0\nB,0,1\n", plain),
        ("11\t12\t1\n12\t13\t1\n", "11>12 1, 12>13 1"),
        ("regulator,target,sign\nA,B,+\nB,C,maybe\n", "!line 3 & \"maybe\""),
        ("regulator,target\nA,B\nB,\n", "!line 3"),
        ("A\nB\n", "!two columns"),
    ];
    check(&cases, |content| edges(read::known_edges(File::new(content).source())));
}

#[test]
fn predictions() {
    let scored = "A>B 0.9, B>C 0";
    let cases = [
        ("A\tB\t0.9\nB\tC\t0\n", scored),
        ("Gene1\tGene2\tEdgeWeight\nA\tB\t0.9\nB\tC\t0\n", scored),
        (",TF,target,importance\n5,A,B,0.9\n2,B,C,0\n", scored),
        ("target\tregulator\tcombined_confidences\tbeta.sign.sum\nB\tA\t0.9\t-2\n", "A-B 0.9"),
        ("regulatoryGene targetGene weight\n1 A B 0.9\n2 B C 0\n", scored),
        ("regulator,target,score\nA,B,-0.5\nB,C,NA\nA,C,1\n", "A>B -0.5, A>C 1"),
        ("regulator,target,coefficient\nA,B,-0.5\nA,C,0.1\n", "A-B 0.5, A+C 0.1"),
        ("regulator,target,pvalue\nA,B,0.5\nA,C,0.1\n", "!\"score\""),
    ];
    check(&cases, |content| edges(read::predictions(File::new(content).source())));
}

#[test]
fn priors_meet_the_table() {
    let regulators = File::new("Myc\n");
    let cases = [
        (
            "regulator,target,sign\nMyc,p3,+\np1,p3,-\np1,zz,+\n",
            "0>2 Some(Repression), 0>2 Some(Activation), 1>2 Some(Activation)",
        ),
        ("p3\tp1\np4\tp2\n", "!reversed"),
        ("x\ty\ny\tz\n", "!0 of 2 targets"),
    ];
    check(&cases, |content| {
        let prior = File::new(content);
        let (data, _) = table_with(TABLE, |i| {
            (i.prior, i.regulators) = (vec![prior.source()], Some(regulators.source()))
        })?;
        Ok(data
            .prior
            .measured()
            .map(|e| format!("{}>{} {:?}", e.regulator, e.target, e.sign))
            .collect::<Vec<_>>()
            .join(", "))
    });
}

#[test]
fn sources_share_their_regulators_whether_measured_or_not() {
    let files =
        ["regulator,target\nAP1,p3\nMyc,p4\n", "regulator,target\nAp1,p4\nMYC,p3\nSP1,zz\n"].map(File::new);
    let (data, _) = table_with(TABLE, |i| i.prior = files.iter().map(File::source).collect()).unwrap();
    let regulators: Vec<_> = data.prior.regulators().iter().map(|one| (&*one.name, one.gene())).collect();
    assert_eq!(regulators, [("AP1", None), ("Myc", Some(0))]);
    let edges: Vec<_> = data.prior.edges().iter().map(|e| (e.regulator, e.target, e.source)).collect();
    assert_eq!(edges, [(0, 2, 0), (0, 3, 1), (1, 2, 1), (1, 3, 0)]);
}

#[test]
fn a_prior_s_columns_are_judged_or_stated() {
    let with = |content: &str, adjust: fn(&mut read::Options)| {
        let prior = File::new(content);
        let (data, _) = table_with(TABLE, |inputs| {
            inputs.prior = vec![prior.source()];
            adjust(&mut inputs.options);
        })?;
        let shown = data
            .prior
            .edges()
            .iter()
            .map(|e| format!("{}>{} {:?}", data.prior.regulators()[e.regulator].name, e.target, e.sign));
        Ok::<_, String>(shown.collect::<Vec<_>>().join(", "))
    };
    let fold_changes = "tf,target,log2FC,padj\nTF,p1,-2.5,0.01\nTF,p2,1.5,0.02\n";
    assert!(with(fold_changes, |_| {}).unwrap_err().contains("\"log2FC\" may hold the signs"));
    let signed = "TF>0 Some(Repression), TF>1 Some(Activation)";
    assert_eq!(with(fold_changes, |o| o.prior_sign_column = Some("log2FC".into())).unwrap(), signed);
    let plain = "TF>0 None, TF>1 None";
    assert_eq!(with(fold_changes, |o| o.prior_sign_column = Some("none".into())).unwrap(), plain);
    assert_eq!(with("Q9\tU1\tp3\tp1\nQ9\tU2\tp3\tp2\n", |_| {}).unwrap(), plain);
    assert_eq!(
        with("bound,binder\np1,p3\np2,p3\n", |o| o.prior_regulator_column = Some("binder".into())).unwrap(),
        plain
    );
    for header in ["Target gene,Bound by", "Name.Target,Name.TF", "1)regulatedName,2)regulatorName"] {
        assert_eq!(with(&format!("{header}\np1,p3\np2,p3\n"), |_| {}).unwrap(), plain, "{header}");
    }
    assert_eq!(with("p3_TARGETS\tna\tp1\tp2,1.0\n", |_| {}).unwrap(), plain);
}

#[test]
fn gene_sets() {
    let cases = [
        ("up\ta pathway\tMyc\tp4\tp1\tzz\t\ndown\t\tp3\nnone\tempty\n", "up: [0, 1, 3]; down: [2]"),
        ("term,gene\nup,p1\ndown,p3\nup,p2\n", "up: [0, 1]; down: [2]"),
        ("up\t\tx\ty\n", "!this file has x & p1 (Myc)"),
        ("up\n", "!GMT"),
    ];
    check(&cases, |content| {
        let sets = File::new(content);
        let (data, _) = table_with(TABLE, |inputs| inputs.gene_sets = vec![sets.source()])?;
        Ok(data
            .gene_sets
            .iter()
            .map(|set| format!("{}: {:?}", set.name, set.genes))
            .collect::<Vec<_>>()
            .join("; "))
    });
}

#[test]
fn joined_ids_answer_to_each_part() {
    let genes = ["MSTRG.1|Myc", "ENSG00000136997.2_FOS", "HBA1 /// HBA2", "P1;P2", "Myc_1"].map(Gene::new);
    let names = Names::new(&genes);
    let found = ["Myc", "FOS", "ENSG00000136997", "HBA2", "P2", "x|Myc_1"].map(|name| names.find(name).genes);
    assert_eq!(found, [[0], [1], [1], [2], [3], [4]]);
}

#[test]
fn decay_rates() {
    let cases = [
        ("gene,decay_rate\np3,0.5\np4,NA\n", "2=0.500"),
        ("Half-life,Gene\n2,Myc\n", "0=0.347 1=0.347"),
        ("gene,half life (min)\np3,30\n", "2=1.386"),
        ("gene,decay rate (1/min)\np3,0.5\n", "2=30.000"),
        ("gene,half_life_sd,half_life_h\np3,9,2\n", "2=0.347"),
        ("gene,rate_synthesis,rate_decay\np3,9,2\n", "!could each be meant"),
        ("p3,0.5\np4,2\n", "!decay_rate & half_life"),
        ("gene,half_life\np3,0\n", "!line 2 & positive"),
        ("gene,half_life\np3,1\np3,2\n", "!line 3 & line 2"),
    ];
    check(&cases, |content| {
        let rates = File::new(content);
        let (data, _) = table_with(TABLE, |inputs| inputs.decay_rates = Some(rates.source()))?;
        Ok(data
            .decay_rates
            .iter()
            .map(|(gene, rate)| format!("{gene}={rate:.3}"))
            .collect::<Vec<_>>()
            .join(" "))
    });
}
