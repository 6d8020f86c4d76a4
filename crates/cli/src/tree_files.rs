//! Reading a tree file, and writing a tree in the formats that `--out` offers.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use mastermind_api::{self as api, read_tree};
use mastermind_core::{
    Notation, Tree,
    tree::{MAX_FILE_BYTES, Node},
};
use mastermind_engine::Control;

use crate::{failure::Failure, files, options::Options, progress};

#[derive(clap::Args)]
pub(crate) struct OutOptions {
    /// Write the tree to this file, or with `-` to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How to write it [default: text for .txt, dot for .dot and .gv, else json]
    #[arg(long, requires = "out")]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The tree file, which `verify` and `solve --tree` read
    Json,
    /// An indented listing to play from
    Text,
    /// A Graphviz drawing
    Dot,
}

impl OutOptions {
    pub(crate) fn is_given(&self) -> bool {
        self.out.is_some()
    }

    /// Whether the tree takes standard output, which then has no room for a summary.
    pub(crate) fn is_stdout(&self) -> bool {
        self.out.as_deref().is_some_and(files::is_stdout)
    }

    fn file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|_| !self.is_stdout())
    }

    /// Whether the tree would take the place of this file.
    pub(crate) fn replaces(&self, path: &Path) -> bool {
        self.file().is_some_and(|out| api::files::is_same(out, path))
    }

    /// Finds, before the work starts, what would keep its result from being written.
    pub(crate) fn check(&self, options: &Options) -> Result<(), Failure> {
        if options.json && self.is_stdout() {
            let reason = "--json prints the summary on standard output, so --out must name a file";
            return Err(Failure::usage(reason));
        }
        Ok(self.file().map_or(Ok(()), api::files::check_writable)?)
    }

    /// Writes the tree, if that was asked for. This is a command's last work, so from here on an
    /// interrupt lets a file be finished.
    pub(crate) fn write(&self, tree: &Tree) -> Result<(), Failure> {
        let Some(path) = &self.out else { return Ok(()) };
        if self.file().is_some_and(api::files::is_drafted) {
            // This fails only if the command catches interrupts already.
            let _ = progress::cancel_on_interrupt(&Control::new());
        }
        files::write(path, |out| match self.format.unwrap_or_else(|| Format::of(path)) {
            Format::Json => tree.write(out),
            Format::Text => write_listing(tree, out),
            Format::Dot => write_graph(tree, out),
        })
    }
}

impl Format {
    fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("txt") => Self::Text,
            Some("dot" | "gv") => Self::Dot,
            _ => Self::Json,
        }
    }
}

/// Reads a tree file, in the symbols of the options. Any other board option must agree with it.
pub(crate) fn read(path: &Path, options: &Options) -> Result<Tree, Failure> {
    let tree = read_tree(files::open(path, MAX_FILE_BYTES)?, &options.board.rules());
    tree.map_err(|error| Failure::from(error).at(files::name(path)))
}

fn write_listing(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    fn list(node: &Node, depth: usize, notation: &Notation, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", notation.format(node.guess()))?;
        node.branches().try_for_each(|(answer, next)| {
            write!(out, "{}{answer}  ", "|  ".repeat(depth))?;
            list(next, depth + 1, notation, out)
        })
    }

    let notation = tree.position().notation();
    writeln!(out, "A strategy for {}.", tree.position().rules())?;
    for &turn in tree.position().turns() {
        writeln!(out, "Played already: {}", notation.format_turn(turn))?;
    }
    let Some(root) = tree.root() else { return writeln!(out, "The game is won.") };
    let form = if tree.position().scoring().tells_pairs() { " (black,white)" } else { "" };
    writeln!(out, "Play the code. Find its answer{form} one level in, and play the code there.\n")?;
    list(root, 1, notation, out)
}

fn write_graph(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    /// Numbers the nodes from `id` on, and returns the first number left free.
    fn draw(node: &Node, id: u64, notation: &Notation, out: &mut dyn Write) -> io::Result<u64> {
        let label = notation.format(node.guess());
        let label = label.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        writeln!(out, "  {id} [label=\"{label}\"];")?;
        node.branches().try_fold(id + 1, |free, (answer, next)| {
            writeln!(out, "  {id} -> {free} [label=\"{answer}\"];")?;
            draw(next, free, notation, out)
        })
    }

    let notation = tree.position().notation();
    writeln!(out, "digraph \"{}\" {{", notation.board())?;
    writeln!(out, "  rankdir=LR;\n  node [shape=box, fontname=monospace];")?;
    if let Some(root) = tree.root() {
        draw(root, 0, notation, out)?;
    }
    writeln!(out, "}}")
}
