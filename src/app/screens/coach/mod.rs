//! The one screen for every exercise. The game on the board is Practice, and the coach follows it:
//! it judges each placement, says whether the goal is still in reach, and can play the way there.

mod course;
mod showing;

use super::route::{self, Route};
use crate::app::context::{Context, Worker};
use crate::app::play::{Command, Origin, Phase, Play};
use crate::app::sound::Cue;
use crate::blocks::{Cell, Event, Game, Input, Lock};
use crate::learn::dealing::{Dealt, Solution};
use crate::learn::{GoalChecker, Tally};
use crate::moves::Placement;
use crate::review::report::Mistake;
use crate::worker::messages::{Envelope, NO_REQUEST, Reply, Request, RequestId};
pub(crate) use course::{BY_HEART, Record};
pub(super) use course::{next_puzzle, order};
pub(crate) use showing::Prompt;

pub(crate) struct Coach {
    pub(crate) dealt: Dealt,
    pub(crate) outlook: Outlook,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) prompt: Option<Prompt>,
    /// The last piece went where the picture does not have it, and was taken back.
    pub(crate) has_strayed: bool,
    pub(crate) record: Record,
    /// What the bot found wrong with a retry.
    pub(crate) grade: Option<Mistake>,
    referee: GoalChecker,
    moves: Vec<(Placement, Tally)>,
    /// To the goal, from the start. Empty if none is known.
    line: Vec<Placement>,
    /// When "Show me" presses its next key.
    next_key_at: Option<f64>,
}

/// Whether the goal can be reached from here.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outlook {
    Open,
    Asking(RequestId),
    /// By the move with this number, counted from 1.
    Lost(usize),
    /// Or not told, because that is the puzzle.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Met,
    Failed,
    /// The coach has played it.
    Shown,
    /// These pieces cannot do it.
    Impossible,
    /// The bot is judging the move.
    Pending,
}

impl Coach {
    pub(super) fn begin(dealt: Dealt, play: &mut Play, cx: &mut Context) -> Self {
        let line = if let Solution::Line(line) = &dealt.solution { line.clone() } else { vec![] };
        let mut coach = Self {
            referee: GoalChecker::new(&dealt.exercise),
            record: Record::open(&dealt, cx),
            dealt,
            outlook: Outlook::Unknown,
            verdict: None,
            prompt: None,
            has_strayed: false,
            grade: None,
            moves: Vec::new(),
            line,
            next_key_at: None,
        };
        coach.start(play, cx);
        coach
    }

    pub(crate) fn tally(&self) -> Tally {
        self.moves.last().map(|&(_, tally)| tally).unwrap_or_default()
    }

    pub(crate) fn can_undo(&self, game: &Game) -> bool {
        let is_open = matches!(self.verdict, None | Some(Verdict::Failed));
        is_open && self.is_drill() && game.can_undo()
    }

    /// The outline of what is left to build, as rows of the field from the top.
    pub(crate) fn plan(&self, game: &Game) -> Vec<Cell> {
        let field = game.rules().field;
        let mut cells = vec![Cell::Empty; usize::from(field.width) * usize::from(field.height)];
        for (at, kind) in self.referee.plan(self.tally()) {
            if let (Some(index), None) =
                (at.index_in(field.width, field.height), game.board().block(at))
            {
                cells[index] = Cell::Ghost(kind);
            }
        }
        cells
    }

    /// How many of the previews are the exercise's own. The game's bags go on after them.
    pub(crate) fn pieces_to_come(&self, game: &Game) -> usize {
        let in_hand = 1 + usize::from(game.held().is_some());
        self.dealt.exercise.position.pieces().len().saturating_sub(self.moves.len() + in_hand)
    }

    /// Called after each message, with the game's events in the response.
    pub(super) fn follow(&mut self, play: &mut Play, cx: &mut Context) -> Option<Route> {
        let has_played = !cx.changes().events[0].is_empty();
        if self.is_showing() && (has_played || !play.is_running()) {
            self.next_key_at = None;
            cx.changes().screens = true;
        }
        self.judge_from(0, play, cx);
        let route = play.take_command_for_host().and_then(|it| self.obey(it, play, cx));
        self.go_on_showing(play, cx);
        if cx.changes().screens || !cx.changes().events[0].is_empty() {
            self.prompt = self.next_prompt(play);
            cx.changes().screens = true;
        }
        route
    }

    pub(super) fn hear(&mut self, Envelope { id, body }: Envelope<Reply>, cx: &mut Context) {
        if !matches!(self.outlook, Outlook::Asking(asked) if id == asked || id == NO_REQUEST) {
            return;
        }
        self.outlook = Outlook::Unknown;
        if self.verdict == Some(Verdict::Pending) {
            let is_sound = body == Reply::Graded(None);
            self.grade = if let Reply::Graded(grade) = body { grade } else { None };
            self.give_verdict(if is_sound { Verdict::Met } else { Verdict::Failed }, cx);
        } else if let Reply::Solved(Solution::Line(line)) = body {
            self.line = line;
            let kept = self.moves_on_line();
            self.outlook =
                if kept == self.moves.len() { Outlook::Open } else { Outlook::Lost(kept + 1) };
        }
    }

