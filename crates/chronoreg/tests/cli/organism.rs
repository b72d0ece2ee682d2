//! `--organism` and `cache`, against a mirror on loopback. No test here can reach a publisher.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use flate2::write::GzEncoder;

use crate::bench::{Bench, rows};

const GENES: usize = 24;
const COLLECTRI: &str = "CollecTRI_regulons.csv";
const INFER: &str = "infer table.tsv -o out --force --no-report --method sde";

/// Invented files in the publishers' layouts, and a folder to run commands in.
struct Mirror {
    bench: Bench,
    address: String,
    /// For each file, the whole HTTP response.
    responses: Arc<Mutex<HashMap<String, Vec<u8>>>>,
}

fn whole(body: impl AsRef<[u8]>) -> Vec<u8> {
    let head = format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", body.as_ref().len());
    [head.as_bytes(), body.as_ref()].concat()
}

fn each_gene(line: impl Fn(usize) -> String) -> String {
    (1..=GENES).map(|gene| line(gene) + "\n").collect()
}

fn gzipped(header: &str, line: impl Fn(usize) -> String) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Default::default());
    write!(packed, "{header}\n{}", each_gene(line)).unwrap();
    packed.finish().unwrap()
}

/// GENE1 represses the even genes and AP1 activates the odd ones.
fn collectri() -> String {
    let edge = |gene| {
        format!(
            "{},GENE{gene},{},ExTRI;CollecTRI,CollecTRI:1,PMID",
            ["GENE1", "AP1"][gene % 2],
            ["-1.0", "1.0"][gene % 2]
        )
    };
    format!("source,target,weight,resources,references,sign_decision\n{}", each_gene(edge))
}

impl Mirror {
    fn new() -> Self {
        let ensembl =
            |prefix, stem| gzipped(",symbol", move |gene| format!("{prefix}{gene:011},{stem}{gene}"));
        let info = |first: usize, stem| {
            let line = move |gene| {
                format!("1\t{}\t{stem}{gene}\t-\tOLD{gene}\tMIM:1|Ensembl:ENSG{gene:011}", first + gene)
            };
            gzipped("#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs", line)
        };
        let pair =
            |gene| format!("GENE{gene}\tMu{gene}\t{}", if gene == 4 { "OMA" } else { "OMA,NCBI,Ensembl" });
        let files = [
            (COLLECTRI, collectri().into_bytes()),
            ("TF_names_v_1.01.txt", b"OLD2\nGENE3\nABSENT\n".to_vec()),
            ("hsapiens_gene_ensembl.csv.gz", ensembl("ENSG", "GENE")),
            ("mmusculus_gene_ensembl.csv.gz", ensembl("ENSMUSG", "Mu")),
            ("Homo_sapiens.gene_info.gz", info(7000, "GENE")),
            ("Mus_musculus.gene_info.gz", info(20_000, "Mu")),
            ("human_mouse_hcop_fifteen_column.txt.gz", gzipped("human_symbol\tmouse_symbol\tsupport", pair)),
        ];
        let responses =
            Arc::new(Mutex::new(HashMap::from(files.map(|(name, body)| (name.to_owned(), whole(body))))));
        let (listener, served) = (TcpListener::bind("127.0.0.1:0").unwrap(), responses.clone());
        let address = format!("http://{}/files/", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: String = lines.take_while(|line| !line.is_empty()).collect();
                let name = request.trim_start_matches("GET /files/").split(' ').next().unwrap();
                let response = served.lock().unwrap().get(name).cloned();
                let _ = stream.write_all(&response.unwrap_or(b"HTTP/1.1 404 Not Found\r\n\r\n".to_vec()));
            }
        });
        Self { bench: Bench::new(), address, responses }
    }

    fn table(&self, id: impl Fn(usize) -> String) {
        let level = |gene: usize, time: usize| {
            format!("\t{:.2}", 6.0 + ((gene * time) as f64 * 0.13 + gene as f64).sin())
        };
        let row = |gene| id(gene) + &(0..8).map(|time| level(gene, time)).collect::<String>();
        self.bench.write("table.tsv", &format!("gene\t0h\t1h\t2h\t3h\t4h\t5h\t6h\t7h\n{}", each_gene(row)));
    }

    /// Standard output and standard error of a command that ends with `status`.
    fn run(&self, line: &str, status: i32) -> (String, String) {
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("chronoreg");
        command.env("CHRONOREG_MIRROR", &self.address).env("CHRONOREG_CACHE", "cache").env("NO_PROXY", "*");
        let done = command.current_dir(self.bench.0.path()).args(line.split(' ')).assert().code(status);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        (text(&done.get_output().stdout), text(&done.get_output().stderr))
    }

    /// The labels of the candidate regulators, and the prior's edges by their labels.
    fn infer(&self, options: &str) -> (Vec<String>, Vec<String>) {
        self.run(&format!("{INFER} {options}"), 0);
        let data = chronoreg_io::result::load(&self.bench.0.path().join("out")).unwrap().model.data;
        let label = |gene: usize| data.course.genes()[gene].label().to_owned();
        let edge = |edge: &chronoreg_core::data::PriorEdge| {
            format!(
                "{} {:?} {}",
                data.prior.regulators()[edge.regulator].name,
                edge.sign.unwrap(),
                label(edge.target)
            )
        };
        let (mut regulators, mut edges): (Vec<_>, Vec<_>) = (
            data.regulators.iter().copied().map(label).collect(),
            data.prior.edges().iter().map(edge).collect(),
        );
        regulators.sort();
        edges.sort();
        (regulators, edges)
    }
}

