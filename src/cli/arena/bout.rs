//! One game, from `start` to its verdict.

use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};
use std::thread;
use std::time::{Duration, Instant};

use super::score::{LABELS, Tally};
use super::table::Table;
use crate::blocks::{Ending, Seat};
use crate::cli::ending_name;
use crate::cli::protocol::{Forfeit, Player, ToBot};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Loss {
    Ended(Ending),
    Forfeit(Forfeit),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Verdict {
    /// By seat. With both or neither, the game is a draw.
    pub(super) losses: [Option<Loss>; 2],
    /// The piece at which it ended, counted from 1. 0 is before the first.
    pub(super) piece: u32,
}

impl Verdict {
    pub(super) fn winner(&self) -> Option<Seat> {
        let has_lost = |seat: Seat| self.losses[seat as usize].is_some();
        Seat::BOTH.into_iter().find(|&seat| !has_lost(seat) && has_lost(seat.other()))
    }
}

pub(super) struct Bout<'a> {
    pub(super) table: &'a mut Table,
    pub(super) players: &'a mut [Player; 2],
    pub(super) tallies: &'a mut [Tally; 2],
    pub(super) time_a_move: Duration,
    pub(super) most_pieces: u32,
}

impl Bout<'_> {
    pub(super) fn play(mut self) -> Verdict {
        let greetings = self.players.each_mut().map(|player| player.greet().err());
        let mut verdict = Verdict { losses: greetings.map(|it| it.map(Loss::Forfeit)), piece: 0 };
        let mut news = Seat::BOTH.map(|seat| vec![self.table.start(seat)]);
        while verdict.losses == [None, None] && verdict.piece < self.most_pieces {
            verdict.piece += 1;
            // Neither bot is always the first to hear.
            let first = Seat::BOTH[verdict.piece as usize % 2];
            match self.turn(&news, [first, first.other()]) {
                Continue(next) => news = next,
                Break(losses) => verdict.losses = losses,
            }
        }
        for player in self.players.iter() {
            player.send(&ToBot::Stop);
        }
        verdict
    }

    /// Both bots think through the same stretch of time. Both moves are judged before either is
    /// played, so that two boards that end at once make a draw.
    fn turn(
        &mut self,
        news: &[Vec<ToBot>; 2],
        order: [Seat; 2],
    ) -> ControlFlow<[Option<Loss>; 2], [Vec<ToBot>; 2]> {
        let order = order.map(|seat| seat as usize);
        for index in order {
            for message in &news[index] {
                self.players[index].send(message);
            }
        }
        thread::sleep(self.time_a_move);
        let asked = Instant::now();
        for index in order {
            self.players[index].send(&ToBot::Suggest);
        }
        let moves = Seat::BOTH.map(|seat| {
            let (moves, delay) =
                self.players[seat as usize].suggestion(asked).map_err(Loss::Forfeit)?;
            let tally = &mut self.tallies[seat as usize];
            (tally.answers, tally.delay) = (tally.answers + 1, tally.delay + delay);
            let rehearsal = self.table.rehearse(seat, &moves).map_err(Loss::Forfeit)?;
            let attack = rehearsal.after.stats().attack - self.table.game(seat).stats().attack;
            (tally.pieces, tally.attack) = (tally.pieces + 1, tally.attack + u64::from(attack));
            Ok(rehearsal)
        });
        let losses = moves.each_ref().map(|tried| match tried {
            Ok(rehearsal) => rehearsal.after.ending().map(Loss::Ended),
            Err(forfeit) => Some(Loss::clone(forfeit)),
        });
        match (&moves, &losses) {
            ([Ok(first), Ok(second)], [None, None]) => {
                return Continue(self.table.play([first, second]));
            }
            // For the replay, in which the round ends with the loser's move. A draw has no such order.
            ([Ok(first), Ok(second)], [Some(_), None]) => {
                self.table.play_last([(Seat::Second, second), (Seat::First, first)])
            }
            ([Ok(first), Ok(second)], [None, Some(_)]) => {
                self.table.play_last([(Seat::First, first), (Seat::Second, second)])
            }
            _ => {}
        }
        Break(losses)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.winner() {
            Some(seat) => write!(f, "{} wins", LABELS[seat as usize])?,
            None => f.write_str("draw")?,
        }
        match self.piece {
            0 => f.write_str(" before the first piece")?,
            piece => write!(f, " at piece {piece}")?,
        }
        for (label, loss) in LABELS.iter().zip(&self.losses) {
            match loss {
                Some(Loss::Ended(ending)) => write!(f, "; {label}: {}", ending_name(*ending))?,
                Some(Loss::Forfeit(forfeit)) => write!(f, "; {label} forfeits: {forfeit}")?,
                None => {}
            }
        }
        Ok(())
    }
}
