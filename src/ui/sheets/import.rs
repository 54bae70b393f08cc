//! The import dialog. Its preview is worked out from the cells, the answers and the campaign as they now are, so what
//! is shown is what is imported.

use std::sync::Arc;

use leptos::task::spawn_local;

use crate::browser::{files, workers};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::spreadsheet::{self, Answers, Grid, ImportPlan};
use crate::schema::{limits, sort_by};
use crate::ui::figures::{counted, grouped};
use crate::ui::prelude::*;

const PREVIEWED_ROWS: usize = 200;

#[derive(Clone, PartialEq)]
enum ImportSource {
    None,
    /// A file that is being read, with the number of that attempt.
    Awaited(u32),
    File(Result<Arc<[Grid]>, String>),
    Pasted,
}

pub(super) fn open() {
    app().open_dialog("Import sheets", || {
        let source = RwSignal::new(ImportSource::None);
        let pasted = RwSignal::new(String::new());
        let answers = RwSignal::new(Answers::default());
        let attempts = StoredValue::new(0);
        let choose = move |chosen| {
            answers.try_set(Answers::default());
            source.try_set(chosen);
        };
        let read_file = move |bytes: Result<Vec<u8>, String>| {
            let Some(attempt) = attempts.try_get_value().map(|earlier| earlier + 1) else { return };
            attempts.set_value(attempt);
            choose(ImportSource::Awaited(attempt));
            spawn_local(async move {
                let grids = async { workers::read_spreadsheet(&bytes?).await }.await;
                if source.try_get_untracked() == Some(ImportSource::Awaited(attempt)) {
                    choose(ImportSource::File(grids.map(Arc::from)));
                }
            });
        };
        // Answers go by row and column, which typing can move. Typing also puts away a file's preview.
        let retype = move |text| {
            pasted.set(text);
            choose(if source.get_untracked() == ImportSource::Pasted {
                ImportSource::Pasted
            } else {
                ImportSource::None
            });
        };
        let grids = memo(move || match source.get() {
            ImportSource::None | ImportSource::Awaited(_) => None,
            ImportSource::File(grids) => Some(grids),
            ImportSource::Pasted => Some(Ok(spreadsheet::text_grids(&pasted.read()).into())),
        });
        let outcome = memo(move || {
            Some(grids.get()?.and_then(|grids| ImportPlan::new(&grids, &app().campaign.read(), &answers.read())))
        });
        let status = live(move || match &*outcome.read() {
            Some(Ok(plan)) => line("prompt-title", summary(plan)),
            Some(Err(refusal)) => fault(refusal),
            None if *source.read() == ImportSource::None => nothing(),
            None => hint("Reading…"),
        });
        let plan = memo(move || outcome.get().and_then(Result::ok).unwrap_or_default());
        let cells =
            text_area("Or paste cells or stat blocks", limits::FILE_BYTES, Bind::new(move || pasted.get(), retype));
        block(
            "stack",
            vec![
                hint(
                    "CSV, TSV, xlsx or ods, with a row for each character and a column called “Name”. \
                     Or stat blocks: a name, and under it lines such as “HP 7”. Nothing changes until you confirm.",
                ),
                row(vec![
                    file_input("Choose a file", ".csv,.tsv,.txt,.xlsx,.ods", Arc::new(read_file)),
                    button("Download a template", download_template),
                ]),
                block("cells", vec![cells]),
                row(vec![button("Read what is pasted", move || choose(ImportSource::Pasted))]),
                view! { <div aria-live="polite">{status}</div> }.into_any(),
                when(move || matches!(*outcome.read(), Some(Ok(_))), move || preview(plan, answers)),
            ],
        )
    });
}

fn download_template() {
    let about = app().about();
    files::download(&format!("{} template", about.name), "csv", &spreadsheet::template_csv(&about));
}

fn summary(plan: &ImportPlan) -> String {
    let mut words = match (plan.added(), plan.updated()) {
        (0, 0) => "Nothing to add or update".to_owned(),
        (added, updated) => format!("{} to add, {} to update", counted(added, "sheet"), grouped(updated as i64)),
    };
    if plan.unchanged > 0 {
        words += &format!(", {} unchanged", grouped(plan.unchanged as i64));
    }
    if plan.unanswered > 0 {
        words =
            format!("{} could be more than one sheet: choose below. {words} so far", counted(plan.unanswered, "row"));
    }
    words + if plan.problems.is_empty() { "." } else { ". Rows with these problems are left out:" }
}

