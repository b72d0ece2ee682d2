//! What people call their columns.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::design::unit_in;

/// What a column holds, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Role {
    Id,
    Symbol,
    /// Anything else about a gene.
    Annotation,
    Value,
    Sample,
    Time,
    TimeUnit,
    Series,
    /// A usual reason for separate series, such as `genotype`.
    Factor,
    Replicate,
    Batch,
    Perturbed,
    Perturbation,
    /// A donor, an animal or a culture. Only the attributes of samples have this role and the next three.
    Subject,
    /// Something about the subject, such as `sex` or `age`.
    Covariate,
    /// How a sample was processed, or what was measured of it, such as `lane` or `RIN`.
    Technical,
    /// The series that a sample's own is compared with.
    Control,
    /// No name, or the one that a program gives to a column of row names.
    Blank,
    Unknown,
}

const NAMES: [(Role, &str); 13] = [
    (
        Role::Id,
        "gene genes geneid geneids id ids idref identifier geneidentifier probe probes probeid probename \
         probeset probesetid clone cloneid clid uid yorf orf feature featureid locus locusid locustag \
         transcript transcriptid targetid trackingid ensembl ensemblid ensemblgene ensemblgeneid ensgene \
         genestableid entrez entrezid entrezgene entrezgeneid refseq systematicname agi cycid protein proteinid",
    ),
    (
        Role::Symbol,
        "symbol symbols genesymbol genesymbols name names genename genenames geneshortname hgncsymbol \
         mgisymbol externalgenename standardname commonname displayname featurename",
    ),
    (
        Role::Annotation,
        "description genedescription genetitle annotation function product chr chrom chromosome seqnames start \
         end stop strand length genelength effectivelength width gc gccontent biotype genebiotype genetype \
         gweight gorder gid cluster basemean aveexpr total sum notes note comment comments",
    ),
    (
        Role::Value,
        "value values expression expr exp expressionvalue expressionlevel level count counts readcount reads \
         tpm fpkm rpkm cpm logcpm abundance intensity signal measurement vst rlog",
    ),
    (
        Role::Sample,
        "sample samples sampleid samplename sampletitle title condname cell cellid barcode library libraryid \
         run gsm geoaccession array column file filename",
    ),
    (Role::TimeUnit, "unit units timeunit timeunits"),
    (Role::Series, "series seriesid timeseries timecourse condition conditions cond"),
    (
        Role::Factor,
        "genotype treatment strain group experiment cellline celltype tissue stimulus dose branch lineage",
    ),
    (
        Role::Replicate,
        "replicate replicates rep repl biorep biologicalreplicate replicateid replicatenumber repeat culture",
    ),
    (Role::Batch, "batch batchid"),
    (Role::Perturbed, "perturbed perturbedgene perturbedgenes"),
    (Role::Perturbation, "perturbation perturbationtype"),
    (Role::Blank, "x index rownames rowname row unnamed0"),
];

/// Words that mark a column as computed from the measurements.
const CENTRES: &str = "mean avg average median";
const SPREADS: &str = "sd std stdev stddev se sem stderr var variance cv";
const TESTS: &str =
    "pval pvalue padj qval qvalue fdr logfc log2fc fc lfc foldchange log2foldchange vs detection";

impl Role {
    pub fn of(name: &str) -> Self {
        let key = key(name);
        if key.is_empty() || name.starts_with("...") {
            return Self::Blank;
        }
        if let Some((role, _)) = NAMES.iter().find(|(_, names)| is_among(&key, names)) {
            return *role;
        }
        let words = words(name);
        if key.contains(|c: char| c.is_ascii_digit()) {
            return Self::Unknown;
        }
        let is_time = |word: &String| is_among(word, "time times timepoint timepoints pseudotime");
        let ends_in = |list| words.last().is_some_and(|word| is_among(word, list));
        if ends_in("symbol symbols") {
            return Self::Symbol;
        }
        // `t_id` and `t_name` are those of transcripts.
        let leads = words.first().is_some_and(|word| is_among(word, "t tp zt") || unit_in(word).is_some())
            && !ends_in("id name");
        if leads || words.iter().any(is_time) || key.starts_with("time") && unit_in(&key[4..]).is_some() {
            return Self::Time;
        }
        Self::Unknown
    }

