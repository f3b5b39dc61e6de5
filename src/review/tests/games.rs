//! Reviews of the bot's own games, played well and played badly.

use super::*;
use crate::blocks::{Event, Lock, Position};
use crate::random::{Random, Stream};

#[test]
fn the_bots_own_games_are_nearly_clean() {
    let mut unsound = 0;
    for mode in EACH_AIM {
        let goal = (mode == "dig").then_some(100);
        let mut session = session(mode, Options { seed: 7, goal, ..Options::default() });
        session.let_bot_play(30, 2 * BOT_NODES);
        let report = session.reviewed();
        let (moves, sound, mistakes) = (report.moves.len(), report.sound(), report.mistakes);
        assert!(moves >= 25 && sound + 5 >= moves, "{mode}: {mistakes:?}");
        assert!(mistakes.iter().all(|it| it.severity < Severity::Blunder), "{mistakes:?}");
        unsound += moves - sound;
    }
    assert!(unsound <= 10, "{unsound} of about 120");
}

/// Every third piece goes anywhere.
pub(super) fn sloppy(mode: &str, level: Option<u32>) -> Session {
    let mut session = session(mode, Options { seed: 3, level, ..Options::default() });
    let mut random = Random::new(3, Stream::Lanes);
    for _ in 0..6 {
        session.let_bot_play(2, 0);
        let game = session.game(Seat::First);
        let Some(view) = PlayerView::of(game) else { break };
        let all = placements(&view.field, view.queue[0], KnownRules::Standard);
        let reachable: Vec<_> = all.iter().filter(|&it| moves::keys(game, it).is_some()).collect();
        session.put(Seat::First, reachable[random.below(reachable.len())]);
    }
    session
}

/// Retries the position in Practice, by keys. Returns the lock and the stack after it.
fn retried(position: &Position, choice: Move, level: Option<u32>) -> (Lock, Field) {
    let mut session = Session::from_position(position, 0).unwrap();
    session.input(blocks::Input::Level(level.unwrap_or(0)));
    let game = session.game(Seat::First);
    let all = placements(&Field::of(game.board()), choice.kind, KnownRules::Standard);
    let there =
        all.iter().filter(|it| it.cells() == choice.cells && moves::keys(game, *it).is_some());
    session.put(Seat::First, there.max_by_key(|it| it.spin as u8).unwrap());
    let events = session.take_events();
    assert_eq!(events.contains(&Event::Held), choice.holds);
    let lock =
        events.iter().find_map(|it| if let Event::Locked(it) = it { Some(*it) } else { None });
    (lock.unwrap(), Field::of(session.game(Seat::First).board()))
}

#[test]
fn each_mistake_can_be_retried_and_its_reason_holds_there() {
    let instant_gravity = ("marathon", Some(20));
    let mut holes_checked = 0;
    for (mode, level) in EACH_AIM.map(|mode| (mode, None)).into_iter().chain([instant_gravity]) {
        let Report { mistakes, moves, .. } = sloppy(mode, level).reviewed();
        assert!((1..=5).contains(&mistakes.len()), "{mode}");
        assert!(mistakes[1..].is_sorted_by(|a, b| a.severity >= b.severity));
        for mistake in &mistakes {
            let Judged { situation, played: choice, .. } = &moves[mistake.index];
            let position = &situation.position;
            let before = Field::of(&position.board);
            let (played, after) = retried(position, *choice, level);
            let (better, _) = retried(position, mistake.better[0], level);
            match mistake.reason {
                Reason::CoversHoles(count) if played.clear.rows == 0 => {
                    let is_tucked = |at: &&Point| at.y < before.heights()[at.x as usize] as i8;
                    let filled = choice.cells.iter().filter(is_tucked).count() as u32;
                    assert_eq!(after.holes() + filled, before.holes() + count);
                    holes_checked += 1;
                }
                Reason::MissesLines(rows) => assert_eq!(u32::from(better.clear.rows), rows),
                Reason::MissesTSpin(_) => assert_eq!(better.clear.spin, Spin::Full),
                _ => {}
            }
            let is_race = ["sprint", "dig"].contains(&mode);
            assert!(!(is_race && mistake.reason.key().contains("TSpin")));
        }
    }
    assert!(holes_checked > 0);
}

#[test]
fn one_replay_always_gets_one_report() {
    let session = sloppy("sprint", None);
    assert_eq!(session.reviewed(), session.reviewed());
}

#[test]
fn any_inputs_on_any_stack_can_be_reviewed() {
    use blocks::Input::{Edit, Press, Redo, ReleaseAll, Undo};
    let mut judged = 0;
    let modes: Vec<_> = GameMode::all().filter(|mode| mode.takes_rules()).collect();
    for (seed, mode) in (0..24).zip(modes.into_iter().cycle()) {
        let board = vec!["##......#."; seed as usize * 40 / 24].join("/");
        let mut session = session(mode.name(), Options { seed, board, ..Options::default() });
        let mut random = Random::new(seed, Stream::Lanes);
        for _ in 0..80 {
            let at = Point { x: random.below(10) as i8, y: random.below(22) as i8 };
            let block = Some(blocks::Block::Grey);
            let paint = Edit(blocks::Edit::Paint { at, block, continues_stroke: false });
            let others = [paint, Undo, Redo, ReleaseAll];
            let inputs: Vec<_> = blocks::Action::ALL.map(Press).into_iter().chain(others).collect();
            session.input(inputs[random.below(inputs.len())].clone());
            session.pause();
        }
        let review =
            Review { budget: Budget { first: [100; 2], second: [100; 2] }, ..Review::of(&session) };
        let (rounds, report) = (review.outline().rounds.len(), finished(review));
        assert!(rounds > 0 && report.sound() + report.mistakes.len() <= report.moves.len());
        assert!(report.round.moments().iter().all(|it| it.index < report.moves.len()));
        judged += report.moves.len();
    }
    assert!(judged > 50);
}