    /// Cancels the search under way, if there is one.
    pub(super) fn stop_asking(&mut self, cx: &mut Context) {
        if let Outlook::Asking(_) = self.outlook {
            cx.stop(Worker::Learn);
            self.outlook = Outlook::Unknown;
        }
    }

    fn obey(&mut self, command: Command, play: &mut Play, cx: &mut Context) -> Option<Route> {
        cx.changes().screens = true;
        match (command, self.verdict) {
            (Command::SetUp, _) | (Command::Play, Some(Verdict::Met | Verdict::Impossible)) => {
                return Some(self.next(cx));
            }
            (Command::Play | Command::Restart, _) => self.retry(play, cx),
            (Command::Hint, _) => self.show(play, cx),
            (Command::Edit(Input::Undo), _) => self.undo(play, cx),
            _ => {}
        }
        None
    }

    fn start(&mut self, play: &mut Play, cx: &mut Context) {
        let Ok((options, inputs)) = self.dealt.exercise.position.to_start(0) else { return };
        play.offer(route::in_practice(options, Origin::Exercise), cx);
        play.run(Command::Play, cx);
        for input in inputs {
            play.edit(input, cx);
        }
        self.grade = None;
        (self.verdict, self.has_strayed, self.next_key_at) = (None, false, None);
        self.moves.clear();
        self.look_ahead(cx);
        if self.dealt.solution == Solution::None {
            self.conclude(Verdict::Impossible, play, cx);
        }
    }

    fn retry(&mut self, play: &mut Play, cx: &mut Context) {
        if !self.moves.is_empty() {
            self.note_miss(cx);
            self.record.tries += 1;
        }
        self.start(play, cx);
    }

    fn undo(&mut self, play: &mut Play, cx: &mut Context) {
        let Some(game) = play.session().engine().blocks().filter(|it| self.can_undo(it)) else {
            return;
        };
        // Otherwise it takes back only the hold.
        if game.can_hold() {
            self.moves.pop();
        }
        (self.verdict, self.has_strayed, self.next_key_at) = (None, false, None);
        play.edit(Input::Undo, cx);
        self.look_ahead(cx);
    }

    /// Judges the events of the response from this one on.
    fn judge_from(&mut self, first: usize, play: &mut Play, cx: &mut Context) {
        let events = cx.changes().events[0].split_off(first);
        cx.changes().events[0].extend(&events);
        for event in events {
            if let (Event::Locked(lock), None) = (event, self.verdict) {
                self.judge(&lock, play, cx);
            }
        }
        if self.verdict.is_none() && matches!(play.phase(), Phase::Over { .. }) {
            self.conclude(Verdict::Failed, play, cx);
        }
    }

    fn judge(
        &mut self,
        Lock { piece, cleared, clear, .. }: &Lock,
        play: &mut Play,
        cx: &mut Context,
    ) {
        let rows = cleared.iter().filter_map(|y| 1_u64.checked_shl(y as u32)).sum();
        let tally = self.referee.after(self.tally(), piece.kind, piece.cells(), rows, *clear);
        self.has_strayed = tally.is_astray;
        if tally.is_astray {
            self.note_miss(cx);
            cx.play_cue(Cue::Fault);
            return play.edit(Input::Undo, cx);
        }
        let placement = Placement::of(*piece, clear.spin);
        self.moves.push((placement, tally));
        self.look_ahead(cx);
        if let Some(situation) = self.situation().filter(|_| !self.is_showing()) {
            let request = Request::Grade(Box::new(situation.clone()), placement);
            self.outlook = Outlook::Asking(cx.ask(Worker::Learn, request));
            self.conclude(Verdict::Pending, play, cx);
        } else if tally.is_met || self.situation().is_some() {
            self.conclude(if self.is_showing() { Verdict::Shown } else { Verdict::Met }, play, cx);
        } else if self.referee.is_spent(tally) {
            self.conclude(Verdict::Failed, play, cx);
        }
    }

    fn conclude(&mut self, verdict: Verdict, play: &mut Play, cx: &mut Context) {
        self.give_verdict(verdict, cx);
        play.conclude(cx);
    }

    fn give_verdict(&mut self, verdict: Verdict, cx: &mut Context) {
        match verdict {
            Verdict::Met => {
                self.note_success(cx);
                cx.play_cue(Cue::Win);
            }
            Verdict::Failed => {
                self.note_miss(cx);
                cx.play_cue(Cue::Fault);
            }
            Verdict::Shown | Verdict::Impossible | Verdict::Pending => {}
        }
        (self.verdict, self.next_key_at) = (Some(verdict), None);
    }

    /// The worker is asked only when the player has left the line that is known.
    fn look_ahead(&mut self, cx: &mut Context) {
        self.stop_asking(cx);
        self.outlook = if !self.is_drill() || self.line.is_empty() || self.tally().is_met {
            Outlook::Unknown
        } else if self.moves_on_line() == self.moves.len() {
            Outlook::Open
        } else {
            let exercise = Box::new(self.dealt.exercise.clone());
            let moves = self.moves.iter().map(|&(placement, _)| placement).collect();
            Outlook::Asking(cx.ask(Worker::Learn, Request::Solve { exercise, moves }))
        };
    }

    fn moves_on_line(&self) -> usize {
        self.moves.iter().zip(&self.line).take_while(|((own, _), known)| own == *known).count()
    }
}
