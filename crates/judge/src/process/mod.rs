//! A solver's process: lines in and out under a time limit, and a log of bounded size.

#[cfg(unix)]
mod group;
#[cfg(windows)]
mod job;
mod log;
mod orphans;
#[cfg(unix)]
mod polled;
mod source;
#[cfg(any(not(unix), test))]
mod threaded;

use std::{
    collections::VecDeque,
    fmt::Display,
    io::{self, PipeReader, PipeWriter},
    process::{Command, ExitStatus},
    thread,
    time::{Duration, Instant},
};

use mastermind_engine::Control;

pub use self::orphans::Orphans;
#[cfg(unix)]
use self::{group::Family, polled::Pipes};
#[cfg(not(unix))]
use self::{job::Family, threaded::Pipes};
use self::{log::Log, source::Source};
use crate::{Event, Fault, FaultKind, fault::Halt, protocol::MAX_LINE};

/// How often a silent process is checked for having ended, and the run for being stopped.
const TICK: Duration = Duration::from_millis(20);
/// How long a process has to wind up, once nothing more is wanted of it.
pub(crate) const GRACE: Duration = Duration::from_millis(250);
/// A move that times out after printing this many bytes is called a flood.
const FLOOD: u64 = 256 << 10;

/// Which descriptors carry the lines between the judge and the process.
#[derive(Clone, Copy)]
pub(crate) enum Channel {
    /// Standard input and output. Standard error is the log.
    Standard,
    /// Two descriptors, whose numbers are added as arguments. All that is printed is the log.
    Private,
}

/// Dropping it ends the process, and all that it started.
pub(crate) struct Process {
    family: Family,
    pipes: Pipes,
    control: Control,
    /// Output that no line has been taken from yet.
    pending: VecDeque<u8>,
    is_closed: bool,
    log: Log,
    sent: u64,
    status: Option<ExitStatus>,
}

impl Process {
    pub(crate) fn start(
        mut command: Command,
        channel: Channel,
        control: &Control,
    ) -> io::Result<Self> {
        let ((its_input, input), (output, its_output)) = (io::pipe()?, io::pipe()?);
        let (log, its_log) = io::pipe()?;
        command.stderr(its_log.try_clone()?);
        match channel {
            Channel::Standard => _ = command.stdin(its_input).stdout(its_output),
            Channel::Private => connect_privately(&mut command, its_input, its_output, its_log)?,
        }
        Ok(Self {
            family: Family::start(command)?,
            pipes: Pipes::new(input, output, log)?,
            control: control.unobserved(),
            pending: VecDeque::new(),
            is_closed: false,
            log: Log::default(),
            sent: 0,
            status: None,
        })
    }

