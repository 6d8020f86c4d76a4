//! Compiles a Rust solution with the user's own `rustc`.
//!
//! There are three crates: the adapter, the solution, and a `main` that joins them. So the solution
//! is the root of its own crate, and may have inner attributes, tests and a `main` of its own.

use std::{
    env::consts::EXE_SUFFIX,
    ffi::{OsStr, OsString},
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

use mastermind_engine::Control;
use serde::Deserialize;

use crate::{Error, Fault, FaultKind, fault::Halt, process};

/// The time for each run of the compiler. A constant can take for ever to work out.
const COMPILE_TIME: Duration = Duration::from_secs(60);
/// The most errors that are shown in full.
const SHOWN_ERRORS: usize = 3;
/// The name of the solution's copy, which the adapter looks for in a panic.
const FILE: &str = "solution.rs";

/// Appended to the solution, not put before it, so that the solution's lines keep their numbers.
const ENTRY: &str = "
#[macro_use] extern crate mastermind_game;
use mastermind_game::kata::*;
pub fn __play(game: &mut mastermind_game::kata::KataGame) { let _ = mastermind(game); }
";
const MAIN: &str = "fn main() { mastermind_game::serve(solution::__play) }";

/// The program, or why there is none.
pub(super) type Build = Result<PathBuf, Refusal>;

#[derive(Clone, Debug)]
pub(super) struct Refusal {
    pub(super) fault: Fault,
    /// The first errors, as the compiler shows them.
    pub(super) diagnostics: Option<String>,
}

/// Compiles the solution at `path` in `folder`, which holds the adapter's files.
pub(super) fn build(
    path: &Path,
    rustc: &OsStr,
    folder: &Path,
    control: &Control,
) -> Result<Build, Halt> {
    let source = fs::read(path).map_err(|error| Error::Unreadable(path.to_owned(), error))?;
    fs::write(folder.join(FILE), [&source, ENTRY.as_bytes()].concat()).map_err(Error::Temporary)?;
    fs::write(folder.join("main.rs"), MAIN).map_err(Error::Temporary)?;

    let lines = source.split(|&byte| byte == b'\n').count();
    let compiler = Compiler { path, rustc, folder, lines, control };
    let steps: [(_, _, &[_]); 3] = [
        ("adapter.rs", "--crate-type=lib --crate-name=mastermind_game", &["2021"]),
        // A file does not say which edition it is written in.
        (FILE, "--crate-type=lib --extern=mastermind_game -Copt-level=2", &["2024", "2021"]),
        ("main.rs", "--extern=mastermind_game --extern=solution", &["2021"]),
    ];
    for (file, options, editions) in steps {
        let mut refusals = Vec::new();
        for edition in editions {
            let Some(refusal) = compiler.run(file, options, edition)? else { break };
            refusals.push(refusal);
        }
        if refusals.len() == editions.len() {
            return Ok(Err(refusals.swap_remove(0)));
        }
    }
    Ok(Ok(folder.join(format!("main{EXE_SUFFIX}"))))
}

struct Compiler<'a> {
    path: &'a Path,
    rustc: &'a OsStr,
    folder: &'a Path,
    /// How many of the copy's lines are the user's.
    lines: usize,
    control: &'a Control,
}

impl Compiler<'_> {
    fn run(&self, file: &str, options: &str, edition: &str) -> Result<Option<Refusal>, Halt> {
        let Self { rustc, folder, .. } = *self;
        let log = folder.join("errors.json");
        let mut remap = OsString::from("--remap-path-prefix=");
        remap.extend([folder.as_os_str(), "=".as_ref()]);

        let mut command = Command::new(rustc);
        command.arg(folder.join(file)).args(options.split(' ')).args(["--edition", edition]);
        // Overflow is checked as under `cargo test`, and debug info gives the line of a panic.
        command.args(["-Cdebug-assertions=on", "-Cdebuginfo=1", "--cap-lints=allow"]);
        command.arg("--error-format=json").arg(remap);
        command.arg("-L").arg(folder).arg("--out-dir").arg(folder);
        command.stdin(Stdio::null()).stdout(Stdio::null());
        command.stderr(File::create(&log).map_err(Error::Temporary)?);

        let status = process::run(command, COMPILE_TIME, self.control);
        let status = status.map_err(|error| Error::not_started(rustc, error))?;
        self.control.check().map_err(|_| Halt::Stopped)?;
        Ok(match status {
            Some(status) if status.success() => None,
            Some(_) => Some(self.refusal(&fs::read_to_string(log).map_err(Error::Temporary)?)),
            None => {
                let message = format!("it did not compile within {} s", COMPILE_TIME.as_secs());
                let fault = Fault::new(FaultKind::CompileError, message);
                Some(Refusal { fault, diagnostics: None })
            }
        })
    }

    fn refusal(&self, log: &str) -> Refusal {
        let all = log.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok());
        let errors: Vec<_> = all.filter(|diagnostic| diagnostic.level == "error").collect();
        let is_users = |line: &u32| *line as usize <= self.lines;
        let own: Vec<_> = errors
            .iter()
            .filter(|error| error.line().is_some_and(|line| is_users(&line)))
            .collect();

        let Some(first) = own.first().copied().or(errors.first()) else {
            let message = log.lines().next().unwrap_or("the compiler failed without a word");
            let fault = Fault::new(FaultKind::CompileError, message);
            return Refusal { fault, diagnostics: None };
        };
        if own.is_empty() && first.line().is_some() {
            let message = format!(
                "the file defines no function mastermind(game: &mut impl Game): {}",
                first.message
            );
            return Refusal {
                fault: Fault::new(FaultKind::NoFunction, message),
                diagnostics: None,
            };
        }
        let shown = if own.is_empty() { &[first][..] } else { &own };
        let shown: String = shown.iter().take(SHOWN_ERRORS).map(|error| &*error.rendered).collect();
        let place = format!("--> {}:", self.path.display());
        let diagnostics = Some(shown.trim_end().replace(&format!("--> {FILE}:"), &place) + "\n");
        let message = format!("it does not compile: {}", first.message);
        let fault = Fault { line: first.line(), ..Fault::new(FaultKind::CompileError, message) };
        Refusal { fault, diagnostics }
    }
}

/// A line of `rustc --error-format=json`.
#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    rendered: String,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: u32,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

/// The call of the macro that a span came from.
#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Diagnostic {
    /// Its first place in the solution's copy. An unclosed bracket has a second, at the very end.
    fn line(&self) -> Option<u32> {
        let line = |span: &Span| {
            let mut calls =
                std::iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span));
            calls.find(|span| span.file_name == FILE).map(|span| span.line_start)
        };
        let is_unclosed = self.message.contains("unclosed delimiter");
        self.spans.iter().filter(|span| span.is_primary || is_unclosed).filter_map(line).min()
    }
}
