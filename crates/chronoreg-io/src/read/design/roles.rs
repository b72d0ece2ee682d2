//! What the name of a sample attribute suggests. Its values have the last word (see [`super::factors`]).

use super::time::unit_in;
use crate::read::vocabulary::{Role, is_among, key, words};

/// Individuals and cultures, which may be sampled again and again.
pub(super) const SUBJECTS: &str =
    "donor patient subject individual participant volunteer person animal mouse rat";

/// A name has the role of the first of these lists that holds one of its words.
const WORDS: [(Role, &str); 8] = [
    (Role::Batch, "batch batches"),
    (
        Role::Technical,
        "lane lanes flowcell run runs plate well slide chip array library lib file files filename path url uri \
         fastq bam md srr srx sra ena biosample bioproject gsm barcode index adapter kit lot operator \
         technician performer instrument sequencer platform machine layout strandedness paired center centre \
         lab facility passage cage tank pool tube spot version date year extraction prep seq sequencing technical tech rin rqn dv qc quality \
         outlier reads read depth size length bases bytes spots mapped aligned pct percent yield volume \
         factors score note notes comment comments remark remarks order position counts count \
         genes features ncount nfeature mito doublet doublets leiden louvain cluster clusters phase color colour",
    ),
    (Role::Replicate, "replicate replicates rep reps repl biorep repeat"),
    (Role::Covariate, "sex gender age bmi weight height ethnicity race ancestry site"),
    (
        Role::Factor,
        "genotype treatment treated strain group condition tissue stimulus stimulation dose dosage compound \
         drug agent inhibitor ligand infection virus diet medium media temperature temp ph line knockdown \
         knockout sirna shrna construct disease diagnosis ecotype cultivar variety species organism arm",
    ),
    (Role::Subject, SUBJECTS),
    (
        Role::Subject,
        "donors indiv subj pid fish pig monkey plant culture flask dish bioreactor reactor litter pair block",
    ),
    (Role::Sample, "title"),
];

/// The name of an attribute without what SDRF and GEOquery put around it, and its role.
pub(super) fn of(name: &str) -> (String, Role) {
    let all = words(name);
    let all: Vec<&str> = all.iter().map(String::as_str).collect();
    let (inner, declared) = match all[..] {
        ["unit", _, ..] | [_, .., "unit" | "units"] => return (name.to_owned(), Role::TimeUnit),
        _ if all.contains(&"ontology") => (&[][..], Role::Technical),
        ["term", _, ..] | ["protocol", "ref", ..] => (&[][..], Role::Technical),
        ["source" | "assay", "name"] => (&[][..], Role::Sample),
        ["comment", ref inner @ ..] if !inner.is_empty() => (inner, Role::Technical),
        ["factor", "value", ref inner @ ..] | ["factorvalue", ref inner @ ..] => (inner, Role::Factor),
        ["sample", "characteristic", ref inner @ ..]
        | ["parameter", "value", ref inner @ ..]
        | ["characteristics", ref inner @ ..]
        | [ref inner @ .., "ch1"] => (inner, Role::Unknown),
        _ => (&[][..], Role::Unknown),
    };
    let name = if inner.is_empty() { name.to_owned() } else { inner.join(" ") };
    let role = match (by_words(&name), declared) {
        (_, Role::Unknown) | (Role::Time | Role::Subject | Role::Replicate | Role::Batch, _) => {
            by_words(&name)
        }
        (Role::Covariate, Role::Factor) if words(&name).contains(&"age".into()) => Role::Covariate,
        (Role::Sample, Role::Technical) => Role::Sample,
        _ => declared,
    };
    (name, role)
}

fn by_words(name: &str) -> Role {
    let words = camel_words(name);
    let listed = WORDS.iter().find(|(_, list)| words.iter().any(|word| is_among(word, list)));
    let dates_the_work =
        || words.iter().any(|word| is_among(word, "year date run seq sequencing extraction prep"));
    match Role::of(name) {
        Role::Time if dates_the_work() => Role::Technical,
        _ if is_among(&key(name), "control controlseries") => Role::Control,
        Role::Id | Role::Symbol | Role::Annotation | Role::Value | Role::Unknown => {
            let ends_in_unit = words.last().is_some_and(|word| word.len() > 3 && unit_in(word).is_some());
            match listed.map(|(role, _)| *role) {
                None | Some(Role::Factor) if ends_in_unit => Role::Time,
                // A `library type` may be mRNA or ribosome footprints.
                Some(Role::Technical) if words.iter().any(|word| is_among(word, "type strategy")) => {
                    Role::Unknown
                }
                role => role.unwrap_or(Role::Unknown),
            }
        }
        role => role,
    }
}

/// The words of a name such as `DonorID2`, without digits.
fn camel_words(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for letter in name.chars() {
        if letter.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_ascii_digit() { ' ' } else { letter });
        previous = letter;
    }
    let plain = words(name).into_iter().map(|word| word.strip_suffix("id").unwrap_or(&word).to_owned());
    let mut all = words(&spaced);
    let glued: Vec<String> = plain.filter(|word| !all.contains(word) && !word.is_empty()).collect();
    all.extend(glued);
    all
}
