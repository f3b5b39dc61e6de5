//! What the controls of a study say.

use std::cell::Cell;
use std::rc::Rc;

use web_sys::{Event, HtmlElement, PointerEvent};

use crate::app;
use crate::app::screens::study::{
    GoalForm, Message, Panel, Part, Pointing, Solutions, StudyPage, Terms, Text, Tool,
};
use crate::blocks::Point;
use crate::dom::{self, ElementExt};
use crate::moves::KnownRules;
use crate::page::browser::inbox;
use crate::page::screens::controls;
use crate::solver::HalfTurns;
use crate::study::StepId;

/// In the order of their controls' values.
pub(super) const TOOLS: [Tool; 3] = [Tool::Place, Tool::Mark, Tool::Paint];
pub(super) const HALF_TURNS: [HalfTurns; 3] = [HalfTurns::Own, HalfTurns::None, HalfTurns::Jstris];

pub(super) fn listen() {
    controls::on_command::<StudyPage>("study", command);
    controls::on::<StudyPage>("study", "input", input);
    controls::on::<StudyPage>("study", "submit", |_| {
        let field = dom::by_id("study-pasted");
        let text = field.value();
        field.set_value("");
        Some(Message::AddChapterOf(text))
    });
    dom::listen(&dom::by_id("study"), "submit", Event::prevent_default);
    listen_to_board();
}

fn command(command: &str, button: &HtmlElement) -> Option<Message> {
    let value = button.attr("value");
    let (index, by) = (value.parse::<usize>().ok(), value.parse::<isize>().ok());
    let part = if button.attr("data-part") == "chapter" { Part::Chapter } else { Part::Branch };
    if button.matches(".tile, #study-line *").unwrap_or_default() {
        controls::bring_into_sight("study-table");
    }
    Some(match command {
        "go-to" => Message::GoTo(StepId(value.parse().ok()?)),
        "step" => Message::StepBy(by?),
        "turn-page" => {
            Message::TurnPage(button.within(".fork")?.attr("data-index").parse().ok()?, by?)
        }
        "tool" => Message::ChooseTool(*TOOLS.get(index?)?),
        "piece" => Message::ChoosePiece(index?),
        "study-undo" => Message::Undo,
        "study-redo" => Message::Redo,
        "reorder" => Message::Reorder(part, by?),
        "delete" => Message::Delete(part),
        "delete-onwards" => Message::DeleteOnwards,
        "panel" => Message::Show(*Panel::ALL.get(index?)?),
        "analyse" => Message::Analyse,
        "cancel" => Message::CancelAnalysis,
        "more" => Message::ShowMoreSolutions,
        "add-fewest" => {
            Message::AddSolutions(index.map_or(Solutions::Fewest, Solutions::OneOfFewest))
        }
        "add-listed" => Message::AddSolutions(index.map_or(Solutions::Listed, Solutions::One)),
        "add-advice" => Message::AddAdvice(index),
        "add-chapter" => Message::AddChapter,
        "add-chapter-here" => Message::AddChapterFromHere,
        "drill" => Message::Drill,
        "drill-here" => Message::DrillFromHere,
        "practise" => Message::Practise { is_grey_only: false },
        "practise-grey" => Message::Practise { is_grey_only: true },
        "keep" => Message::Keep,
        "share" => Message::Share,
        "hand-out" => Message::CopyExercise,
        _ => return None,
    })
}

fn input(field: &HtmlElement) -> Option<Message> {
    let of = |id: &str| dom::by_id(id).value();
    let index = |id: &str| of(id).parse::<usize>().ok();
    let typed = |text| Message::Type(text, field.value());
    Some(match field.id().as_str() {
        "study-title" => typed(Text::Title),
        "study-comment" => typed(Text::Comment),
        "study-branch-name" => typed(Text::Name(Part::Branch)),
        "study-chapter-name" => typed(Text::Name(Part::Chapter)),
        "study-queue" => Message::Type(Text::Queue, controls::entry(field, ["", ""])),
        "study-seek" => Message::Seek(index("study-seek")?),
        "study-chapter" => Message::ChooseChapter(index("study-chapter")?),
        "study-rules" => Message::SetRules(*KnownRules::ALL.get(index("study-rules")?)?),
        "study-half-turns" | "study-lines" | "study-hold" => Message::SetTerms(Terms {
            half_turns: *HALF_TURNS.get(index("study-half-turns")?)?,
            has_hold: dom::by_id("study-hold").matches(":checked").ok()?,
            lines: of("study-lines").parse().ok(),
        }),
        "study-goal" | "study-goal-count" | "study-goal-limit" => {
            let [goal, count, limit] =
                ["study-goal", "study-goal-count", "study-goal-limit"].map(of);
            Message::SetGoal(GoalForm { goal, count, limit })
        }
        _ => return None,
    })
}

fn listen_to_board() {
    let (board, last) = (dom::by_id("study-board"), Rc::new(Cell::new(None)));
    for kind in ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"] {
        let (own, last) = (board.clone(), Rc::clone(&last));
        dom::listen(&board, kind, move |event: &PointerEvent| {
            let at = if kind == "pointerleave" { None } else { cell_at(event, &own) };
            let has_moved = last.replace(at) != at;
            let pointing = match (kind, at) {
                _ if !event.is_primary() => return,
                ("pointerdown", Some(at)) if event.button() == 0 => {
                    let _ = own.set_pointer_capture(event.pointer_id());
                    // A finger's stroke moves no focus, and a field would keep the keyboard up.
                    if dom::focused().matches("input, textarea").unwrap_or_default() {
                        let _ = dom::focused().blur();
                    }
                    Pointing::Down(at)
                }
                ("pointermove", _) if has_moved => Pointing::Move(at),
                ("pointerup", _) => Pointing::Up,
                ("pointercancel" | "pointerleave", _) => Pointing::Cancel,
                _ => return,
            };
            inbox::send(app::Message::to::<StudyPage>(Message::Point(pointing)));
        });
    }
}

fn cell_at(event: &PointerEvent, board: &HtmlElement) -> Option<Point> {
    let ((x, y), size) =
        (dom::position_within(event, board), board.find(".field").attr("data-size"));
    let (columns, rows) = size.split_once('x')?;
    let cell = |part: f64, count: &str| Some((part * f64::from(count.parse::<u8>().ok()?)) as i8);
    let is_inside = (0.0..1.0).contains(&x) && (0.0..1.0).contains(&y) && y > 0.0;
    if is_inside { Some(Point { x: cell(x, columns)?, y: cell(1.0 - y, rows)? }) } else { None }
}
