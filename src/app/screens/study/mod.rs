//! The page on which a study is read, written, counted and sent on.

mod adviser;
mod analyser;
mod board;
mod chances;
mod exercise;
mod keeper;
mod keys;
mod opening;
mod outline;
pub(crate) mod queues;
mod sharing;
pub(super) mod source;

use super::kept_studies::{self, unique_number};
use crate::aim::Aim;
use crate::app::context::{Context, Event, Feedback, FocusTarget, Opened, Screen};
use crate::app::place::{LONGEST_SUBJECT, Place};
use crate::app::problem::Problem;
use crate::formats::crc::crc32;
use crate::formats::study::{Change, LONGEST_COMMENT, LONGEST_NAME, Notes, Queue, Step};
use crate::moves::KnownRules;
use crate::study::{Editor, Full, StepId, Stroke, Study, TITLE, chapter, games};
use crate::text::safe;
use adviser::Adviser;
use analyser::Analyser;
pub(crate) use analyser::{Count, Outcome, Solutions, Terms};
use board::StudyBoard;
pub(crate) use board::{Pointing, Tool};
pub(crate) use chances::Chance;
use chances::Chances;
use exercise::Checker;
pub(crate) use exercise::GoalForm;
use keeper::Keeper;
pub(crate) use outline::{BRANCHES_SHOWN, Fork, STEPS_SHOWN};
use source::Source;

/// In the storage of the tab, so that a reload is at the same step.
const LAST_STEP_KEY: &str = "study-step";

#[derive(Debug)]
pub(crate) enum Message {
    GoTo(StepId),
    /// To this index of the line.
    Seek(usize),
    StepBy(isize),
    ChooseChapter(usize),
    /// To the next branch of the nearest fork, or with -1 the one before.
    Neighbour(isize),
    /// Of the first or the second of `forks`.
    TurnPage(usize, isize),
    ChooseTool(Tool),
    ChoosePiece(usize),
    Point(Pointing),
    Type(Text, String),
    Undo,
    Redo,
    DeleteOnwards,
    Delete(Part),
    Reorder(Part, isize),
    /// An empty one.
    AddChapter,
    AddChapterFromHere,
    /// Whatever has been pasted.
    AddChapterOf(String),
    SetRules(KnownRules),
    SetGoal(GoalForm),
    Show(Panel),
    SetTerms(Terms),
    Analyse,
    CancelAnalysis,
    ShowMoreSolutions,
    AddSolutions(Solutions),
    AddAdvice(Option<usize>),
    Drill,
    DrillFromHere,
    Practise {
        is_grey_only: bool,
    },
    Share,
    CopyExercise,
    Keep,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Text {
    Title,
    Name(Part),
    Comment,
    Queue,
}

/// That which the cursor is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    Chapter,
    Branch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Panel {
    Analyser,
    Bot,
    Drill,
    Chapters,
}

pub(crate) struct StudyPage {
    pub(crate) editor: Editor,
    pub(crate) keeper: Keeper,
    pub(crate) board: StudyBoard,
    pub(crate) panel: Panel,
    pub(crate) analyser: Analyser,
    pub(crate) chances: Chances,
    pub(crate) adviser: Adviser,
    pub(crate) checker: Checker,
    pub(crate) feedback: Feedback,
    /// The key of a string, until the next change.
    pub(crate) warning: Option<&'static str>,
    /// Whether the database has failed since the page opened.
    has_met_failure: bool,
    /// A fork, and the page of its branches that the player has turned to.
    turned_page: Option<(StepId, usize)>,
}

impl Panel {
    pub(crate) const ALL: [Self; 4] = [Self::Analyser, Self::Bot, Self::Drill, Self::Chapters];

    pub(crate) fn name(self) -> &'static str {
        ["analyser", "bot", "drill", "chapters"][self as usize]
    }
}

impl StudyPage {
    fn new(Source { study, keeper, first, warning }: Source, cx: &mut Context) -> Self {
        let mut page = Self {
            editor: Editor::new(study, unique_number(cx)),
            keeper,
            board: StudyBoard::new(),
            panel: Panel::Analyser,
            analyser: Analyser::new(),
            chances: Chances::default(),
            adviser: Adviser::default(),
            checker: Checker::default(),
            feedback: Feedback::default(),
            warning,
            has_met_failure: false,
            turned_page: None,
        };
        page.editor.go_to(first);
        // No address could bring it back after a reload.
        if page.keeper.subject().len() > LONGEST_SUBJECT {
            page.keeper.write(&mut page.editor, cx);
        }
        page
    }