#[test]
fn every_kind_of_id_gets_the_same_regulators_and_prior() {
    let mirror = Mirror::new();
    mirror.table(|gene| format!("GENE{gene}"));
    let (regulators, prior) = mirror.infer("--organism human");
    assert_eq!(regulators, ["GENE1", "GENE2", "GENE3"]);
    assert_eq!(prior.len(), GENES);
    assert!(
        prior.contains(&"GENE1 Repression GENE2".into()) && prior.contains(&"AP1 Activation GENE3".into())
    );

    let ids: [fn(usize) -> String; 3] = [
        |gene| format!("ENSG{gene:011}"),
        |gene| format!("ENSG{gene:011}.{gene}"),
        |gene| (7000 + gene).to_string(),
    ];
    for id in ids {
        mirror.table(id);
        assert_eq!(mirror.infer("--organism human"), (regulators.clone(), prior.clone()));
        assert!(mirror.bench.read("out/genes.tsv").contains(&format!("\n{}\t", id(5))));
    }
    assert!(
        mirror.run(&format!("{INFER} --organism mouse"), 2).1.contains("do not match those known for mouse")
    );
}

#[test]
fn the_mouse_gets_the_orthologues_that_are_well_supported() {
    let mirror = Mirror::new();
    mirror.table(|gene| format!("ENSMUSG{gene:011}"));
    let (regulators, prior) = mirror.infer("--organism mouse");
    assert_eq!(regulators, ["Mu1", "Mu3"]);
    assert!(prior.contains(&"Mu1 Repression Mu2".into()) && !prior.contains(&"Mu1 Repression Mu4".into()));
    assert!(
        mirror.run(&format!("{INFER} --organism human"), 2).1.contains("do not match those known for human")
    );
    assert!(mirror.run(&format!("{INFER} --organism rat"), 2).1.contains("`chronoreg scan`"));
}

