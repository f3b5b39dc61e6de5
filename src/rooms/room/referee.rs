//! A match, round after round. Attacks, endings and winners come from here alone.

use super::board_checker::BoardChecker;
use crate::blocks::{BREAK, Input, Seat};
use crate::engine::GameSpec;
use crate::formats::history::GameId;
use crate::formats::replay::MAX_INPUTS;
use crate::rooms::COUNTDOWN;
use crate::rooms::messages::{
    AcceptedMoves, Batch, Fault, MemberId, Moves, Refusal, RoundId, Snapshot, ToClient,
};
use crate::rooms::recording::MatchRecording;
use crate::time::Micros;

/// So that the match fits in a replay, with room for the inputs that the room adds.
const INPUTS_A_PLAYER: usize = MAX_INPUTS as usize / Seat::ALL.len() - 1000;

/// For one member, or with `None` for all.
pub(super) type Announcement = (Option<MemberId>, ToClient);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Round,
    BreakUntil(Micros),
    Over,
}

struct Player {
    member: MemberId,
    has_left: bool,
    inputs: usize,
    /// Attacks go to each of the others in turn.
    last_target: usize,
    checker: BoardChecker,
}

pub(super) struct Referee {
    id: GameId,
    recording: MatchRecording,
    players: Vec<Player>,
    round: RoundId,
    phase: Phase,
    announcements: Vec<Announcement>,
}

impl Referee {
    /// `members` are those of the spec's lineup.
    pub(super) fn new(
        id: GameId,
        spec: GameSpec,
        members: &[MemberId],
        now: Micros,
    ) -> Option<Self> {
        let (recording, round) = (MatchRecording::new(spec)?, now + COUNTDOWN);
        let player = |(&seat, &member): (&Seat, _)| Player {
            member,
            has_left: false,
            inputs: 0,
            last_target: seat as usize,
            checker: BoardChecker::new(recording.contest().game(seat).clone(), round),
        };
        let players = recording.contest().seats().iter().zip(members).map(player).collect();
        Some(Self { id, recording, players, round, phase: Phase::Round, announcements: Vec::new() })
    }

    pub(super) fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    pub(super) fn winner(&self) -> Option<MemberId> {
        self.recording.contest().winner().map(|seat| self.players[seat as usize].member)
    }

    pub(super) fn seat_of(&self, member: MemberId) -> Option<Seat> {
        self.players.iter().position(|it| it.member == member).map(|index| Seat::ALL[index])
    }

    pub(super) fn take_announcements(&mut self) -> Vec<Announcement> {
        std::mem::take(&mut self.announcements)
    }

    pub(super) fn snapshot_for(&self, member: MemberId) -> Snapshot {
        let own = self.seat_of(member).map(|seat| &self.players[seat as usize].checker);
        Snapshot {
            id: self.id,
            members: self.players.iter().map(|it| it.member).collect(),
            replay: self.recording.session().replay().to_text().unwrap_or_default(),
            ahead: self.recording.ahead().to_vec(),
            round: self.round,
            is_over: self.is_over(),
            batches_taken: own.map_or(0, |it| it.batches_taken),
            garbage_owed: own.map(BoardChecker::garbage_owed).unwrap_or_default(),
            fault: own.and_then(|it| it.fault),
        }
    }

    pub(super) fn hear(
        &mut self,
        member: MemberId,
        (round, batch): (RoundId, Batch),
        heard_until: Micros,
        now: Micros,
    ) -> Result<(), Refusal> {
        // It may have been on its way as its round ended.
        if round != self.round {
            return Ok(());
        }
        let seat = self.seat_of(member).ok_or(Refusal::NotSeated)?;
        if !self.is_playing(seat) {
            return Ok(());
        }
        let player = &mut self.players[seat as usize];
        if !player.checker.can_read(&batch) {
            return Err(Refusal::Nonsense);
        }
        player.inputs += batch.moves.0.len();
        let outcome = match player.inputs {
            0..=INPUTS_A_PLAYER => player.checker.play(&batch, heard_until, now),
            _ => Err(Fault::TooManyInputs),
        };
        match outcome {
            Ok(attacks) => {
                let is_last = player.checker.has_ended();
                for lines in attacks {
                    self.attack(seat, lines, now);
                }
                self.relay(
                    seat,
                    AcceptedMoves { moves: batch.moves, until: batch.until, is_last },
                    now,
                );
            }
            Err(fault) => self.forfeit(seat, fault, now),
        }
        Ok(())
    }

