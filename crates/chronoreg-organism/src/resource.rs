//! The published files: where each is, what it must hold, and on what terms.

use crate::Organism;

/// A published table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Resource {
    /// Its name in the cache and on a mirror, which is the publisher's.
    pub file: &'static str,
    pub url: &'static str,
    pub title: &'static str,
    pub terms: &'static str,
    pub citation: &'static str,
    pub delimiter: u8,
    /// The columns that are used. An empty name means the first column; if it is the only one, the
    /// file is a list without a header.
    pub columns: &'static [&'static str],
}

pub(crate) const COLLECTRI: Resource = Resource {
    file: "CollecTRI_regulons.csv",
    url: "https://zenodo.org/records/8192729/files/CollecTRI_regulons.csv?download=1",
    title: "CollecTRI's regulons",
    terms: "freely available, under the licences of its sources",
    citation: "Müller-Dott et al. 2023, Nucleic Acids Research 51:10934",
    delimiter: b',',
    columns: &["source", "target", "weight"],
};

pub(crate) const FACTORS: Resource = Resource {
    file: "TF_names_v_1.01.txt",
    url: "http://humantfs.ccbr.utoronto.ca/download/v_1.01/TF_names_v_1.01.txt",
    title: "the human transcription factors",
    terms: "free to download, with no open licence",
    citation: "Lambert et al. 2018, Cell 172:650",
    delimiter: b'\t',
    columns: &[""],
};

pub(crate) const ORTHOLOGUES: Resource = Resource {
    file: "human_mouse_hcop_fifteen_column.txt.gz",
    url: "https://storage.googleapis.com/public-download-files/hcop/human_mouse_hcop_fifteen_column.txt.gz",
    title: "HCOP's mouse orthologues",
    terms: "HGNC's, which sets no restriction",
    citation: "Yates et al. 2021, Briefings in Bioinformatics 22:bbab155",
    delimiter: b'\t',
    columns: &["human_symbol", "mouse_symbol", "support"],
};

const HUMAN_ENSEMBL: Resource = Resource {
    file: "hsapiens_gene_ensembl.csv.gz",
    url: "https://zenodo.org/records/15551885/files/hsapiens_gene_ensembl.csv.gz?download=1",
    title: "the symbols of Ensembl's genes",
    terms: "Ensembl's, which sets no restriction",
    citation: "Ensembl, through decoupler's copy (Zenodo record 15551885)",
    delimiter: b',',
    columns: &["", "symbol"],
};

const HUMAN_GENES: Resource = Resource {
    file: "Homo_sapiens.gene_info.gz",
    url: "https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO/Mammalia/Homo_sapiens.gene_info.gz",
    title: "NCBI's gene ids and former symbols",
    terms: "NCBI's, which sets no restriction",
    citation: "NCBI Gene",
    delimiter: b'\t',
    columns: &["GeneID", "Symbol", "Synonyms", "dbXrefs"],
};

impl Organism {
    /// Ensembl ids and their symbols.
    pub(crate) fn ensembl(self) -> Resource {
        match self {
            Self::Human => HUMAN_ENSEMBL,
            Self::Mouse => Resource {
                file: "mmusculus_gene_ensembl.csv.gz",
                url: "https://zenodo.org/records/15551885/files/mmusculus_gene_ensembl.csv.gz?download=1",
                ..HUMAN_ENSEMBL
            },
        }
    }

    /// Entrez ids, symbols and synonyms.
    pub(crate) fn genes(self) -> Resource {
        match self {
            Self::Human => HUMAN_GENES,
            Self::Mouse => Resource {
                file: "Mus_musculus.gene_info.gz",
                url: "https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO/Mammalia/Mus_musculus.gene_info.gz",
                ..HUMAN_GENES
            },
        }
    }

    /// Every file that it may need.
    pub(crate) fn resources(self) -> Vec<Resource> {
        let orthologues = (self == Self::Mouse).then_some(ORTHOLOGUES);
        [COLLECTRI, FACTORS, self.ensembl(), self.genes()].into_iter().chain(orthologues).collect()
    }
}