#[test]
fn the_users_own_lists_win_and_may_have_other_ids() {
    let mirror = Mirror::new();
    mirror.table(|gene| format!("GENE{gene}"));
    mirror.bench.write("tfs.txt", "7005\nENSG00000000006.2\n");
    mirror.bench.write("own.tsv", "regulator\ttarget\tsign\nENSG00000000005\tENSG00000000009\t+\n");
    let own = "--organism human --regulators tfs.txt --prior own.tsv";
    assert_eq!(
        mirror.infer(own),
        (vec!["GENE5".into(), "GENE6".into()], vec!["GENE5 Activation GENE9".into()])
    );
    assert!(!mirror.bench.0.path().join("cache").join(COLLECTRI).exists());
    assert_eq!(mirror.infer(&format!("{own} --prior collectri")).1.len(), GENES + 1);
}

#[test]
fn a_filled_cache_needs_no_server_and_its_checksums_are_recorded() {
    let mirror = Mirror::new();
    let states = || {
        rows(&mirror.run("cache list human", 0).0)
            .iter()
            .map(|row| row["state"])
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(states(), "missing missing missing missing");
    let (folder, told) = mirror.run("cache fetch human", 0);
    assert_eq!(folder, mirror.run("cache path", 0).0);
    assert!(told.contains("Terms: freely available") && told.contains("Cite Müller-Dott"), "{told}");

    mirror.responses.lock().unwrap().clear();
    assert_eq!(mirror.run("cache fetch human", 0).1, "");
    mirror.run("cache fetch human --force", 2);
    assert_eq!(states(), "cached cached cached cached");
    mirror.table(|gene| format!("ENSG{gene:011}"));
    mirror.infer("--organism human");
    let beside = mirror.bench.read(&format!("cache/{COLLECTRI}.sha256"));
    assert!(
        beside.ends_with(&format!("  {COLLECTRI}\n"))
            && mirror.bench.read("out/run.json").contains(&beside[..64])
    );

    mirror.bench.write(&format!("cache/{COLLECTRI}"), &collectri().replace("-1.0", "1.0"));
    assert_eq!(states(), "damaged cached cached cached");
    assert!(mirror.run(&format!("{INFER} --organism human"), 2).1.contains("no longer has the checksum"));
    // As if it had been saved by hand.
    fs::remove_file(mirror.bench.0.path().join(format!("cache/{COLLECTRI}.sha256"))).unwrap();
    assert!(mirror.infer("--organism human").1.contains(&"GENE1 Activation GENE2".into()));
}

#[test]
fn a_bad_download_leaves_nothing_and_says_what_to_do() {
    let (mirror, good) = (Mirror::new(), whole(collectri()));
    let last_line = collectri().lines().last().unwrap().len() + 1;
    let packed = gzipped("source,target,weight", |gene| format!("A,B{gene},1"));
    for (response, cause) in [
        (b"HTTP/1.1 503 Service Unavailable\r\n\r\n".to_vec(), "503"),
        (Vec::new(), "cannot fetch"),
        (good[..good.len() - last_line].to_vec(), "cut short"),
        (
            format!("HTTP/1.0 200 OK\r\n\r\n{}", collectri().trim_end_matches("ID\n")).into_bytes(),
            "cut short",
        ),
        (whole(&packed[..packed.len() - 4]), "cut short"),
        (whole("<html>Please sign in</html>"), "lacks the column"),
        (whole(""), "lacks the column"),
    ] {
        mirror.responses.lock().unwrap().insert(COLLECTRI.into(), response);
        let message = mirror.run("cache fetch human", 2).1;
        assert!(message.contains(cause) && message.contains("save https://zenodo.org/"), "{message}");
        assert!(!mirror.bench.0.path().join("cache").exists());
    }
}

#[test]
fn only_entrez_ids_cannot_do_without_the_file_of_ncbi() {
    let mirror = Mirror::new();
    mirror.responses.lock().unwrap().remove("Homo_sapiens.gene_info.gz");
    mirror.table(|gene| format!("ENSG{gene:011}"));
    assert!(
        mirror.run("inspect table.tsv --organism human", 0).1.contains("former gene symbols are not matched")
    );
    mirror.table(|gene| (7000 + gene).to_string());
    assert!(mirror.run("inspect table.tsv --organism human", 2).1.contains("404"));
}
