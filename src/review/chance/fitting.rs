//! Finds the weights of the chance to win, and measures them.

use super::{Player, TERMS, WEIGHTS, of_log_odds, terms};

type Weights = [f32; TERMS];

/// Matches are left out in so many groups, each of which is measured by a fit on the others.
const FOLDS: usize = 10;
const NEWTON_STEPS: usize = 8;
/// Pulls each weight towards 0 as hard as so many rounds would.
const RIDGE: f64 = 2.0;

/// One second of a round.
pub(crate) struct Sample {
    terms: [f32; TERMS],
    has_won: bool,
    /// The seconds of one round add up to 1.
    weight: f64,
}

impl Sample {
    pub(in crate::review) fn new([own, rival]: [Player; 2], has_won: bool, weight: f64) -> Self {
        Self { terms: terms(own, rival), has_won, weight }
    }

    fn error(&self, weights: Weights) -> f64 {
        let log_odds = self.terms.iter().zip(weights).map(|(term, weight)| term * weight).sum();
        f64::from(self.has_won) - f64::from(of_log_odds(log_odds))
    }
}

/// By Newton's method.
pub(crate) fn fit(samples: &[&Sample]) -> Weights {
    let (mut weights, rounds) = ([0.0; TERMS], samples.iter().map(|it| it.weight).sum::<f64>());
    let ridges: [f64; TERMS] = std::array::from_fn(|index| {
        let squares = samples.iter().map(|it| it.weight * f64::from(it.terms[index]).powi(2));
        RIDGE * (squares.sum::<f64>() / rounds).max(1e-9)
    });
    for _ in 0..NEWTON_STEPS {
        // Each row has the curvatures, and last the slope.
        let mut rows = [[0.0; TERMS + 1]; TERMS];
        for (index, row) in rows.iter_mut().enumerate() {
            (row[index], row[TERMS]) = (ridges[index], -ridges[index] * f64::from(weights[index]));
        }
        for sample in samples {
            let error = sample.error(weights);
            let variance = error.abs() * (1.0 - error.abs());
            for (row, term) in rows.iter_mut().zip(sample.terms.map(f64::from)) {
                for (curvature, other) in row.iter_mut().zip(sample.terms.map(f64::from)) {
                    *curvature += sample.weight * variance * term * other;
                }
                row[TERMS] += sample.weight * error * term;
            }
        }
        for (weight, step) in weights.iter_mut().zip(solved(rows)) {
            *weight += step as f32;
        }
    }
    weights
}

/// The ridge keeps the diagonal off 0, so no rows need swapping.
fn solved(mut rows: [[f64; TERMS + 1]; TERMS]) -> [f64; TERMS] {
    for index in 0..TERMS {
        let pivot = rows[index].map(|it| it / rows[index][index]);
        rows =
            rows.map(|row| std::array::from_fn(|column| row[column] - row[index] * pivot[column]));
        rows[index] = pivot;
    }
    rows.map(|row| row[TERMS])
}

/// The Brier score of the built-in weights.
pub(crate) fn brier(matches: &[Vec<Sample>]) -> f64 {
    mean_squared_error(matches, |_| WEIGHTS)
}

/// The Brier score, with each match measured by weights that were not fitted on it.
pub(crate) fn cross_validated(matches: &[Vec<Sample>]) -> f64 {
    let folds: [Weights; FOLDS] = std::array::from_fn(|fold| {
        let others = matches.iter().enumerate().filter(|(index, _)| index % FOLDS != fold);
        fit(&Vec::from_iter(others.flat_map(|(_, samples)| samples)))
    });
    mean_squared_error(matches, |index| folds[index % FOLDS])
}

fn mean_squared_error(matches: &[Vec<Sample>], weights_for: impl Fn(usize) -> Weights) -> f64 {
    let (mut sum, mut rounds) = (0.0, 0.0);
    for (index, samples) in matches.iter().enumerate() {
        for sample in samples {
            sum += sample.weight * sample.error(weights_for(index)).powi(2);
            rounds += sample.weight;
        }
    }
    sum / rounds
}
