//! A simulation, as `script/figures/simulation.js` takes it.

use chronoreg_core::analysis::simulate::{Band, Simulation, Trajectory};
use chronoreg_core::model::Model;
use serde_json::json;

use super::engine;

const MOST_PANELS: usize = 16;

/// The figure of the first trajectories of `simulation`, as a whole SVG document.
pub fn trajectories(model: &Model, simulation: &Simulation) -> String {
    let run = |band: &Band| {
        let (lows, highs): (Vec<f64>, Vec<f64>) =
            band.intervals.iter().map(|ends| (ends[0], ends[1])).unzip();
        [band.values.clone(), lows, highs]
    };
    let gene = |path: &Trajectory| {
        let held = simulation.changes.iter().any(|change| change.gene == path.gene && change.perturbed);
        let label = model.data.course.genes()[path.gene].label();
        json!({
            "name": if held { format!("{label} (held)") } else { label.to_owned() },
            "runs": std::iter::once(&path.unperturbed).chain(&path.perturbed).map(run).collect::<Vec<_>>(),
            "observed": path.observed.iter().copied().collect::<(Vec<f64>, Vec<f64>)>(),
        })
    };
    let unit = model.data.course.design().unit;
    let request = json!({
        "title": "Simulated expression",
        "caption": match model.settings.error_rate() {
            Some(_) => "Lines: the selected network. Bands: 90% of posterior draws, which include uncertain edges.",
            None => "Lines: the model without noise. Bands: 90% of noisy runs.",
        },
        "times": simulation.times,
        "from": simulation.from,
        "timeName": unit.map_or("Time".to_owned(), |unit| format!("Time ({})", unit.symbol())),
        "levelName": model.data.scale.level_name(),
        "genes": simulation.trajectories.iter().take(MOST_PANELS).map(gene).collect::<Vec<_>>(),
    });
    engine::draw("#figures/simulation.js", request, &[], &|_| None).expect("a simulation is never refused")
}
