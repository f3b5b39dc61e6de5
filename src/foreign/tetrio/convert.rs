//! From a file's boards to our replays.

use std::time::UNIX_EPOCH;

use serde::Serialize;

use super::file::{Entrant, File, Recording, Stats};
use super::options::{FRAMES_A_SECOND, Fields, Objective, Options, SpinRule};
use super::player::{self, Played};
use crate::blocks::rules::goal::MAX_ROUNDS;
use crate::blocks::rules::presets::{LEAGUE, STANDARD};
use crate::blocks::{self, BREAK, Fact, IMPORTED_MODES, MAX_QUEUE_EDIT, Rules, Seat};
use crate::engine::{GameMode, GameSpec, Input};
use crate::foreign::{Feature, Foreign, ForeignGame, Refusal, View};
use crate::session::Session;
use crate::text::as_players_name;
use crate::time::{self, Micros};

const BLITZ: Objective = Objective::Seconds(120);
/// Twice what TETR.IO allows.
const LONGEST_NAME: usize = 32;
/// A board may last this long, and this much more for each event, so that the work is in step with the file.
const IDLE_FRAMES: u32 = 3600;
const FRAMES_AN_EVENT: u32 = 120;
/// The queue is written afresh after so many pieces, well before it runs out.
const PIECES_A_TELLING: usize = MAX_QUEUE_EDIT - 20;

/// A file that has been played.
pub(crate) struct Game {
    /// The boards of each in the file's order.
    rounds: Vec<Vec<Board>>,
    date: Option<u64>,
    is_cut_off: bool,
    /// The indices of the first round's boards, in the file's order of the players.
    order: Vec<usize>,
}

struct Board {
    player: String,
    name: String,
    has_survived: bool,
    last_frame: u32,
    /// Ours that are nearest to its own.
    rules: Rules,
    goal: Option<Objective>,
    played: Played,
    is_exact: bool,
}

/// What our playing of a board gives.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Figures {
    pub(crate) pieces: u32,
    pub(crate) lines: u32,
    pub(crate) attack: u32,
    pub(crate) garbage_cleared: u32,
    /// Whether all four are the file's own.
    pub(crate) exact: bool,
}

impl Board {
    fn play(recording: &Recording, usual_goal: Option<Objective>) -> Result<Self, Refusal> {
        let (events, mut options) = (&recording.events, Options::read(&recording.options)?);
        let last_frame = events.last().map_or(0, |event| event.frame);
        let most_frames =
            IDLE_FRAMES.saturating_add(FRAMES_AN_EVENT.saturating_mul(events.len() as u32));
        if last_frame > most_frames || !events.is_sorted_by_key(|event| event.frame) {
            return Err(Refusal::OddTimes);
        }
        options.goal = usual_goal.map(|usual| options.goal.unwrap_or(usual));
        let has_all_spins = matches!(options.spins, SpinRule::Corners { stuck_others: true, .. });
        let (goal, played) = (options.goal, player::play(events, options));
        let is_scored = matches!(goal, Some(Objective::Seconds(_)));
        let is_exact = recording.results.as_ref().is_some_and(|it| {
            it.stats.counts == played.stats
                && (!is_scored || it.stats.score == Some(played.score.points))
        });
        Ok(Self {
            player: String::new(),
            name: String::new(),
            has_survived: true,
            last_frame,
            rules: if has_all_spins { LEAGUE } else { STANDARD },
            goal,
            is_exact,
            played,
        })
    }

    /// With their times in the round.
    fn inputs(&self) -> Vec<(Micros, blocks::Input)> {
        let fact = |from: usize| {
            let pieces = self.played.pieces.iter().skip(from).take(MAX_QUEUE_EDIT);
            blocks::Input::Fact(Fact::Pieces(pieces.copied().collect()))
        };
        let mark = (!self.is_exact).then_some(blocks::Input::Fact(Fact::Inexact));
        let mut inputs: Vec<_> = mark.into_iter().chain([fact(0)]).map(|it| (0, it)).collect();
        let (mut placed, mut has_held) = (0, false);
        for (frame, input) in &self.played.inputs {
            inputs.push((time_of(*frame), input.clone()));
            has_held |= matches!(input, blocks::Input::Press(_));
            if let blocks::Input::Fact(Fact::Place { .. }) = input {
                placed += 1;
                let is_due = placed % PIECES_A_TELLING == 0;
                inputs.extend(
                    is_due.then(|| (time_of(*frame), fact(placed + usize::from(has_held)))),
                );
            }
        }
        inputs
    }
}

pub(super) fn name_of(username: &str) -> String {
    as_players_name(username, LONGEST_NAME)
}

fn time_of(frame: f64) -> Micros {
    time::from_ms((frame * 1000.0 / FRAMES_A_SECOND).round())
}

impl Game {
    pub(super) fn play(file: &File) -> Result<Self, Refusal> {
        let File { replay, gamemode, ts, users, is_cut_off, .. } = file;
        let replay = replay.as_ref().ok_or(Refusal::Unknown)?;
        let solo = |goal| {
            let own = Fields(&replay.options).word("username")?;
            let name = own.or(users.first().map(|user| &*user.username)).unwrap_or_default();
            Ok(vec![vec![Board { name: name_of(name), ..Board::play(replay, Some(goal))? }]])
        };
        let rounds = match (&replay.rounds[..], gamemode.as_deref()) {
            ([], _) if replay.events.is_empty() => return Err(Refusal::Unknown),
            ([], Some("40l")) => solo(Objective::Lines(40))?,
            ([], Some("blitz")) => solo(BLITZ)?,
            ([], _) => return Err(Refusal::Unsupported(Feature::Mode)),
            (rounds, _) => Self::play_rounds(rounds)?,
        };
        let mut order = Vec::from_iter(0..rounds[0].len());
        order.sort_by_key(|&index| replay.place_of(&rounds[0][index].player));
        let date = ts
            .as_ref()
            .and_then(|text| humantime::parse_rfc3339(text).ok()?.duration_since(UNIX_EPOCH).ok());
        Ok(Self {
            rounds,
            order,
            date: date.map(|since| since.as_millis() as u64),
            is_cut_off: *is_cut_off,
        })
    }

