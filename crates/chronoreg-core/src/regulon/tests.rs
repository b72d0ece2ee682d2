//! Conclusions under priors of every quality, on generated networks.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::Unattended;
use crate::data::{Experiment, KnownEdge, Prior, PriorEdge, PriorRegulator};
use crate::generate::{Generated, Plan, generate};
use crate::methods::fit;
use crate::model::{Dynamics, Edge, Model};
use crate::prepare::prepare;
use crate::random::stream;
use crate::settings::Settings;

/// Regulators that act through their mRNA.
fn transcribed(seed: u64) -> Generated {
    generate(&Plan { genes: 120, regulators: Some(12), seed, ..Plan::default() }).unwrap()
}

/// Regulators that each series switches while their mRNA stays as it was.
fn switched(seed: u64) -> Generated {
    let times = (0..7).map(f64::from).collect();
    generate(&Plan {
        genes: 300,
        regulators: Some(10),
        drivers: 2,
        series: 4,
        replicates: 2,
        times,
        seed,
        ..Plan::default()
    })
    .unwrap()
}

fn infer_with(generated: &Generated, sources: &[&[KnownEdge]], settings: &Settings) -> Model {
    let genes = generated.experiment.course.genes().iter().enumerate();
    let regulators =
        genes.map(|(row, gene)| PriorRegulator { name: gene.id.clone(), genes: vec![row] }).collect();
    let edges = sources.iter().enumerate().flat_map(|(source, edges)| {
        edges.iter().map(move |&KnownEdge { regulator, target, sign, weight }| PriorEdge {
            regulator,
            target,
            sign,
            weight,
            source,
        })
    });
    let prior = Prior::new(vec!["source".into(); sources.len()], regulators, edges.collect());
    let data = prepare(Experiment { prior, ..generated.experiment.clone() }, settings).unwrap();
    fit(data, settings, &Unattended).unwrap()
}

fn infer(generated: &Generated, sources: &[&[KnownEdge]]) -> Model {
    infer_with(generated, sources, &Settings::default())
}

/// The true edges, all of one weight, with a random target in this `share`.
fn spoilt(generated: &Generated, share: f64) -> Vec<KnownEdge> {
    let (random, genes) = (&mut stream(1, "spoilt", 0), generated.experiment.course.genes().len());
    let spoil = |edge: &KnownEdge| {
        let target = if random.random_bool(share) { random.random_range(0..genes) } else { edge.target };
        KnownEdge { target, weight: 1.0, ..*edge }
    };
    generated.edges.iter().map(spoil).collect()
}

fn of_even_targets(generated: &Generated) -> Vec<KnownEdge> {
    spoilt(generated, 0.0).into_iter().filter(|edge| edge.target % 2 == 0).collect()
}

fn truth<'a>(generated: &'a Generated, edge: &Edge) -> Option<&'a KnownEdge> {
    generated
        .edges
        .iter()
        .find(|true_edge| (true_edge.regulator, true_edge.target) == (edge.regulator, edge.target))
}

/// The selected edges that owe their score to the prior. The kinetic model's own have their own tests.
fn from_prior(model: &Model) -> impl Iterator<Item = &Edge> {
    model.selected().filter(|edge| edge.leans_on_prior)
}

#[test]
fn known_targets_reveal_the_other_targets_of_a_regulator_whose_mrna_is_silent() {
    let (mut new, mut right) = (0, 0);
    for generated in (1..=3).map(switched) {
        let model = infer(&generated, &[&of_even_targets(&generated)]);
        let is_right =
            |edge: &&Edge| truth(&generated, edge).is_some_and(|known| known.sign == Some(edge.sign()));
        new += from_prior(&model).filter(|edge| !edge.known).count();
        right += from_prior(&model).filter(|edge| !edge.known).filter(is_right).count();
        let check = model.findings.prior_check.unwrap();
        assert!(check.informative && check.aupr > 1.5 * check.aupr_by_size, "{check:?}");
    }
    assert!(right > 30 && 100 * right >= 85 * new, "{right} of {new}");
}

#[test]
fn a_shuffled_prior_changes_no_score() {
    for generated in [transcribed(1), switched(1)] {
        let mut targets = Vec::from_iter(0..generated.experiment.course.genes().len());
        targets.shuffle(&mut stream(1, "shuffled", 0));
        let prior: Vec<_> =
            generated.edges.iter().map(|edge| KnownEdge { target: targets[edge.target], ..*edge }).collect();
        let (misled, unaided) = (infer(&generated, &[&prior]).findings, infer(&generated, &[]).findings);
        assert!(!misled.prior_check.unwrap().informative && misled.edges.iter().any(|edge| edge.known));
        assert!(misled.edges.iter().map(|&edge| Edge { known: false, ..edge }).eq(unaided.edges));
    }
}

