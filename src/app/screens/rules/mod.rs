//! The form in which rules are made, kept and shared.

mod edits;
mod shelf;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::app::activity::{ActivityKind, ChosenGame, can_be_played};
use crate::app::context::{Command, Context, Feedback, Move, Opened, Screen};
use crate::app::game::OwnGame;
use crate::app::place::Place;
use crate::app::storage::kept_rules;
use crate::blocks::rules::presets::STANDARD;
use crate::blocks::rules::settings::RuleSetting;
use crate::blocks::rules::{Draft, RulesError};
use crate::blocks::{self, Mode, NamedRules, Options, PlayKind};
use crate::engine::GameMode;
use crate::formats::history::goal_text;
use crate::moves::KnownRules;
use shelf::Lost;
pub(super) use shelf::starts;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

#[derive(Debug)]
pub(crate) enum Message {
    /// An index into `starts`.
    StartFrom(usize),
    Typed(RuleSetting, String),
    Named(String),
    Keep,
    Undo,
    Delete,
    CopyLink,
    Play,
}

pub(crate) struct RulesForm {
    /// What the rules are for. It has no fields for the parts that it keeps.
    pub(crate) mode: &'static Mode,
    pub(crate) starts: Vec<NamedRules>,
    pub(crate) name: String,
    /// The latest last.
    lost: Vec<Lost>,
    feedback: Feedback,
    draft: Draft,
    /// A field shows what was typed in it, whether or not that is a value.
    typed: Vec<(RuleSetting, String)>,
    chosen: ChosenGame,
    /// Whether they are for the activity beneath, and not for a new game.
    is_for_board: bool,
}

impl RulesForm {
    pub(crate) fn shows(&self, setting: RuleSetting) -> bool {
        let is_kept = setting.part().is_some_and(|part| self.mode.keeps.contains(&part));
        !is_kept && self.draft.has_use_for(setting) || self.problem_with(setting).is_some()
    }

    pub(crate) fn text(&self, setting: RuleSetting) -> String {
        let typed = self.typed.iter().find(|(other, _)| *other == setting);
        typed.map_or_else(|| setting.text(self.draft.get(setting)), |(_, text)| text.clone())
    }

    pub(crate) fn problem_with(&self, setting: RuleSetting) -> Option<RulesError> {
        if self.draft.refuses(setting) {
            return Some(self.draft.refusal_of(setting));
        }
        self.draft.check().err().filter(|error| error.subject() == setting.name())
    }

    /// The index of the start that the form now amounts to.
    pub(crate) fn present_start(&self) -> Option<usize> {
        let own = self.named().ok()?;
        let position = |is_it: &dyn Fn(&NamedRules) -> bool| self.starts.iter().position(is_it);
        position(&|start| *start == own).or_else(|| position(&|start| start.rules == own.rules))
    }

    /// Whether kept rules have the name that is typed.
    pub(crate) fn is_name_taken(&self) -> bool {
        let name = NamedRules::new(STANDARD, &self.name).name;
        !name.is_empty() && self.starts.iter().any(|start| start.name == name)
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.lost.is_empty()
    }

    /// With nothing else to say, it tells what Undo is for.
    pub(crate) fn feedback(&self) -> Feedback {
        let is_idle = self.feedback.key.is_none() && self.can_undo();
        if is_idle { "rules.canUndo".into() } else { self.feedback.clone() }
    }

