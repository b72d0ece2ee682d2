//! From the attributes to the samples: their times, series, replicates, batches and perturbations.

use std::collections::{HashMap, HashSet};

use chronoreg_core::data::{Perturbation, PerturbationKind, Sample};

use super::factors::Factors;
use super::time_column::Timing;
use super::{Attribute, Attributes, Origin, SampleMap, controls, series};
use crate::Result;
use crate::read::Options;
use crate::read::number::quoted;
use crate::read::vocabulary::{Role, is_among, key};

const KINDS: [(PerturbationKind, &str); 3] = [
    (PerturbationKind::Knockout, "knockout knockouts ko deletion deleted"),
    (PerturbationKind::Knockdown, "knockdown knockdowns kd rnai sirna shrna crispri"),
    (PerturbationKind::Overexpression, "overexpression overexpressed overexpress oe ox crispra"),
];
const UNPERTURBED: &str = "wt wildtype control ctrl no false";

impl Attributes<'_> {
    /// The design that an expression table gives by itself.
    pub fn sample_map(&self, options: &Options) -> Result<SampleMap> {
        let mut map = self.design(options, false)?;
        let names = self.names(&map);
        map.samples.iter_mut().for_each(|(at, sample)| sample.name.clone_from(&names[*at]));
        Ok(map)
    }

    /// The design, with samples yet unnamed. A sample sheet with a column of times overrides the names.
    pub(super) fn design(&self, options: &Options, is_sheet: bool) -> Result<SampleMap> {
        let Timing { times, kept, pseudotime, column, names, origin } = self.timing(options, is_sheet)?;
        let names_count = !is_sheet || column.is_none();
        let named = names.as_ref().map(|(it, groups)| Attribute {
            values: groups.iter().map(|group| group.series.clone()).collect(),
            ..it.of_samples(&[])
        });
        let named = named.as_ref().map(|named| (named, names_count));
        let factors = Factors::find(self, (&times.values, pseudotime), named, options)?;
        let in_name = |at: usize| names.as_ref().filter(|_| names_count)?.1[at].replicate.clone();
        let replicates: Vec<Option<String>> = (0..self.count())
            .map(|at| factors.pairing.and_then(|it| it.label(at)).or_else(|| in_name(at)))
            .collect();
        // A culture that is followed over time is named at every time, and is not the only one.
        let timed = || {
            replicates.iter().zip(&times.values).filter(|(_, time)| time.is_some()).map(|(label, _)| label)
        };
        let followed = is_sheet || timed().all(Option::is_some) && timed().collect::<HashSet<_>>().len() > 1;
        let sample = |at: usize| {
            let sample = Sample {
                series: factors.series[at].clone(),
                time: times.values[at],
                replicate: replicates[at].clone().filter(|_| followed),
                batch: factors.batch.and_then(|it| it.label(at)),
                perturbations: self.perturbations(at)?,
                ..Sample::default()
            };
            Ok((at, sample))
        };
        let mut samples = (0..self.count()).filter(|&at| kept[at]).map(sample).collect::<Result<Vec<_>>>()?;
        series::share_starts(self, &mut samples)?;
        let controls = controls::read(self, &factors.series, &samples)?;
        let origin = Origin { times: origin, attributes: factors.describe() };
        Ok(SampleMap { samples, unit: times.unit, pseudotime, controls, origin })
    }

    /// The genes are as typed, and are looked up later.
    fn perturbations(&self, at: usize) -> Result<Vec<Perturbation>> {
        let Some(genes) = self.with(Role::Perturbed).next() else { return Ok(Vec::new()) };
        let stated = |it: &Attribute| it.label(at).filter(|cell| !is_among(&key(cell), UNPERTURBED));
        let word = self.with(Role::Perturbation).next().and_then(stated);
        let kind = word.as_ref().and_then(|word| KINDS.iter().find(|(_, names)| is_among(&key(word), names)));
        let choices = "knockout, knockdown or overexpression";
        match (stated(genes), kind, &word) {
            (Some(gene), Some(&(kind, _)), _) => Ok(vec![Perturbation { gene, kind }]),
            (Some(_), None, Some(word)) => {
                Err(self.error_at(at, format!("the perturbation {} is not {choices}", quoted(word))))
            }
            (Some(gene), None, None) => Err(self.error_at(
                at,
                format!("{gene} is perturbed, but not how; write {choices} under \"perturbation\""),
            )),
            (None, Some(_), _) => {
                Err(self.error_at(at, "a perturbation has no gene; name it under \"perturbed\""))
            }
            (None, None, _) => Ok(Vec::new()),
        }
    }

    /// A name of its own for each sample, since one name means one shared sample.
    fn names(&self, map: &SampleMap) -> Vec<String> {
        let given = self.with(Role::Sample).chain(self.with(Role::Blank)).next();
        let mut names = vec![String::new(); self.count()];
        let mut uses: HashMap<String, usize> = HashMap::new();
        for (at, sample) in &map.samples {
            if names[*at].is_empty() {
                let made = || {
                    let time = sample.time.map_or("steady".into(), |time| format!("t{time}"));
                    let parts = [&sample.series, &time, sample.replicate.as_deref().unwrap_or_default()];
                    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_")
                };
                let name = given.and_then(|it| it.label(*at)).unwrap_or_else(made);
                let count = *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
                names[*at] = if count > 1 { format!("{name} (copy {count})") } else { name };
            }
        }
        names
    }
}
