//! Sites planted in a small genome, in the layouts that publishers write.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use chronoreg_core::Unattended;
use chronoreg_scan::{Options, scan};
use flate2::write::GzEncoder;
use tempfile::TempDir;

const SITE: &str = "TGACCATTGCAG";
const REVERSED: &str = "CTGCAATGGTCA";

struct Files(TempDir);

impl Files {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Option<PathBuf> {
        let path = self.0.path().join(name);
        fs::write(&path, content).unwrap();
        Some(path)
    }

    /// Sites lie before `a`, before the reversed `b`, inside `tf` just before `c`, and after `d`.
    fn options(&self) -> Options {
        let genes =
            [("a", 501, "+"), ("b", 1501, "-"), ("tf", 3001, "+"), ("c", 3501, "+"), ("d", 5001, "-")];
        let line = |(id, start, strand): (&str, u32, &str)| {
            format!(
                "1\t.\tgene\t{start}\t{}\t.\t{strand}\t.\tID=gene:{id};Name={}1\n",
                start + 399,
                id.to_uppercase()
            )
        };
        Options {
            motifs: self.write("motifs", jaspar("Tf1")),
            genome: self.write(
                "genome",
                fasta("1", &sequence(6000, &[(400, SITE), (2000, REVERSED), (3380, SITE), (4900, SITE)])),
            ),
            annotation: self.write("genes", genes.map(line).concat()),
            upstream: 300,
            ..Options::default()
        }
    }
}

fn sequence(length: usize, sites: &[(usize, &str)]) -> String {
    let mut state = 1u32;
    let mut next = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        char::from(b"ACGT"[(state >> 30) as usize])
    };
    let mut bases: String = (0..length).map(|_| next()).collect();
    sites.iter().for_each(|(at, site)| bases.replace_range(*at..at + site.len(), site));
    bases
}

fn fasta(name: &str, bases: &str) -> String {
    let lines: Vec<_> = bases.as_bytes().chunks(60).map(String::from_utf8_lossy).collect();
    format!(">{name}\n{}\n", lines.join("\n"))
}

fn jaspar(name: &str) -> String {
    let row = |base: char| {
        let counts: Vec<&str> = SITE.chars().map(|own| if own == base { "20.00" } else { "0" }).collect();
        format!("{base}  [ {} ]\n", counts.join(" "))
    };
    format!(">MA1.1\t{name}\n{}", "ACGT".chars().map(row).collect::<String>())
}

fn meme() -> String {
    let row = |own: char| {
        format!(" {}\n", ['A', 'C', 'G', 'T'].map(|base| if own == base { "1.0" } else { "0.0" }).join("\t"))
    };
    let rows: String = SITE.chars().map(row).collect();
    format!(
        "MEME version 4\n\nALPHABET= ACGT\n\nMOTIF MA1.1 Tf1\nletter-probability matrix: alength= 4 w= 12 nsites= 20 E= 0\n{rows}URL none\n"
    )
}

