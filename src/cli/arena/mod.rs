//! `arena`: a match between two protocol bots.

mod bout;
mod score;
mod table;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, value_parser};

use super::protocol::{BotCommand, Player};
use super::{Failure, known_rules};
use crate::blocks::Options;
use crate::moves::KnownRules;
use bout::{Bout, Loss, Verdict};
use score::{LABELS, Score};
use table::Table;

/// Each bot's, after which a game is a draw. The help and the docs state it too.
const MOST_PIECES: u32 = 1000;
const HOUR_IN_MS: u64 = 3_600_000;

#[derive(Args)]
pub(super) struct Arena {
    /// The command that runs the first bot, quoted as one argument
    #[arg(value_name = "BOT_A", value_parser = BotCommand::parse)]
    first: BotCommand,
    /// The command that runs the second bot
    #[arg(value_name = "BOT_B", value_parser = BotCommand::parse)]
    second: BotCommand,
    /// The rules to play by: standard or league. A bot must be told by its own means
    #[arg(long, default_value = "standard", value_parser = known_rules)]
    rules: KnownRules,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// How long both bots think before each move
    #[arg(long, value_name = "MS", default_value_t = 50, value_parser = value_parser!(u64).range(..=HOUR_IN_MS))]
    move_ms: u64,
    /// The first game's seed; each later game takes the next number
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// How long a bot may take over any answer before it forfeits
    #[arg(long, value_name = "MS", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..=HOUR_IN_MS))]
    timeout_ms: u64,
    /// Save each game in this folder as a replay, to watch in the page or to review
    #[arg(long, value_name = "FOLDER")]
    replays: Option<PathBuf>,
}

impl Arena {
    pub(super) fn run(&self, out: &mut dyn Write, log: &mut dyn Write) -> Result<(), Failure> {
        let launch = |index: usize| {
            let command = [&self.first, &self.second][index];
            Player::launch(command, Duration::from_millis(self.timeout_ms))
        };
        if let Some(folder) = &self.replays {
            let failure = |error| format!("cannot make the folder {}: {error}", folder.display());
            fs::create_dir_all(folder).map_err(failure)?;
        }
        let (mut players, mut score) = ([launch(0)?, launch(1)?], Score::default());
        for game in 1..=self.games {
            let seed = self.seed.wrapping_add(game - 1);
            let options = Options { seed, rules: Some(*self.rules.rules()), ..Options::default() };
            let mut table = Table::new(options).map_err(Failure::of)?;
            let bout = Bout {
                table: &mut table,
                players: &mut players,
                tallies: &mut score.bots,
                time_a_move: Duration::from_millis(self.move_ms),
                most_pieces: MOST_PIECES,
            };
            let verdict = bout.play();
            match verdict.winner() {
                Some(seat) => score.bots[seat as usize].wins += 1,
                None => score.draws += 1,
            }
            let [first, second] = score.bots.each_ref().map(|bot| bot.wins);
            let file = self.replays.as_ref().map(|folder| save(&table, seed, &verdict, folder));
            let saved =
                file.transpose()?.map(|it| format!("; {}", it.display())).unwrap_or_default();
            _ = writeln!(log, "game {game}/{} [{first}-{second}] {verdict}{saved}", self.games);
            for (index, tally) in score.bots.iter_mut().enumerate() {
                tally.name.clone_from(&players[index].name);
                if matches!(verdict.losses[index], Some(Loss::Forfeit(_))) {
                    tally.forfeits += 1;
                    // There is no telling what state it is in.
                    if game < self.games {
                        players[index] = launch(index)?;
                    }
                }
            }
        }
        for player in players {
            player.quit();
        }
        Ok(writeln!(out, "{score}")?)
    }
}

/// Never over the file of an earlier match.
fn save(table: &Table, seed: u32, verdict: &Verdict, folder: &Path) -> Result<PathBuf, Failure> {
    let text = table.replay().to_text().map_err(Failure::of)?;
    let result =
        verdict.winner().map_or("draw".into(), |it| format!("{}-wins", LABELS[it as usize]));
    let mut path = folder.join(format!("seed-{seed}-{result}.txt"));
    for copy in 2_u64.. {
        match fs::File::create_new(&path).and_then(|mut file| writeln!(file, "{text}")) {
            Ok(()) => break,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                path.set_file_name(format!("seed-{seed}-{result}-{copy}.txt"));
            }
            Err(error) => return Err(format!("cannot write {}: {error}", path.display()).into()),
        }
    }
    Ok(path)
}
