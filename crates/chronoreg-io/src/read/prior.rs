//! From the tables of known edges to a prior on the genes of the expression table.

use std::collections::{BTreeSet, HashMap, HashSet};

use chronoreg_core::data::{Gene, Prior, PriorEdge, PriorRegulator};

use super::assemble::find;
use super::grid::{Grid, open};
use super::vocabulary::fold;
use super::{Names, Options, Reading, Source, edges, limits};
use crate::Result;

/// Reads each source. `listed` are the candidate regulators, where the user names them.
pub(super) fn read(
    sources: Vec<Source>,
    genes: &[Gene],
    names: &Names,
    listed: Option<&[usize]>,
    options: &Options,
    reading: &mut Reading,
) -> Result<Prior> {
    let source_names = sources.iter().map(Source::name).collect();
    let hints = edges::Hints { options, names: Some(names), is_one_of_several: sources.len() > 1 };
    let (mut regulators, mut edges, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
    for (source, table) in sources.into_iter().enumerate() {
        let (named, own) =
            open(table, "prior", None, reading, |grid| one(grid, genes, names, listed, hints))?;
        // Sources may call one gene by different names.
        let number = |regulator: PriorRegulator| {
            let name = regulator.genes.is_empty().then(|| fold(&regulator.name));
            *numbers.entry((regulator.genes.clone(), name)).or_insert_with(|| {
                regulators.push(regulator);
                regulators.len() - 1
            })
        };
        let own_numbers: Vec<usize> = named.into_iter().map(number).collect();
        edges.extend(own.into_iter().map(|edge| PriorEdge {
            regulator: own_numbers[edge.regulator],
            source,
            ..edge
        }));
    }
    Ok(Prior::new(source_names, regulators, edges))
}

/// Every name in a table, as a regulator, and the edges from them to measured genes.
fn one(
    grid: &Grid,
    genes: &[Gene],
    names: &Names,
    listed: Option<&[usize]>,
    hints: edges::Hints,
) -> Result<(Vec<PriorRegulator>, Vec<PriorEdge>)> {
    let list = edges::read(grid, edges::Kind::Known, hints)?;
    let ids: Vec<String> = list.genes.iter().map(|gene| gene.id.clone()).collect();
    // A regulator need not be measured, so only targets are missed.
    let targets: BTreeSet<usize> = list.edges.iter().map(|edge| edge.target).collect();
    find(
        grid,
        names,
        &targets.iter().map(|&gene| ids[gene].clone()).collect::<Vec<_>>(),
        "targets of the prior",
    )?;
    let found = names.find_all(&ids).genes;
    let pairs = list.edges.iter().map(|edge| found[edge.regulator].len().max(1) * found[edge.target].len());
    limits::check(pairs.sum(), limits::LINES, "known edges").map_err(|problem| grid.error(problem))?;
    let edges: Vec<PriorEdge> = (list.edges.iter())
        .flat_map(|&edges::ListedEdge { regulator, target, sign, weight }| {
            let own = &found[regulator];
            let targets = found[target].iter().filter(|target| !own.contains(target));
            targets.map(move |&target| PriorEdge { regulator, target, sign, weight, source: 0 })
        })
        .collect();
    if edges.is_empty() {
        return Err(grid.error(format!(
            "no edge leads to another gene of the expression table: this file has targets such as {}, and the table \
             has {}. Use one kind of id in both",
            ids[list.edges[0].target],
            names.examples()
        )));
    }
    if let Some(listed) = listed.map(|genes| genes.iter().collect::<HashSet<_>>()) {
        let starts = |edge: &&PriorEdge| found[edge.regulator].iter().any(|gene| listed.contains(gene));
        let forward = edges.iter().filter(starts).count();
        let measured = edges.iter().filter(|edge| !found[edge.regulator].is_empty()).count();
        if edges.iter().all(|edge| listed.contains(&edge.target)) && 2 * forward < measured {
            return Err(grid.error(format!(
                    "all {} edges end at a listed regulator and only {forward} start at one, so the table seems \
                     reversed; name the columns \"regulator\" and \"target\", or write \"regulator\" in a matrix's corner",
                    edges.len()
                )));
        }
    }
    let regulator = |(named, rows): (&Gene, Vec<usize>)| PriorRegulator {
        name: rows.first().map_or(named, |&row| &genes[row]).label().to_owned(),
        genes: rows,
    };
    Ok((list.genes.iter().zip(found).map(regulator).collect(), edges))
}
