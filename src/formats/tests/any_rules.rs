//! What must hold under any rules that pass the check, whatever is pressed.

use super::*;
use crate::blocks::rules::Draft;
use crate::blocks::rules::presets::PRESETS;
use crate::blocks::rules::settings::{Number, RuleSetting};
use crate::blocks::{Ending, Event, Game, NamedRules, Rules};
use crate::formats::history::Ranking;
use crate::time::{MAX_TIME, Micros};

const GAMES: u32 = 600;

/// A preset with any share of its settings changed, often to the ends of their ranges.
fn random_rules(random: &mut Random) -> Rules {
    loop {
        let mut draft = Draft::of(PRESETS[random.below(PRESETS.len())].rules);
        let share = random.below(100);
        for (value, setting) in draft.0.iter_mut().zip(RuleSetting::all()) {
            let (least, most) = match setting.number() {
                Some(Number { least, most, .. }) => (least, most),
                None => (0, setting.choices().count() as u32 - 1),
            };
            let any = least + random.below((most - least + 1) as usize) as u32;
            if random.below(100) < share {
                *value = [least, least + (any - least) / 8, any, any, most][random.below(5)];
            }
        }
        if let Ok(rules) = draft.check() {
            return rules;
        }
    }
}

/// With a well in the middle of the board, so that random play clears rows.
fn random_session(seed: u32, random: &mut Random) -> Session {
    let rules = random_rules(random);
    let modes: Vec<_> = GameMode::all().filter(|mode| mode.takes_rules()).collect();
    let mode = modes.get(random.below(2 * modes.len())).map_or("custom", |mode| mode.name());
    let width = usize::from(rules.field.width);
    let row = format!("{:#<width$}", "#".repeat(width / 2 - 1) + "..");
    let board = vec![row; random.below(rules.field.height.into())].join("/");
    let usual = GameMode::named(mode).unwrap().blocks().unwrap().usual_rules();
    session(
        mode,
        Options {
            seed,
            board,
            rules: Some(rules).filter(|&it| Some(it) != usual),
            ..Options::default()
        },
    )
}

fn cells_ever(game: &Game) -> usize {
    let settled = game.board().to_text().chars().filter(|cell| !"./".contains(*cell)).count();
    settled + game.lines() as usize * usize::from(game.rules().field.width)
}

/// Pieces add four cells, and only garbage adds more, in rows with one hole.
fn check_cells(before: &Game, after: &Game, events: &[Event]) {
    if after.ending() == Some(Ending::TopOut) || events.contains(&Event::Edited) {
        return;
    }
    let placed = 4 * (after.stats().pieces - before.stats().pieces) as usize;
    let risen = cells_ever(after) - cells_ever(before) - placed;
    let may_rise = after.rules().goal.is_dig() || events.contains(&Event::GarbageRose);
    assert!(
        risen == 0 || may_rise && risen.is_multiple_of(usize::from(after.rules().field.width) - 1)
    );
    assert!(after.piece().is_none_or(|piece| after.board().fits(piece)));
}

#[test]
fn any_rules_conserve_cells_split_freely_come_back_from_a_replay_and_never_hang() {
    let (mut random, mut lines, mut delays) = (Random::new(13, Stream::Lanes), 0, 0);
    for seed in 0..GAMES {
        let mut whole = random_session(seed, &mut random);
        let (mut split, rules) = (whole.clone(), whole.spec().chosen_rules().unwrap().to_text());
        let slice = [1000, 16_667, 99_991][random.below(3)];
        for _ in 0..150 {
            let pause = [0, MS, 1001, 9 * MS][random.below(4)] * random.below(120) as Micros;
            let (from, input) = (whole.engine().now(), random_input(&whole, &mut random));
            let before = whole.engine().blocks().unwrap().clone();
            whole.advance_to(from + pause);
            for it in (from..from + pause).step_by(slice).chain([from + pause]) {
                split.advance_to(it);
            }
            for session in [&mut whole, &mut split] {
                session.apply(&input);
            }
            let events = whole.take_events();
            assert_eq!(events, split.take_events(), "{rules}");
            assert_eq!(whole.engine(), split.engine(), "{rules}");
            assert!(
                whole.engine().next_due().is_none_or(|due| due > whole.engine().now()),
                "{rules}"
            );
            if whole.engine().contest().is_none_or(|duel| duel.round() == 0) {
                check_cells(&before, whole.engine().blocks().unwrap(), &events);
            }
            delays += events.iter().filter(|&&event| event == Event::DelayEnded).count();
        }
        lines += whole.engine().totals().lines;
        assert_eq!(resumed(&whole.text()).as_ref(), Ok(&whole), "{rules}");
        // Left alone for ever, it ends or stands still.
        whole.advance_to(MAX_TIME);
        assert_eq!(whole.engine().next_due(), None, "{rules}");
    }
    assert!(lines > 200 && delays > 1000, "{lines} lines, {delays} delays");
}

#[test]
fn any_rules_come_back_from_their_text_and_their_ranking() {
    let mut random = Random::new(14, Stream::Lanes);
    for seed in 0..GAMES {
        let session = random_session(seed, &mut random);
        let named = NamedRules::new(session.spec().chosen_rules().unwrap(), "a_b-c d");
        assert_eq!(NamedRules::parse(&named.to_text()), Ok(named));
        let ranking = Ranking::of(session.spec());
        assert_eq!(Ranking::from_text(&ranking.to_text()), Some(ranking));
    }
}

#[test]
fn mutated_text_is_refused_or_can_be_played() {
    let (mut random, mut refused) = (Random::new(15, Stream::Lanes), 0);
    for _ in 0..3000 {
        let text = mutated(&random_rules(&mut random).to_text(), "0159_-.,e я\0", &mut random);
        match Rules::parse(&text) {
            Ok(rules) => {
                session("custom", Options { rules: Some(rules), ..Options::default() }).tick()
            }
            Err(error) => refused += usize::from(!error.to_string().is_empty()),
        }
    }
    assert!((1500..3000).contains(&refused), "{refused}");
}
