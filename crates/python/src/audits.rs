//! Audits of proof files, and their jobs.

use mastermind_api::{self as api, Audited, from_json};
use mastermind_engine::Stop;
use pyo3::prelude::*;
use serde_json::json;

use crate::call::{Reply, Run, describe};

fn reply(audited: &Audited) -> String {
    let mut reply = json!(audited);
    reply["verdict"] = audited.sentences().join("\n").into();
    reply.to_string()
}

/// Checks a proof file, which errors call `name`.
#[pyfunction]
pub(crate) fn audit(
    py: Python<'_>,
    file: &[u8],
    name: &str,
    request: &str,
    run: Run,
) -> Reply<String> {
    let request: api::Audit = from_json(request)?;
    Ok(reply(&run.search(py, |control| request.run(file, name, control))?))
}

/// An audit whose jobs are run elsewhere.
#[pyclass(frozen, module = "mastermind_engine._native")]
pub(crate) struct Auditing(api::Auditing);

#[pymethods]
impl Auditing {
    #[new]
    fn new(py: Python<'_>, file: &[u8], name: &str, request: &str, run: Run) -> Reply<Self> {
        let request: api::Audit = from_json(request)?;
        Ok(Self(run.search(py, |control| request.open(file, name, control))?))
    }

    fn header(&self) -> String {
        self.0.header()
    }

    fn jobs(&self, workers: usize, costliest_first: bool) -> Vec<String> {
        self.0.jobs(workers, costliest_first)
    }

    fn record(&self, result: &str) -> Reply<()> {
        Ok(self.0.record(result)?)
    }

    fn progress(&self, cores: usize) -> String {
        describe(self.0.progress(cores))
    }

    #[pyo3(signature = (cores, interrupted = false))]
    fn finish(&self, cores: usize, interrupted: bool) -> Reply<String> {
        let stop = if interrupted { Stop::Cancelled } else { Stop::TimeLimit };
        Ok(reply(&self.0.finish(Some(stop), cores)?))
    }
}

/// Runs the jobs of the audit that has this header.
#[pyclass(frozen, module = "mastermind_engine._native")]
pub(crate) struct AuditWorker(api::AuditWorker);

#[pymethods]
impl AuditWorker {
    #[new]
    fn new(header: &str, memory_limit: Option<usize>) -> Reply<Self> {
        Ok(Self(api::AuditWorker::new(header, memory_limit)?))
    }

    fn run(&self, py: Python<'_>, job: &str, run: Run) -> Reply<String> {
        run.search(py, |control| self.0.run(job, control))
    }
}
