//! The dialog that makes an exercise of the position in Practice, has it checked, and gives its link.

use super::coach;
use crate::app::context::{Context, Feedback, Opened, Screen, Worker};
use crate::app::place::Place;
use crate::blocks::Position;
use crate::formats::exercise::{Exercise, Goal, LONGEST_TITLE, LONGEST_WORDS, MOST_PIECES};
use crate::learn::dealing::Solution;
use crate::worker::messages::{Reply, Request};

#[derive(Debug)]
pub(crate) enum Message {
    /// The view also sends this as it opens, because its fields keep what was last typed.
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
    pub(crate) feedback: Feedback,
    position: Position,
    worker: Worker,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Check {
    Asking,
    Solvable,
    Unsolvable,
    Unknown,
}

impl Composer {
    pub(crate) fn ready(&self) -> Option<&Exercise> {
        if self.check == Check::Unsolvable { None } else { self.exercise.as_ref().ok() }
    }

    fn change(&mut self, form: Form, cx: &mut Context) {
        let task =
            |it: &Result<Exercise, _>| it.as_ref().ok().map(|it| (it.goal.clone(), it.limit));
        let before = task(&self.exercise);
        (self.exercise, self.feedback) = (self.read(form), Feedback::default());
        if task(&self.exercise) != before {
            self.worker.cancel();
            self.check = Check::Unknown;
            self.begin_check(cx);
        }
    }

    fn begin_check(&mut self, cx: &mut Context) {
        let Ok(exercise) = self.exercise.clone().map(Box::new) else { return };
        self.check = Check::Asking;
        let request = Request::Solve { exercise, moves: Vec::new() };
        self.worker.ask(&request, cx, |composer: &mut Self, reply, _| {
            composer.check = match reply {
                Reply::Solved(Solution::Line(_)) => Check::Solvable,
                Reply::Solved(Solution::None) => Check::Unsolvable,
                _ => Check::Unknown,
            }
        });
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

impl Screen for Composer {
    type Message = Message;

    fn open(_: &Place, board: Option<&dyn Screen>, _: &mut Context) -> Opened {
        let position = board?.on_board()?.practised()?.position();
        let (exercise, check) = (Err("compose.checking"), Check::Unknown);
        let (feedback, worker) = Default::default();
        Some(Box::new(Self { exercise, check, feedback, position, worker }))
    }

    fn update(&mut self, message: Message, cx: &mut Context) {
        match (message, self.ready()) {
            (Message::Change(form), _) => self.change(form, cx),
            (Message::Try, Some(exercise)) => cx.show(coach::try_out(exercise.clone())),
            (Message::CopyLink, Some(exercise)) => {
                let link = format!("{}#{}", cx.location.address(), exercise.to_fragment());
                cx.copy(link, |composer: &mut Self| &mut composer.feedback);
            }
            (_, None) => {}
        }
    }

    fn enter(&mut self, cx: &mut Context) {
        if self.check == Check::Asking {
            self.begin_check(cx);
        }
    }

    fn leave(&mut self, _: &mut Context) -> bool {
        self.worker = Worker::default();
        true
    }
}
