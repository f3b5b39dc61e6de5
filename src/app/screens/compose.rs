//! The dialog that makes an exercise of the position in Practice, has it checked, and gives its link.

use super::coach;
use super::route::Route;
use crate::app::context::{Context, LazyEffect, Worker};
use crate::app::play::Play;
use crate::blocks::Position;
use crate::formats::exercise::{Exercise, Goal, LONGEST_TITLE, LONGEST_WORDS, MOST_PIECES};
use crate::learn::dealing::{Solution, Source};
use crate::worker::messages::{Envelope, NO_REQUEST, Reply, Request, RequestId};

#[derive(Debug)]
pub(crate) enum Message {
    Change(Form),
    Try,
    CopyLink,
}

/// As it is typed.
#[derive(Debug)]
pub(crate) struct Form {
    pub(crate) title: String,
    pub(crate) words: String,
    pub(crate) goal: String,
    pub(crate) count: String,
    pub(crate) limit: String,
}

pub(crate) struct Composer {
    /// `Err` has the key of a string.
    pub(crate) exercise: Result<Exercise, &'static str>,
    pub(crate) check: Check,
    pub(crate) status: Option<&'static str>,
    /// What was last copied.
    pub(crate) link: String,
    position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Check {
    Asking(RequestId),
    Solvable,
    Unsolvable,
    Unknown,
}

impl Composer {
    /// The view sends the form as it opens, because its fields keep what was last typed.
    pub(super) fn open(play: &Play) -> Option<Self> {
        let position = play.session().engine().blocks()?.position();
        let link = String::new();
        let (exercise, check) = (Err("compose.checking"), Check::Unknown);
        Some(Self { exercise, check, status: None, link, position })
    }

    pub(crate) fn ready(&self) -> Option<&Exercise> {
        self.exercise.as_ref().ok().filter(|_| self.check != Check::Unsolvable)
    }

    pub(super) fn update(&mut self, message: Message, cx: &mut Context) -> Option<Route> {
        match message {
            Message::Change(form) => self.change(form, cx),
            Message::Try => {
                let exercise = Box::new(self.ready()?.clone());
                self.stop(cx);
                return Some(coach::order(Source::Given(exercise), cx));
            }
            Message::CopyLink => {
                let link = format!("{}#{}", cx.location.address(), self.ready()?.to_fragment());
                cx.emit_lazy(LazyEffect::Copy(link));
            }
        }
        None
    }

    pub(super) fn hear(&mut self, Envelope { id, body }: Envelope<Reply>) {
        if matches!(self.check, Check::Asking(asked) if id == asked || id == NO_REQUEST) {
            self.check = match body {
                Reply::Solved(Solution::Line(_)) => Check::Solvable,
                Reply::Solved(Solution::None) => Check::Unsolvable,
                _ => Check::Unknown,
            };
        }
    }

    /// Cancels the check, if it is still under way.
    pub(super) fn stop(&mut self, cx: &mut Context) {
        if let Check::Asking(_) = self.check {
            cx.stop(Worker::Learn);
            self.check = Check::Unknown;
        }
    }

    fn change(&mut self, form: Form, cx: &mut Context) {
        let task =
            |it: &Result<Exercise, _>| it.as_ref().ok().map(|it| (it.goal.clone(), it.limit));
        let before = task(&self.exercise);
        (self.exercise, self.status, self.link) = (self.read(form), None, String::new());
        if task(&self.exercise) != before {
            self.stop(cx);
            if let Ok(exercise) = self.exercise.clone().map(Box::new) {
                let request = Request::Solve { exercise, moves: Vec::new() };
                self.check = Check::Asking(cx.ask(Worker::Learn, request));
            }
        }
    }

    fn read(&self, form: Form) -> Result<Exercise, &'static str> {
        let goal = Goal::named(&form.goal, form.count.parse().unwrap_or(0));
        let goal = goal.filter(Goal::is_in_range).ok_or("compose.badCount")?;
        let limit = form.limit.parse().ok().filter(|limit| (1..=MOST_PIECES).contains(limit));
        let limit = limit.ok_or("compose.badLimit")?;
        let exercise = Exercise {
            title: form.title.trim().chars().take(LONGEST_TITLE).collect(),
            words: form.words.trim().chars().take(LONGEST_WORDS).collect(),
            ..Exercise::new(self.position.clone(), goal, limit)
        };
        Some(exercise).filter(Exercise::is_sound).ok_or("compose.badPosition")
    }
}
