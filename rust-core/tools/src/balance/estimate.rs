//! Means over seeds, each with its 95% confidence interval.

const Z: f64 = 1.96;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    /// Where the mean over all seeds lies, with 95% confidence.
    pub likely: [f64; 2],
}

impl Estimate {
    /// A rate, with Wilson's interval. Unlike rate ± error, that stays honest at 0% and 100%.
    pub fn rate(hits: usize, count: usize) -> Self {
        let (value, count) = (hits as f64 / count as f64, count as f64);
        let weight = Z * Z / count;
        let margin = Z * ((value * (1.0 - value) + weight / 4.0) / count).sqrt();
        let end = |margin: f64| ((value + weight / 2.0 + margin) / (1.0 + weight)).clamp(0.0, 1.0);
        Self { value, likely: [end(-margin), end(margin)] }
    }

    /// The mean of scores from 0 to 1. For scores of just 0 and 1 this is Agresti and Coull's interval.
    pub fn score(samples: &[f64]) -> Self {
        Self::bounded(samples, &[0.0, 0.0, 1.0, 1.0])
    }

    /// The mean of paired differences from -1 to 1. For those of wins this is Bonett and Price's interval.
    pub fn change_of_score(differences: &[f64]) -> Self {
        Self::bounded(differences, &[-1.0, 1.0])
    }

    /// The `extremes` count as further samples, so that a few seeds which agree do not pass for certainty.
    fn bounded(samples: &[f64], extremes: &[f64]) -> Self {
        let (value, all) = (mean(samples), [samples, extremes].concat());
        let (centre, margin) = (mean(&all), Z * squares(&all).sqrt() / all.len() as f64);
        let (least, most) = (extremes[0], extremes[extremes.len() - 1]);
        Self {
            value,
            likely: [(centre - margin).clamp(least, value), (centre + margin).clamp(value, most)],
        }
    }

    /// The mean of any numbers, with Student's interval. That of a single one has no bounds.
    pub fn mean(samples: &[f64]) -> Self {
        let (value, count) = (mean(samples), samples.len() as f64);
        let margin = match samples.len() - 1 {
            0 => f64::INFINITY,
            degrees => student(degrees) * (squares(samples) / (count - 1.0) / count).sqrt(),
        };
        Self { value, likely: [value - margin, value + margin] }
    }

    /// Whether it likely lies on one side of `level`.
    pub fn differs_from(self, level: f64) -> bool {
        self.likely[0] > level || self.likely[1] < level
    }
}

pub fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

/// The sum of the squared distances from the mean.
fn squares(samples: &[f64]) -> f64 {
    let mean = mean(samples);
    samples.iter().map(|it| (it - mean) * (it - mean)).sum()
}

/// The 97.5th percentile of Student's t: from a table, and then by its series in 1 / `degrees`.
fn student(degrees: usize) -> f64 {
    let step = 1.0 / degrees as f64;
    let series = Z + step * (2.3724 + step * (2.8227 + step * 2.5561));
    [12.706, 4.303, 3.182, 2.776].get(degrees - 1).copied().unwrap_or(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thousandths(estimate: Estimate) -> [f64; 2] {
        estimate.likely.map(|it| (it * 1e3).round())
    }

    fn samples(counts: &[(f64, usize)]) -> Vec<f64> {
        counts.iter().flat_map(|(value, count)| vec![*value; *count]).collect()
    }

    #[test]
    fn the_intervals_are_the_usual_ones() {
        assert_eq!(thousandths(Estimate::rate(50, 100)), [404.0, 596.0]);
        assert_eq!(thousandths(Estimate::rate(0, 10)), [0.0, 278.0]);
        assert_eq!(thousandths(Estimate::score(&samples(&[(1.0, 8), (0.0, 2)]))), [478.0, 951.0]);
        assert_eq!(thousandths(Estimate::mean(&[1.0, 2.0, 3.0])), [-484.0, 4484.0]);
        assert_eq!([5, 10, 30].map(|it| (student(it) * 100.0).round()), [257.0, 223.0, 204.0]);
        assert!(!Estimate::mean(&[5.0]).differs_from(0.0));
    }

    /// Each seed is gained, lost or left as it was. This sums the chances of every such count.
    #[test]
    fn a_paired_interval_holds_the_true_change_about_19_times_in_20() {
        const SEEDS: usize = 50;
        let factorial = |count: usize| (1..=count).map(|it| it as f64).product::<f64>();
        for (gain, loss) in [(0.02, 0.0), (0.1, 0.1), (0.3, 0.05), (0.5, 0.5), (0.95, 0.0)] {
            let mut held = 0.0;
            for (gained, lost) in (0..=SEEDS).flat_map(|a| (0..=SEEDS - a).map(move |b| (a, b))) {
                let counts = [(1.0, gained), (-1.0, lost), (0.0, SEEDS - gained - lost)];
                if !Estimate::change_of_score(&samples(&counts)).differs_from(gain - loss) {
                    let chances = [gain, loss, 1.0 - gain - loss].into_iter().zip(counts);
                    let terms = chances
                        .map(|(it, (_, count))| f64::powi(it, count as i32) / factorial(count));
                    held += factorial(SEEDS) * terms.product::<f64>();
                }
            }
            assert!(held > 0.93, "{held} at {gain} and {loss}");
        }
    }
}
