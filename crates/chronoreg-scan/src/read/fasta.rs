//! Genomes and promoters. A genome passes through in blocks, and only its promoters are kept.

use std::collections::{BTreeMap, HashMap};
use std::io::BufRead;
use std::path::Path;

use chronoreg_core::data::Gene;
use chronoreg_core::{Monitor, Notice, some_of};
use chronoreg_io::Result;
use noodles_fasta::io::Reader;
use noodles_fasta::record::Definition;

use super::{chromosome_key, damaged, fault, open};
use crate::layout::{Layout, Wanted};
use crate::promoters::{MOST_BASES, Promoter, Promoters, UNKNOWN, code};

const BLOCK: usize = 1 << 20;

struct Fasta<'a, R> {
    reader: Reader<R>,
    path: &'a Path,
    monitor: &'a dyn Monitor,
    block: Vec<u8>,
}

impl<'a, R: BufRead> Fasta<'a, R> {
    fn new(mut text: R, path: &'a Path, monitor: &'a dyn Monitor) -> Result<Self> {
        loop {
            match text.fill_buf().map_err(damaged(path))?.first() {
                Some(b'>') => {
                    return Ok(Self { reader: Reader::new(text), path, monitor, block: Vec::new() });
                }
                Some(b'#' | b';') => drop(text.skip_until(b'\n').map_err(damaged(path))?),
                Some(blank) if blank.is_ascii_whitespace() => text.consume(1),
                _ => {
                    return Err(fault(
                        path,
                        "this is not FASTA, which starts with > and a name; it may be gzipped",
                    ));
                }
            }
        }
    }

    /// The next record's name and description.
    fn next(&mut self) -> Result<Option<(String, String)>> {
        let mut definition = Definition::default();
        let length = self.reader.read_definition(&mut definition).map_err(|cause| {
            fault(self.path, format!("a record's name cannot be read ({cause}); it must follow > directly"))
        })?;
        let description = definition.description().map(ToString::to_string).unwrap_or_default();
        if description.contains('\r') {
            return Err(fault(
                self.path,
                "its lines end as on old Macs, in CR alone; save it with other line endings",
            ));
        }
        Ok((length > 0).then(|| (definition.name().to_string(), description)))
    }

    /// The next letters of the record; none at its end.
    fn block(&mut self) -> Result<&[u8]> {
        self.monitor.check()?;
        self.block.clear();
        let mut sequence = self.reader.sequence_reader();
        while self.block.len() < BLOCK {
            let line = sequence.fill_buf().map_err(damaged(self.path))?;
            let length = line.len();
            if length == 0 {
                break;
            }
            self.block.extend_from_slice(line.trim_ascii());
            sequence.consume(length);
        }
        Ok(&self.block)
    }
}

fn encode(letters: &[u8], codes: &mut [u8], path: &Path, record: &str) -> Result<()> {
    for (&letter, slot) in letters.iter().zip(codes) {
        *slot = code(letter).ok_or_else(|| {
            fault(
                path,
                format!("{record} holds {:?}, which is no base; give DNA sequence", char::from(letter)),
            )
        })?;
    }
    Ok(())
}

