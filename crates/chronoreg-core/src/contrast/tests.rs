//! Conclusions about generated experiments.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_distr::StandardNormal;

use super::*;
use crate::Unattended;
use crate::data::{Design, Experiment, Gene, KnownEdge, Prior, Sample, TimeCourse};
use crate::generate::{Generated, Plan, generate};
use crate::prepare::prepare;
use crate::random::stream;
use crate::response::GeneResponse;
use crate::settings::Scale;

const TIMES: [f64; 8] = [0.0, 1.0, 2.0, 4.0, 6.0, 9.0, 12.0, 18.0];
const GENES: usize = 1500;
/// The first so many genes respond, where any do.
const RESPONDING: usize = 300;

fn settings() -> Settings {
    Settings { network: false, ..Settings::default() }
}

fn analysed(experiment: Experiment) -> (Dataset, Vec<Contrast>) {
    let data = prepare(experiment, &settings()).unwrap();
    let found = contrasts(&data, &settings(), &Unattended).unwrap();
    (data, found.series)
}

/// Log values: white noise, plus the `signal` of each gene in each sample.
fn table(
    series: &[&str],
    times: &[f64],
    replicates: usize,
    mut signal: impl FnMut(usize, &Sample) -> f64,
) -> Experiment {
    let mut samples = Vec::new();
    for (name, &time) in series.iter().flat_map(|name| times.iter().map(move |time| (name, time))) {
        samples.extend((0..replicates).map(|donor| Sample {
            name: format!("{name} {time} {donor}"),
            series: (*name).into(),
            time: Some(time),
            replicate: Some(donor.to_string()),
            ..Sample::default()
        }));
    }
    let (random, mut values) = (&mut stream(1, "table", 0), Vec::new());
    for gene in 0..GENES {
        let (level, sd) = (random.random_range(5.0..12.0), random.random_range(0.15..0.3));
        values.extend(
            samples.iter().map(|s| level + signal(gene, s) + sd * random.sample::<f64, _>(StandardNormal)),
        );
    }
    let genes = (0..GENES).map(|gene| Gene::new(format!("G{gene:04}"))).collect();
    TimeCourse::new(genes, Design { samples, ..Design::default() }, values).unwrap().into()
}

/// Half of the responders rise with a half time of 1, and half fall with one of 4.
fn response(gene: usize, sample: &Sample, size: f64) -> f64 {
    let (sign, half_time) = if gene.is_multiple_of(2) { (1.0, 1.0) } else { (-1.0, 4.0) };
    let acts = gene < RESPONDING && sample.series == "treated";
    f64::from(acts) * sign * size * (1.0 - (-sample.time.unwrap() / half_time).exp2())
}

fn normal(name: &str, gene: usize) -> f64 {
    stream(gene as u64, name, 0).sample(StandardNormal)
}

/// The share of the true responders that is found, and the share of the calls that is false.
fn calls(response: &Response) -> (f64, f64) {
    let found = response.responders().filter(|gene| gene.gene < RESPONDING).count() as f64;
    (found / RESPONDING as f64, 1.0 - found / response.responders().count() as f64)
}

fn assert_uniform(p_values: impl Iterator<Item = Option<f64>>, tolerance: f64) {
    let p_values: Vec<f64> = p_values.map(Option::unwrap).collect();
    for level in [0.05, 0.5] {
        let share = p_values.iter().filter(|&&p| p < level).count() as f64 / p_values.len() as f64;
        assert!((share - level).abs() < tolerance * (level * (1.0 - level)).sqrt(), "{share} below {level}");
    }
}

fn usual(seed: u64) -> Plan {
    let times = vec![0.0, 1.0, 2.0, 4.0, 8.0, 12.0, 24.0];
    Plan {
        genes: 1200,
        regulators: Some(40),
        times,
        series: 1,
        replicates: 3,
        drivers: 3,
        values: Scale::Counts,
        seed,
        ..Plan::default()
    }
}