    /// The key of a string, for rules that the bot does not know.
    pub(crate) fn warning(&self) -> Option<&'static str> {
        let rules = self.mode.rules_with(Some(self.draft.check().ok()?));
        let needs_bot = self.mode.kind == PlayKind::AgainstBot;
        let key = if needs_bot { "rules.noOpponent" } else { "bot.unknownRules" };
        KnownRules::of(&rules).is_none().then_some(key)
    }

    /// `None` if it comes to nothing.
    fn obey(&mut self, message: Message, cx: &mut Context) -> Option<()> {
        self.feedback = Feedback::default();
        match message {
            Message::StartFrom(index) => self.start_from(self.starts.get(index)?.clone()),
            Message::Typed(setting, text) => {
                self.draft.set(setting, &text);
                self.typed.retain(|(other, _)| *other != setting);
                self.typed.push((setting, text));
            }
            Message::Named(name) => self.name = name,
            Message::Keep if self.checked()?.name.is_empty() => {
                self.feedback = "rules.noName".into()
            }
            Message::Keep => {
                let named = self.checked()?;
                let replaced = self.keep(&named, cx);
                self.feedback =
                    if replaced.is_some() { "rules.replaced" } else { "rules.kept" }.into();
                self.lost.extend(replaced.map(|rules| Lost { rules, replaced_by: Some(named) }));
            }
            Message::Undo => self.undo(cx),
            Message::Delete => self.delete(cx),
            Message::CopyLink => {
                let named = self.checked()?;
                cx.copy(self.link_to(&named, cx), |form: &mut Self| &mut form.feedback);
            }
            Message::Play => {
                let named = self.checked()?;
                self.play(named, cx);
            }
        }
        Some(())
    }

    /// A name that has been typed stays, unless the start has its own.
    fn start_from(&mut self, start: NamedRules) {
        if !start.name.is_empty() || self.is_name_taken() {
            self.name = start.name;
        }
        self.draft = Draft::of(&start.rules);
        self.typed.clear();
    }

    fn play(&mut self, named: NamedRules, cx: &mut Context) {
        // The warning says why.
        if !can_be_played(self.chosen.mode(), named.rules) {
            return;
        }
        edits::forget(cx);
        let named = kept_rules::beside(&named, &kept_rules::all(&mut cx.values));
        if self.is_for_board {
            cx.go(Move::BackWith(vec![Command::SetRules(named.to_text())]));
        } else {
            OwnGame::offer(self.chosen.with_rules(named, &mut cx.values), cx);
        }
    }

    fn named(&self) -> Result<NamedRules, RulesError> {
        Ok(NamedRules::new(self.draft.check()?, &self.name))
    }

    fn checked(&mut self) -> Option<NamedRules> {
        self.named().inspect_err(|_| self.feedback = "rules.mend".into()).ok()
    }

    /// With the goal and the level, but no pieces.
    fn link_to(&self, named: &NamedRules, cx: &Context) -> String {
        let mut link = cx.location.address() + "?";
        if self.mode != blocks::custom() && self.mode.kind != PlayKind::Room {
            let Options { goal, level, bot_speed, .. } = self.chosen.spec.options;
            let [level, speed] = [level, bot_speed].map(|it| it.map(|number| number.to_string()));
            link += &format!("mode={}&", self.mode.name);
            for (name, value) in [("goal", goal.map(goal_text)), ("level", level), ("speed", speed)]
            {
                link.extend(value.map(|value| format!("{name}={value}&")));
            }
        }
        format!("{link}rules={}", utf8_percent_encode(&named.to_text(), ESCAPED))
    }
}

impl Screen for RulesForm {
    type Message = Message;

    /// It begins from the rules that its place has, or else from those on the board.
    fn open(place: &Place, board: Option<&dyn Screen>, cx: &mut Context) -> Opened {
        let on_board = board.and_then(Screen::on_board).filter(|it| {
            matches!(it.kind, ActivityKind::Game | ActivityKind::Room)
                && it.chosen.mode().takes_rules()
        });
        let is_for_board = on_board.is_some();
        let custom = || ChosenGame::remembered(GameMode::Blocks(blocks::custom()), &mut cx.values);
        let mut chosen = on_board.map_or_else(custom, |it| it.chosen.clone());
        let text = percent_decode_str(place.subject()).decode_utf8_lossy();
        if !text.is_empty()
            && let Ok(named) = NamedRules::parse(&text)
        {
            chosen.set_rules(named);
        }
        kept_rules::migrate(&mut cx.values);
        let mut form = Self {
            mode: chosen.mode().blocks()?,
            starts: starts(cx),
            name: chosen.rules_name.clone(),
            feedback: Feedback::default(),
            draft: Draft::of(&chosen.spec.chosen_rules().unwrap_or(STANDARD)),
            typed: Vec::new(),
            chosen,
            is_for_board,
            lost: Vec::new(),
        };
        form.read_edits(cx);
        Some(Box::new(form))
    }

    fn place(&self, _: &Context) -> Option<Place> {
        Some(Place::new("rules", utf8_percent_encode(&self.named().ok()?.to_text(), ESCAPED)))
    }

    fn update(&mut self, message: Message, cx: &mut Context) {
        let is_edit = !matches!(message, Message::Play | Message::CopyLink);
        self.obey(message, cx);
        if is_edit {
            self.write_edits(cx);
        }
    }
}
