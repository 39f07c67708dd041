//! `parlour story check`: one story, or a whole class's.

use std::io::{Write, stderr, stdout};
use std::path::Path;

use clap::Args;
use parlour_core::budget::Budget;
use parlour_fiction::{
    Assessment, CHECK_ALLOWANCE, Counts, MAX_STORY_BYTES, Story, Verdict, Walkthrough, assess_within,
};
use serde_json::{Value, json};

use super::story_file::{STORY_FILE, is_built_in, print_notes, read_source};
use super::{Result, counted, read_file};
use crate::stories::read_walkthrough;

#[derive(Args)]
pub struct Check {
    /// Built-in stories, files, or folders. A folder stands for its story.toml, or else for every story in it
    #[arg(required = true, value_name = "STORY")]
    stories: Vec<String>,
    /// Also play the commands in the file of this name beside each story, and fail unless they win
    #[arg(long, value_name = "NAME")]
    walkthrough: Option<String>,
    /// Fail unless each story has so many places, obstacles and items, as in 6,2,2
    #[arg(long, value_name = "COUNTS", value_parser = parse_rubric)]
    rubric: Option<Counts>,
    /// Print a JSON array, with an object for each story
    #[arg(long)]
    json: bool,
}

/// A story that could be read.
struct Checked {
    assessment: Assessment,
    /// Why its walkthrough could not be read, if one was asked for.
    walkthrough_error: Option<String>,
}

fn parse_rubric(typed: &str) -> Result<Counts, String> {
    let numbers: Vec<Option<usize>> = typed.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers[..] {
        [Some(places), Some(obstacles), Some(items)] => Ok(Counts { places, obstacles, items }),
        _ => Err("give three numbers, as in 6,2,2".into()),
    }
}

impl Check {
    pub fn run(self) -> Result {
        let mut names = Vec::new();
        for name in &self.stories {
            names.extend(stories_in(name)?);
        }
        let mut objects = Vec::new();
        let mut failed = Vec::new();
        for name in &names {
            let checked = self.check(name);
            let has_passed = checked.as_ref().is_ok_and(|checked| self.has_passed(checked));
            if !has_passed {
                failed.push(name.as_str());
            }
            if self.json {
                objects.push(self.to_json(name, checked, has_passed)?);
            } else if names.len() == 1 {
                self.print(name, &checked?, true)?;
            } else {
                self.print_among_others(name, checked)?;
            }
        }
        if self.json {
            writeln!(stdout(), "{:#}", Value::from(objects))?;
        }
        if failed.is_empty() { Ok(()) } else { Err(format!("{} did not pass", failed.join(", ")).into()) }
    }

    fn check(&self, name: &str) -> Result<Checked> {
        let source = read_source(name)?;
        let read = self.walkthrough.as_deref().map(|file_name| walkthrough_beside(name, file_name));
        let (walkthrough, walkthrough_error) = match read {
            Some(Err(error)) => (Walkthrough::default(), Some(error.to_string())),
            Some(Ok(walkthrough)) => (walkthrough, None),
            None => (Walkthrough::default(), None),
        };
        let assessment = match Story::load(&source) {
            Ok(story) => assess_within(&story, &walkthrough, &Budget::new(CHECK_ALLOWANCE)),
            Err(mistakes) => Assessment::of_mistakes(mistakes),
        };
        Ok(Checked { assessment, walkthrough_error })
    }

    fn has_passed(&self, Checked { assessment, .. }: &Checked) -> bool {
        let report = &assessment.report;
        let is_rubric_reached = self.rubric.is_none_or(|rubric| report.counts.is_some_and(|it| it.reach(rubric)));
        report.is_sound() && is_rubric_reached && (self.walkthrough.is_none() || assessment.walkthrough_wins())
    }