#[test]
fn responders_are_found_at_the_stated_rate_with_their_sizes_and_times() {
    let (_, found) = analysed(table(&["mock", "treated"], &TIMES, 2, |gene, s| response(gene, s, 1.5)));
    let [Contrast { response, .. }] = &found[..] else { panic!("the control has no row") };
    assert_eq!((response.control.as_deref(), response.test), (Some("mock"), Test::Replicates));
    let (recall, false_share) = calls(response);
    assert!(recall > 0.98 && false_share < 0.14, "{recall} {false_share}");
    let median = |parity: usize, value: fn(&GeneResponse) -> f64| {
        crate::statistics::median(
            &response.genes[parity..RESPONDING].iter().step_by(2).map(value).collect::<Vec<_>>(),
        )
    };
    assert!((median(0, |gene| gene.log2_fold_change) - 1.5).abs() < 0.15);
    assert!((median(0, |gene| gene.timing.onset) - 1.0).abs() < 0.3);
    assert!((median(1, |gene| gene.timing.onset) - 3.8).abs() < 0.6);
    let pattern = |gene: usize| &response.patterns[response.genes[gene].pattern.unwrap() - 1].description;
    assert!(
        pattern(0).starts_with("up early") && pattern(1).starts_with("down"),
        "{}, {}",
        pattern(0),
        pattern(1)
    );
}

#[test]
fn donors_standing_differences_and_the_controls_own_course_are_no_response() {
    let nuisance = |gene: usize, sample: &Sample| {
        let drift = normal("drift", gene) * sample.time.unwrap() / 18.0;
        drift + normal(sample.replicate.as_deref().unwrap(), gene) + 0.5 * normal(&sample.series, gene)
    };
    let (_, quiet) = analysed(table(&["mock", "treated"], &TIMES, 3, nuisance));
    assert_uniform(quiet[0].response.genes.iter().map(|gene| gene.p_value), 0.09);
    let (_, found) = analysed(table(&["mock", "treated"], &TIMES, 3, |gene, s| {
        nuisance(gene, s) + response(gene, s, 1.0)
    }));
    let (recall, false_share) = calls(&found[0].response);
    assert!(recall > 0.85 && false_share < 0.14, "{recall} {false_share}");
}

#[test]
fn one_gene_with_a_standing_difference_does_not_respond_where_all_others_start_equal() {
    let offset = |gene: usize, sample: &Sample| 2.0 * f64::from(gene == 1000 && sample.series == "treated");
    let (_, found) =
        analysed(table(&["mock", "treated"], &TIMES, 3, |gene, s| offset(gene, s) + response(gene, s, 0.5)));
    let gene = &found[0].response.genes[1000];
    assert!(!gene.responds && gene.start.unwrap().is_clear(), "{gene:?}");
    assert!(calls(&found[0].response).0 > 0.85, "equal starts give the power to find small responses");
}

#[test]
fn without_replicates_drift_is_no_response_but_a_step_is() {
    let walk = |gene: usize, sample: &Sample| {
        let steps = TIMES.windows(2).filter(|pair| Some(pair[1]) <= sample.time);
        steps.map(|pair| 0.15 * (pair[1] - pair[0]).sqrt() * normal(&pair[1].to_string(), gene)).sum::<f64>()
    };
    let (_, quiet) = analysed(table(&["treated"], &TIMES, 1, walk));
    assert_eq!(quiet[0].response.test, Test::Smoothness);
    assert_uniform(quiet[0].response.genes.iter().map(|gene| gene.p_value), 0.12);
    let step = |gene: usize, s: &Sample| 8.0 * f64::from(gene < 40 && s.time > Some(0.0));
    let (_, found) = analysed(table(&["treated"], &TIMES, 1, |gene, s| walk(gene, s) + step(gene, s)));
    assert!(found[0].response.genes[..40].iter().all(|gene| gene.responds && gene.log2_fold_change > 7.0));
}

#[test]
fn where_no_test_is_valid_there_are_sizes_and_no_p_values() {
    let pseudotimes: Vec<f64> = (0..150).map(|cell| f64::from(cell) / 8.0).collect();
    for (times, test) in [(&[0.0, 18.0][..], Test::Unreplicated), (&pseudotimes, Test::Pseudotime)] {
        let (_, found) = analysed(table(&["treated"], times, 1, |gene, s| response(gene, s, 3.0)));
        let response = &found[0].response;
        assert_eq!(response.test, test);
        assert!(response.genes.iter().all(|gene| gene.p_value.is_none()));
        assert!(calls(response).0 > 0.98 && calls(response).1 < 0.08, "{:?}", calls(response));
    }
}

#[test]
fn cells_of_one_sample_count_once() {
    let mut cells =
        table(&["treated"], &TIMES, 32, |gene, s| 0.3 * normal(&s.time.unwrap().to_string(), gene));
    let mut design = cells.course.design().clone();
    design.samples.iter_mut().for_each(|sample| sample.replicate = None);
    cells.course =
        TimeCourse::new(cells.course.genes().to_vec(), design, cells.course.values().to_vec()).unwrap();
    let (_, found) = analysed(cells);
    assert_eq!(found[0].response.test, Test::Smoothness);
    assert!(found[0].response.responders().count() < 5);
}