    /// Whether the column names genes.
    pub fn names_genes(self) -> bool {
        matches!(self, Self::Id | Self::Symbol)
    }

    /// Whether the column says something about samples.
    pub fn describes_samples(self) -> bool {
        (Self::Sample..=Self::Perturbation).contains(&self)
    }
}

/// The words of a name, in lower case.
pub(super) fn words(name: &str) -> Vec<String> {
    fold(name)
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// A name without case, spaces and punctuation.
pub(super) fn key(name: &str) -> String {
    fold(name).replace(|c: char| !c.is_alphanumeric(), "")
}

/// A name without case, and with plain letters for full-width ones.
pub(super) fn fold(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.nfkc().collect::<String>().to_lowercase() }
}

/// Whether `word` is one of the words of `list`.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    // Most words are nowhere in the list, which a search shows far sooner.
    !word.is_empty()
        && list.contains(word)
        && list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}

/// Which of the columns with these `names` hold statistics. Where there are no plain measurements,
/// means or fold changes are the data.
pub(super) fn statistics(names: &[&str]) -> Vec<bool> {
    let split: Vec<Vec<String>> = names.iter().map(|name| words(name)).collect();
    let conditions = condition_words(&split);
    let has = |words: &[String], list| {
        words.iter().any(|word| is_among(word, list) && !conditions.contains(word))
            || words.windows(2).any(|pair| is_among(&pair.concat(), list))
    };
    let rank = |name: &Vec<String>| match name {
        _ if has(name, SPREADS) => 3,
        _ if has(name, TESTS) => 2 + usize::from(!has(name, "logfc log2fc fc lfc log2foldchange")),
        _ => usize::from(has(name, CENTRES)),
    };
    let ranks: Vec<usize> = split.iter().map(rank).collect();
    let enough =
        |most: &usize| ranks.iter().filter(|&rank| rank <= most).count() >= (names.len() / 2).clamp(1, 3);
    let most = (0..3).find(enough).unwrap_or(3);
    ranks.iter().map(|&rank| rank > most).collect()
}

/// The abbreviations of statistics that name conditions here. SD also stands for short days and for a yeast
/// medium, and then another name has another word in its place: `LD_4h` beside `SD_4h`.
fn condition_words(names: &[Vec<String>]) -> HashSet<&String> {
    let is_short = |word: &str| is_among(word, "sd se sem cv var fc std");
    if !names.iter().flatten().any(|word| is_short(word)) {
        return HashSet::new();
    }
    let is_label = |word: &str| {
        let is_listed =
            [CENTRES, SPREADS, TESTS, "min max sum total n rep"].iter().any(|list| is_among(word, list));
        word.len() > 1 && !has_digit(word) && !is_listed && Role::of(word) == Role::Unknown
    };
    let around = |name: &'_ [String], at: usize| (name[..at].join(" "), name[at + 1..].join(" "));
    let places = |test: &dyn Fn(&str) -> bool| {
        let timed = names.iter().enumerate().filter(|(_, name)| name.iter().any(|word| has_digit(word)));
        let all = timed.flat_map(|(which, name)| (0..name.len().min(12)).map(move |at| (which, at)));
        all.filter(|&(which, at)| test(&names[which][at])).collect::<Vec<_>>()
    };
    let labelled: HashSet<_> =
        places(&is_label).into_iter().map(|(which, at)| around(&names[which], at)).collect();
    let has_twin = |&(which, at): &(usize, usize)| labelled.contains(&around(&names[which], at));
    places(&is_short).into_iter().filter(has_twin).map(|(which, at)| &names[which][at]).collect()
}

pub(super) fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}
