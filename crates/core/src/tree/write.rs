//! Writing a tree file: one node a line, so that two files can be compared.

use std::io::{self, BufWriter, Write};

use super::{FORMAT, MAX_DEPTH, Node, Tree, VERSION};
use crate::Notation;

impl Tree {
    /// Writes the tree file, through a buffer of its own.
    ///
    /// A tree of more than [`MAX_DEPTH`] guesses is refused with [`io::ErrorKind::InvalidInput`].
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        if self.position.turns().len() > MAX_DEPTH {
            return refuse(format!("a tree file starts after at most {MAX_DEPTH} turns"));
        }
        let mut out = BufWriter::with_capacity(1 << 16, &mut out as &mut dyn Write);
        writeln!(out, r#"{{"format":"{FORMAT}","version":{VERSION},"#)?;
        // The position's fields join the file's own.
        let object = serde_json::to_string(&self.position)?;
        write!(out, "{},\n\"root\":", &object[1..object.len() - 1])?;
        match &self.root {
            Some(root) => write_node(root, self.position.notation(), 1, &mut out)?,
            None => write!(out, "null")?,
        }
        writeln!(out, "}}")?;
        out.flush()
    }
}

fn write_node(
    node: &Node,
    notation: &Notation,
    depth: usize,
    out: &mut BufWriter<&mut dyn Write>,
) -> io::Result<()> {
    if depth > MAX_DEPTH {
        return refuse(format!("a tree file holds games of at most {MAX_DEPTH} guesses"));
    }
    out.write_all(br#"{"guess":"#)?;
    serde_json::to_writer(&mut *out, &notation.format(node.guess))?;
    let mut lead = r#","next":{"#;
    for (answer, next) in node.branches() {
        write!(out, "{lead}\n{:depth$}\"{answer}\":", "")?;
        write_node(next, notation, depth + 1, out)?;
        lead = ",";
    }
    out.write_all(if node.next.is_empty() { b"}" } else { b"}}" })
}

fn refuse(reason: String) -> io::Result<()> {
    Err(io::Error::new(io::ErrorKind::InvalidInput, reason))
}