#[test]
fn a_pattern_is_enriched_for_the_set_of_its_genes() {
    let mut experiment = table(&["treated"], &TIMES, 2, |gene, s| response(gene, s, 1.5));
    let set = |name: &str, genes: std::ops::Range<usize>| GeneSet {
        name: name.into(),
        genes: genes.step_by(2).collect(),
    };
    experiment.gene_sets = vec![set("risers", 0..120), set("quiet", 400..700), set("silent", 700..1000)];
    let (_, found) = analysed(experiment);
    let enriched = found[0]
        .response
        .patterns
        .iter()
        .flat_map(|pattern| pattern.gene_sets.iter().map(move |set| (pattern, set)));
    let (pattern, best) = enriched.min_by(|a, b| a.1.p_value.total_cmp(&b.1.p_value)).unwrap();
    assert!(best.name == "risers" && best.q_value < 1e-6 && pattern.description.starts_with("up"));
}

#[test]
fn switched_regulators_lead_with_their_direction_and_in_their_order() {
    let (mut errors, mut ranks) = (Vec::new(), Vec::new());
    for seed in 1..=3 {
        let Generated { experiment, switches, .. } = generate(&usual(seed)).unwrap();
        let (data, found) = analysed(experiment);
        let drivers = switches.iter().map(|(_, switch)| {
            let is_it =
                |driver: &Driver| data.prior.regulators()[driver.regulator].gene() == Some(switch.regulator);
            let rank = found[0].drivers.iter().position(is_it).unwrap();
            let driver = &found[0].drivers[rank];
            assert!(driver.selected && driver.direction == switch.direction, "{switch:?} {driver:?}");
            errors.push((driver.timing.onset / switch.onset).log2().abs());
            ranks.push(rank as f64);
            driver
        });
        let drivers: Vec<&Driver> = drivers.collect();
        assert!(drivers[0].timing.onset < drivers[2].timing.onset);
        let best = &data.prior.regulators()[found[0].drivers[0].regulator].name;
        assert!(headline(&data, &found).contains(&format!("{best} ")), "{}", headline(&data, &found));
    }
    let median = crate::statistics::median;
    assert!(median(&ranks) <= 3.0 && median(&errors) < 0.5, "{ranks:?} {errors:?}");
}

#[test]
fn a_shuffled_prior_and_an_untreated_series_have_no_drivers() {
    let (mut p_values, mut runs_with_calls) = (Vec::new(), 0);
    for seed in 1..=4 {
        let mut shuffled = generate(&usual(seed)).unwrap().experiment;
        let mut edges: Vec<KnownEdge> = shuffled.prior.measured().collect();
        let mut targets: Vec<usize> = edges.iter().map(|edge| edge.target).collect();
        targets.shuffle(&mut stream(seed, "shuffle", 0));
        edges.iter_mut().zip(targets).for_each(|(edge, target)| edge.target = target);
        shuffled.prior = Prior::from_known(shuffled.course.genes(), &edges);
        let untreated = Plan { drivers: 0, control: true, stimulated: Some(0.0), ..usual(seed) };
        for experiment in [shuffled, generate(&untreated).unwrap().experiment] {
            let drivers = analysed(experiment).1.remove(0).drivers;
            runs_with_calls += usize::from(drivers.iter().any(|driver| driver.selected));
            p_values.extend(drivers.iter().map(|driver| driver.p_value));
        }
    }
    assert!(runs_with_calls <= 2, "{runs_with_calls} of 8");
    assert_uniform(p_values.into_iter(), 0.2);
}

#[test]
fn series_with_their_own_controls_are_compared_by_their_responses() {
    let signal = |gene: usize, sample: &Sample| {
        let (strain, treatment) = sample.series.split_once('_').unwrap();
        let treated = Sample { series: treatment.into(), ..sample.clone() };
        normal(strain, gene) * sample.time.unwrap() / 18.0
            + if strain == "wt" { response(gene, &treated, 3.0) } else { 0.0 }
    };
    let (data, found) =
        analysed(table(&["ko_mock", "ko_treated", "wt_mock", "wt_treated"], &TIMES, 2, signal));
    assert_eq!(found.len(), 2);
    let compared = compare(&data, &settings(), "wt_treated", "ko_treated", &Unattended).unwrap();
    let (recall, false_share) = calls(&compared.series[0].response);
    assert!(recall > 0.95 && false_share < 0.14, "{recall} {false_share}");
}
