//! What a fit supports and what it assumed, in plain words.

use crate::Notice;
use crate::methods::bayes::Bayes;
use crate::methods::bayes::calibration::decoy::FEWEST_GENES;
use crate::methods::bayes::calibration::shrinkage::HOPELESS_SHARE;
use crate::model::{Edge, Support, Transform, Verdict};
use crate::statistics::mean;

/// So many of the best edges speak for the whole ranking.
const HEAD: usize = 10;
/// Their mean score must reach this for the ranking to be worth following up.
const PROMISING: f64 = 0.35;
/// Fewer selected edges make no network, unless there are hardly more targets.
const FEWEST_EDGES: usize = 5;
/// Above this share, the decoys' success is worth a word.
const DOUBTFUL: f64 = 0.3;

/// `edges` are ranked and selected.
pub(crate) fn judge(bayes: &Bayes, edges: &[Edge], decoy_share: Option<f64>) -> Verdict {
    let selected = &edges[..edges.partition_point(|edge| edge.selected)];
    let mut targets: Vec<usize> = selected.iter().map(|edge| edge.target).collect();
    targets.sort_unstable();
    targets.dedup();
    let head: Vec<f64> = edges.iter().take(HEAD).map(|edge| edge.score).collect();
    let (count, all) = (selected.len(), bayes.context.data.targets.len());
    let promise = format!(
        "If these genes regulate each other at all, about {:.0} of the {} best edges should be real.",
        head.iter().sum::<f64>(),
        head.len()
    );
    let passing = match count {
        0 => "No edge passes".to_owned(),
        1 => "Only one edge passes".to_owned(),
        _ => format!("Only {count} edges pass"),
    } + &format!(" at a false discovery rate of {}.", bayes.settings.fdr);

    let (support, mut summary) = if count >= FEWEST_EDGES.min(all.div_ceil(2)) {
        let false_edges: f64 = selected.iter().map(|edge| 1.0 - edge.score).sum();
        let text = format!(
            "The data support a network of {count} edges, of which about {false_edges:.0} are expected to be false. \
             It reaches {} of the {all} targets; an edge that is missing may still be real.",
            targets.len()
        );
        (Support::Network, text)
    } else if count > 0 || mean(&head) >= PROMISING {
        (Support::Ranking, format!("The data support only a ranking of hypotheses. {passing} {promise}"))
    } else {
        (
            Support::Nothing,
            format!("The data support no network, and the ranking is close to guessing. {passing}"),
        )
    };
    if bayes.context.data.course.design().pseudotime {
        summary +=
            " Pseudotime seldom shows which gene of a pair leads, so the scores are at most half trusted.";
    }
    let fooled = decoy_share.is_some_and(|share| share > DOUBTFUL);
    let from_prior = selected.iter().filter(|edge| edge.leans_on_prior).count();
    summary += &match decoy_share {
        _ if 2 * from_prior > count => {
            let known = selected.iter().filter(|edge| edge.known).count();
            format!(" It leans on the prior, with {known} known edges at work and {} new ones.", count - known)
        }
        None => format!(
            " The scores could not be checked against decoy regulators, which needs {FEWEST_GENES} genes."
        ),
        Some(HOPELESS_SHARE..) => {
            " Decoy regulators, which only look like these genes, explain the data about as well as the real ones."
                .into()
        }
        Some(share) if fooled => format!(
            " Decoy regulators, which only look like these genes, won {:.0} edges for every 100 that real ones won. \
             The scores are lowered for that, and may still be too high.",
            100.0 * share
        ),
        Some(_) => String::new(),
    };
    Verdict { support, summary, advice: advice(bayes, fooled) }
}

/// What this design lacks, in the order of how much it helps.
fn advice(bayes: &Bayes, fooled: bool) -> Vec<String> {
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
        (longest < 10, "Sample more time points, most densely just after the stimulus."),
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
