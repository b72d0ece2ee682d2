//! A paragraph for the methods section of a paper, on one run.

use std::collections::BTreeSet;

use chronoreg_core::contrast::Contrast;
use chronoreg_core::model::Model;
use chronoreg_core::prepare::Dataset;
use chronoreg_core::response::Test;
use chronoreg_core::settings::sde::Search;
use chronoreg_core::settings::second_order::MinCorrelation;
use chronoreg_core::settings::{Method, Scale};
use chronoreg_core::{some_of, with_commas};
use chronoreg_io::result::Run;

use crate::data::contrasts;
use crate::page::file_name;

/// What was done, in the past tense, with the version, the settings and the works that it rests on.
pub fn paragraph(run: &Run) -> String {
    let (model, contrasts) = (&run.model, contrasts(&run.model));
    let mut sentences = data(run);
    sentences.extend(quality(&model.data));
    if !contrasts.is_empty() {
        sentences.extend(responses(model, contrasts));
    }
    sentences.extend(prior(run));
    if contrasts.iter().any(|contrast| !contrast.drivers.is_empty()) {
        sentences.extend(drivers(model, contrasts));
    }
    if model.has_network() {
        sentences.extend(network(model));
    }
    sentences.join(" ")
}

fn data(run: &Run) -> Vec<String> {
    let (data, design) = (&run.model.data, run.model.data.course.design());
    let samples = design.samples.iter().map(|sample| &sample.name).collect::<BTreeSet<_>>().len();
    let noun = match design.samples.iter().filter_map(|sample| sample.cells).max() {
        Some(2..) => "pools of cells",
        cells if cells.is_some() || design.pseudotime => "cells",
        _ => "samples",
    };
    let usable = data.status.iter().filter(|status| status.is_usable()).count();
    let measured = data.status.len();
    let mut sentences = vec![format!(
        "Expression of {} genes in {} {noun} ({} series{}) was analysed with chronoreg {} (seed {}).",
        with_commas(measured),
        with_commas(samples),
        design.series().len(),
        if design.pseudotime { ", along pseudotime" } else { "" },
        env!("CARGO_PKG_VERSION"),
        run.model.settings.seed,
    )];
    sentences.push(match data.scale {
        Scale::Counts => "Counts were normalised for library size.".into(),
        Scale::Linear => "Values were taken to be on a linear scale.".into(),
        Scale::Log => "Values were taken to be logarithms.".into(),
    });
    if usable < measured {
        let unusable = data.status.iter().filter(|status| !status.is_usable());
        let reasons: Vec<_> =
            unusable.map(|status| status.reason()).collect::<BTreeSet<_>>().into_iter().collect();
        sentences.push(format!(
            "The number of genes left out was {} ({}).",
            with_commas(measured - usable),
            reasons.join("; ")
        ));
    }
    sentences
}

