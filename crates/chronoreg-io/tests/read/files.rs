//! Expression in a file for each sample, and in Matrix Market folders.

use std::fs;

use chronoreg_io::read::{Inputs, Source};
use tempfile::TempDir;

use crate::{Outcome, check, load, notices, summary};

const EXPECTED: &str = "A=1 2 4, B=9 8 6 @ 0 2 8 (h)";

fn folder(files: &[(String, String)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

/// Three samples, with `@` for the time in a name, and `$a` and `$b` for the values in a content.
fn samples(files: &[(&str, &str)]) -> Vec<(String, String)> {
    let sample = |(time, a, b): (&'static str, &'static str, &'static str)| {
        files.iter().map(move |(name, content)| {
            (name.replace('@', time), content.replace("$a", a).replace("$b", b).replace(' ', "\t"))
        })
    };
    [("0h", "1", "9"), ("2h", "2", "8"), ("8h", "4", "6")].into_iter().flat_map(sample).collect()
}

fn read(files: &[(String, String)], sheet: Option<&str>) -> Outcome {
    let folder = folder(files);
    load(Inputs { samples: sheet.map(|name| folder.path().join(name).into()), ..Inputs::new(folder.path()) })
}

#[test]
fn what_each_program_writes_for_a_sample() {
    let star = "N_unmapped 5 5 5\nN_multimapping 5 5 5\nN_noFeature 5 90 5\nN_ambiguous 5 5 5\nA 20 0 $a\nB 30 1 $b\n";
    let salmon = "Name Length EffectiveLength TPM NumReads\nA 900 750.5 7.5 $a\nB 800 650.5 2.5 $b\n";
    let rsem = "gene_id transcript_id(s) length effective_length expected_count TPM FPKM\nA t1,t2 9 7 $a 1 1\nB t3 9 7 $b 2 2\n";
    let feature_counts = "# Program:featureCounts\nGeneid Chr Start End Strand Length x.bam\nA 1;1 5;9 7;12 +;+ 9 $a\nB 2 5 9 - 4 $b\n";
    let cases: [&[(&str, &str)]; 9] = [
        &[("WT_@.htseq.txt", "A $a\nB $b\n__no_feature 70\n"), ("README.txt", "x"), (".DS_Store", "x")],
        &[("@.counts", "B bee $b\nA ay $a\n")],
        &[("@.tsv", " x.bam\nA $a\nB $b\n")],
        &[("@.csv", "gene,count\nA,$a\nB,$b\n")],
        &[("WT_@ReadsPerGene.out.tab", star), ("WT_@Log.final.out", "x"), ("WT_@SJ.out.tab", "x")],
        &[
            ("@_quant/quant.sf", salmon),
            ("@_quant/aux_info/ambig_info.tsv", "x"),
            ("@_quant/cmd_info.json", "x"),
        ],
        &[("@/abundance.tsv", "target_id length eff_length est_counts tpm\nA 9 7 $a 1\nB 9 7 $b 2\n")],
        &[("@.genes.results", rsem), ("@.isoforms.results", "x")],
        &[("@.txt", feature_counts), ("@.txt.summary", "x")],
    ];
    check(&cases.map(|files| (files, EXPECTED)), |files| {
        read(&samples(files), None).map(|(data, _)| summary(&data))
    });
}

#[test]
fn a_sheet_among_the_files_names_them_in_any_way() {
    for name in ["lib@", "lib@.counts.txt", "/data/counts/lib@.counts.txt", "lib@_R1.fastq.gz"] {
        let mut files = samples(&[("lib@.counts.txt", "A $a\nB $b\n")]);
        let row = |time: &str| format!("{}\t{time}\n", name.replace('@', time));
        files.push(("sheet.txt".into(), format!("file\ttime\n{}", ["0h", "2h", "8h"].map(row).concat())));
        assert_eq!(summary(&read(&files, Some("sheet.txt")).unwrap().0), EXPECTED, "{name}");
    }
}

#[test]
fn tables_of_several_samples_are_joined() {
    let both = |names: [&str; 2]| {
        let folder =
            folder(&names.map(|name| (name.to_owned(), "gene,0h,2h,8h\nA,1,2,4\nB,9,8,6\n".to_owned())));
        crate::design(
            &load(Inputs::new(Source::Several(names.map(|name| folder.path().join(name)).into()))).unwrap().0,
        )
    };
    assert_eq!(both(["rep1.csv", "rep2.csv"]), "0 0 2 2 8 8 (h)");
    assert_eq!(both(["WT.csv", "KO.csv"]), "KO: 0 2 8 | WT: 0 2 8 (h)");
}

#[test]
fn files_that_disagree_in_their_genes() {
    let mut files = samples(&[("@.txt", "A $a\nB $b\nC 1$a\n")]);
    files[1].1 = "A\t2\nB\t8\n".into();
    let (data, reading) = read(&files, None).unwrap();
    assert!(data.course.row(2)[1].is_nan() && notices(&reading).contains("2h.txt lack some of the 3 genes"));
    files[1].1 = "X\t2\nY\t8\n".into();
    assert!(read(&files, None).unwrap_err().contains("different genes"));
}

const FEATURES: &str = "A A Gene\nB B Gene\nCD3 CD3 Peaks\n";

#[test]
fn ten_x_folders() {
    let matrix = "%%MatrixMarket matrix coordinate integer general\n%x\n3 1 3\n2 1 $b\n3 1 50\n1 1 $a\n";
    let turned = "%%MatrixMarket matrix coordinate real general\r\n1 3 2\r\n1 1 $a\r\n1 2 $b\r\n";
    let with = |prefix: &str, matrix: &str| {
        let names = ["matrix.mtx", "features.tsv", "barcodes.tsv"].map(|name| format!("{prefix}{name}"));
        read(&samples(&[(&names[0], matrix), (&names[1], FEATURES), (&names[2], "AAAC-1\n")]), None)
            .map(|(data, _)| summary(&data))
    };
    let cases = [
        (("@/outs/filtered_feature_bc_matrix/", matrix), EXPECTED),
        (("GSM1_@_", turned), EXPECTED),
        (("@/", &matrix.replace("1 1 $a\n", "")), "!3 entries are declared & cut short"),
        (("@/", &matrix.replace("2 1 $b", "4 1 $b")), "!line 4 & a row up to 3"),
        (("@/", &matrix.replace("3 1 3", "5 1 3")), "!5 by 1 & 3 features"),
        (("@/", &matrix.replace("coordinate", "array")), "!coordinate"),
    ];
    check(&cases, |(prefix, matrix)| with(prefix, matrix));
}

#[test]
fn one_ten_x_folder_takes_a_sheet_of_cells() {
    let matrix =
        "%%MatrixMarket matrix coordinate integer general\n3 4 6\n1 1 1\n1 2 2\n1 4 4\n2 1 9\n2 2 8\n2 4 6\n";
    let sheet = "barcode,hours\nT-1,8\nA-1,0\nC-1,2\n";
    let files = [
        ("matrix.mtx", matrix),
        ("genes.tsv", &FEATURES.replace(' ', "\t")),
        ("barcodes.tsv", "A-1\nC-1\nG-1\nT-1\n"),
        ("cells.csv", sheet),
    ];
    let (data, _) =
        read(&files.map(|(name, content)| (name.into(), content.into())), Some("cells.csv")).unwrap();
    assert_eq!(summary(&data), EXPECTED);
}