    /// For a member who will not be back.
    pub(super) fn release(&mut self, member: MemberId, now: Micros) {
        if let Some(seat) = self.seat_of(member) {
            self.players[seat as usize].has_left = true;
            self.resign(seat, now);
        }
    }

    pub(super) fn wake(&mut self, now: Micros) {
        for &seat in self.recording.contest().seats() {
            if self.is_playing(seat) && self.players[seat as usize].checker.is_behind(now) {
                self.forfeit(seat, Fault::Behind, now);
            }
        }
        match self.phase {
            Phase::BreakUntil(_) if self.players.iter().filter(|it| !it.has_left).count() < 2 => {
                self.end();
            }
            Phase::BreakUntil(time) if time <= now => self.begin_round(now),
            _ => self.judge(now),
        }
    }

    fn is_playing(&self, seat: Seat) -> bool {
        self.phase == Phase::Round && !self.recording.ahead()[seat as usize].is_last
    }

    fn attack(&mut self, from: Seat, lines: u32, now: Micros) {
        let (count, last) = (self.players.len(), self.players[from as usize].last_target);
        let mut in_turn = (1..=count).map(|step| Seat::ALL[(last + step) % count]);
        let Some(to) = in_turn.find(|&seat| seat != from && self.is_playing(seat)) else { return };
        self.players[from as usize].last_target = to as usize;
        let handicap = self.recording.contest().entrant(to).map_or(0, |it| it.handicap);
        let target = &mut self.players[to as usize];
        let lines = target.checker.owe(lines, handicap, now);
        self.announcements.push((Some(target.member), ToClient::Garbage(lines)));
    }

    fn forfeit(&mut self, seat: Seat, fault: Fault, now: Micros) {
        let player = &mut self.players[seat as usize];
        player.checker.fault = Some(fault);
        self.announcements.push((Some(player.member), ToClient::Forfeit(fault)));
        self.resign(seat, now);
    }

    /// As of the last time that the board is known to have reached.
    fn resign(&mut self, seat: Seat, now: Micros) {
        if self.is_playing(seat) {
            let until = self.recording.ahead()[seat as usize].until;
            let moves = Moves(vec![(until, Input::Resign)]);
            self.relay(seat, AcceptedMoves { moves, until, is_last: true }, now);
        }
    }

    fn relay(&mut self, seat: Seat, accepted: AcceptedMoves, now: Micros) {
        self.recording.add(seat, &accepted);
        self.announcements.push((None, ToClient::Played(seat, accepted)));
        self.judge(now);
    }

    fn judge(&mut self, now: Micros) {
        if self.phase == Phase::Round && !self.recording.contest().is_in_round() {
            self.announcements.push((None, ToClient::RoundEnds(self.recording.checksum())));
            self.phase = Phase::BreakUntil(now + BREAK);
            if self.recording.contest().is_over() {
                self.end();
            }
        }
    }

    fn end(&mut self) {
        self.phase = Phase::Over;
        self.announcements.push((None, ToClient::MatchEnds));
    }

    fn begin_round(&mut self, now: Micros) {
        (self.phase, self.round) = (Phase::Round, now + COUNTDOWN);
        self.recording.begin_round();
        self.announcements.push((None, ToClient::RoundBegins(self.round)));
        for &seat in self.recording.contest().seats() {
            let player = &mut self.players[seat as usize];
            player.checker =
                BoardChecker::new(self.recording.contest().game(seat).clone(), self.round);
            if player.has_left {
                self.resign(seat, now);
            }
        }
    }
}
