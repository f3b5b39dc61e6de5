use super::levels::LEVELS;
use super::*;
use crate::blocks::{self, Action, BOT_LEVELS, Duel, Options, Point, centred_at};
use crate::engine::{GameMode, GameSpec, Input};
use crate::time::{Micros, SECOND};

/// A game and a worker that follows it, as the page has them.
struct Page {
    session: Session,
    worker: Worker,
}

impl Page {
    fn new(mode: &str, options: Options) -> Self {
        let mut session =
            Session::new(GameSpec { mode: GameMode::named(mode).unwrap(), options }).unwrap();
        session.take_feed();
        let mut page = Self { session, worker: Worker::default() };
        page.send(&format!("follow {}", page.session.replay().to_text().unwrap()));
        page
    }

    fn versus(level: u32, seed: u32) -> Self {
        Self::new(
            "versus",
            Options { seed, level: Some(level), goal: Some(1), ..Options::default() },
        )
    }

    fn send(&mut self, request: &str) -> Vec<String> {
        let mut answers = Vec::new();
        self.worker.answer(request, &mut |answer| answers.push(answer.to_owned()));
        answers
    }

    fn ask(&mut self, question: &str) -> String {
        let request =
            format!("{question} {} {}", self.session.engine().now(), self.session.take_feed());
        self.send(&request).remove(0)
    }

    fn duel(&self) -> &Duel {
        self.session.engine().duel().unwrap()
    }

    /// Lets the bot place a piece, and says how long that took.
    fn bot_moves(&mut self) -> Micros {
        let (keys, began) = (self.ask("move"), self.duel().now());
        for (time, input) in feed::read(self.session.spec().mode, &keys) {
            self.session.advance_to(time);
            self.session.apply(&input);
        }
        self.duel().now() - began
    }

    fn tap(&mut self, action: Action) {
        self.session.apply(&Input::Blocks(blocks::Input::Press(action)));
        self.session.apply(&Input::Blocks(blocks::Input::Release(action)));
    }
}

#[test]
fn each_level_places_a_piece_a_turn_at_its_pace_and_the_replay_needs_no_bot() {
    for level in 1..=BOT_LEVELS {
        let (mut page, pace) = (Page::versus(level, level), LEVELS[level as usize - 1].piece_time);
        for pieces in 1..=5 {
            let time = page.bot_moves();
            assert_eq!(page.duel().stats(Seat::Second).pieces, pieces, "level {level}");
            assert!((pace * 9 / 10..pace + SECOND / 2).contains(&time), "level {level}: {time}");
        }
        page.session.take_events();
        let replayed = Session::resume(&page.session.replay(), &mut |_| {}).unwrap();
        assert_eq!(replayed.engine(), page.session.engine());
    }
}

#[test]
fn a_strong_level_buries_a_player_who_does_nothing() {
    let mut page = Page::versus(5, 1);
    while !page.duel().is_over() {
        page.bot_moves();
    }
    assert_eq!(page.duel().winner(), Some(Seat::Second));
    assert!(page.duel().stats(Seat::Second).attack >= 10);
}

/// One round between two levels.
fn round(levels: [u32; 2], seed: u32) -> Duel {
    let mut page = Page::versus(levels[1], seed);
    let (mode, mut bots) = (page.session.spec().mode, <[Opponent; 2]>::default());
    let mut keys = [Vec::new(), Vec::new()];
    while !page.duel().is_over() {
        for seat in Seat::BOTH
            .into_iter()
            .filter(|&seat| keys[seat as usize].is_empty())
            .collect::<Vec<_>>()
        {
            let feed = bots[seat as usize].play(page.duel(), seat, levels[seat as usize]).unwrap();
            keys[seat as usize] = feed::read(mode, &feed).collect();
        }
        let (time, input) = keys[usize::from(keys[1][0].0 < keys[0][0].0)].remove(0);
        page.session.advance_to(time);
        page.session.apply(&input);
    }
    page.duel().clone()
}

#[test]
fn a_higher_level_beats_a_lower_one() {
    for levels in [[3, 1], [5, 2]] {
        assert_eq!(round(levels, 1).winner(), Some(Seat::First), "{levels:?}");
    }
}

#[test]
fn a_slow_level_hurries_a_piece_that_would_lock_where_it_spawns() {
    let board = vec!["..######.."; 19].join("/");
    let mut page = Page::new("versus", Options { board, queue: "OO".into(), ..Options::default() });
    assert!(page.bot_moves() < LEVELS[0].piece_time);
    assert_eq!(page.duel().game(Seat::Second).board().stack_height(), 19);
}

#[test]
fn the_keys_of_a_hint_take_the_piece_from_where_it_is_to_the_outline() {
    let board = "####....../###...####/####.#####".into();
    let mut page =
        Page::new("practice", Options { board, queue: "TOOOOOO".into(), ..Options::default() });
    [Action::Right, Action::Right, Action::Anticlockwise]
        .into_iter()
        .for_each(|action| page.tap(action));
    let hint = page.ask("hint");
    let words: Vec<_> = hint.split(' ').collect();
    let number = |index: usize| words[index].parse::<i8>().unwrap();
    let kind = Kind::from_letter(hint.chars().next().unwrap()).unwrap();
    let outline = centred_at(kind, number(1) as u8, Point { x: number(2), y: number(3) });
    for key in &words[4..] {
        let action = Action::named(key.trim_end_matches('+')).unwrap();
        (0..if key.ends_with('+') { 20 } else { 1 }).for_each(|_| page.tap(action));
    }
    let Some(blocks::Event::Locked(lock)) = page.session.take_events().pop() else {
        panic!("{hint}")
    };
    assert_eq!(lock.piece.cells(), outline.cells());
}

#[test]
fn a_review_reports_its_progress_and_then_two_pictures_of_each_mistake() {
    let mut page = Page::new("sprint", Options { queue: "OISZTJL".into(), ..Options::default() });
    (0..7).for_each(|_| page.tap(Action::HardDrop));
    let mut answers = page.send(&format!("review 0 {}", page.session.replay().to_text().unwrap()));
    let report = answers.pop().unwrap();
    assert!(answers.len() > 2 && answers.iter().all(|answer| answer.starts_with("progress ")));
    let lines: Vec<_> = report.lines().collect();
    assert_eq!(lines[0].split(' ').count(), 3 + 7);
    assert!(lines.len() > 1);
    for line in &lines[1..] {
        let fields: Vec<_> = line.split('\t').collect();
        let stack = fields[0].matches(|symbol| !"./".contains(symbol)).count();
        for picture in &fields[7..9] {
            let counts =
                (picture.matches('#').count(), picture.matches(char::is_alphabetic).count());
            assert_eq!((picture.len() % 10, counts), (0, (stack, 4)), "{line}");
        }
    }
}

#[test]
fn every_reason_has_its_words() {
    let strings =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/www/lang/en.js")).unwrap();
    for key in crate::review::Reason::KEYS {
        let forms = [format!("\"{key}\""), format!("\"{key}.other\"")];
        assert!(forms.iter().any(|form| strings.contains(form)), "{key}");
    }
}

#[test]
fn a_request_that_makes_no_sense_is_answered_and_survived() {
    let mut page = Page::versus(1, 1);
    for (request, answer) in
        [("", "error request"), ("move x", ""), ("review 0 FF", "error replay")]
    {
        assert_eq!(page.send(request), [answer]);
    }
    assert_ne!(page.ask("move"), "");
}
