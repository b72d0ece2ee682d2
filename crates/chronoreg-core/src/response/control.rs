//! What each series is compared with.

use crate::data::{Design, Series};
use crate::{Error, Notice, Result, some_of};

/// Names that say that nothing was done.
const UNTREATED: &str = "mock vehicle veh dmso pbs saline sham untreated nontreated notreatment unstimulated \
                         unstim nostim uninfected uninduced unstressed";
/// These may also stand for a genotype or an siRNA, as in `control_LPS`, so they count only as a whole name.
const CONTROL: &str = "control controls ctrl ctl ctr cntrl con";

/// A series, and the series whose levels are subtracted from it.
#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    pub series: Series,
    /// The name of what it is compared with, unless that is its own start.
    pub control: Option<String>,
    /// Other series, each with its coefficient.
    pub others: Vec<(Series, f64)>,
}

/// Every series that is no control, with its own. `stated` is the user's choice for all.
pub(crate) fn comparisons(
    design: &Design,
    stated: Option<&str>,
    notices: &mut Vec<Notice>,
) -> Result<Vec<Comparison>> {
    let all = design.series();
    let controls = Controls::new(design, &all, stated)?;
    let mut comparisons = Vec::new();
    for (index, series) in all.iter().enumerate() {
        let alone = Comparison { series: series.clone(), control: None, others: Vec::new() };
        match controls.of[index].map(|control| (against(series, &all[control]), &all[control])) {
            Some((Some(comparison), _)) => comparisons.push(comparison),
            Some((None, control)) if controls.stated => return Err(no_overlap(series, control, &all)),
            Some((None, _)) => comparisons.push(alone),
            None if controls.is_used(index, &all) => {}
            None => comparisons.push(alone),
        }
    }
    let (kept, single): (Vec<_>, Vec<_>) =
        comparisons.into_iter().partition(|c| c.control.is_some() || c.series.points.len() > 1);
    if !single.is_empty() {
        let names: Vec<&str> = single.iter().map(|c| c.series.name.as_str()).collect();
        notices.push(Notice::note(format!("no responses for series with one time: {}", some_of(&names))));
    }
    let mut guessed: Vec<&str> = kept.iter().filter_map(|c| c.control.as_deref()).collect();
    guessed.sort_unstable();
    guessed.dedup();
    if !controls.stated && !guessed.is_empty() {
        notices.push(Notice::note(format!(
            "taken as the control, by its name: {}; ⟦control=none⟧ compares each series with its own start",
            some_of(&guessed)
        )));
    }
    Ok(kept)
}

/// The series `first` against `second`. Where each has a control of its own, their responses are compared.
pub(crate) fn between(
    design: &Design,
    stated: Option<&str>,
    first: &str,
    second: &str,
) -> Result<Comparison> {
    let all = design.series();
    let (a, b) = (find(&all, first, "series")?, find(&all, second, "series")?);
    if a == b {
        return Err(Error::Input(format!("name two different series; the series are {}", listed(&all))));
    }
    let mut comparison = against(&all[a], &all[b]).ok_or_else(|| no_overlap(&all[a], &all[b], &all))?;
    let controls = Controls::new(design, &all, stated)?.of;
    if let (Some(own), Some(other), false) = (controls[a], controls[b], comparison.others.is_empty())
        && ![other, b].contains(&own)
        && other != a
    {
        let mut both = comparison.clone();
        both.others.extend([(all[own].clone(), -1.0), (all[other].clone(), 1.0)]);
        if both.shared_times().len() > 1 {
            comparison = both;
        }
    }
    Ok(comparison)
}

impl Comparison {
    /// The times of the series that lie within the span of all the others.
    pub(crate) fn shared_times(&self) -> Vec<f64> {
        let within = |time: f64, other: &Series| span(other).0 <= time && time <= span(other).1;
        let times = self.series.times().into_iter();
        times.filter(|&time| self.others.iter().all(|(other, _)| within(time, other))).collect()
    }
}

/// `None` if the two share no span of time.
fn against(series: &Series, control: &Series) -> Option<Comparison> {
    let mut comparison =
        Comparison { series: series.clone(), control: Some(control.name.clone()), others: Vec::new() };
    // Untreated samples from before the treatment are the start of the series.
    if let [start] = &control.points[..]
        && (start.time < span(series).0 || start.time == span(series).0 && series.points.len() > 1)
    {
        if start.time < span(series).0 {
            comparison.series.points.insert(0, start.clone());
        } else {
            let first = &mut comparison.series.points[0].samples;
            first.extend(&start.samples);
        }
        return Some(comparison);
    }
    comparison.others.push((control.clone(), -1.0));
    let shared = comparison.shared_times();
    let whole = shared.len() == series.points.len() && shared[0] > span(control).0.min(0.0);
    (shared.len() > 1 || whole).then_some(comparison)
}

/// For each series, the index of its control.
struct Controls {
    of: Vec<Option<usize>>,
    /// Whether the user named them.
    stated: bool,
}

impl Controls {
    fn new(design: &Design, all: &[Series], stated: Option<&str>) -> Result<Self> {
        let is_series = |name: &str| all.iter().any(|series| series.name == name);
        let of = match stated {
            Some(name) if name.eq_ignore_ascii_case("none") && !is_series(name) => vec![None; all.len()],
            Some(name) if all.len() == 1 && is_series(name) => {
                return Err(Error::Input(format!(
                    "{name} is the only series, so it cannot be a control; leave out ⟦control⟧ to compare it \
                     with its start"
                )));
            }
            Some(name) => vec![Some(find(all, name, "control")?); all.len()],
            None if design.controls.is_empty() => by_name(all),
            None => (all.iter())
                .map(|series| {
                    design.controls.get(&series.name).map(|name| find(all, name, "control")).transpose()
                })
                .collect::<Result<_>>()?,
        };
        let of = of.into_iter().enumerate().map(|(index, control)| control.filter(|&c| c != index)).collect();
        Ok(Self { of, stated: stated.is_some() || !design.controls.is_empty() })
    }

