//! One game between two bots, played by keys on the engine's own `Contest`. It knows no processes.

use super::forfeit::Forfeit;
use crate::blocks::rules::gravity::Curve;
use crate::blocks::{Contest, Event, Game, Input, Kind, Options, Seat, Setup, SetupError, VERSUS};
use crate::cli::protocol::{Grid, Move, Randomizer, Start, ToBot};
use crate::moves::{self, Placement};
use crate::time::{MS, Micros};

/// Game time from one piece to the next, whatever the time to think. It lets one more piece
/// lock before an attack can rise.
const PACE: Micros = 300 * MS;

pub(super) struct Table {
    duel: Contest,
    /// Every piece that each seat has been told of.
    shown: [Vec<Kind>; 2],
}

/// A legal move, as tried on a copy of the game.
pub(super) struct Rehearsal {
    chosen: Move,
    inputs: Vec<Input>,
    pub(super) after: Game,
}

impl Table {
    pub(super) fn new(options: Options) -> Result<Self, SetupError> {
        let mut setup = Setup::new(&VERSUS, &Options { goal: Some(1), ..options })?;
        // The protocol's bots name a placement, and know nothing of the way there.
        setup.rules.gravity.curve = Curve::Off;
        let mut duel = Contest::new(&setup);
        duel.advance_to(PACE);
        Ok(Self { shown: Seat::BOTH.map(|seat| queue(duel.game(seat))), duel })
    }

    pub(super) fn game(&self, seat: Seat) -> &Game {
        self.duel.game(seat)
    }

    pub(super) fn start(&self, seat: Seat) -> ToBot {
        let (game, shown) = (self.game(seat), &self.shown[seat as usize]);
        let from_this_bag = &shown[shown.len() - shown.len() % Kind::ALL.len()..];
        let bag_state = Kind::ALL.into_iter().filter(|kind| !from_this_bag.contains(kind));
        ToBot::Start(Start {
            hold: game.held().map(|held| held.kind),
            queue: queue(game),
            combo: game.streaks().clears_in_a_row,
            back_to_back: game.streaks().chain > 0,
            chain: game.rules().attack.has_surge().then_some(game.streaks().chain),
            board: Grid::of(game.board()),
            randomizer: Some(Randomizer::SevenBag { bag_state: bag_state.collect() }),
        })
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
        self.duel.advance_to(self.duel.now() + PACE);
        news
    }

    fn play_one(&mut self, seat: Seat, rehearsal: &Rehearsal) -> Vec<ToBot> {
        let had_held = self.game(seat).held().is_some();
        for input in &rehearsal.inputs {
            self.duel.apply(seat, input);
        }
        let game = self.game(seat);
        let (queue, used) = (queue(game), 1 + usize::from(game.held().is_some() != had_held));
        let new = &queue[queue.len().saturating_sub(used)..];
        self.shown[seat as usize].extend(new);
        if self.duel.take_events(seat).contains(&Event::GarbageRose) {
            return vec![ToBot::Stop, self.start(seat)];
        }
        let new = new.iter().map(|&piece| ToBot::NewPiece { piece });
        [ToBot::Play { played: rehearsal.chosen }].into_iter().chain(new).collect()
    }
}

fn queue(game: &Game) -> Vec<Kind> {
    game.known_queue(usize::from(game.rules().supply.previews) + 1)
        .chars()
        .filter_map(Kind::from_letter)
        .collect()
}
