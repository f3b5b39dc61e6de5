use super::*;
use crate::app::screens::coach::OpenAsStudy;
use crate::app::screens::viewer;
use crate::formats::study::ENVELOPE;

#[test]
fn a_link_opens_at_its_step_in_a_fresh_profile_and_overwrites_nothing() {
    let browser = Browser::default();
    let mut tab = with_solutions(&browser);
    let (link, text) = (tab.hand_out(Form::Link), tab.tree().to_text());
    assert!(link.len() < 2000 && tab.offer() == (Form::Link, true));
    let mut friend = Browser::elsewhere().open(&link);
    assert_eq!((friend.tree().to_text(), friend.comment()), (text, "Keep the I."));
    assert!(friend.studies().is_empty());

    let mut again = browser.open(&link);
    again.write(Text::Title, "Changed");
    assert_eq!(again.studies().len(), 2);
    assert_eq!(tab.reload().tree().title(), "PCO");
}

#[test]
fn a_link_that_cannot_be_opened_says_why_in_the_address_and_pasted() {
    let mut tab = with_solutions(&Browser::default());
    tab.say(Say::Seek(0));
    let (link, own) = (tab.hand_out(Form::Link), tab.address());
    let newer = format!("#study={}", ENVELOPE.seal(&[9]));
    let large = format!("#study={}", ENVELOPE.seal(&vec![1; ENVELOPE.longest * 3 / 4]));
    for (text, problem) in [
        (&link[..link.len() - 40], "problem.study.cutOff"),
        (&[&link[..100], "é", &link[101..]].concat(), "problem.study.damaged"),
        (&link.replacen("AA", "AB", 1), "problem.study.damaged"),
        (&newer, "problem.study.newer"),
        (&large, "problem.study.tooLarge"),
        (&own[own.find('#').unwrap()..], "problem.study.elsewhere"),
    ] {
        let mut friend = Browser::elsewhere().open(text);
        assert_eq!(friend.problem(), problem);
        friend.dismiss();
        friend.paste(text);
        assert_eq!(friend.problem(), problem, "{text:.60}");
    }
}

#[test]
fn a_long_study_is_offered_as_a_file_which_opens_and_outlasts_a_reload() {
    let mut tab = Browser::default().open("#study=new");
    let mut lengths = Vec::new();
    for _ in 0..40 {
        tab.say(Say::AddChapter);
        tab.write(Text::Comment, &"long ".repeat(900));
        let (length, link) = (tab.offer(), tab.hand_out(Form::Link));
        assert!(!length.1 || link.len() <= 200_000);
        lengths.push(length);
    }
    assert_eq!([lengths[0], lengths[39]], [(Form::File, true), (Form::File, false)]);
    let (file, mut friend) = (tab.hand_out(Form::File), Browser::elsewhere().open(""));
    friend.paste(&format!("\u{feff}{file}\r\n"));
    assert!(friend.address().len() < 100);
    assert_eq!(friend.reload().tree().to_text(), file);
}

#[test]
fn practice_a_replay_and_a_puzzle_open_as_studies() {
    let mut tab = Browser::default().start("mode=practice&queue=IOTSZ&rules=league");
    tab.press("KeyC Space");
    let position = tab.game().position();
    tab.show("study");
    let own = tab.study().editor.state().position();
    assert_eq!((&own.board, own.hold, own.rules), (&position.board, position.hold, position.rules));
    assert!(position.queue.starts_with(&own.queue) && own.queue.len() == 51);

    tab.paste(&fixture("sprint.txt"));
    for _ in 0..5 {
        tab.run(Command::Step(1));
    }
    let board = tab.game().board().to_text();
    tab.run(Command::Step(1));
    let next = tab.game().board().to_text();
    tab.run(Command::Step(-1));
    tab.tell::<Viewer>(viewer::Message::Study);
    assert_eq!(tab.drawn(), board);
    tab.press("ArrowRight");
    let tab = &mut tab.reload();
    assert_eq!(tab.study().editor.state().board().to_text(), next);

    tab.show("puzzle=9");
    let (goal, rating) = (tab.coach().dealt.exercise.goal.clone(), tab.coach().standing.ratings[0]);
    tab.tell::<crate::app::screens::coach::Coach>(OpenAsStudy);
    assert_eq!(tab.study().editor.step().notes().goal.as_ref().map(|it| &it.0), Some(&goal));
    // With the bot to ask, it is no first try any longer.
    assert!(tab.list().rating < rating);
    assert!(tab.studies().is_empty());
}

#[test]
fn a_fumen_that_is_pasted_on_ones_own_study_is_a_chapter_and_on_another_a_study() {
    const FUMEN: &str = "v115@vhFRQJUGJKJJvMJTNJGBJ";
    let mut tab = Browser::default().open("#study=opener.tki");
    tab.paste(FUMEN);
    assert_eq!((tab.tree().size().chapters, tab.study().keeper.is_kept()), (1, false));
    tab.say(Say::Keep);
    tab.paste(FUMEN);
    assert_eq!((tab.tree().size().chapters, tab.study().editor.cursor().line().len()), (2, 7));
    tab.say(Say::AddChapterOf("words".into()));
    assert_eq!(tab.study().feedback.key, Some("study.noChapter"));
    assert_eq!(tab.hand_out(Form::WholeFumen).len(), FUMEN.len());
}

#[test]
fn the_addresses_of_the_released_reader_and_form_open_the_study() {
    let tab = Browser::default().open("#fumen=v115@vhFRQJUGJKJJvMJTNJGBJ");
    assert_eq!(tab.drawn(), "...IIII...");
    let tab = Browser::default().open("mode=practice&queue=TO#compose");
    assert_eq!(tab.study().board.in_hand.letter(), 'T');
}

#[test]
fn several_fumens_are_branches_with_the_chance_of_any() {
    let [flat, other] = ["v115@vhFRQJUGJKJJvMJTNJGBJ", "v115@vhFRQJPGJKJJGMJTNJ0BJ"];
    let site = "https://fumen.zui.jp/?";
    for text in
        [format!("{flat} {other}"), format!("Two:\r\n{site}{flat}\r\n[{other}]({site}{other})")]
    {
        let mut tab = Browser::default().open("");
        tab.paste(&text);
        tab.say(Say::Seek(usize::MAX));
        tab.wait(1000);
        let chance = tab.study().chance().unwrap();
        assert_eq!((chance.own, chance.any, chance.branches), (1680, 3108, 2), "{text}");
    }
    let mut tab = Browser::default().open("#learn=studies");
    tab.paste(&format!("{flat} v115@vhFRQ"));
    assert_eq!(tab.problem(), "problem.fumen.cutOff");
}
