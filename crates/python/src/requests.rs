//! The requests that need nothing kept between calls.

use std::{ffi::OsString, path::PathBuf, sync::OnceLock};

use mastermind_api::{self as api, Error, from_json, to_json};
use mastermind_core::Tree;
use pyo3::{prelude::*, types::PyBytes};

use crate::call::{Reply, Run};

/// Runs the `mastermind` command, and gives its exit status.
#[pyfunction]
pub(crate) fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| mastermind_cli::run(arguments))
}

/// The text of a file.
#[pyfunction]
pub(crate) fn decode(file: &[u8]) -> Reply<String> {
    Ok(mastermind_core::decode(file).map_err(Error::input)?)
}

/// Writes a file whole or not at all.
#[pyfunction]
pub(crate) fn write(py: Python<'_>, path: PathBuf, content: &[u8]) -> Reply<()> {
    Ok(py.detach(|| api::files::write(&path, |out| out.write_all(content)))?)
}

/// Answers the request of this name.
#[pyfunction]
pub(crate) fn ask(py: Python<'_>, name: &str, request: &str, run: Run) -> Reply<String> {
    if name == "score" {
        return Ok(to_json(&from_json::<api::Score>(request)?.run()?));
    }
    run.search(py, |control| match name {
        "assist" => Ok(to_json(&from_json::<api::Assist>(request)?.run(control)?)),
        "review" => Ok(to_json(&from_json::<api::Review>(request)?.run(control)?)),
        "puzzle" => Ok(to_json(&from_json::<api::Puzzle>(request)?.run(control)?)),
        _ => Err(Error::usage(format!("there is no request {name}"))),
    })
}

/// Plays by a strategy, or by a tree file.
#[pyfunction]
pub(crate) fn solve(py: Python<'_>, request: &str, tree: Option<&[u8]>, run: Run) -> Reply<String> {
    run.search(py, |control| {
        let request: api::Solve = from_json(request)?;
        let tree = tree.map(|file| api::read_tree(file, &request.rules)).transpose()?;
        Ok(to_json(&api::Solve { tree, ..request }.run(control)?))
    })
}

/// The reply, and the sizes as 32-bit numbers.
#[pyfunction]
pub(crate) fn partitions(py: Python<'_>, request: &str, run: Run) -> Reply<(String, Vec<u8>)> {
    let table = run.search(py, |control| from_json::<api::Partitions>(request)?.run(control))?;
    Ok((to_json(&table), bytes_of(&table.sizes)))
}

/// The reply and the tree file. `cost` gets sizes and a row's length, and gives floats as bytes.
#[pyfunction]
pub(crate) fn tree(
    py: Python<'_>,
    request: &str,
    cost: Option<Py<PyAny>>,
    run: Run,
) -> Reply<(String, Option<Vec<u8>>)> {
    let failure = OnceLock::new();
    let built = run.search(py, |control| {
        let request = api::Tree { keep: true, ..from_json(request)? };
        let Some(cost) = &cost else { return request.run(control) };
        let ask = |sizes: &[u32], columns: usize| {
            let sizes = bytes_of(sizes);
            let costs = Python::attach(|py| {
                let costs = cost.bind(py).call1((PyBytes::new(py, &sizes), columns))?;
                let (floats, _) = costs.extract::<&[u8]>()?.as_chunks();
                Ok::<_, PyErr>(floats.iter().copied().map(f64::from_ne_bytes).collect())
            });
            costs.map_err(|error| failure.set(error)).ok()
        };
        request.run_by(ask, control)
    });
    failure.into_inner().map_or(Ok(()), Err)?;
    let built = built?;
    Ok((to_json(&built), built.tree.as_ref().map(tree_file)))
}

/// Replays every secret through a tree file.
#[pyfunction]
pub(crate) fn verify(py: Python<'_>, file: &[u8], request: &str) -> Reply<String> {
    let api::ReadRules { rules } = from_json(request)?;
    Ok(to_json(&py.detach(|| api::verify(&api::read_tree(file, &rules)?))?))
}

pub(crate) fn tree_file(tree: &Tree) -> Vec<u8> {
    let mut file = Vec::new();
    tree.write(&mut file).expect("a vector takes all that is written");
    file
}

fn bytes_of(sizes: &[u32]) -> Vec<u8> {
    sizes.iter().flat_map(|size| size.to_ne_bytes()).collect()
}
