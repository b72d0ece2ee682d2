//! What a fit supports and what it assumed, in plain words.

use crate::Notice;
use crate::methods::bayes::Bayes;
use crate::model::{Calibration, Edge, Support, Transform, Verdict};
use crate::statistics::mean;

/// So many of the best edges speak for the whole ranking.
const HEAD: usize = 10;
/// Their mean score must reach this for the ranking to be worth following up.
const PROMISING: f64 = 0.35;
/// Fewer selected edges make no network, unless there are hardly more targets.
const FEWEST_EDGES: usize = 5;
/// The verdict describes the data, so it counts the edges at this rate, whichever one is asked for.
const REFERENCE_RATE: f64 = 0.1;
/// Above this share, co-expression is worth a word.
const DOUBTFUL: f64 = 0.15;

/// `edges` are ranked and selected.
pub(crate) fn judge(bayes: &Bayes, edges: &[Edge], calibration: &Calibration) -> Verdict {
    let passing = &edges[..edges.partition_point(|edge| edge.q_value.is_some_and(|q| q <= REFERENCE_RATE))];
    let mut targets: Vec<usize> = passing.iter().map(|edge| edge.target).collect();
    targets.sort_unstable();
    targets.dedup();
    let head: Vec<f64> = edges.iter().take(HEAD).map(|edge| edge.score).collect();
    let (count, all) = (passing.len(), bayes.context.data.targets.len());
    let few = match count {
        0 => "No edge passes".to_owned(),
        1 => "Only one edge passes".to_owned(),
        _ => format!("Only {count} edges pass"),
    } + &format!(" at a false discovery rate of {REFERENCE_RATE}.");

    let (support, mut summary) = if count >= FEWEST_EDGES.min(all.div_ceil(2)) {
        let text = format!(
            "The data support a network of {count} edges, of which about {:.0} are expected to be false. \
             It reaches {} of the {all} targets; an edge that is missing may still be real.",
            expected_false(passing),
            targets.len()
        );
        (Support::Network, text)
    } else if count > 0 || mean(&head) >= PROMISING {
        let text = format!(
            "The data support only a ranking of hypotheses. {few} If these genes regulate each other at all, \
             about {:.0} of the {} best edges should be real.",
            head.iter().sum::<f64>(),
            head.len()
        );
        (Support::Ranking, text)
    } else {
        (
            Support::Nothing,
            format!("The data support no network, and even the best edges are probably false. {few}"),
        )
    };
    if 2 * passing.iter().filter(|edge| edge.leans_on_prior).count() > count {
        let known = passing.iter().filter(|edge| edge.known).count();
        summary += &format!(
            " It leans on the prior, with {known} known edges at work and {} new ones.",
            count - known
        );
    } else {
        summary += &limits(bayes, calibration);
    }
    let selected = &edges[..edges.partition_point(|edge| edge.selected)];
    if selected.len() != count {
        summary += &format!(
            " At the rate of {} that was asked for, the selection has {}, with about {:.0} false.",
            bayes.settings.fdr,
            selected.len(),
            expected_false(selected)
        );
    }
    Verdict { support, summary, advice: advice(bayes, calibration) }
}

fn expected_false(edges: &[Edge]) -> f64 {
    edges.iter().fold(0.0, |sum, edge| sum + 1.0 - edge.score)
}

/// What holds the scores down, if anything does.
fn limits(bayes: &Bayes, calibration: &Calibration) -> String {
    let Calibration { instantaneous_ratio: ratio, unlisted_ratio, .. } = *calibration;
    if bayes.context.data.course.design().pseudotime {
        return " Pseudotime seldom shows which gene of a pair leads, so no edge can score much above a half.".into();
    }
    let without_lag = (ratio > DOUBTFUL).then(|| {
        format!(
            " {:.0}% of the best fits show no lag between regulator and target, as when both follow a hidden cause.",
            100.0 * ratio / (1.0 + ratio)
        )
    });
    let unlisted = unlisted_ratio.filter(|&ratio| ratio > DOUBTFUL).map(|ratio| {
        format!(" A gene that is not on the regulator list explains {:.0} targets for every 100 that a listed one does.", 100.0 * ratio)
    });
    without_lag.into_iter().chain(unlisted).collect()
}

/// What this design lacks, in the order of how much it helps.
fn advice(bayes: &Bayes, calibration: &Calibration) -> Vec<String> {
    let fooled = calibration.coexpression_share > DOUBTFUL;
    let context = &bayes.context;
    let (data, layout) = (context.data, &context.layout);
    let longest = layout.series.iter().map(|rows| rows.len()).max().unwrap_or_default();
    let unlisted = data.regulators.len() > 200 && data.regulators.len() >= data.targets.len();
    let lacks = [
        (unlisted, "Name the genes that can regulate, such as transcription factors, with ⟦regulators⟧."),
        (
            fooled && data.prior.is_empty(),
            "Give known edges with ⟦prior⟧: a regulator's known targets show its activity where its own mRNA does not.",
        ),
        (
            fooled || layout.series.len() < 5,
            "Add series with different stimuli. Regulators that always move together cannot be told apart.",
        ),
        (
            layout.perturbed.is_empty(),
            "Add knockouts or knockdowns of the leading regulators; they show the direction of an edge.",
        ),
        (
            longest < 10 || calibration.instantaneous_ratio > DOUBTFUL,
            "Sample more time points, most densely just after the stimulus.",
        ),
        (
            layout.rows.iter().all(|row| row.samples.len() == 1),
            "Add replicates, which tell noise from signal.",
        ),
    ];
    lacks.into_iter().filter(|lack| lack.0).take(3).map(|lack| lack.1.to_owned()).collect()
}

/// What the marginal likelihood chose.
pub(crate) fn notices(bayes: &Bayes) -> Vec<Notice> {
    let Bayes { context, settings, .. } = bayes;
    let (data, mut notices) = (context.data, Vec::new());
    match context.standards[data.targets[0]].map(|standard| standard.transform) {
        Some(Transform::Log { .. }) => notices
            .push(Notice::note("the values are modelled as logarithms, on which their noise is most even")),
        Some(Transform::SquareRoot { .. }) => notices
            .push(Notice::note("the values are modelled as square roots, on which their noise is most even")),
        _ => {}
    }
    let unit = data.course.design().unit.map_or("time units", |unit| unit.symbol());
    notices.push(Notice::note(match context.duration * context.layout.step {
        0.0 => "the genes show no sign of a stimulus that starts with the series".to_owned(),
        f64::INFINITY => "some genes seem to feel a stimulus throughout their series".to_owned(),
        duration => format!(
            "some genes seem to feel a stimulus for the first {} {unit} of their series",
            duration as f32
        ),
    }));
    notices.extend(context.period.map(|period| {
        let period = period * context.layout.step;
        let digits = (1.0 - period.log10().floor()).max(0.0) as usize;
        Notice::note(format!("many genes share a rhythm of about {period:.digits$} {unit}; following it is no evidence of an edge"))
    }));
    if settings.all_edges && bayes.most_edges() < data.regulators.len() {
        let text = format!(
            "all pairs would be too many, so each target keeps its {} best edges",
            bayes.most_edges()
        );
        notices.push(Notice::warning(text));
    }
    notices
}
