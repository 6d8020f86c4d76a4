//! Runs the `console` examples of the README and of `docs/`, and follows their links and those of
//! the changelog.
//!
//! Each page runs from top to bottom in a folder of its own, which starts with a copy of
//! `examples/`. `TRYCMD=overwrite` writes what the commands print into the pages.

use std::{
    env, fs, iter,
    path::{Path, PathBuf},
};

use crate::support::{BINARY, Sandbox};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn files(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file())
}

fn pages() -> Vec<PathBuf> {
    let pages = files("docs").filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.chain([root().join("README.md")]).collect()
}

#[test]
fn the_console_examples_print_what_they_show() {
    let sandbox = Sandbox::new();
    let copy_of = |page: &Path| sandbox.path(page.file_name().unwrap());
    let cases = trycmd::TestCases::new();
    cases.register_bin("mastermind", Path::new(BINARY));
    // Relative, so that no page sees the games of another.
    cases.env("MASTERMIND_HOME", "home");
    for page in pages() {
        let examples = copy_of(&page).with_extension("in").join("examples");
        fs::create_dir_all(&examples).unwrap();
        for example in files("examples") {
            fs::copy(&example, examples.join(example.file_name().unwrap())).unwrap();
        }
        fs::copy(&page, copy_of(&page)).unwrap();
        cases.case(copy_of(&page));
    }
    cases.run();

    if env::var_os("TRYCMD").is_some_and(|mode| mode == "overwrite") {
        pages().iter().for_each(|page| _ = fs::copy(copy_of(page), page).unwrap());
    }
}

/// The test runner passes over a command whose program it does not know.
#[test]
fn every_console_example_runs_our_binary() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
        for command in blocks.flat_map(str::lines).filter_map(|line| line.strip_prefix("$ ")) {
            let program = command.split(' ').find(|word| !word.contains('='));
            assert_eq!(program, Some("mastermind"), "{}: {command}", page.display());
        }
    }
}

/// The lines of a page that are outside its code blocks.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    let mut is_code = false;
    page.lines().filter(move |line| {
        let is_fence = line.trim_start().starts_with("```");
        is_code ^= is_fence;
        !is_code && !is_fence
    })
}

/// The targets of a page's links and images.
fn links(page: &str) -> Vec<String> {
    let in_line = |line: &str| {
        let without_code: String = line.split('`').step_by(2).collect();
        let targets = without_code.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        targets.map(String::from).collect::<Vec<_>>()
    };
    prose(page).flat_map(in_line).collect()
}

/// The anchors that GitHub gives a page's headings: the text in lower case, without punctuation,
/// with a dash for each space, and with `-1`, `-2` and so on after one that is taken.
fn anchors(page: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    for line in prose(page).filter(|line| line.starts_with('#')) {
        let Some(heading) = line.trim_start_matches('#').strip_prefix(' ') else { continue };
        let without_target = |text: String, target| text.replace(&format!("]({target})"), "");
        let text = links(heading).into_iter().fold(heading.trim().to_owned(), without_target);
        let mut name = text.to_lowercase().replace(' ', "-");
        name.retain(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        let numbered = (1..).map(|number| format!("{name}-{number}"));
        let free = iter::once(name.clone()).chain(numbered).find(|it| !anchors.contains(it));
        anchors.extend(free);
    }
    anchors
}

/// The links of a page that lead to no file, or to no heading in it. Other sites are not asked.
fn broken_links(page: &Path) -> Vec<String> {
    let leads_somewhere = |link: &str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let file = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
        let has_anchor = |text: String| anchors(&text).iter().any(|it| it == anchor);
        file.exists() && (anchor.is_empty() || fs::read_to_string(file).is_ok_and(has_anchor))
    };
    let mut links = links(&fs::read_to_string(page).unwrap());
    links.retain(|link| !link.contains("://") && !leads_somewhere(link));
    links
}

#[test]
fn every_link_leads_to_its_file_and_heading() {
    let mut broken = Vec::new();
    for page in pages().into_iter().chain([root().join("CHANGELOG.md")]) {
        let name = page.file_name().unwrap().display();
        broken.extend(broken_links(&page).iter().map(|link| format!("{name}: {link}")));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_link_to_a_missing_file_or_heading_is_found() {
    let sandbox = Sandbox::new();
    let headings = "# Why `--all`, then?\n## Twice\n## Twice\n## [Größe](a.md)\n```sh\n# code\n```";
    let sound = ["b.md", "#here", "b.md#why---all-then", "b.md#twice-1", "b.md#größe"];
    let broken = ["c.md", "#twice", "b.md#here", "b.md#Twice", "b.md#twice-2", "b.md#code"];
    let links = sound.iter().chain(&broken).map(|link| format!("[`text`]({link})\n"));
    let page = format!("# Here\n`[no](link)`\n{}", String::from_iter(links));
    fs::write(sandbox.path("a.md"), page).unwrap();
    fs::write(sandbox.path("b.md"), headings).unwrap();
    assert_eq!(broken_links(&sandbox.path("a.md")), broken);
}

#[test]
fn every_limit_names_a_file_that_exists() {
    let page = fs::read_to_string(root().join("docs/limits.md")).unwrap();
    let last_cells = page.lines().filter_map(|row| row.strip_suffix("` |")?.rsplit('`').next());
    let (found, missing): (Vec<_>, Vec<_>) =
        last_cells.partition(|path| root().join("crates").join(path).exists());
    assert!(!found.is_empty() && missing.is_empty(), "{missing:#?}");
}
