//! The files in folders of samples, and what their paths call them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use chronoreg_core::{Notice, some_of};

use super::matrix_market;
use crate::read::grid::Grid;
use crate::read::limits;
use crate::{Error, Result};

/// How programs end the name of a sample's table. Of a folder, only the first kind that it holds is read.
const PRODUCTS: [&str; 7] = [
    "quant.genes.sf",
    "quant.sf",
    "abundance.tsv",
    "genes.results",
    "readspergene.out.tab",
    "isoforms.results",
    "genes.fpkm_tracking",
];
/// What may be taken from the end of a file's name without losing the sample's.
const ENDINGS: &str = "gz txt tsv csv tab tabular xlsx sf mtx matrix results genes gene isoforms out readspergene count counts \
                       htseq featurecounts quant abundance raw";
/// Files that are never a sample's.
const OTHERS: &str =
    "summary log json html pdf png md yaml yml sh r py bam bai sam fastq fq fa gtf h5 h5ad rds zip";
/// As in `run/sample/outs/filtered_feature_bc_matrix/matrix.mtx.gz`.
const DEPTH: usize = 4;

/// The `given` files, and those in the given folders that hold samples, which are none of the `others`.
pub(super) fn files(given: &[PathBuf], others: &[PathBuf], whole: &Grid) -> Result<Vec<PathBuf>> {
    let others: Vec<PathBuf> = others.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let is_input = |path: &PathBuf| path.canonicalize().is_ok_and(|path| others.contains(&path));
    let mut files = Vec::new();
    for path in given.iter().filter(|path| !is_input(path)) {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let mut found = Vec::new();
        list(path, DEPTH, &mut found)?;
        found.retain(|path| !is_input(path));
        found.sort();
        let chosen = of_samples(found, whole);
        if chosen.is_empty() {
            return Err(Error::about(path, "this folder holds no tables of expression"));
        }
        files.extend(chosen);
    }
    let mut sorted: Vec<&PathBuf> = files.iter().collect();
    sorted.sort();
    match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(Error::about(pair[0], "this file is given twice")),
        None if files.is_empty() => Err(whole.error("no table of expression is given")),
        None => Ok(files),
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase().trim_end_matches(".gz").to_owned()
}

fn list(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) -> Result<()> {
    let unreadable = |cause| Error::about(folder, format!("cannot be read ({cause}); check the path"));
    for entry in folder.read_dir().map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        let name = name(&path);
        // Cell Ranger's raw matrix has every empty droplet, and a result may have been saved among its inputs.
        if name.starts_with(['.', '~'])
            || name.starts_with("raw_") && name.contains("_bc_")
            || path.join("run.json").exists()
        {
            continue;
        }
        if !path.is_dir() {
            found.push(path);
        } else if depth > 1 {
            list(&path, depth - 1, found)?;
        }
        limits::check(found.len(), limits::SAMPLES, "files")
            .map_err(|problem| Error::about(folder, problem))?;
    }
    Ok(())
}

/// Those of a folder's files that a known program wrote, or else those with the commonest ending.
fn of_samples(mut files: Vec<PathBuf>, whole: &Grid) -> Vec<PathBuf> {
    let those = |test: &dyn Fn(&Path) -> bool| {
        Some(files.iter().filter(|path| test(path)).cloned().collect::<Vec<_>>())
            .filter(|those| !those.is_empty())
    };
    let product = || PRODUCTS.iter().find_map(|ending| those(&|path| name(path).ends_with(ending)));
    if let Some(known) = those(&matrix_market::is_named).or_else(product) {
        return known;
    }
    let extension = |path: &Path| {
        name(path).rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_owned())
    };
    files.retain(|path| {
        !OTHERS.split(' ').any(|other| other == extension(path)) && !name(path).starts_with("readme")
    });
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    files.iter().for_each(|path| *counts.entry(extension(path)).or_default() += 1);
    let usual = counts.into_iter().max_by_key(|(_, count)| *count).map(|(extension, _)| extension);
    let others: Vec<String> = files
        .extract_if(.., |path| Some(extension(path)) != usual)
        .map(|path| path.display().to_string())
        .collect();
    if !others.is_empty() {
        whole.notify(Notice::warning(format!(
            "left out, as they end otherwise than most files: {}",
            some_of(&others)
        )));
    }
    files
}

/// A name for the sample in each file: the parts of its path that differ from the others', without endings.
pub(super) fn labels(paths: &[PathBuf]) -> Vec<String> {
    let parts =
        |path: &PathBuf| path.iter().map(|part| part.to_string_lossy().into_owned()).collect::<Vec<_>>();
    let all: Vec<Vec<String>> = paths.iter().map(parts).collect();
    let shortest = all.iter().map(Vec::len).min().unwrap_or(0);
    let agree = |part: &dyn Fn(&[String]) -> &String| all.iter().all(|parts| part(parts) == part(&all[0]));
    let start = (0..shortest.saturating_sub(1)).take_while(|&at| agree(&|parts| &parts[at])).count();
    let end = (1..shortest - start).take_while(|&at| agree(&|parts| &parts[parts.len() - at])).count();
    let label = |parts: &Vec<String>| {
        let mut own: Vec<&str> =
            parts[start..parts.len() - end].iter().map(|part| without_endings(part)).collect();
        // STAR's files often repeat the name of their folder.
        own.dedup();
        own.join("_")
    };
    all.iter().map(label).collect()
}

fn without_endings(mut name: &str) -> &str {
    loop {
        let cut = |ending: &str| {
            let (stem, tail) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
            let is_apart = stem.ends_with(['.', '_', '-']) || tail == "ReadsPerGene";
            Some(stem.trim_end_matches(['.', '_', '-']))
                .filter(|stem| is_apart && !stem.is_empty() && tail.eq_ignore_ascii_case(ending))
        };
        match ENDINGS.split(' ').find_map(cut) {
            Some(stem) => name = stem,
            None => return name,
        }
    }
}
