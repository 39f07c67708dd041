//! Trimming the runs that a story has printed, and splitting them into paragraphs.

use crate::prose::{Paragraph, ParagraphKind, Run};

/// Splits some text at its blank lines, and drops the spaces at the end of each line.
pub fn paragraphs(runs: &[Run]) -> Vec<Paragraph> {
    let mut lines = vec![Vec::new()];
    for run in runs {
        for (index, text) in run.text.split('\n').enumerate() {
            if index > 0 {
                lines.push(Vec::new());
            }
            if let Some(line) = lines.last_mut().filter(|_| !text.is_empty() || run.picture.is_some()) {
                line.push(Run { text: text.into(), style: run.style, link: run.link, picture: run.picture });
            }
        }
    }
    lines.iter_mut().for_each(trim_end);
    lines.split(Vec::is_empty).filter(|group| !group.is_empty()).map(join_lines).collect()
}

/// Takes the prompt off the end of some text, since a page has its own.
pub fn remove_prompt(runs: &mut Vec<Run>) {
    trim_end(runs);
    if let Some(last) = runs.last_mut()
        && last.text.ends_with('>')
    {
        last.text.pop();
    }
}

/// Keeps about this many bytes of the end of some text.
pub fn keep_end(runs: &mut Vec<Run>, most: usize) {
    let mut room = most;
    for index in (0..runs.len()).rev() {
        let text = &mut runs[index].text;
        // A picture has no text, and takes room too.
        let Some(left) = room.checked_sub(text.len() + 4) else {
            text.drain(..text.ceil_char_boundary(text.len().saturating_sub(room)));
            runs.drain(..index);
            return;
        };
        room = left;
    }
}

fn trim_end(runs: &mut Vec<Run>) {
    while runs.pop_if(|run| run.picture.is_none() && run.text.trim_end_matches(' ').is_empty()).is_some() {}
    if let Some(last) = runs.last_mut() {
        last.text.truncate(last.text.trim_end_matches(' ').len());
    }
}

fn join_lines(lines: &[Vec<Run>]) -> Paragraph {
    let mut runs: Vec<Run> = Vec::new();
    for line in lines {
        // A line break takes the style of the text before it, so that it seldom starts a run of its own.
        let line_break = runs.last().map(|last| Run::styled("\n", last.style));
        for run in line_break.iter().chain(line) {
            match runs.last_mut() {
                Some(last) if run.picture.is_none() && is_set_like(last, run) => last.text += &run.text,
                _ => runs.push(run.clone()),
            }
        }
    }
    Paragraph { kind: ParagraphKind::Prose, runs }
}

fn is_set_like(run: &Run, other: &Run) -> bool {
    run.picture.is_none() && run.style == other.style && run.link == other.link
}
