//! One game between two bots, played by keys as a duel that records itself. It knows no processes.

use crate::blocks::rules::gravity::Curve;
use crate::blocks::rules::presets::STANDARD;
use crate::blocks::{DUO, Event, Game, Input, Options, Seat, SetupError};
use crate::cli::protocol::{Forfeit, Move, Start, ToBot, news_of_move};
use crate::engine::{self, GameMode, GameSpec};
use crate::formats::replay::Replay;
use crate::moves::{self, Placement};
use crate::session::Session;
use crate::time::{MS, Micros};

/// Game time from one piece to the next, whatever the time to think. It lets one more piece
/// lock before an attack can rise.
const PACE: Micros = 300 * MS;

pub(super) struct Table {
    duel: Session,
}

/// A legal move, as tried on a copy of the game.
pub(super) struct Rehearsal {
    chosen: Move,
    inputs: Vec<Input>,
    pub(super) after: Game,
}

impl Table {
    pub(super) fn new(options: Options) -> Result<Self, SetupError> {
        let mut rules = options.rules.unwrap_or(STANDARD);
        // The protocol's bots name a placement, and know nothing of the way there.
        rules.gravity.curve = Curve::Off;
        let options = Options { goal: Some(1), rules: Some(rules), ..options };
        let mut duel = Session::new(GameSpec { mode: GameMode::Blocks(&DUO), options })?;
        duel.advance_to(PACE);
        Ok(Self { duel })
    }

    pub(super) fn game(&self, seat: Seat) -> &Game {
        self.duel.engine().board(seat).expect("a duel has both boards")
    }

    pub(super) fn replay(&self) -> Replay {
        self.duel.replay()
    }

    pub(super) fn start(&self, seat: Seat) -> ToBot {
        ToBot::Start(Start::of(self.game(seat)))
    }

    /// The first of the moves that keys can make.
    pub(super) fn rehearse(&self, seat: Seat, moves: &[Move]) -> Result<Rehearsal, Forfeit> {
        let first = *moves.first().ok_or(Forfeit::NoMove)?;
        let legal = moves.iter().find_map(|&chosen| {
            let mut after = self.game(seat).clone();
            let mut inputs = Vec::new();
            for key in moves::keys(&after, Placement::of(chosen.piece()?, chosen.spin))? {
                for input in moves::press(&after, key) {
                    after.apply(&input);
                    inputs.push(input);
                }
            }
            // The engine has the last word, whatever the move generator thinks.
            let mut locks = after.take_events().into_iter().filter_map(|event| match event {
                Event::Locked(lock) => Some(lock),
                _ => None,
            });
            let is_as_named = locks.next().is_some_and(|it| chosen.is(it.piece, it.clear.spin));
            (is_as_named && locks.next().is_none()).then_some(Rehearsal { chosen, inputs, after })
        });
        legal.ok_or(Forfeit::Illegal(first))
    }

    /// Plays both moves at one instant, and returns what each bot must be told. Attacks that
    /// cross cancel alike whichever seat goes first.
    pub(super) fn play(&mut self, moves: [&Rehearsal; 2]) -> [Vec<ToBot>; 2] {
        let news = Seat::BOTH.map(|seat| self.play_one(seat, moves[seat as usize]));
        self.duel.advance_to(self.duel.engine().now() + PACE);
        news
    }

    /// Those that end the game, in this order.
    pub(super) fn play_last(&mut self, moves: [(Seat, &Rehearsal); 2]) {
        for (seat, rehearsal) in moves {
            self.play_one(seat, rehearsal);
        }
    }

    fn play_one(&mut self, seat: Seat, rehearsal: &Rehearsal) -> Vec<ToBot> {
        let had_held = self.game(seat).held().is_some();
        for input in &rehearsal.inputs {
            self.duel.apply(&engine::Input::of(seat, input.clone()));
        }
        if self.duel.take_events_by_seat()[seat as usize].contains(&Event::GarbageRose) {
            return vec![ToBot::Stop, self.start(seat)];
        }
        news_of_move(rehearsal.chosen, had_held, self.game(seat))
    }
}