    /// Whether some change would be lost with the page.
    pub(crate) fn is_at_risk(&self, cx: &Context) -> bool {
        self.has_met_failure && self.keeper.is_kept() && cx.values.has_unsaved()
    }

    pub(crate) fn part(&self, part: Part) -> Option<StepId> {
        match part {
            Part::Chapter => Some(self.editor.cursor().line()[0]),
            Part::Branch => self.branch(),
        }
    }

    fn note_outcome(&mut self, outcome: Result<(), Full>) {
        self.warning = outcome.err().map(|Full| "study.full");
    }

    fn annotate(&mut self, id: StepId, stroke: Stroke, change: impl FnOnce(&mut Notes)) {
        let outcome = self.editor.amend(id, Some(stroke), |step| step.annotate(change));
        self.note_outcome(outcome);
    }

    fn take_typed(&mut self, which: Text, typed: &str) {
        let cut = |longest| String::from_iter(safe(typed).chars().take(longest));
        let here = self.editor.cursor().id();
        match which {
            Text::Title => self.annotate(TITLE, Stroke::Name, |it| it.name = cut(LONGEST_NAME)),
            Text::Name(part) => {
                if let Some(id) = self.part(part) {
                    self.annotate(id, Stroke::Name, |it| it.name = cut(LONGEST_NAME));
                }
            }
            Text::Comment => {
                self.annotate(here, Stroke::Comment, |it| it.comment = cut(LONGEST_COMMENT))
            }
            Text::Queue => {
                self.annotate(here, Stroke::Queue, |it| it.queue = queues::read(&safe(typed)))
            }
        }
    }

    fn add_chapters(&mut self, other: &Study) {
        let outcome = self.editor.add_chapters(other);
        self.note_outcome(outcome);
    }

    fn chapter_from_here(&self) -> Study {
        let (mut line, _) = games::line(&self.editor.state().situation(), &[]);
        let own =
            self.editor.step().notes().queue.clone().filter(|it| matches!(it, Queue::Pattern(_)));
        line[0].annotate(|notes| notes.queue = own.or(notes.queue.take()));
        Study::of_line(line)
    }

    /// Only between the rules that have the same pieces, so every step stays where it is.
    fn set_rules(&mut self, known: KnownRules) {
        if self.editor.state().known_rules().is_none() {
            return;
        }
        let outcome = self.editor.amend(self.editor.cursor().line()[0], None, |step: &mut Step| {
            if let Change::Chapter(start) = &mut step.change {
                start.rules = *known.rules();
                if start.aim.is_battle() {
                    start.aim = Aim::attack(known);
                }
            }
        });
        self.note_outcome(outcome);
    }

    /// What tells this study's note of the last step from another's.
    fn fingerprint(&self) -> String {
        format!("{} ", crc32(self.keeper.subject().as_bytes()))
    }

    fn note_last_step(&self, cx: &mut Context) {
        cx.tab_values.write(
            LAST_STEP_KEY,
            &format!("{}{}", self.fingerprint(), self.editor.cursor().id().0),
        );
        cx.tab_values.take_warnings();
    }

    fn return_to_last_step(&mut self, cx: &mut Context) {
        let note = cx.tab_values.read_text(LAST_STEP_KEY).unwrap_or_default();
        if let Some(id) = note.strip_prefix(&self.fingerprint()).and_then(|id| id.parse().ok()) {
            self.editor.go_to(StepId(id));
        }
    }
}

impl Screen for StudyPage {
    type Message = Message;

    fn open(place: &Place, board: Option<&dyn Screen>, cx: &mut Context) -> Opened {
        opening::open(place, board, cx)
    }

    fn place(&self, _: &Context) -> Option<Place> {
        Some(Place::new("study", self.keeper.subject()))
    }

