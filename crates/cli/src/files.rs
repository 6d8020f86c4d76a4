//! The files that users name, among which `-` is standard input or standard output.

use std::{
    io::{self, BufWriter, Read, Write},
    path::Path,
};

use mastermind_api::{Error, Result, files};
use mastermind_core::decode;

use crate::failure::Failure;

/// What messages call the input at `path`.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// Opens an input, unless it is known already to hold more than `limit` bytes.
pub(crate) fn open(path: &Path, limit: u64) -> Result<Box<dyn Read>> {
    Ok(match path == Path::new("-") {
        true => Box::new(io::stdin().lock()),
        false => Box::new(files::open(path, limit)?),
    })
}

/// Reads a whole input of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    files::read(open(path, limit)?, name(path).as_ref(), limit)
}

pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String> {
    decode(&read(path, limit)?).map_err(|error| Error::input(error).at(name(path)))
}

pub(crate) fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name))
}

/// Writes to standard output, or else a file whole or not at all.
pub(crate) fn write(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    if !is_stdout(path) {
        return Ok(files::write(path, contents)?);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    contents(&mut out).and_then(|()| out.flush()).map_err(Failure::stdout)
}
