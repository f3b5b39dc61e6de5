//! What each level and each speed of the bot comes to, in rounds against itself.

use crate::blocks::{BOT_LEVELS, BotStrength};
use crate::cli::review::cores;
use crate::moves::KnownRules;
use crate::review::report::Tally;
use crate::review::whole::WholeReview;
use crate::time::SECOND;
use crate::worker::messages::piece_time;
use crate::worker::service::self_play;

/// A round is broken off after about so many pieces on each board.
const PIECES: u64 = 150;

pub(super) fn run(games: u16) -> Result<(), String> {
    for (rules, level) in
        KnownRules::ALL.into_iter().flat_map(|it| (1..=BOT_LEVELS).map(move |level| (it, level)))
    {
        let mut tallies = Vec::new();
        // A weak level's rounds may be short.
        let is_enough = |tallies: &[Tally]| {
            u64::from(tallies.iter().sum::<Tally>().output.pieces) >= 2 * PIECES * u64::from(games)
        };
        for seed in 1.. {
            if is_enough(&tallies) {
                break;
            }
            let (strength, longest) =
                (BotStrength { level, speed: level }, PIECES * piece_time(level));
            let session = self_play::round(strength, *rules.rules(), seed, longest)
                .ok_or("no round was played")?;
            let replay = session.replay().to_text().map_err(|error| error.to_string())?;
            let review = WholeReview::of(&replay, cores()).map_err(|error| error.to_string())?;
            tallies
                .extend(review.reports.into_iter().flatten().flatten().map(|report| report.tally));
        }
        let tally: Tally = tallies.iter().sum();
        let output = tally.output;
        println!(
            "{rules:?}, level {level}: {:.2} PPS, {:.1} APM, {:.3} attack a piece, accuracy {}%, over {} s",
            output.pps(),
            output.apm(),
            f64::from(output.attack) / f64::from(output.pieces),
            tally.accuracy().unwrap_or(0),
            output.time / SECOND,
        );
    }
    Ok(())
}