fn text(options: &Options) -> String {
    let mut out = Vec::new();
    scan(options, &Unattended).unwrap().edges.write(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn pairs(options: &Options) -> Vec<String> {
    let pair = |line: &str| line.split('\t').take(2).collect::<Vec<_>>().join(">");
    let mut pairs: Vec<String> = text(options).lines().skip(1).map(pair).collect();
    pairs.sort();
    pairs
}

fn notices(options: &Options) -> String {
    scan(options, &Unattended).unwrap().notices.into_iter().map(|notice| notice.text + "\n").collect()
}

#[track_caller]
fn assert_refused(options: &Options, words: &str) {
    let error = scan(options, &Unattended).unwrap_err();
    assert!(error.is_bad_input() && error.to_string().contains(words), "{error}");
}

#[test]
fn sites_count_on_either_strand_but_only_upstream_and_outside_genes() {
    let files = Files::new();
    assert_eq!(pairs(&files.options()), ["tf>a", "tf>b"]);
    assert!(
        text(&files.options())
            .starts_with("regulator\ttarget\tweight\tregulator_symbol\ttarget_symbol\tmotif\n")
    );
}

#[test]
fn other_spellings_of_the_files_give_the_same_edges() {
    let files = Files::new();
    let (options, expected) = (files.options(), text(&files.options()));
    assert_eq!(text(&Options { motifs: files.write("meme", meme()), ..options.clone() }), expected);

    let genome = fs::read_to_string(options.genome.as_ref().unwrap()).unwrap();
    let genome =
        format!("\u{feff}{}", genome.to_lowercase().replace(">1", ">chr1 the first").replace('\n', "\r\n"));
    let member = |part: &[u8]| {
        let mut packed = GzEncoder::new(Vec::new(), Default::default());
        packed.write_all(part).unwrap();
        packed.finish().unwrap()
    };
    let packed: Vec<u8> = genome.as_bytes().chunks(1000).flat_map(member).collect();
    let ucsc = Options { genome: files.write("bgzip", &packed), ..options.clone() };
    assert_eq!(text(&ucsc), expected);
    assert!(notices(&ucsc).contains("taken as chr1"));
    assert_refused(
        &Options { genome: files.write("cut", &packed[..packed.len() - 20]), ..options.clone() },
        "cut short",
    );

    let gff = fs::read_to_string(options.annotation.as_ref().unwrap()).unwrap();
    let gtf = gff
        .replace("\tgene\t", "\texon\t")
        .replace("ID=gene:", "gene_id \"")
        .replace(";Name=", "\"; gene_name \"");
    assert_eq!(
        text(&Options { annotation: files.write("gtf", gtf.replace('\n', "\";\n")), ..options }),
        expected
    );
}

#[test]
fn the_main_transcript_places_the_promoter_and_only_coding_genes_are_targets() {
    let files = Files::new();
    let gtf = "1\t.\tgene\t11\t5000\t.\t+\t.\tgene_id \"g\"; gene_name \"TF1\"; gene_biotype \"protein_coding\";\n\
               1\t.\ttranscript\t501\t5000\t.\t+\t.\tgene_id \"g\"; tag \"basic\"; tag \"Ensembl_canonical\";\n\
               1\t.\tgene\t1501\t1900\t.\t-\t.\tgene_id \"rna\"; gene_biotype \"lncRNA\";\n";
    assert_eq!(pairs(&Options { annotation: files.write("gtf", gtf), ..files.options() }), ["g>g"]);
}

#[test]
fn an_operon_shares_its_promoter() {
    let (files, line) = (Files::new(), "1\t.\tgene\t1101\t1490\t.\t-\t.\tID=b2\n");
    let options = files.options();
    let gff = fs::read_to_string(options.annotation.as_ref().unwrap()).unwrap() + line;
    assert_eq!(
        pairs(&Options { annotation: files.write("more", gff), ..options }),
        ["tf>a", "tf>b", "tf>b2"]
    );
}

#[test]
fn regions_must_hold_the_whole_site() {
    let files = Files::new();
    let bed = "track name=peaks\nchr1\t400\t412\nchr1\t2001\t2.1e+03\nchr9\t1\t5\n";
    let options = Options { regions: files.write("bed", bed), ..files.options() };
    assert_eq!(pairs(&options), ["tf>a"]);
    assert!(notices(&options).contains("no gene in the annotation: chr9"));
    assert_refused(
        &Options { regions: files.write("bed", "I\t1\t5\n"), ..options },
        "⟦regions⟧ has I, and the annotation has 1",
    );
}

#[test]
fn a_site_is_found_across_two_blocks_of_a_long_chromosome() {
    let (files, edge) = (Files::new(), (1usize << 20).next_multiple_of(60));
    let gff = format!("1\t.\tgene\t{}\t{}\t.\t+\t.\tID=Tf1\n", edge + 100, edge + 200);
    let genome = files.write("long", fasta("1", &sequence(edge + 300, &[(edge - 6, SITE)])));
    assert_eq!(
        pairs(&Options { genome, annotation: files.write("gff", gff), ..files.options() }),
        ["Tf1>Tf1"]
    );
}

#[test]
fn promoters_stand_in_for_a_genome_and_two_sites_outweigh_one() {
    let files = Files::new();
    let (with, without) = (sequence(200, &[(50, SITE)]), sequence(200, &[]));
    let records = [("x::1:0-200(+)", &with), ("x::1:500-700(+)", &with), ("y", &with), ("z TF1", &without)];
    let promoters = files.write("promoters", records.map(|(name, bases)| fasta(name, bases)).concat());
    let options =
        Options { promoters, motifs: files.write("motifs", jaspar("TF1::OTHER")), ..Options::default() };
    assert_eq!(pairs(&options), ["OTHER>x", "OTHER>y", "z>x", "z>y"]);
    assert_eq!(pairs(&Options { top: 1, ..options }), ["OTHER>x", "z>x"]);
}

#[test]
fn what_does_not_match_is_named() {
    let files = Files::new();
    assert_refused(&Options { motifs: files.write("mould", jaspar("tf-1")), ..files.options() }, "has tf-1");
    let options =
        Options { motifs: files.write("two", jaspar("Tf1_28-0") + &jaspar("Absent")), ..files.options() };
    assert!(notices(&options).contains("left out, unless you give ⟦keep_unmatched⟧: Absent"));
    assert_eq!(
        pairs(&Options { keep_unmatched: true, ..options.clone() }),
        ["Absent>a", "Absent>b", "tf>a", "tf>b"]
    );
    assert_refused(
        &Options { motifs: files.write("one", jaspar("Absent")), ..options.clone() },
        "has Absent, and the annotation has A1",
    );

    let gff = fs::read_to_string(options.annotation.as_ref().unwrap()).unwrap()
        + "X\t.\tgene\t101\t200\t.\t+\t.\tID=e\n";
    assert!(
        notices(&Options { annotation: files.write("more", gff), ..options.clone() })
            .contains("lacks their chromosomes: X")
    );
    let genome = |name, length| Options {
        genome: files.write("other", fasta(name, &sequence(length, &[]))),
        ..options.clone()
    };
    assert_refused(&genome("NC_1", 6000), "has NC_1, and the annotation has 1");
    assert_refused(&genome("1", 4000), "different assemblies");
}

#[test]
fn broken_files_are_refused_with_their_line() {
    let files = Files::new();
    let options = files.options();
    let motifs = |text: String| Options { motifs: files.write("bad", text), ..options.clone() };
    assert_refused(&motifs(jaspar("Tf1").replacen("20.00 ", "", 1)), "line 1: motif \"MA1.1\" is incomplete");
    assert_refused(&motifs(jaspar("Tf1").replacen("20.00", "-2", 1)), "line 2: \"-2\" is not a count");
    assert_refused(&motifs(meme().replace("w= 12", "w= 13")), "is incomplete");
    assert_refused(&motifs(String::new()), "no motif");
    assert_refused(&Options { annotation: files.write("bad", "#\n1,gene,5\n"), ..options.clone() }, "line 2");
    assert_refused(&Options { genome: options.annotation.clone(), ..options.clone() }, "not FASTA");
    assert_refused(
        &Options { genome: files.write("bad", fasta("1", &"MEL".repeat(2000))), ..options.clone() },
        "no base",
    );
    assert_refused(
        &Options { genome: files.write("bad", ">1\rACGT\rACGT\r"), ..options.clone() },
        "line endings",
    );
    assert_refused(&Options { annotation: None, ..options }, "⟦genome⟧ with ⟦annotation⟧");
}