    fn is_used(&self, control: usize, all: &[Series]) -> bool {
        all.iter()
            .zip(&self.of)
            .any(|(series, of)| *of == Some(control) && against(series, &all[control]).is_some())
    }
}

/// The one series that is plainly a control or else, as with `WT_mock` for `WT_LPS`, the one whose name
/// has a word for no treatment in the place of the treatment.
fn by_name(all: &[Series]) -> Vec<Option<usize>> {
    let words: Vec<Vec<String>> = (all.iter())
        .map(|series| series.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()))
        .map(|words| words.map(str::to_lowercase).collect())
        .collect();
    let among = |list: &str, word: &str| list.split_whitespace().any(|known| known == word);
    let only = |fits: &dyn Fn(&[String]) -> bool| {
        let mut found = (0..all.len()).filter(|&other| fits(&words[other]));
        found.next().filter(|_| found.next().is_none())
    };
    let known = |word: &str| among(UNTREATED, word) || among(CONTROL, word);
    let plain =
        only(&|name| known(&name.concat()) || !name.is_empty() && name.iter().all(|word| known(word)));
    let matched = |own: &[String]| {
        only(&|name| {
            let mut differing = name.iter().zip(own).filter(|(theirs, ours)| theirs != ours);
            name.len() == own.len()
                && differing.next().is_some_and(|(theirs, ours)| among(UNTREATED, theirs) && !known(ours))
                && differing.next().is_none()
        })
    };
    words.iter().map(|own| plain.or_else(|| matched(own))).collect()
}

fn find(all: &[Series], name: &str, role: &str) -> Result<usize> {
    let exact = all.iter().position(|series| series.name == name);
    let alike: Vec<usize> =
        (0..all.len()).filter(|&i| all[i].name.eq_ignore_ascii_case(name.trim())).collect();
    exact.or(alike.first().copied().filter(|_| alike.len() == 1)).ok_or_else(|| {
        Error::Input(match all {
            [only] if only.name.is_empty() => format!(
                "there is no {role} {name}: all samples form one series; a sample sheet with a `series` column \
                 tells conditions apart"
            ),
            _ => format!("there is no {role} {name}; the series are {}", listed(all)),
        })
    })
}

fn no_overlap(series: &Series, control: &Series, all: &[Series]) -> Error {
    let described = |series: &Series| format!("{} ({} to {})", series.name, span(series).0, span(series).1);
    Error::Input(format!(
        "{} shares no span of time with {}, so they cannot be compared; the series are {}",
        described(series),
        described(control),
        listed(all)
    ))
}

fn listed(all: &[Series]) -> String {
    all.iter().map(|series| series.name.as_str()).collect::<Vec<_>>().join(", ")
}

fn span(series: &Series) -> (f64, f64) {
    (series.points[0].time, series.points[series.points.len() - 1].time)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Sample;

    fn design(series: &[(&str, &[f64])]) -> Design {
        let samples = series.iter().flat_map(|(name, times)| {
            times.iter().map(|&time| Sample { series: (*name).into(), time: Some(time), ..Sample::default() })
        });
        Design { samples: samples.collect(), ..Design::default() }
    }

    fn pairs(names: &[&str], stated: Option<&str>) -> Vec<String> {
        let series: Vec<(&str, &[f64])> = names.iter().map(|&name| (name, &[0.0, 1.0][..])).collect();
        let found = comparisons(&design(&series), stated, &mut Vec::new()).unwrap();
        found
            .iter()
            .map(|c| format!("{}/{}", c.series.name, c.control.as_deref().unwrap_or("start")))
            .collect()
    }

    #[test]
    fn only_a_plain_control_is_taken_by_its_name() {
        assert_eq!(pairs(&["LPS", "Mock"], None), ["LPS/Mock"]);
        assert_eq!(pairs(&["LPS", "vehicle control"], None), ["LPS/vehicle control"]);
        assert_eq!(pairs(&["LPS", "Mock"], Some("none")), ["LPS/start", "Mock/start"]);
        assert_eq!(pairs(&["a", "dmso", "mock"], None), ["a/start", "dmso/start", "mock/start"]);
        assert_eq!(pairs(&["control_LPS", "ko_LPS"], None), ["control_LPS/start", "ko_LPS/start"]);
        assert_eq!(
            pairs(&["KO_LPS", "KO_PBS", "WT_LPS", "WT_PBS"], None),
            ["KO_LPS/KO_PBS", "WT_LPS/WT_PBS"]
        );
    }

    #[test]
    fn a_control_from_before_the_treatment_is_its_start() {
        let found = comparisons(&design(&[("a", &[2.0, 4.0]), ("untreated", &[0.0])]), None, &mut Vec::new());
        assert_eq!(found.unwrap()[0].series.times(), [0.0, 2.0, 4.0]);
    }

    #[test]
    fn a_control_that_cannot_serve_is_refused_with_the_series_found() {
        let apart = design(&[("early", &[0.0, 1.0]), ("late", &[5.0, 6.0])]);
        for (name, cause) in [("early", "shares no span"), ("mock", "no control mock")] {
            let message = comparisons(&apart, Some(name), &mut Vec::new()).unwrap_err().to_string();
            assert!(message.contains(cause) && message.contains("early, late"), "{message}");
        }
    }
}
