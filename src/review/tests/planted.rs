//! Whole reviews of games with a blunder, which is marked `x` in a picture. Each is so gross that any sound
//! weights must see it.

use super::*;
use Reason::*;

fn review(mode: &str, options: Options, picture: &[&str]) -> Report {
    finished(Review::new(&with_x_played(mode, options, picture).replay(), Seat::First).unwrap())
}

#[track_caller]
fn found(mode: &str, queue: &str, picture: &[&str]) -> Reason {
    let report = review(mode, options(queue, ""), picture);
    let first = report.mistakes.iter().find(|mistake| mistake.index == 0);
    first.unwrap_or_else(|| panic!("{mode}: {report:?}")).reason
}

#[test]
#[rustfmt::skip]
fn spoilt_chances_are_found_where_they_count() {
    for mode in ["marathon", "versus"] {
        assert_eq!(found(mode, "OTLJSZ", &[
            ".....xx...",
            "LLLL.xx...",
            "LLL...JJJJ",
            "LLLL.JJJJJ",
            "LLLLLLLLL.",
        ]), BlocksTSpin(TSpin::Double));
        assert_eq!(found(mode, "OILJSZ", &[
            "........xx",
            "L.......xx",
            "LLLLLLLLL.",
            "LLLLLLLLL.",
            "LLLLLLLLL.",
            "LLLLLLLLL.",
            "LLLLLLLLL.",
            "LLLLLLLLL.",
        ]), BlocksWell);
    }
}

#[test]
#[rustfmt::skip]
fn covered_holes_are_found_and_lower_the_rating() {
    let picture = [
        "..xxxx....",
        "LL...J....",
        "LL...JJ.J.",
    ];
    for mode in ["sprint", "practice", "duo"] {
        assert_eq!(found(mode, "IOLJTS", &picture), CoversHoles(6));
    }
    let clean = ["......xxxx", "LL...JJJJJ", "LL...JJJJJ"];
    let rating = |picture: &[&str]| review("sprint", options("I", ""), picture).ratings()[0];
    assert!(rating(&picture) + 10 < rating(&clean));
}

#[test]
fn a_covered_garbage_hole_is_found() {
    let mut session = session("dig", options("OILJTS", ""));
    let field = Field::of(session.game(Seat::First).board());
    let hole = (0..).find(|&x| !field.is_filled(Point { x, y: 9 })).unwrap();
    let is_over_hole = |it: &Placement| it.cells().contains(&Point { x: hole, y: 10 });
    session.put(
        Seat::First,
        placements(&field, Kind::O, KnownRules::Standard).iter().find(is_over_hole).unwrap(),
    );
    let report = session.reviewed(Seat::First);
    assert_eq!((report.sound(), report.mistakes[0].reason), (0, CoversGarbageHole));
}

#[test]
#[rustfmt::skip]
fn at_the_end_of_a_race_only_finishing_counts() {
    let last_line = |queue| Options { goal: Some(1), ..options(queue, "") };
    let report = review("sprint", last_line("OISZSZ"), &[
        "xx........",
        "xx........",
        "LLLLLL....",
    ]);
    let Mistake { index, reason, better, .. } = &report.mistakes[0];
    assert_eq!((*index, *reason, better[0].kind, better[0].holds), (0, MissesFinish, Kind::I, true));
    assert_eq!(review("sprint", last_line("I"), &["LL........", "L.L.......", "LLLLLLxxxx"]).ratings(), [100]);

    // No piece finishes at once, so the holes under this one cost nothing.
    let report = review("sprint", last_line("SZIZSZ"), &[
        ".xx.......",
        "xx........",
        "L.........",
        "LLLLLL....",
    ]);
    assert_eq!((report.sound(), &report.mistakes[..]), (1, &[][..]));
}

#[test]
fn at_the_end_of_the_time_only_points_count() {
    let picture = ["..xxxx....", "LL...J....", "LL...J....", "LL...J..J."];
    let session = with_x_played("ultra", options("ISZSZS", ""), &picture);
    let sound = |is_complete| {
        let mut review = Review::new(&session.replay(), Seat::First).unwrap();
        review.game.is_complete = is_complete;
        finished(review).sound()
    };
    assert_eq!((sound(false), sound(true)), (0, 1));
}

#[test]
fn a_needless_end_is_a_blunder() {
    let picture = [&["....xx...."; 2][..], &["....LL...."; 19]].concat();
    let report = review("marathon", options("OOLJTS", ""), &picture);
    let Mistake { reason, severity, .. } = report.mistakes[0];
    assert_eq!((reason, severity, &report.ratings()[..]), (EndsGame, Severity::Blunder, &[0][..]));
}

#[test]
fn a_blunder_amid_the_bots_play_is_found_in_each_aim() {
    const PIECES_BEFORE: u32 = 9;
    for mode in EACH_AIM {
        let mut session = session(mode, Options { seed: 11, ..Options::default() });
        session.let_bot_play(PIECES_BEFORE as usize, BOT_NODES);
        let PlayerView { field, queue, .. } = PlayerView::of(session.game(Seat::First)).unwrap();
        let holes_after = |&placement: &Placement| {
            let mut field = field;
            field.place(placement);
            field.holes()
        };
        let worst = placements(&field, queue[0], KnownRules::Standard)
            .iter()
            .max_by_key(holes_after)
            .unwrap();
        session.put(Seat::First, worst);
        session.let_bot_play(3, BOT_NODES);
        let Report { mistakes, moves, .. } = session.reviewed(Seat::First);
        let found =
            mistakes.iter().map(|it| &moves[it.index]).find(|it| it.piece == PIECES_BEFORE + 1);
        assert_eq!(found.map(|it| it.played.cells), Some(worst.cells()), "{mode}");
    }
}

#[test]
fn clears_that_are_ready_raise_the_rating_only_where_they_count() {
    let flat = ["xxxx......"];
    let well = [&flat[..], &["LLLLLLLLL."; 4]].concat();
    let slot = ["xxxx......", "LLL...LLLL", "LLLL.LLLLL"];
    let ratings = |mode| {
        [&flat[..], &well, &slot].map(|picture| {
            let session = with_x_played(mode, options("I", ""), picture);
            rating::rating(&Turns::read(&session.replay(), Seat::First).unwrap().turns[0])
        })
    };
    assert_eq!(ratings("ultra"), [60, 76, 76]);
    let [flat, well, slot] = ratings("sprint");
    assert_eq!((flat, well), (100, 100));
    assert!(slot < flat);
}
