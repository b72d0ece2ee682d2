//! An organism's published files, fitted to the genes of one table.

use std::collections::{BTreeSet, HashMap};

use chronoreg_core::Notice;
use chronoreg_core::data::Gene;
use chronoreg_io::read::{Catalogue, Fact, Names, Reading, Source};
use chronoreg_io::{Error, Result};

use crate::nomenclature::{COMPLEXES, Nomenclature, ensembl_id, is_entrez_id};
use crate::orthologues::Orthologues;
use crate::resource::{COLLECTRI, FACTORS, ORTHOLOGUES};
use crate::rows::Rows;
use crate::{Cache, Organism};

/// What the user may call the published prior, to have it beside their own.
const PRIOR: &str = "CollecTRI";

/// The reader's [`Catalogue`] for an organism. It fetches only the files that the table needs.
pub struct Knowledge<'a> {
    /// Whose genes the table holds.
    pub organism: Organism,
    /// Where the files are kept.
    pub cache: Cache<'a>,
}

impl Catalogue for Knowledge<'_> {
    fn identify(&self, genes: &mut [Gene], reading: &mut Reading) -> Result<HashMap<String, String>> {
        let count = |test: fn(&str) -> bool| {
            genes.iter().filter(|gene| gene.symbol.is_none() && test(&gene.id)).count()
        };
        let (ensembl, has_entrez) =
            (count(|id| ensembl_id(id).is_some()), 2 * count(is_entrez_id) > genes.len());
        let own = if self.organism == Organism::Human { "ENSG0" } else { "ENSMUSG0" };
        let mut ids = genes.iter().filter_map(|gene| ensembl_id(&gene.id));
        if ids.clone().next().is_some() && !ids.any(|id| id.starts_with(own)) {
            return Err(self.mismatch(genes));
        }
        let map = (ensembl > 0).then(|| self.cache.load(&self.organism.ensembl(), reading)).transpose()?;
        let map: HashMap<&str, &str> =
            map.iter().flat_map(Rows::iter).map(|[id, symbol]| (id, symbol)).collect();
        // Only Entrez ids cannot do without NCBI's file. Otherwise it merely matches a few renamed genes.
        let gene_info = match self.cache.load(&self.organism.genes(), reading) {
            Err(error @ Error::Input { .. }) if !has_entrez => {
                reading
                    .notices
                    .push(Notice::warning(format!("former gene symbols are not matched: {error}")));
                None
            }
            outcome => Some(outcome?),
        };
        let nomenclature = gene_info.as_ref().map(Nomenclature::new).unwrap_or_default();
        let (mut named, all) = (0, genes.len());
        for gene in genes.iter_mut().filter(|gene| gene.symbol.is_none()) {
            let symbol = match ensembl_id(&gene.id) {
                Some(id) => map
                    .get(id)
                    .copied()
                    .filter(|symbol| !symbol.is_empty())
                    .or_else(|| nomenclature.symbol(id)),
                None => nomenclature.symbol(&gene.id).filter(|_| has_entrez && is_entrez_id(&gene.id)),
            };
            named += usize::from(symbol.is_some());
            gene.symbol = symbol.map(str::to_owned);
        }
        if has_entrez && 2 * named < all {
            return Err(self.mismatch(genes));
        }
        if named > 0 {
            let kind = if has_entrez { "Entrez" } else { "Ensembl" };
            self.state(reading, format!("{named} of {all} genes get their symbols from their {kind} ids"));
        }
        Ok(nomenclature.aliases(genes))
    }

    fn supply(
        &self,
        names: &Names,
        regulators: &mut Option<Source>,
        priors: &mut Vec<Source>,
        reading: &mut Reading,
    ) -> Result<()> {
        let is_ours = |source: &Source| {
            source.path().is_some_and(|path| path.as_os_str().eq_ignore_ascii_case(PRIOR) && !path.is_file())
        };
        let wants_prior = priors.is_empty() || priors.iter().any(is_ours);
        if !wants_prior && regulators.is_some() {
            return Ok(());
        }
        let collectri = self.cache.load(&COLLECTRI, reading)?;
        let hcop =
            (self.organism == Organism::Mouse).then(|| self.cache.load(&ORTHOLOGUES, reading)).transpose()?;
        let orthologues = hcop.as_ref().map(Orthologues::new);
        // Each name with what the table calls it, if it is there.
        let locate = |human: &str, is_regulator: bool| -> Vec<(String, Option<&str>)> {
            let symbols = match &orthologues {
                _ if COMPLEXES.contains(&human) => return vec![(human.into(), None)],
                Some(orthologues) if is_regulator => orthologues.of_regulator(human),
                Some(orthologues) => orthologues.of_target(human),
                None => &[human],
            };
            symbols.iter().map(|&symbol| (symbol.into(), names.label(symbol))).collect()
        };
        if wants_prior {
            let mut rows = vec![["regulator", "target", "sign"].map(String::from).to_vec()];
            for [source, target, weight] in collectri.iter() {
                let sign = if weight.starts_with('-') { "-" } else { "+" };
                for (symbol, label) in locate(source, true) {
                    let targets = locate(target, false).into_iter().filter_map(|(_, label)| label);
                    rows.extend(
                        targets.map(|target| {
                            [label.unwrap_or(&symbol), target, sign].map(String::from).to_vec()
                        }),
                    );
                }
            }
            if rows.len() == 1 {
                return Err(self.unknown(&names.examples()));
            }
            self.state(reading, format!("the prior is {PRIOR} ({})", COLLECTRI.citation));
            priors.retain(|source| !is_ours(source));
            priors.insert(0, Source::Rows { name: PRIOR.into(), rows });
        }
        if regulators.is_none() {
            let factors = self.cache.load(&FACTORS, reading)?;
            let listed = factors.iter().chain(collectri.iter()).map(|[name]| name).collect::<BTreeSet<_>>();
            let measured: BTreeSet<&str> =
                listed.iter().flat_map(|name| locate(name, true)).filter_map(|(_, label)| label).collect();
            if measured.is_empty() {
                return Err(self.unknown(&names.examples()));
            }
            self.state(
                reading,
                format!("the regulators are those of {PRIOR} and {} ({})", FACTORS.title, FACTORS.citation),
            );
            let rows =
                std::iter::once("regulator").chain(measured).map(|label| vec![label.to_owned()]).collect();
            *regulators = Some(Source::Rows { name: format!("the {} regulators", self.organism), rows });
        }
        if orthologues.is_some() {
            self.state(
                reading,
                format!("human genes are replaced by {} ({})", ORTHOLOGUES.title, ORTHOLOGUES.citation),
            );
        }
        Ok(())
    }
}

impl Knowledge<'_> {
    fn state(&self, reading: &mut Reading, text: String) {
        reading.facts.push(Fact { topic: "Organism".into(), text: format!("{}: {text}", self.organism) });
    }

    fn mismatch(&self, genes: &[Gene]) -> Error {
        self.unknown(&Vec::from_iter(genes.iter().take(3).map(|gene| gene.id.as_str())).join(", "))
    }

    fn unknown(&self, examples: &str) -> Error {
        let organism = self.organism;
        Error::Core(chronoreg_core::Error::Input(format!(
            "the table's genes ({examples}) do not match those known for {organism}; check ⟦organism⟧. It takes symbols, \
             Ensembl gene ids and Entrez ids; for probes or transcripts, name a column of symbols in ⟦symbol_column⟧"
        )))
    }
}
