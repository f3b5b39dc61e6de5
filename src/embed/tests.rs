use std::time::Duration;

use super::reading::Reading;
use crate::blocks::{Cell, Kind};
use crate::formats::study::ENVELOPE;
use crate::random::{Random, Stream};
use crate::scene::tests::{EXERCISE, OPENER, STUDY, released, squares};
use crate::time::{MS, SECOND};

/// One row, which an I completes, with the comment `IOLJSZT`.
const SOLUTION: &str = "v115@bhC8zhC8JeAgWHAJHUPCzX2BA";

fn open(text: &str) -> Reading {
    Reading::new(text.into()).unwrap()
}

fn press(reading: &mut Reading, codes: &str) -> &'static str {
    let trial = reading.trial.as_mut().unwrap();
    for code in codes.split(' ') {
        assert!(trial.key(code, true, 0) && trial.key(code, false, 0));
    }
    trial.verdict()
}

fn columns_in_play(reading: &Reading) -> Vec<usize> {
    let cells = reading.scene().boards.remove(0).cells.into_iter().enumerate();
    cells.filter(|it| matches!(it.1, Cell::Current(_))).map(|it| it.0 % 10).collect()
}

#[test]
fn bad_text_names_its_cause() {
    let (replay, study) = (released("v1/sprint"), STUDY.trim());
    for (text, cause) in [
        ("hello <b>", "embed.unknown"),
        (&OPENER[..10], "embed.cutOff"),
        (&replay[..60], "embed.cutOff"),
        (&study[..90], "embed.cutOff"),
        (&study.replacen("AAAAAAAA", "AAAABAAA", 1), "embed.damaged"),
        (&ENVELOPE.seal(&[9]), "embed.newer"),
        ("v095@abc", "problem.fumen.version"),
        (&format!("v115@{}", "A".repeat(1_000_001)), "embed.tooLong"),
    ] {
        assert_eq!(Reading::new(text.into()).err(), Some(cause), "{text:.40}");
    }
}

#[test]
fn chapters_and_branches_can_be_followed_and_changed_from_further_on() {
    let mut reading = open(STUDY);
    assert_eq!(
        (reading.chapters().0.len(), reading.branches().0.len(), reading.lines_of_words > 0),
        (2, 0, true)
    );
    reading.seek(2);
    assert_eq!(reading.branches(), (vec!["Square".into(), String::new()], 0));
    reading.choose_branch(1);
    assert_eq!((reading.branches().1, reading.steps.step()), (1, 2));
    reading.choose_chapter(1);
    assert_eq!((reading.chapters().1, reading.steps.step()), (1, 0));
    assert_eq!(open(OPENER).lines_of_words, 0);
}

#[test]
fn it_waits_for_nothing_unless_it_plays_and_plays_again_from_the_end() {
    for (text, first) in [(OPENER.into(), 1), (squares(6, Duration::from_secs(1)), 0)] {
        let mut reading = open(&text);
        assert_eq!(reading.wait(0), None);
        reading.play_or_pause();
        while reading.wait(0).is_some() {
            reading.wake(0);
        }
        assert_eq!((reading.steps.step(), reading.is_playing), (6, false));
        reading.play_or_pause();
        assert_eq!((reading.steps.step(), reading.is_playing), (first, true));
    }
}

#[test]
fn an_exercise_is_judged_and_shows_no_piece_that_it_does_not_have() {
    let mut reading = open(EXERCISE);
    reading.begin_trial(1, 0);
    assert_eq!(reading.scene().boards[0].next, [None; 5]);
    assert_eq!((press(&mut reading, "Space Space"), reading.goal().unwrap().1), ("failed", 0));
    assert!(columns_in_play(&reading).is_empty());
    reading.begin_trial(1, 0);
    let down = ["ArrowDown"; 12].join(" ");
    assert_eq!(
        press(&mut reading, &format!("KeyC KeyX ArrowLeft ArrowLeft {down} KeyX")),
        "playing"
    );
    assert_eq!(press(&mut reading, "Space"), "met");
}

#[test]
fn a_trial_deals_the_lines_own_pieces_and_has_a_timer_only_for_a_held_key() {
    let mut reading = open(OPENER);
    reading.begin_trial(1, SECOND);
    assert_eq!(reading.scene().boards[0].next[..2], [Some(Kind::L), Some(Kind::S)]);
    assert_eq!(reading.wait(SECOND), None);
    reading.trial.as_mut().unwrap().key("ArrowLeft", true, 2 * SECOND);
    assert_eq!(reading.wait(2 * SECOND), Some(167 * MS));
    reading.wake(3 * SECOND);
    assert_eq!((columns_in_play(&reading)[0], reading.wait(3 * SECOND)), (0, None));
}

#[test]
fn a_replay_can_be_tried_wherever_its_board_is_not_lost() {
    let can_try = |name, step| {
        let mut reading = open(&released(name));
        reading.seek(step);
        reading.can_try()
    };
    assert!(can_try("v1/classic", 3) && can_try("v1/versus", 3) && can_try("v3/room", 1));
    assert!(!can_try("v1/tiles", 1) && !can_try("v1/wide", 3));
}

#[test]
fn no_order_of_commands_panics() {
    let mut random = Random::new(1, Stream::Attacks);
    for text in
        [OPENER.into(), STUDY.into(), EXERCISE.into(), released("v1/duo"), released("v1/practice")]
    {
        let mut reading = open(&text);
        for now in (0..300).map(|step| step * 100 * MS) {
            let number = random.below(4);
            match random.below(7) {
                0 => reading.seek(number * number),
                1 => reading.choose_chapter(number),
                2 => reading.choose_branch(number),
                3 => reading.play_or_pause(),
                4 => reading.begin_trial(1, now),
                5 if reading.trial.is_some() => _ = press(&mut reading, "KeyC Space"),
                _ => reading.wake(now),
            }
            assert!(
                reading.steps.all().contains(&reading.steps.step())
                    && reading.scene().boards[0].rows() > 4
            );
        }
    }
}

#[test]
fn a_solutions_picture_is_tried_from_its_grey_cells_and_its_long_queue_is_in_words() {
    let mut reading = open(SOLUTION);
    assert_eq!((reading.long_queue().as_str(), reading.lines_of_words), ("IOLJSZT", 1));
    reading.begin_trial(1, 0);
    let cells = reading.scene().boards.remove(0).cells;
    assert_eq!(cells.iter().filter(|it| matches!(it, Cell::Done(_))).count(), 6);
    assert_eq!(press(&mut reading, "Space"), "playing");
    assert!(reading.scene().boards[0].cells.iter().all(|it| !matches!(it, Cell::Done(_))));
}
