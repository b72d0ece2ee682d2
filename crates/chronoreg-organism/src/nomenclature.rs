//! The ids, symbols and former symbols of one gene.

use std::collections::HashMap;

use chronoreg_core::data::Gene;

use crate::rows::Rows;

/// CollecTRI's two complexes. They are no genes, though NCBI lists `AP1` as a synonym of JUN.
pub(crate) const COMPLEXES: [&str; 2] = ["AP1", "NFKB"];

/// The Ensembl gene id that `name` starts with, without a version or anything else that follows.
pub(crate) fn ensembl_id(name: &str) -> Option<&str> {
    let digits = name.find(|letter: char| letter.is_ascii_digit())?;
    let id = name.get(..digits + 11)?;
    (id.starts_with("ENS") && id[..digits].ends_with('G') && is_entrez_id(&id[digits..])).then_some(id)
}

pub(crate) fn is_entrez_id(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_digit())
}

/// Today's symbol for each name that means one gene.
#[derive(Default)]
pub(crate) struct Nomenclature<'a>(HashMap<&'a str, &'a str>);

impl<'a> Nomenclature<'a> {
    pub fn new(gene_info: &'a Rows) -> Self {
        let (mut proper, mut others) = (HashMap::new(), HashMap::<&str, Option<&str>>::new());
        for [entrez, symbol, synonyms, references] in gene_info.iter() {
            proper.extend([(entrez, symbol), (symbol, symbol)]);
            let ensembl = references.split('|').filter_map(|reference| reference.strip_prefix("Ensembl:"));
            for name in synonyms.split('|').filter(|name| *name != "-" && !is_entrez_id(name)).chain(ensembl)
            {
                others.entry(name).or_insert(Some(symbol)).take_if(|earlier| *earlier != symbol);
            }
        }
        for (name, symbol) in others.into_iter().filter(|(name, _)| !COMPLEXES.contains(name)) {
            if let Some(symbol) = symbol {
                proper.entry(name).or_insert(symbol);
            }
        }
        Self(proper)
    }

    pub fn symbol(&self, name: &str) -> Option<&'a str> {
        self.0.get(ensembl_id(name).unwrap_or(name)).copied()
    }

    /// For every name of a gene of the table, what the table calls it.
    pub fn aliases(&self, genes: &[Gene]) -> HashMap<String, String> {
        let mut labels: HashMap<&str, &str> = HashMap::new();
        for label in genes.iter().map(Gene::label) {
            match self.symbol(label) {
                Some(symbol) if symbol == label => drop(labels.insert(symbol, label)),
                Some(symbol) => drop(labels.entry(symbol).or_insert(label)),
                None => {}
            }
        }
        let alias =
            |(name, symbol): (&&str, &&str)| Some((name.to_string(), labels.get(symbol)?.to_string()));
        self.0.iter().filter_map(alias).filter(|(name, label)| name != label).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Organism;

    #[test]
    fn a_synonym_counts_only_where_it_can_mean_nothing_else() {
        let text = "GeneID\tSymbol\tSynonyms\tdbXrefs\n\
                    1\tNEW\tOLD|SHARED|JUN\tMIM:1|Ensembl:ENSG00000000001\n\
                    2\tJUN\tAP1|SHARED\t-\n";
        let rows = Rows::parse(&Organism::Human.genes(), text.as_bytes()).unwrap();
        let names = Nomenclature::new(&rows);
        let symbols =
            ["OLD", "1", "ENSG00000000001.12_PAR_Y", "JUN", "SHARED", "AP1"].map(|name| names.symbol(name));
        assert_eq!(symbols, [Some("NEW"), Some("NEW"), Some("NEW"), Some("JUN"), None, None]);
        assert_eq!(names.aliases(&[Gene::new("OLD")])["NEW"], "OLD");
    }
}