/// Records that are named after their genes. Those of one gene add up.
pub(crate) fn promoters(path: &Path, monitor: &dyn Monitor) -> Result<Promoters> {
    let mut fasta = Fasta::new(open(path)?, path, monitor)?;
    let (mut bases, mut found) = (Vec::new(), BTreeMap::<String, (Option<String>, Vec<_>)>::new());
    while let Some((name, description)) = fasta.next()? {
        let start = bases.len();
        while let letters @ [_, ..] = fasta.block()? {
            let from = bases.len();
            if from + letters.len() > MOST_BASES {
                return Err(fault(
                    path,
                    format!("this is past the limit of {MOST_BASES} bases; give a genome as ⟦genome⟧"),
                ));
            }
            bases.resize(from + letters.len(), UNKNOWN);
            encode(letters, &mut bases[from..], path, &name)?;
        }
        // bedtools writes `id::chr1:100-600(+)`, BioMart `id|symbol`, and SGD `id symbol ...`.
        let name =
            name.split("::").next().unwrap_or_default().trim_end_matches("(+)").trim_end_matches("(-)");
        let mut words = name.split('|').chain(description.split_whitespace().take(1));
        let id = words.next().unwrap_or_default().to_owned();
        let symbol = words.next().filter(|word| !word.is_empty() && !word.contains([':', '=', '|']));
        found.entry(id).or_insert_with(|| (symbol.map(str::to_owned), Vec::new())).1.push(start..bases.len());
        bases.push(UNKNOWN);
    }
    // A word that many records share, such as "promoter", is no symbol.
    let mut uses: HashMap<Option<String>, usize> = HashMap::new();
    found.values().for_each(|(symbol, _)| *uses.entry(symbol.clone()).or_default() += 1);
    let each = found.into_iter().enumerate().map(|(at, (id, (symbol, stretches)))| {
        let symbol = Some(&symbol).filter(|symbol| uses[*symbol] == 1).cloned().flatten();
        (Gene { id, symbol }, Promoter { genes: vec![at], stretches })
    });
    let (genes, list) = each.unzip();
    Ok(Promoters { genes, list, bases })
}

/// Fills the promoters of `layout` with their bases.
pub(crate) fn genome(
    path: &Path,
    layout: Layout,
    monitor: &dyn Monitor,
    notices: &mut Vec<Notice>,
) -> Result<Promoters> {
    let Layout { mut promoters, chromosomes: mut missing } = layout;
    let (mut fasta, all) = (Fasta::new(open(path)?, path, monitor)?, missing.len());
    let (mut others, mut respelled) = (Vec::new(), None);
    while let Some((name, _)) = fasta.next()? {
        let wanted = missing.remove(&chromosome_key(&name));
        let (mut spans, mut from) = (wanted.as_ref().map_or(&[][..], |wanted| &wanted.spans), 0);
        while let letters @ [_, ..] = fasta.block()? {
            let to = from + letters.len() as u64;
            for (span, place) in
                spans.iter().take_while(|(span, _)| span.start < to).filter(|(span, _)| span.end > from)
            {
                let (start, end) = (span.start.max(from), span.end.min(to));
                let codes = &mut promoters.bases[place + (start - span.start) as usize..];
                encode(&letters[(start - from) as usize..(end - from) as usize], codes, path, &name)?;
            }
            spans = &spans[spans.iter().take_while(|(span, _)| span.end <= to).count()..];
            from = to;
        }
        match wanted {
            Some(Wanted { last: (gene, start), .. }) if start >= from => {
                return Err(fault(
                    path,
                    format!(
                        "{name} has {from} bases, but the annotation has {gene} at {}; the file is cut short, or the two are of different assemblies",
                        start + 1
                    ),
                ));
            }
            Some(wanted) if wanted.name != name => drop(respelled.get_or_insert((wanted.name, name))),
            Some(_) => {}
            None => others.push(name),
        }
    }
    notices.extend(respelled.map(|(theirs, ours)| {
        Notice::note(format!(
            "chromosome {theirs} of the annotation is taken as {ours} of the genome, and so on"
        ))
    }));
    let names: Vec<&str> = missing.values().map(|wanted| wanted.name.as_str()).collect();
    if missing.len() == all {
        return Err(fault(
            path,
            format!(
                "no chromosome name matches: this file has {}, and the annotation has {}; take both from one publisher",
                some_of(&others),
                some_of(&names)
            ),
        ));
    }
    if !missing.is_empty() {
        let genes: usize = missing.values().map(|wanted| wanted.genes).sum();
        let hint = if others.is_empty() {
            String::new()
        } else {
            format!("; the genome has {} besides", some_of(&others))
        };
        notices.push(Notice::warning(format!(
            "{genes} genes are left out, as the genome lacks their chromosomes: {}{hint}",
            some_of(&names)
        )));
        let is_read = |promoter: &Promoter| {
            promoter
                .stretches
                .iter()
                .any(|stretch| promoters.bases[stretch.clone()].iter().any(|&base| base != UNKNOWN))
        };
        promoters.list.retain(is_read);
    }
    Ok(promoters)
}
