//! The running totals of a match, and what they allow one to say.

use std::fmt;
use std::time::Duration;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_964;

pub(super) const LABELS: [char; 2] = ['A', 'B'];

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// As the bot gave it.
    pub(super) name: String,
    pub(super) wins: u32,
    pub(super) forfeits: u32,
    pub(super) pieces: u64,
    pub(super) attack: u64,
    pub(super) answers: u64,
    /// From each `suggest` to its answer, in all.
    pub(super) delay: Duration,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Score {
    pub(super) bots: [Tally; 2],
    pub(super) draws: u32,
}

/// Wilson's interval for the chance behind this share of `games`.
pub(super) fn wilson(share: f64, games: f64) -> (f64, f64) {
    let pull = Z * Z / games;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = Z * ((share * (1.0 - share) + pull / 4.0) / games).sqrt() / (1.0 + pull);
    ((centre - reach).max(0.0), (centre + reach).min(1.0))
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "   wins  forfeits  attack/piece  ms late  bot")?;
        for (label, bot) in LABELS.iter().zip(&self.bots) {
            let attack = bot.attack as f64 / bot.pieces.max(1) as f64;
            let late = bot.delay.as_secs_f64() * 1000.0 / bot.answers.max(1) as f64;
            let Tally { name, wins, forfeits, .. } = bot;
            writeln!(f, "{label} {wins:5} {forfeits:9} {attack:13.3} {late:8.1}  {name}")?;
        }
        let ([wins, losses], draws) = (self.bots.each_ref().map(|bot| bot.wins), self.draws);
        let games = f64::from(wins + losses + draws);
        let points = f64::from(wins) + f64::from(draws) / 2.0;
        let (low, high) = wilson(points / games, games);
        let [share, low, high] = [points / games, low, high].map(|share| 100.0 * share);
        writeln!(f, "Draws: {draws}")?;
        write!(f, "A scores {points} of {games}: {share:.1}%, 95% interval {low:.1}% to {high:.1}%")
    }
}