    fn to_json(&self, name: &str, checked: Result<Checked>, has_passed: bool) -> Result<Value> {
        let Checked { assessment, walkthrough_error } = match checked {
            Ok(checked) => checked,
            Err(error) => return Ok(json!({"file": name, "passed": false, "error": error.to_string()})),
        };
        let mut object = json!({"file": name, "passed": has_passed, "error": walkthrough_error});
        for (field, value) in serde_json::to_value(&assessment.report)?.as_object().into_iter().flatten() {
            object[field] = value.clone();
        }
        if self.walkthrough.is_some() {
            object["walkthrough"] = json!(assessment.walkthrough);
            object["walkthrough_wins"] = assessment.walkthrough_wins().into();
            object["meets_rubric"] = json!(assessment.meets(self.rubric.unwrap_or(Counts::CLASSIC_RUBRIC)));
        }
        Ok(object)
    }

    /// One story that cannot be read must not keep the rest from being checked.
    fn print_among_others(&self, name: &str, checked: Result<Checked>) -> Result {
        writeln!(stdout(), "== {name}")?;
        match checked {
            Ok(checked) => self.print(name, &checked, false)?,
            Err(error) => writeln!(stdout(), "{error}")?,
        }
        Ok(writeln!(stdout())?)
    }

    fn print(&self, name: &str, checked: &Checked, is_alone: bool) -> Result {
        let report = &checked.assessment.report;
        let mut out = stdout();
        let Some(counts) = report.counts else {
            if is_alone {
                print_notes(&mut stderr(), name, "error", &report.mistakes)?;
                return Err(format!("{name} has mistakes").into());
            }
            return print_notes(&mut out, name, "error", &report.mistakes);
        };
        print_notes(&mut out, name, "error", &report.mistakes)?;
        print_notes(&mut out, name, "warning", &report.warnings)?;
        writeln!(out, "{}", report.summary())?;
        let has_dead_end = report.verdict == Verdict::DeadEnd;
        for command in report.dead_end.iter().filter(|_| has_dead_end) {
            writeln!(out, "  {command}")?;
        }

        writeln!(out, "It has {counts}.")?;
        for obstacle in &report.obstacles {
            let items = if obstacle.items.is_empty() { "no item".into() } else { obstacle.items.join(", ") };
            writeln!(out, "- {} ({items})", obstacle.name)?;
        }
        if let Some(rubric) = self.rubric.filter(|&rubric| !counts.reach(rubric)) {
            writeln!(out, "The rubric asks for {rubric}.")?;
        }
        match &checked.walkthrough_error {
            Some(error) => writeln!(out, "It has no walkthrough: {error}")?,
            None if self.walkthrough.is_some() => writeln!(out, "{}", checked.assessment.walkthrough_summary())?,
            None => {}
        }
        if is_alone && !has_dead_end && !report.shortest_win.is_empty() {
            writeln!(out, "The shortest win found takes {}:", counted(report.shortest_win.len(), "command"))?;
            for command in &report.shortest_win {
                writeln!(out, "  {command}")?;
            }
        }
        Ok(())
    }
}

/// The stories that a name stands for. In a folder, those are the TOML files in it and in the folders inside it.
fn stories_in(name: &str) -> Result<Vec<String>> {
    let folder = Path::new(name);
    if is_built_in(name) || !folder.is_dir() || folder.join(STORY_FILE).exists() {
        return Ok(vec![name.to_owned()]);
    }
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        match path.read_dir() {
            Ok(inner) => paths.extend(inner.flatten().map(|entry| entry.path())),
            Err(_) => paths.push(path),
        }
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")));
    paths.sort();
    if paths.is_empty() {
        return Err(format!("{name} has no {STORY_FILE}, and no other file that ends in .toml").into());
    }
    Ok(paths.iter().map(|path| path.display().to_string()).collect())
}

fn walkthrough_beside(story: &str, file_name: &str) -> Result<Walkthrough> {
    let story = Path::new(story);
    let path = if story.is_dir() { story.join(file_name) } else { story.with_file_name(file_name) };
    let file = read_file(&path, MAX_STORY_BYTES)?;
    Ok(read_walkthrough(&file).map_err(|failure| format!("{}: {failure}", path.display()))?)
}