    fn update(&mut self, message: Message, cx: &mut Context) {
        if !matches!(message, Message::Point(_)) {
            self.feedback = Feedback::default();
        }
        let (here, index) = (self.editor.cursor().id(), self.editor.cursor().index());
        match message {
            Message::GoTo(id) => self.editor.go_to(id),
            Message::Seek(index) => self.editor.seek(index),
            Message::StepBy(by) => self.editor.seek(index.saturating_add_signed(by)),
            Message::ChooseChapter(index) => {
                self.editor.go_to(self.editor.study().child(TITLE, index).unwrap_or(here))
            }
            Message::Neighbour(by) => {
                self.turned_page = None;
                self.go_to_neighbour(by);
            }
            Message::TurnPage(which, by) => self.turn_page(which, by),
            Message::ChooseTool(tool) => self.choose_tool(tool),
            Message::ChoosePiece(index) => self.choose_piece(index),
            Message::Point(pointing) => self.point(pointing),
            Message::Type(which, typed) => self.take_typed(which, &typed),
            Message::Undo => self.editor.undo(),
            Message::Redo => self.editor.redo(),
            Message::DeleteOnwards if index > 0 => self.editor.delete(here),
            Message::DeleteOnwards => {}
            Message::Delete(part) => self.editor.delete(self.part(part).unwrap_or(TITLE)),
            Message::Reorder(part, by) => {
                if let Some(id) = self.part(part) {
                    self.editor.reorder(id, by);
                }
            }
            Message::AddChapter => {
                self.add_chapters(&Study::of_line([chapter(
                    self.editor.state().rules,
                    String::new(),
                )]));
                cx.focus(FocusTarget::StudyBoard);
            }
            Message::AddChapterFromHere => self.add_chapters(&self.chapter_from_here()),
            Message::AddChapterOf(text) => match opening::pasted(text) {
                Ok((study, warning)) => {
                    self.add_chapters(&study);
                    self.warning = self.warning.or(warning);
                }
                Err(Problem(key)) => self.feedback = key.into(),
            },
            Message::SetRules(known) => self.set_rules(known),
            Message::SetGoal(form) => self.set_goal(&form),
            Message::Show(panel) => self.panel = panel,
            Message::SetTerms(terms) => self.analyser.terms = terms,
            Message::Analyse => self.analyse(cx),
            Message::CancelAnalysis => self.analyser.cancel(),
            Message::ShowMoreSolutions => self.analyser.show_more(),
            Message::AddSolutions(which) => _ = self.add_solutions(which),
            Message::AddAdvice(index) => self.add_advice(index),
            Message::Drill => self.drill(TITLE, cx),
            Message::DrillFromHere => self.drill(here, cx),
            Message::Practise { is_grey_only } => self.practise(is_grey_only, cx),
            Message::Share => self.share(cx),
            Message::CopyExercise => self.copy_exercise(cx),
            Message::Keep => self.keeper.write(&mut self.editor, cx),
        }
    }

    fn enter(&mut self, cx: &mut Context) {
        kept_studies::file_waiting(cx);
        self.reread(cx);
    }

    fn leave(&mut self, cx: &mut Context) -> bool {
        self.note_last_step(cx);
        self.keeper.stop_rereading();
        self.analyser.cancel();
        self.chances.stop();
        (self.adviser, self.checker) = Default::default();
        true
    }

    fn hear(&mut self, event: &Event, cx: &mut Context) {
        match event {
            Event::StudiesChanged => self.reread(cx),
            Event::DatabaseFailed => self.has_met_failure = true,
            Event::DatabaseReopened => kept_studies::file_waiting(cx),
            Event::Hidden => self.note_last_step(cx),
            Event::Pasted(text) => self.update(Message::AddChapterOf(text.clone()), cx),
            _ => {}
        }
        if self.steer(event, cx) || matches!(event, Event::KeyDown(key) if self.key_down(key, cx)) {
            cx.claim_event();
        }
        cx.changes().screens |=
            cx.response.claims_event || matches!(event, Event::DatabaseFailed | Event::Pasted(_));
    }

    fn settle(&mut self, cx: &mut Context) {
        if self.editor.has_unsaved() {
            self.keeper.write(&mut self.editor, cx);
            cx.changes().screens = true;
        }
        self.settle_board();
        self.settle_chances(cx);
        self.settle_adviser(self.panel == Panel::Bot, cx);
        self.settle_checker(self.panel == Panel::Drill, cx);
    }

    fn alarm(&self) -> Option<f64> {
        [self.board.alarm(), self.chances.alarm()].into_iter().flatten().reduce(f64::min)
    }
}
