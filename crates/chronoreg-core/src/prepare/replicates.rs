//! From samples to time points: the mean of replicates, and the line through such means.

/// The mean `level` of some `samples`, without gaps; NaN if all are gaps.
pub fn replicate_mean(samples: &[usize], level: impl Fn(usize) -> f64) -> f64 {
    let present = samples.iter().map(|&sample| level(sample)).filter(|level| !level.is_nan());
    let (sum, count) = present.fold((0.0, 0.0), |(sum, count), level| (sum + level, count + 1.0));
    sum / count
}

/// The value at `time` of the broken line through some points, continued straight at both ends.
pub(crate) fn on_line(times: &[f64], values: &[f64], time: f64) -> f64 {
    if times.len() == 1 {
        return values[0];
    }
    let k = times.partition_point(|&t| t <= time).clamp(1, times.len() - 1);
    values[k - 1] + (values[k] - values[k - 1]) * (time - times[k - 1]) / (times[k] - times[k - 1])
}

/// The same, but flat beyond both ends.
pub(crate) fn along(times: &[f64], values: &[f64], time: f64) -> f64 {
    on_line(times, values, time.clamp(times[0], times[times.len() - 1]))
}
