//! What was found, in a sentence or two.

use std::collections::BTreeSet;

use super::{Candidate, Contrast, shortlist};
use crate::notice::with_commas;
use crate::prepare::Dataset;
use crate::some_of;

/// The headline tells of this many series, those in which most genes respond.
const SERIES: usize = 3;
/// It names this many groups of drivers in each.
const GROUPS: usize = 4;

/// How many genes respond, and which regulators drive them in what order.
pub fn headline(data: &Dataset, contrasts: &[Contrast]) -> String {
    let genes: BTreeSet<usize> =
        contrasts.iter().flat_map(|c| c.response.responders()).map(|gene| gene.gene).collect();
    let count = |count: usize| match count {
        0 => "No gene responds".to_owned(),
        1 => "1 gene responds".to_owned(),
        _ => format!("{} genes respond", with_commas(count)),
    };
    let untested = contrasts.iter().all(|contrast| !contrast.response.test.is_valid());
    let mut text = count(genes.len()) + if untested { " twofold (not tested)" } else { "" };
    if let [only] = contrasts {
        text.extend(only.response.control.iter().map(|control| format!(" against {control}")));
        text.extend(order_of_drivers(data, only).map(|order| format!("; {order}")));
    } else {
        let responding = contrasts.iter().filter(|contrast| contrast.response.responders().next().is_some());
        let mut largest: Vec<&Contrast> = responding.collect();
        if !genes.is_empty() {
            text += &format!(" in {} of {} series", largest.len(), contrasts.len());
        }
        largest.sort_by_key(|contrast| std::cmp::Reverse(contrast.response.responders().count()));
        let told = largest
            .iter()
            .filter_map(|c| Some(format!(". In {}: {}", c.response.series, order_of_drivers(data, c)?)));
        text.extend(told.take(SERIES));
    }
    text + "."
}

/// The best groups of drivers by their onsets, as in "first RELA up at 1 h; then STAT1 up at 4 h". One comes
/// after others only if the intervals of their onsets are apart. `None` if no regulator has responding targets.
pub fn order_of_drivers(data: &Dataset, contrast: &Contrast) -> Option<String> {
    let mut leaders = shortlist(contrast);
    let name = |candidate: &Candidate| {
        let (driver, regulators) = (candidate.driver, data.prior.regulators());
        let second = candidate
            .close_rival()
            .map_or(String::new(), |rival| format!("/{}", regulators[rival.regulator].name));
        format!("{}{second} {}", regulators[driver.regulator].name, driver.direction.way())
    };
    let names = |candidates: &[Candidate]| some_of(&candidates.iter().map(name).collect::<Vec<_>>());
    let best = leaders.first()?.driver.score;
    if !leaders.iter().any(Candidate::is_selected) {
        let caveat = if contrast.response.test.is_valid() {
            "no driver is significant"
        } else {
            "drivers cannot be tested"
        };
        return Some(format!("{caveat}, and the ranking is led by {}", names(&leaders)));
    }
    // A regulator with under a fifth of the best one's log odds is a detail.
    let least = leaders.iter().find(|candidate| candidate.is_selected())?.driver.score.min(best / 5.0);
    leaders.retain(|candidate| candidate.driver.score >= least);
    let (mut leaders, others): (Vec<_>, Vec<_>) = leaders.into_iter().partition(Candidate::is_selected);
    leaders.truncate(GROUPS);
    let unproven =
        (!others.is_empty()).then(|| format!("; ranked high but not significant: {}", names(&others)));
    leaders.sort_by(|a, b| a.driver.timing.onset.total_cmp(&b.driver.timing.onset));
    let precedes = |a: &Candidate, b: &Candidate| a.driver.timing.precedes(&b.driver.timing);
    let is_apart =
        |k: usize| leaders[..k].iter().all(|early| leaders[k..].iter().all(|late| precedes(early, late)));
    let cuts: Vec<usize> = (0..=leaders.len()).filter(|&k| is_apart(k)).collect();
    let dated = |candidate: &Candidate| {
        format!(
            "{} at {}",
            name(candidate),
            data.course.design().describe_time(candidate.driver.timing.onset)
        )
    };
    let waves: Vec<String> = cuts
        .windows(2)
        .map(|cut| some_of(&leaders[cut[0]..cut[1]].iter().map(dated).collect::<Vec<_>>()))
        .collect();
    let first = if waves.len() > 1 { "first " } else { "" };
    Some(format!("{first}{}{}", waves.join("; then "), unproven.unwrap_or_default()))
}