fn preview(plan: Memo<ImportPlan>, answers: RwSignal<Answers>) -> AnyView {
    let remarks = |class, lines: fn(&ImportPlan) -> &Vec<String>| {
        live(move || match lines(&plan.read()) {
            lines if lines.is_empty() => nothing(),
            lines => bullets(class, lines.clone()),
        })
    };
    let parts = vec![
        remarks("fault", |plan| &plan.problems),
        when(move || plan.read().worksheets.len() > 1, move || worksheet(plan, answers)),
        settings(plan, answers),
        doubts(plan, answers),
        // An answer can add or remove a note, which must not move the control that gave it.
        remarks("hint", |plan| &plan.notes),
        when(move || steps(plan) > 0, move || changes(plan)),
    ];
    block("stack", parts)
}

fn steps(plan: Memo<ImportPlan>) -> usize {
    let plan = plan.read();
    plan.added() + plan.updated()
}

fn worksheet(plan: Memo<ImportPlan>, answers: RwSignal<Answers>) -> AnyView {
    let names = move || {
        let mut names = plan.read().worksheets.clone();
        sort_by(&mut names, Ord::cmp);
        names.into_iter().map(|name| (name.clone(), name)).collect()
    };
    let chosen = Bind::new(
        move || plan.read().worksheets.first().cloned().unwrap_or_default(),
        move |name| answers.set(Answers { worksheet: Some(name), ..Answers::default() }),
    );
    select("Worksheet", names, chosen)
}

fn settings(plan: Memo<ImportPlan>, answers: RwSignal<Answers>) -> AnyView {
    let labels = move || plan.read().offers.iter().map(|offer| offer.label.clone()).collect();
    each(labels, move |label: String| {
        let own = label.clone();
        let offer = memo(move || plan.read().offers.iter().find(|offer| offer.label == own).cloned());
        let turn = move |is_on| {
            if let Some(offer) = offer.get_untracked().filter(|offer| offer.is_on != is_on) {
                answers.write().flip(offer.setting);
            }
        };
        toggle(&label, Bind::new(move || offer.get().is_some_and(|offer| offer.is_on), turn))
    })
}

fn doubts(plan: Memo<ImportPlan>, answers: RwSignal<Answers>) -> AnyView {
    let labels = move || plan.read().doubts.iter().map(|doubt| doubt.label.clone()).collect();
    each(labels, move |label: String| {
        let own = label.clone();
        let doubt =
            memo(move || plan.read().doubts.iter().find(|doubt| doubt.label == own).cloned().unwrap_or_default());
        let options = move || {
            let targets = doubt.get().targets.into_iter().map(|(target, label)| (target.key().to_owned(), label));
            [(String::new(), "Choose…".to_owned())].into_iter().chain(targets).collect()
        };
        let answer = move |key: String| {
            let doubt = doubt.get_untracked();
            let mut answers = answers.write();
            match doubt.targets.into_iter().find(|(target, _)| target.key() == key) {
                Some((target, _)) => answers.targets.insert(doubt.row, target),
                None => answers.targets.remove(&doubt.row),
            };
        };
        let chosen = move || doubt.read().answer.as_ref().map(|target| target.key().to_owned()).unwrap_or_default();
        select(&label, options, Bind::new(chosen, answer))
    })
}

fn changes(plan: Memo<ImportPlan>) -> AnyView {
    let app = app();
    let obstacle = memo(move || {
        let mut campaign = Campaign::clone(&app.campaign.read());
        plan.read().apply(&mut campaign, &mut Random::seeded(0)).and_then(|()| app.room_for(&campaign)).err()
    });
    let confirm = move || {
        let plan = plan.get_untracked();
        let done = format!("{} imported.", counted(plan.added() + plan.updated(), "sheet"));
        if app.attempt_undoably(&done, |campaign| plan.apply(campaign, &mut app.dice())) {
            app.close_dialog();
        }
    };
    let confirm = Button::labelled(move || format!("Import {}", counted(steps(plan), "sheet")), confirm);
    let shown = RwSignal::new(PREVIEWED_ROWS);
    let parts = vec![
        // The summary already asks for any answers.
        live(move || match obstacle.get() {
            Some(obstacle) if plan.read().unanswered == 0 => fault(&obstacle),
            _ => nothing(),
        }),
        row(vec![confirm.primary().enabled(move || obstacle.read().is_none()).view()]),
        block("wordy", vec![live(move || table("Sheets to import", plan.read().preview(&app.about(), shown.get())))]),
        when(
            move || steps(plan) > shown.get(),
            move || row(vec![button("Show them all", move || shown.set(usize::MAX))]),
        ),
    ];
    block("stack", parts)
}