#[test]
fn a_prior_that_is_half_wrong_keeps_the_stated_error_rate() {
    for design in [transcribed, switched] {
        let (mut selected, mut false_edges) = (0, 0);
        for generated in (1..=4).map(design) {
            let model = infer(&generated, &[&spoilt(&generated, 0.5)]);
            selected += model.selected().count();
            false_edges += model.selected().filter(|edge| truth(&generated, edge).is_none()).count();
        }
        assert!(selected > 100 && 100 * false_edges <= 12 * selected, "{false_edges} of {selected}");
    }
}

#[test]
fn a_true_prior_finds_more_true_edges() {
    let generated = transcribed(2);
    let found = |model: Model| model.selected().filter(|edge| truth(&generated, edge).is_some()).count();
    let (aided, unaided) =
        (found(infer(&generated, &[&spoilt(&generated, 0.0)])), found(infer(&generated, &[])));
    assert!(4 * aided > 5 * unaided, "{aided} against {unaided}");
}

#[test]
fn random_edges_do_not_inherit_the_standing_of_curated_ones() {
    let generated = switched(2);
    let (curated, random) = (of_even_targets(&generated), spoilt(&generated, 1.0));
    let faint = random.iter().map(|&edge| KnownEdge { weight: 0.1, ..edge });
    let one_file: Vec<KnownEdge> = faint.chain(curated.iter().copied()).collect();
    let (apart, together) = (infer(&generated, &[&curated, &random]), infer(&generated, &[&one_file]));
    let sources = &apart.findings.prior_check.as_ref().unwrap().sources;
    assert!(sources[0].weight == 1.0 && sources[1].weight < 0.6, "{sources:?}");
    for model in [apart, together] {
        let (right, wrong): (Vec<&Edge>, Vec<&Edge>) =
            from_prior(&model).partition(|edge| truth(&generated, edge).is_some());
        assert!(right.len() > 30 && 9 * wrong.len() < right.len(), "{} and {}", right.len(), wrong.len());
    }
}

#[test]
fn signs_follow_the_data_and_selected_edges_have_equations() {
    let generated = switched(3);
    let mut prior = spoilt(&generated, 0.0);
    prior.iter_mut().enumerate().filter(|(at, _)| at % 3 == 0).for_each(|(_, edge)| edge.sign = None);
    let model = infer(&generated, &[&prior]);
    let Dynamics::Kinetic(network) = &model.findings.dynamics else { panic!("the model is kinetic") };
    let (mut right, mut through_activity) = (0, 0);
    for edge in from_prior(&model) {
        let target = network.targets[edge.target].as_ref().unwrap();
        let term = target.point.terms.iter().find(|term| term.regulator == edge.regulator).unwrap();
        if let Some(activity) = term.activity {
            assert_eq!(network.activities[activity as usize].regulator, edge.regulator);
            assert!(
                target
                    .draws
                    .iter()
                    .any(|draw| draw.terms.iter().any(|drawn| drawn.activity == term.activity))
            );
            through_activity += 1;
        }
        right += usize::from(truth(&generated, edge).is_some_and(|known| known.sign == Some(edge.sign())));
    }
    let selected = from_prior(&model).count();
    assert!(
        through_activity > 30 && 100 * right >= 90 * selected,
        "{through_activity} and {right} of {selected}"
    );
}

#[test]
fn a_driver_is_scored_against_every_gene_and_keeping_all_edges_changes_no_selection() {
    let generated = generate(&Plan {
        genes: 300,
        regulators: Some(25),
        drivers: 2,
        series: 2,
        replicates: 2,
        ..Plan::default()
    })
    .unwrap();
    let prior = of_even_targets(&generated);
    let model = infer(&generated, &[&prior]);
    let driver = model.contrasts.as_ref().unwrap()[0].drivers[0].regulator;
    let gene = model.data.prior.regulators()[driver].gene().unwrap();
    assert_eq!(
        model.findings.edges.iter().filter(|edge| edge.regulator == gene).count(),
        model.data.targets.len() - 1
    );

    let pairs =
        |model: &Model| model.selected().map(|edge| (edge.regulator, edge.target)).collect::<HashSet<_>>();
    let all = infer_with(&generated, &[&prior], &Settings { all_edges: true, ..Settings::default() });
    assert!(!pairs(&model).is_empty() && pairs(&model) == pairs(&all));
}

#[test]
fn a_prior_of_one_edge_or_of_every_pair_says_nothing() {
    let generated = generate(&Plan { genes: 20, regulators: Some(4), ..Plan::default() }).unwrap();
    let regulators = generated.experiment.regulators.clone().unwrap();
    let of_regulator = |&regulator: &usize| {
        (0..20).map(move |target| KnownEdge { regulator, target, sign: None, weight: 1.0 })
    };
    let every: Vec<KnownEdge> = regulators.iter().flat_map(of_regulator).collect();
    for prior in [&generated.edges[..1], &every] {
        assert!(!infer(&generated, &[prior]).findings.prior_check.unwrap().informative);
    }
}
