//! The main board, and the second one: the other side of a duel, or a replay to race.

use std::rc::Rc;

use crate::app::activity::{OnBoard, Player, Playfield};
use crate::app::context::Context;
use crate::app::preferences::{EffectAmount, Settings};
use crate::blocks::{Contest, EventsBySeat, Measure, PlayKind, Seat};
use crate::board::{Amount, Board, EffectBudget, Frame, Look, Options, Panels};
use crate::dom::Shown;
use crate::dom::{self, ElementExt};
use crate::page::screens::controls::BOARD_WORDS;
use crate::page::ui::strings::counted;
use crate::page::ui::{announcer, names};

pub(super) struct Boards {
    boards: [Board; 2],
    /// `None` until the lazy part is here.
    budget: Option<Rc<EffectBudget>>,
    /// The round of a duel, and whether it was still being played.
    round: Shown<(u32, bool)>,
    /// How far a replay that is raced has come.
    race_caption: Shown<(&'static str, u64)>,
}

impl Boards {
    pub(super) fn mount() -> Self {
        let mount = |ids: [&str; 3]| {
            let [well, held, previews] = ids.map(dom::by_id);
            Board::mount(
                well,
                Options { words: Some(BOARD_WORDS), panels: Some(Panels { held, previews }) },
            )
        };
        let ids = [["well", "held", "previews"], ["rival-well", "rival-held", "rival-previews"]];
        Self {
            boards: ids.map(mount),
            budget: None,
            round: Shown::default(),
            race_caption: Shown::default(),
        }
    }

    pub(super) fn main(&self) -> &Board {
        &self.boards[0]
    }

    pub(super) fn set_up(&mut self, on_board: &OnBoard, settings: &Settings) {
        let (mode, rules, [main, second]) =
            (on_board.chosen.mode(), on_board.chosen.spec.rules(), &mut self.boards);
        let glides = mode.name() == "wide";
        let look = Look {
            has_ghost: settings.has_ghost,
            has_effects: true,
            has_callouts: !mode.is_small(),
            glides,
            most_previews: if mode.takes_rules() { settings.previews } else { u8::MAX },
        };
        main.set_up(rules.as_ref(), look);
        match (second_player(on_board), on_board.contest) {
            (Some(_), Some(duel)) => {
                second.set_up(rules.as_ref(), look);
                dom::by_id("rival-caption").set_text(&names::player(duel, Seat::Second));
            }
            (Some(_), None) => second.set_up(rules.as_ref(), Look { glides, ..Look::default() }),
            (None, _) => {}
        }
        self.round.forget();
        self.race_caption.forget();
    }

    /// Says whether more than the place of a piece has changed on a board that has figures.
    pub(super) fn draw(&mut self, on_board: &OnBoard, events: &EventsBySeat, cx: &Context) -> bool {
        cx.gate.pass(|| self.give_effects(cx.settings.effects));
        let mut opponent =
            (on_board.chosen.mode().kind() == PlayKind::Room).then(|| dom::by_id("gallery-aim"));
        let mut has_changed = false;
        if let Some(player) = second_player(on_board) {
            match on_board.contest {
                Some(duel) => self.draw_round(duel),
                None => _ = cx.gate.pass(|| self.draw_race_caption(player.board)),
            }
            let [main, second] = &mut self.boards;
            opponent = on_board.contest.map(|_| second.well().clone());
            let aim = on_board.contest.and(Some(main.well()));
            let frame = Frame { events: &events[1], opponent: aim, ..Frame::default() };
            has_changed = draw(second, player, frame) && on_board.chosen.mode().is_duo();
        }
        let target = on_board.commentary.and_then(|it| Some(it.advice.as_ref()?.target));
        let events = &events[on_board.main as usize];
        let frame = Frame { events, target, opponent: opponent.as_ref(), timing: None };
        draw(&mut self.boards[0], on_board.main_player(), frame) || has_changed
    }

    fn give_effects(&mut self, amount: EffectAmount) {
        let budget = self.budget.get_or_insert_with(|| {
            let budget = Rc::default();
            self.boards[0].add_effects(Rc::clone(&budget), announcer::say);
            self.boards[1].add_effects(Rc::clone(&budget), |_| {});
            budget
        });
        budget.amount.set(match amount {
            EffectAmount::None => Amount::None,
            EffectAmount::Subtle => Amount::Subtle,
            EffectAmount::Full => Amount::Full,
        });
    }

    fn draw_round(&mut self, duel: &Contest) {
        if !self.round.becomes((duel.round(), duel.is_in_round())) {
            return;
        }
        let [words, _] = Seat::BOTH.map(|seat| {
            let board = &mut self.boards[seat as usize];
            board.forget();
            board.draw_verdict(match duel.round_winner() {
                _ if duel.is_in_round() => None,
                Some(survivor) => Some(if survivor == seat { "won" } else { "lost" }),
                None => Some("drawn"),
            })
        });
        if !duel.is_in_round() {
            announcer::say(&[words, names::match_score(duel.score(Seat::First))]);
        }
    }

    fn draw_race_caption(&mut self, rival: Playfield) {
        let (key, count) = match rival {
            Playfield::Blocks(game) if game.rules().goal.measure() != Measure::Score => {
                ("rival.lines", game.progress())
            }
            Playfield::Blocks(game) => ("rival.score", game.score()),
            Playfield::Tiles(game) => ("rival.score", game.score().into()),
        };
        if self.race_caption.becomes((key, count)) {
            dom::by_id("rival-caption").set_text(&counted(key, count));
        }
    }
}

/// The others in a room are in the gallery instead.
fn second_player<'a>(on_board: &OnBoard<'a>) -> Option<Player<'a>> {
    if on_board.chosen.mode().kind() == PlayKind::Room {
        None
    } else {
        on_board.seats.get(1).copied()
    }
}

fn draw(board: &mut Board, Player { board: game, timing, .. }: Player, frame: Frame) -> bool {
    match game {
        Playfield::Blocks(game) => board.draw(game, Frame { timing, ..frame }),
        Playfield::Tiles(game) => {
            board.draw_tiles(game, timing);
            true
        }
    }
}