    fn play_rounds(rounds: &[Vec<Entrant>]) -> Result<Vec<Vec<Board>>, Refusal> {
        if rounds.len() >= MAX_ROUNDS as usize {
            return Err(Refusal::Unsupported(Feature::Rounds));
        }
        let mut players: Vec<_> = rounds.iter().flatten().map(|entrant| &entrant.id).collect();
        players.sort_unstable();
        players.dedup();
        let is_pair = |round: &Vec<Entrant>| matches!(&round[..], [a, b] if a.id != b.id);
        if players.len() != 2 || !rounds.iter().all(is_pair) {
            return Err(Refusal::Unsupported(Feature::Players));
        }
        let board = |entrant: &Entrant| {
            let (player, name) = (entrant.id.clone(), name_of(&entrant.username));
            Ok(Board {
                player,
                name,
                has_survived: entrant.alive,
                ..Board::play(&entrant.replay, None)?
            })
        };
        rounds.iter().map(|round| round.iter().map(board).collect()).collect()
    }

    pub(crate) fn figures(&self) -> Vec<Vec<Figures>> {
        let of = |Board { played, is_exact, .. }: &Board| {
            let Stats { piecesplaced: pieces, lines, garbage } = played.stats;
            Figures {
                pieces,
                lines,
                attack: garbage.attack,
                garbage_cleared: garbage.cleared,
                exact: *is_exact,
            }
        };
        self.rounds.iter().map(|round| round.iter().map(of).collect()).collect()
    }

    pub(super) fn for_each_player(&self) -> Result<Foreign, Refusal> {
        let view = |board: &Board| {
            let session = self.session_of(&board.player)?;
            let replay = session.replay().to_text().or(Err(Refusal::TooLong))?;
            let wins = session.engine().contest().map(|duel| duel.wins(Seat::First));
            let own = self.rounds.iter().flatten().filter(|it| it.player == board.player);
            let output = own.map(|it| it.played.stats.over(time_of(it.last_frame.into()))).sum();
            Ok(View { name: board.name.clone(), wins, output, replay })
        };
        let is_inexact = |(_, round): &(u32, &Vec<Board>)| round.iter().any(|it| !it.is_exact);
        Ok(Foreign::Game(ForeignGame {
            date: self.date,
            is_cut_off: self.is_cut_off,
            views: self
                .order
                .iter()
                .map(|&index| view(&self.rounds[0][index]))
                .collect::<Result<_, _>>()?,
            inexact_rounds: (1..).zip(&self.rounds).filter(is_inexact).map(|it| it.0).collect(),
        }))
    }

    /// With this player on the first board.
    fn session_of(&self, player: &str) -> Result<Session, Refusal> {
        let first = &self.rounds[0][0];
        let [sprint, duel, blitz] = &IMPORTED_MODES;
        let (mode, goal) = match first.goal {
            Some(Objective::Lines(lines)) => (sprint, Some(lines)),
            Some(goal) if goal == BLITZ => (blitz, None),
            Some(_) => return Err(Refusal::Unsupported(Feature::Mode)),
            None => (duel, Some(self.rounds_to_win())),
        };
        let mode = GameMode::Blocks(mode);
        let options = blocks::Options { goal, rules: Some(first.rules), ..Default::default() };
        let mut session = Session::new(GameSpec { mode, options })
            .or(Err(Refusal::Unsupported(Feature::OddValue)))?;
        for round in &self.rounds {
            let seat = |board: &Board| Seat::BOTH[usize::from(board.player != player)];
            let seated = |board: &Board| {
                let seat = seat(board);
                board.inputs().into_iter().map(move |(time, input)| (time, Input::of(seat, input)))
            };
            let mut inputs: Vec<_> = round.iter().flat_map(seated).collect();
            inputs.sort_by_key(|&(time, _)| time);
            let loser = loser_of(round);
            // Blitz has run out of time before anything can happen after its last frame.
            let end = time_of(f64::from(loser.last_frame) + f64::from(loser.goal == Some(BLITZ)));
            inputs.push((end, Input::of(seat(loser), blocks::Input::Fact(Fact::Lose))));
            let start = session.engine().now();
            for (time, input) in inputs {
                session.advance_to(start + time);
                session.apply(&input);
                session.take_events();
            }
            session.advance_to(session.engine().now() + BREAK);
        }
        Ok(session)
    }

    /// What the last round's winner has, if that decided the match. Otherwise it was broken off.
    fn rounds_to_win(&self) -> u32 {
        let losers: Vec<_> = self.rounds.iter().map(|round| &loser_of(round).player).collect();
        let wins = losers.iter().filter(|&loser| Some(loser) == losers.last()).count();
        let others = losers.len() - wins;
        // The rounds that are cut off may have gone either way.
        (if self.is_cut_off { wins.max(others) + 1 } else { wins.max(others + 1) }) as u32
    }
}

fn loser_of(round: &[Board]) -> &Board {
    let first_out = round.iter().min_by_key(|board| (board.has_survived, board.last_frame));
    first_out.unwrap_or(&round[0])
}
