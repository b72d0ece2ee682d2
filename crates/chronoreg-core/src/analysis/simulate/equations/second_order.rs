//! The second-order difference equation, which moves in its own steps.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Builder, Equations, Hold, Paths, Rate, Run, Simulator, Started, drive, inputs};
use crate::model::Transform;
use crate::model::second_order::{Behaviour, Network};
use crate::prepare::{Dataset, along};
use crate::settings::Scale;

/// An unstable equation is stopped this many standard deviations from the observed range.
const RUNAWAY: f64 = 1000.0;

impl Equations for &Network {
    fn transform(&self, data: &Dataset, _: usize) -> Option<Transform> {
        (data.scale != Scale::Log).then_some(Transform::Identity)
    }

    fn regulators(&self, _: usize, gene: usize) -> Vec<usize> {
        inputs(self.targets[gene].as_ref().map(|equation| &equation.regulation))
    }

    /// A rate equation with the same steady state; nothing else of it has a meaning.
    fn rate(&self, builder: &mut Builder, _: usize, gene: usize) -> Option<Rate> {
        let equation = self.targets[gene].as_ref().filter(|_| !self.is_unstable(gene))?;
        Some(Rate { decay: 1.0 + equation.a + equation.b, ..drive(builder, &equation.regulation) })
    }

    fn fixed_step(&self) -> Option<f64> {
        Some(self.step)
    }

    fn is_unstable(&self, gene: usize) -> bool {
        self.targets[gene]
            .as_ref()
            .is_some_and(|equation| equation.roots().behaviour() == Behaviour::Unstable)
    }

    fn advance(&self, simulator: &Simulator, run: &Run, started: Started, holds: &[Hold]) -> Paths {
        let Started { genes, state: start, mut noise, .. } = started;
        let (course, end) = (&run.course, run.times[run.times.len() - 1]);
        let steps = ((end - run.release) / self.step - 1e-6).ceil() as i64;
        let times: Vec<f64> = (-1..=steps).map(|k| run.release + k as f64 * self.step).collect();
        let mut paths = Paths { levels: vec![Vec::new(); genes.len()], settled: true };
        let mut states: [Vec<f64>; 3] = std::array::from_fn(|_| vec![0.0; simulator.scales.len()]);
        let mut places = vec![None; simulator.scales.len()];
        genes.iter().enumerate().for_each(|(place, &gene)| places[gene] = Some(place));
        course.imposed.iter().for_each(|&gene| places[gene] = None);
        for (k, &time) in times.iter().enumerate() {
            states.rotate_left(1);
            let [before_last, last, next] = &mut states;
            for (&gene, &start) in genes.iter().zip(&start) {
                next[gene] = if course.rests { start } else { course.level(gene, time) };
            }
            for &Hold { gene, level, .. } in holds.iter().filter(|_| time > run.from - self.step / 2.0) {
                (next[gene], places[gene]) = (level, None);
            }
            if k >= 2 && course.guides {
                for &gene in genes.iter().filter(|&&gene| places[gene].is_some()) {
                    let Some(equation) = &self.targets[gene] else { continue };
                    let regulation = equation.regulation.at(|other| course.level(other, time));
                    next[gene] = equation.inertia(before_last[gene], last[gene]) + regulation;
                }
            } else if k >= 2 {
                let shock =
                    |gene: usize| match (places[gene].and_then(|p| noise.get_mut(p)), &self.targets[gene]) {
                        (Some(random), Some(equation)) => {
                            equation.noise_sd * random.sample::<f64, _>(StandardNormal)
                        }
                        _ => 0.0,
                    };
                paths.settled &=
                    Network::advance(self, [before_last, last], next, |gene| places[gene].is_none(), shock);
            }
            for (path, &gene) in paths.levels.iter_mut().zip(genes) {
                if places[gene].is_some() {
                    let [low, high] = simulator.scales[gene].limits(RUNAWAY);
                    next[gene] = next[gene].clamp(low, high);
                }
                path.push(next[gene]);
            }
        }
        for path in &mut paths.levels {
            *path = run.times.iter().map(|&time| along(&times, path, time)).collect();
        }
        paths
    }
}
