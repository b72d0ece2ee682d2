//! Where the kinetic model's edges are joined with a prior, and the new ones get terms.

use faer::Mat;
use rayon::prelude::*;

use super::edges::Scored;
use crate::contrast::Contrast;
use crate::methods::bayes::Bayes;
use crate::model::kinetic::{Activity, Term};
use crate::model::{Edge, Shape};
use crate::regulon::{Evidence, LEADING, Regulons};

/// Rescores the edges of each of the dataset's targets, if there is a prior. Terms that act through
/// an activity are not ready for use before [`activities`].
pub(super) fn join<'a>(
    bayes: &Bayes<'a>,
    contrasts: &[Contrast],
    scored: &mut [Vec<Scored>],
) -> Option<Regulons<'a>> {
    let (context, data) = (&bayes.context, bayes.context.data);
    if data.prior.is_empty() {
        return None;
    }
    let mut courses = Mat::zeros(context.layout.rows.len(), data.status.len());
    for gene in (0..data.status.len()).filter(|&gene| context.standards[gene].is_some()) {
        let course = context.course(gene);
        courses.col_as_slice_mut(gene).iter_mut().zip(course).for_each(|(level, own)| *level = own as f32);
    }
    let mut kinetic = vec![Vec::new(); data.status.len()];
    for (&target, scored) in data.targets.iter().zip(&*scored) {
        kinetic[target] = scored.iter().take(LEADING).map(|scored| scored.edge).collect();
    }
    let (settings, most_edges) = (bayes.settings, bayes.most_edges());
    let regulons = Regulons::learn(Evidence { data, settings, contrasts, courses, kinetic, most_edges });
    scored.par_iter_mut().zip(&data.targets).for_each(|(scored, &target)| {
        let edges = regulons.edges(target, scored.iter().map(|scored| scored.edge));
        let with_term = |(edge, kinetic): (Edge, Option<usize>)| match kinetic {
            Some(at) => Scored { edge, ..scored[at] },
            None => {
                // An activity is read off targets, so it has any delay and any threshold in it already.
                let (regulator, shape) = (edge.regulator, Shape::Linear);
                let coefficient = edge.score * edge.effect / 2.0;
                let term = Term { regulator, activity: Some(0), delayed: false, shape, coefficient };
                Scored { edge, ceiling: 0.0, term }
            }
        };
        *scored = edges.into_iter().map(with_term).collect();
    });
    Some(regulons)
}

/// The activities that the `selected` terms act through, to which these then refer.
pub(super) fn activities(bayes: &Bayes, regulons: &Regulons, selected: &mut [Vec<Term>]) -> Vec<Activity> {
    let mut terms: Vec<&mut Term> =
        selected.iter_mut().flatten().filter(|term| term.activity.is_some()).collect();
    terms.sort_by_key(|term| term.regulator);
    let of_regulator = |(number, terms): (u32, &mut [&mut Term])| {
        terms.iter_mut().for_each(|term| term.activity = Some(number));
        let (regulator, mut levels) = (terms[0].regulator, vec![0.0; bayes.context.layout.weights.len()]);
        for &(gene, loading) in regulons.activity(regulator) {
            let own = levels.iter_mut().zip(bayes.context.levels(gene));
            own.filter(|(_, level)| !level.is_nan())
                .for_each(|(sum, level)| *sum += f64::from(loading) * level);
        }
        Activity::standardised(regulator, &levels)
    };
    (0..).zip(terms.chunk_by_mut(|a, b| a.regulator == b.regulator)).map(of_regulator).collect()
}