    /// Never blocks. If the process has ended, the next [`receive`](Self::receive) says so.
    pub(crate) fn send(&mut self, line: impl Display) -> Result<(), Fault> {
        let line = format!("{line}\n");
        match self.pipes.write(line.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                Err(Fault::new(FaultKind::NotReading, "it does not read its input, which is full"))
            }
            _ => {
                self.sent += line.len() as u64;
                Ok(())
            }
        }
    }

    /// Sends more lines than a pipe holds, waiting up to `limit` in all for them to be read.
    pub(crate) fn send_all(
        &mut self,
        lines: impl Iterator<Item = String>,
        limit: Duration,
    ) -> Result<(), Halt> {
        let started = Instant::now();
        for line in lines {
            // A short line goes into a pipe whole or not at all, so it can be sent again.
            while let Err(fault) = self.send(&line) {
                self.control.check().map_err(|_| Halt::Stopped)?;
                if started.elapsed() > limit {
                    return Err(fault.into());
                }
                self.pump(Duration::from_millis(1));
            }
        }
        Ok(())
    }

    /// The next line, if it comes within `limit`.
    pub(crate) fn receive(&mut self, limit: Duration) -> Result<String, Halt> {
        self.receive_after(Duration::ZERO, limit)
    }

    /// The next line, if it comes within `limit` after the time to `start`.
    pub(crate) fn receive_after(
        &mut self,
        start: Duration,
        limit: Duration,
    ) -> Result<String, Halt> {
        let (started, logged) = (Instant::now(), self.log.total());
        loop {
            self.control.check().map_err(|_| Halt::Stopped)?;
            if let Some(line) = self.take_line()? {
                return Ok(line);
            }
            if self.is_closed || self.status.is_some() {
                return Err(self.crash().into());
            }
            // Read once more even when the time is up: on a busy machine the line may have come
            // in time while the judge itself was not running.
            let left = limit.saturating_add(start).saturating_sub(started.elapsed());
            if self.pump(left.min(TICK)) {
                continue;
            }
            if left.is_zero() {
                return Err(timeout(start, limit, self.log.total() - logged).into());
            }
            // A grandchild may hold the pipe open after the process has gone.
            self.status = self.family.status();
            if self.status.is_some() {
                self.pump(Duration::ZERO);
            }
        }
    }

    /// What was printed since the last call.
    pub(crate) fn take_printed(&mut self) -> Option<Event> {
        self.log.take().map(Event::Printed)
    }

    /// Whether all that was sent is known to be unread.
    pub(crate) fn has_read_nothing(&self) -> bool {
        self.pipes.unread() == Some(self.sent)
    }

    pub(crate) fn has_unfinished_line(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Whether it was seen to exit with status 0.
    pub(crate) fn succeeded(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }

    /// Closes the input, and says whether the process then wrote or exited. If so, it was waiting
    /// for input.
    pub(crate) fn stirs_at_end_of_input(&mut self) -> bool {
        self.pipes.close_input();
        self.await_exit();
        self.status.is_some() || !self.pending.is_empty()
    }

    /// Sends the end of input, and gives the process a moment to leave by itself.
    pub(crate) fn dismiss(mut self) {
        self.pipes.close_input();
        self.await_exit();
    }

    fn take_line(&mut self) -> Result<Option<String>, Fault> {
        let end = self.pending.iter().position(|&byte| byte == b'\n');
        if end.unwrap_or(self.pending.len()) > MAX_LINE {
            let message = format!("it floods its output: a line of over {MAX_LINE} bytes");
            return Err(Fault::new(FaultKind::Flood, message));
        }
        let line = end.map(|end| self.pending.drain(..=end).collect::<Vec<_>>());
        Ok(line.map(|line| String::from_utf8_lossy(&line).into_owned()))
    }

    /// Takes in what arrives within `wait`, and says whether any of it was output.
    fn pump(&mut self, wait: Duration) -> bool {
        let before = self.pending.len();
        self.pipes.read(wait, &mut |source, bytes| match source {
            Source::Output if bytes.is_empty() => self.is_closed = true,
            Source::Output if self.pending.len() > MAX_LINE => {}
            Source::Output => self.pending.extend(bytes),
            Source::Log => self.log.push(bytes),
        });
        self.pending.len() > before
    }

    fn await_exit(&mut self) {
        let started = Instant::now();
        while self.status.is_none() && started.elapsed() < GRACE {
            self.pump(Duration::from_millis(1));
            self.status = self.family.status();
        }
    }

    fn crash(&mut self) -> Fault {
        self.await_exit();
        self.pump(Duration::ZERO);
        let message = match self.status.map(|status| (status, status.code())) {
            Some((_, Some(code))) => format!("it exited with status {code}"),
            Some((status, None)) => format!("it crashed ({status})"),
            None => "it closed its output".to_owned(),
        };
        Fault::new(FaultKind::Crash, message)
    }
}

/// Runs a command to its end, or for `limit` at most. There is no status if that came first.
pub(crate) fn run(
    command: Command,
    limit: Duration,
    control: &Control,
) -> io::Result<Option<ExitStatus>> {
    let (mut family, control) = (Family::start(command)?, control.clone().with_time_limit(limit));
    while family.status().is_none() && control.check().is_ok() {
        thread::sleep(TICK);
    }
    Ok(family.status())
}

fn timeout(start: Duration, limit: Duration, printed: u64) -> Fault {
    let mut message = format!("timeout: no guess within {} s", limit.as_secs_f64());
    if !start.is_zero() {
        message += &format!(", after {} s to start", start.as_secs_f64());
    }
    if printed > FLOOD {
        Fault::new(FaultKind::Flood, format!("{message}; it floods its output"))
    } else {
        Fault::new(FaultKind::Timeout, message)
    }
}

#[cfg(unix)]
fn connect_privately(
    command: &mut Command,
    input: PipeReader,
    output: PipeWriter,
    log: PipeWriter,
) -> io::Result<()> {
    use command_fds::{CommandFdExt, FdMapping};

    let mappings = vec![
        FdMapping { parent_fd: input.into(), child_fd: 3 },
        FdMapping { parent_fd: output.into(), child_fd: 4 },
    ];
    command.args(["3", "4"]).stdin(std::process::Stdio::null()).stdout(log);
    command.fd_mappings(mappings).map(drop).map_err(io::Error::other)
}

/// Here a child inherits only the standard three, and the adapter moves the solution off them.
#[cfg(not(unix))]
fn connect_privately(
    command: &mut Command,
    input: PipeReader,
    output: PipeWriter,
    _log: PipeWriter,
) -> io::Result<()> {
    command.args(["0", "1"]).stdin(input).stdout(output);
    Ok(())
}
