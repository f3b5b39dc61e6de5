use std::time::Duration;

use super::*;
use crate::app::context::Way;
use crate::app::screens::share::{End, Form, Message as Say, Pictures, Share, Tab as Part};
use crate::picture::tests::{decoded_gif, decoded_png};
use crate::picture::{self, Colours, Format};
use crate::scene::tests::{STUDY, read, released, squares};

impl Tab {
    fn share(&mut self, message: Say) -> &Pictures {
        self.tell::<Share>(message);
        &self.top::<Share>().pictures
    }

    fn range(&self) -> Option<(usize, usize)> {
        self.top::<Share>().pictures.range.map(|it| (it.from, it.to))
    }

    fn saved_picture(&mut self) -> Option<Vec<u8>> {
        self.share(Say::HandOver(Way::Save));
        self.pictures.pop()
    }
}

fn pictures_of(pieces: usize) -> Tab {
    let mut tab = Browser::default().open(&format!("#replay={}", squares(pieces, Duration::ZERO)));
    tab.show("share");
    tab.share(Say::Show(Part::Picture, Colours::default()));
    tab
}

fn in_study() -> Tab {
    let mut tab = Browser::default().open(&format!("#study={}", STUDY.trim()));
    tab.tell::<StudyPage>(study::Message::Seek(2));
    tab.tell::<StudyPage>(study::Message::Neighbour(1));
    tab.tell::<StudyPage>(study::Message::Seek(1));
    tab.tell::<StudyPage>(study::Message::Share);
    tab
}

#[test]
fn a_picture_is_of_the_moment_on_show_in_the_players_colours() {
    let mut tab = Browser::default().paused_game("?mode=sprint&queue=T", "Space");
    tab.show("share");
    let mut colours = Colours::default();
    colours.blocks[5] = [1, 2, 3];
    tab.share(Say::Show(Part::Picture, colours));
    assert!(decoded_png(&tab.saved_picture().unwrap()).1.contains(&[1, 2, 3]));
    tab.share(Say::Choose(Format::Svg));
    assert!(String::from_utf8(tab.saved_picture().unwrap()).unwrap().contains("#010203"));
}

#[test]
fn a_gif_is_made_at_once_with_progress_and_can_be_cancelled() {
    let mut tab = pictures_of(50);
    tab.hold_back(Service::Workers);
    tab.share(Say::Choose(Format::Gif));
    for _ in 0..2 {
        tab.let_one_through(Service::Workers);
    }
    assert_eq!((tab.top::<Share>().pictures.percent, tab.saved_picture()), (Some(80), None));
    tab.share(Say::CancelGif);
    tab.let_through(Service::Workers);
    assert_eq!((tab.top::<Share>().pictures.percent, tab.saved_picture()), (None, None));
    tab.share(Say::MakeGif);
    assert_eq!(decoded_gif(&tab.saved_picture().unwrap()).len(), 51);
}

#[test]
fn a_longer_game_asks_for_a_range_which_always_fits() {
    let mut tab = pictures_of(250);
    assert!(!tab.share(Say::Choose(Format::Gif)).is_ready);
    assert_eq!((tab.range(), tab.saved_picture()), (Some((0, 40)), None));
    for (end, step, range) in [
        (End::To, 999, (50, 250)),
        (End::From, 0, (0, 200)),
        (End::From, 240, (240, 240)),
        (End::To, 243, (240, 243)),
    ] {
        assert_eq!(
            decoded_gif(&tab.share(Say::MoveEnd(end, step)).shown.as_ref().unwrap().bytes).len(),
            1
        );
        assert_eq!(tab.range(), Some(range));
    }
    tab.share(Say::MakeGif);
    assert_eq!(decoded_gif(&tab.saved_picture().unwrap()).len(), 4);
}

#[test]
fn a_studys_gif_follows_its_branch_and_its_snippet_opens_at_its_step() {
    let mut tab = in_study();
    tab.share(Say::Show(Part::Picture, Colours::default()));
    tab.share(Say::Choose(Format::Gif));
    let last = decoded_gif(&tab.saved_picture().unwrap()).pop();
    let of_branch = |step| {
        let steps = read(&format!("{}&step={step}", STUDY.trim()));
        let mut animation = picture::Animation::new(steps, 0..=2, &Colours::default()).unwrap();
        while !animation.add_frame() {}
        decoded_gif(&animation.finish()).pop()
    };
    assert!(last == of_branch(4) && last != of_branch(3));
    for form in [Form::Snippet, Form::Iframe] {
        tab.share(Say::HandOut(form));
        assert_eq!(read(&tab.handed_out.pop().unwrap()).step(), 1);
    }
}

#[test]
fn back_forward_and_a_reload_never_turn_a_studys_dialog_into_the_games() {
    let mut tab = in_study();
    tab.navigate(-1);
    assert_eq!(tab.study().editor.cursor().index(), 1);
    tab.navigate(1);
    assert!(tab.top::<Share>().subject.is_study());
    assert_eq!(tab.reload().study().editor.cursor().index(), 1);
}

#[test]
fn a_duels_picture_and_position_are_of_the_player_whom_its_link_follows() {
    let link = |seat| format!("#replay={}&seat={seat}", released("v1/versus").trim());
    let positions = [1, 2].map(|seat| {
        let mut tab = Browser::default().open(&link(seat));
        tab.press("End");
        tab.show("share");
        tab.share(Say::Show(Part::Picture, Colours::default()));
        let mut steps = read(&link(seat));
        steps.seek(usize::MAX);
        let drawn = picture::png(&steps.scene(), &Colours::default());
        assert!(tab.saved_picture() == Some(drawn), "seat {seat}");
        tab.share(Say::HandOut(Form::PositionFumen));
        tab.handed_out.pop().unwrap()
    });
    assert_ne!(positions[0], positions[1]);
}