fn quality(data: &Dataset) -> Vec<String> {
    let samples = || data.course.design().samples.iter().zip(&data.quality.samples);
    let failed: Vec<_> = samples().filter(|sample| sample.1.failed).map(|sample| &sample.0.name).collect();
    let batches = data.batches().len();
    let origin = if samples().any(|sample| sample.1.batch.is_some()) {
        ", which were inferred from the data"
    } else {
        ""
    };
    [
        (samples().any(|sample| sample.1.shift != 0.0))
            .then(|| "Shifts of whole samples were removed.".to_owned()),
        (!failed.is_empty()).then(|| {
            format!(
                "For disagreeing with replicates and neighbouring times, {} had to be left out.",
                some_of(&failed)
            )
        }),
        (batches > 1).then(|| format!("The samples fell into {batches} batches{origin}.")),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn responses(model: &Model, contrasts: &[Contrast]) -> Vec<String> {
    let responses = || contrasts.iter().map(|contrast| &contrast.response);
    let controls: Vec<_> = responses()
        .map(|response| response.control.as_deref())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    let reference = match controls[..] {
        [None] => "the start of each series".to_owned(),
        [Some(control)] => format!(
            "the series {control} at equal times (a difference already present at the start being no response)"
        ),
        _ => "each series' own control or, without one, its start".to_owned(),
    };
    let uses = |test: Test| responses().any(|response| response.test == test);
    let sentences = [
        Some(format!(
            "Log2 fold changes were estimated against {reference}, and shrunk towards the shapes that many genes share (empirical Bayes)."
        )),
        uses(Test::Replicates).then(|| {
            "With replicates, each gene was tested for a change at any time in a weighted linear model with moderated \
             variances (after Smyth 2004, Statistical Applications in Genetics and Molecular Biology 3:3).".to_owned()
        }),
        (model.data.scale == Scale::Counts).then(|| {
            "Counts were weighted by their precision (after Law et al. 2014, Genome Biology 15:R29).".to_owned()
        }),
        uses(Test::Smoothness).then(|| {
            "Without replicates, each course was tested against a null model of noise and autocorrelated drift.".to_owned()
        }),
        responses().any(|response| response.test.is_valid()).then(|| {
            format!("Genes were called responsive at a false discovery rate of {}, over all genes and series (Storey 2002, \
                 Journal of the Royal Statistical Society B 64:479).", model.settings.fdr)
        }),
        responses().any(|response| !response.test.is_valid()).then(|| {
            "Where no valid test exists, genes with a twofold change were called responsive, with no error rate.".to_owned()
        }),
        Some("Onset is the time at which half of the peak change is first reached, and patterns are k-means clusters of the responsive genes' shapes.".to_owned()),
    ];
    sentences.into_iter().flatten().collect()
}

fn prior(run: &Run) -> Vec<String> {
    let prior = &run.model.data.prior;
    let sources: Vec<_> = prior.sources().iter().map(|source| file_name(source)).collect();
    let size = (!prior.is_empty()).then(|| {
        format!(
            "The prior network ({}) held {} edges from {} regulators to measured genes.",
            some_of(&sources),
            with_commas(prior.edges().len()),
            with_commas(prior.regulators().len())
        )
    });
    let fetched = run.reading.facts.iter().filter(|fact| fact.topic == "Organism");
    size.into_iter().chain(fetched.map(|fact| format!("For {}.", fact.text.replacen(':', ",", 1)))).collect()
}

fn drivers(model: &Model, contrasts: &[Contrast]) -> Vec<String> {
    let tested =
        contrasts.iter().flat_map(|contrast| &contrast.drivers).any(|driver| driver.q_value.is_some());
    let test = format!(
        "They were tested against genes with as many known regulators and a similar level, allowing for correlation \
         among targets (after Wu and Smyth 2012, Nucleic Acids Research 40:e133), at a false discovery rate of {}.",
        model.settings.fdr
    );
    vec![
        "Regulators with at least five measured targets were ranked by a Bayes factor for a response among those targets and in their own mRNA.".into(),
        if tested { test } else { "The ranking has no error rate.".into() },
        "A regulator's activity was estimated as the hidden input of its targets' first-order kinetics, and regulators \
         with the same targets at work were grouped.".into(),
    ]
}

fn network(model: &Model) -> Vec<String> {
    let settings = &model.settings;
    let size = format!(
        "{} candidate regulators and {} targets",
        with_commas(model.data.regulators.len()),
        with_commas(model.data.targets.len())
    );
    let mut sentences = vec![match settings.method {
        Method::Bayes => format!(
            "A network of {size} was inferred by Bayesian selection among first-order kinetic models (a spike-and-slab \
             prior and Gibbs sampling over {} screened candidates a target), with scores calibrated against edges without a lag and genes off the regulator list.",
            settings.shortlist
        ),
        Method::Sde => format!(
            "A network of {size} was fitted with the stochastic differential equation of Chen et al. (2005, Bioinformatics \
             21:2883), choosing up to {} regulators a target by {} and {}{}.",
            settings.sde.max_regulators,
            match settings.sde.search {
                Search::Ranked => "ranked search",
                Search::Forward => "forward search",
                Search::Stepwise => "stepwise search",
            },
            format!("{:?}", settings.sde.criterion)
                .to_uppercase()
                .replace("AICC", "AICc")
                .replace("CP", "Mallows' Cp"),
            if settings.sde.interactions { ", with interactions" } else { "" },
        ),
        Method::SecondOrder => format!(
            "A network of {size} was fitted with the second-order difference equation of Li, Chu and Chen (Cancer \
             Informatics 2:223), with {}{}{}.",
            match settings.second_order.min_correlation {
                MinCorrelation::Auto => "a threshold of correlation chosen from the data".to_owned(),
                MinCorrelation::Fixed(least) => format!("a correlation of at least {least}"),
            },
            settings.second_order.harmonics.map(|count| format!(", {count} harmonics")).unwrap_or_default(),
            settings
                .second_order
                .gamma
                .map(|gamma| format!(", a sigmoid slope of {gamma}"))
                .unwrap_or_default(),
        ),
    }];
    if let Some(check) = &model.findings.prior_check {
        sentences.extend(check.informative.then(|| {
            "The score of a new edge joined that model with the target's likeness to the regulator's known targets, \
             weighted and calibrated on known edges that were hidden; a known edge was scored for being at work."
                .to_owned()
        }));
        sentences.push(check.sentence());
    }
    let selected = with_commas(model.selected().count());
    sentences.push(match settings.error_rate() {
        Some(rate) => {
            format!("The number of edges selected at a false discovery rate of {rate} was {selected}.")
        }
        None => format!("The number of edges in the model, which has no error rate, was {selected}."),
    });
    sentences
}
