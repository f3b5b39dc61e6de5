//! The player's board, and the second one: the other side of a match, or a replay to race.

use crate::app::OnBoard;
use crate::app::context::{Context, Timing};
use crate::app::preferences::Settings;
use crate::blocks::{Contest, Event, EventsBySeat, Measure, PlayKind, Seat};
use crate::engine::Engine;
use crate::formats::replay::Playback;
use crate::page::board::{self, Board, EffectBudget, Frame, Look, Options, Panels, Role};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::counted;
use crate::page::ui::{Shown, announcer, names};

pub(super) struct Boards {
    /// By seat.
    boards: [Board; 2],
    /// `None` until the lazy part is here.
    budget: Option<EffectBudget>,
    /// The round of a match, and whether it was still being played.
    round: Shown<(u32, bool)>,
    /// How far a replay that is raced has come.
    race_caption: Shown<(&'static str, u64)>,
}

impl Boards {
    pub(super) fn mount() -> Self {
        let mount = |role, ids: [&str; 3]| {
            let [well, held, previews] = ids.map(dom::by_id);
            Board::mount(well, Options { role, panels: Some(Panels { held, previews }) })
        };
        let mine = mount(Role::Mine, ["well", "held", "previews"]);
        let rival = mount(Role::Rival, ["rival-well", "rival-held", "rival-previews"]);
        Self {
            boards: [mine, rival],
            budget: None,
            round: Shown::default(),
            race_caption: Shown::default(),
        }
    }

    pub(super) fn set_up(&mut self, on_board: &OnBoard, settings: &Settings) {
        let (mode, rules) = (on_board.chosen.mode(), on_board.chosen.spec.rules());
        let (rules, [mine, rival]) = (rules.as_ref(), &mut self.boards);
        let glides = mode.name() == "wide";
        let look = Look {
            has_ghost: settings.has_ghost,
            has_callouts: !mode.is_small(),
            glides,
            most_previews: if mode.takes_rules() { settings.previews } else { u8::MAX },
        };
        mine.set_up(rules, look);
        if let Some(duel) = on_board.engine.contest() {
            rival.set_up(rules, look);
            dom::by_id("rival-caption").set_text(&names::player(duel, Seat::Second));
        } else if on_board.rival.is_some() {
            rival.set_up(rules, Look { glides, ..Look::default() });
        }
        self.round.forget();
        self.race_caption.forget();
    }

    /// Says whether more has changed for the player than the place of the piece.
    pub(super) fn draw(&mut self, on_board: &OnBoard, events: &EventsBySeat, cx: &Context) -> bool {
        self.budget = self.budget.take().or_else(|| cx.lazy_part.map(EffectBudget::new));
        if let Some(budget) = &mut self.budget {
            budget.amount = cx.settings.effects;
        }
        if let Some(rival) = on_board.rival {
            self.draw_race(&rival.playback, &events[1], on_board.timing);
        }
        let duel = on_board.engine.contest();
        if let Some(duel) = duel.filter(|it| self.round.becomes((it.round(), it.is_in_round()))) {
            self.draw_round(duel);
        }
        let frame =
            Frame { timing: on_board.timing, budget: self.budget.as_ref(), ..Frame::default() };
        let [mine, rival] = &mut self.boards;
        if let Some(duel) = duel {
            // Its clock counts from the start of the round.
            let timing = frame.timing.map(|timing| timing.counted_from(duel.round_from()));
            let frame = Frame { timing, ..frame };
            rival.draw(
                duel.game(Seat::Second),
                Frame { events: &events[1], opponent: Some(mine.well()), ..frame },
            );
            let frame = Frame { events: &events[0], opponent: Some(rival.well()), ..frame };
            return mine.draw(duel.game(Seat::First), frame);
        }
        let target = on_board.commentary.advice.as_ref().map(|advice| advice.target);
        let aim =
            (on_board.chosen.mode().kind() == PlayKind::Room).then(|| dom::by_id("gallery-aim"));
        let frame = Frame { events: &events[0], target, opponent: aim.as_ref(), ..frame };
        draw_first_seat(mine, on_board.engine, frame)
    }

    fn draw_round(&mut self, duel: &Contest) {
        let [words, _] = Seat::BOTH.map(|seat| {
            let board = &mut self.boards[seat as usize];
            board.forget();
            board::draw_verdict(
                board.well(),
                match duel.round_winner() {
                    _ if duel.is_in_round() => None,
                    Some(survivor) => Some(if survivor == seat { "won" } else { "lost" }),
                    None => Some("drawn"),
                },
            )
        });
        if !duel.is_in_round() {
            announcer::say(&[words, names::match_score(duel.score(Seat::First))]);
        }
    }

    fn draw_race(&mut self, playback: &Playback, events: &[Event], timing: Option<Timing>) {
        let (engine, timing) =
            (playback.engine(), timing.filter(|_| playback.next_due().is_some()));
        draw_first_seat(&mut self.boards[1], engine, Frame { events, timing, ..Frame::default() });
        let (key, count) = match engine.blocks() {
            Some(game) if game.rules().goal.measure() != Measure::Score => {
                ("rival.lines", game.progress())
            }
            _ => ("rival.score", engine.totals().score),
        };
        if self.race_caption.becomes((key, count)) {
            dom::by_id("rival-caption").set_text(&counted(key, count));
        }
    }
}

fn draw_first_seat(board: &mut Board, engine: &Engine, frame: Frame) -> bool {
    if let Some(game) = engine.tiles() {
        board.draw_tiles(game, frame.timing);
    }
    engine.board(Seat::First).is_none_or(|game| board.draw(game, frame))
}
