//! A process's pipes, served by `poll` on the caller's own thread.

use std::{
    io::{self, PipeReader, PipeWriter, Read, Write},
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::{ioctl_fionbio, ioctl_fionread},
};

use super::source::Source;

/// A pipe's usual capacity, so that one read empties it.
const CHUNK: usize = 64 << 10;

pub(super) struct Pipes {
    input: Option<PipeWriter>,
    /// Those still open. The log comes first, so what is printed before a guess arrives before it.
    sources: Vec<(Source, PipeReader)>,
    buffer: Box<[u8]>,
}

impl Pipes {
    pub(super) fn new(input: PipeWriter, output: PipeReader, log: PipeReader) -> io::Result<Self> {
        ioctl_fionbio(&input, true)?;
        let sources = vec![(Source::Log, log), (Source::Output, output)];
        Ok(Self { input: Some(input), sources, buffer: vec![0; CHUNK].into() })
    }

    /// Fails with `WouldBlock` if the pipe is full.
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.input.as_mut().map_or(Ok(()), |input| input.write_all(bytes))
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// The bytes written but not yet read. Only Linux tells the writer; the others say 0.
    pub(super) fn unread(&self) -> Option<u64> {
        ioctl_fionread(self.input.as_ref()?).ok()
    }

    /// Waits up to `wait` for anything to arrive.
    pub(super) fn read(&mut self, wait: Duration, deliver: &mut dyn FnMut(Source, &[u8])) {
        let mut watched: Vec<_> =
            self.sources.iter().map(|(_, pipe)| PollFd::new(pipe, PollFlags::IN)).collect();
        // A signal ends the wait early, with nothing ready.
        let _ = poll(&mut watched, Timespec::try_from(wait).ok().as_ref());
        let ready: Vec<_> = watched.iter().map(|pipe| !pipe.revents().is_empty()).collect();

        let mut ready = ready.into_iter();
        self.sources.retain_mut(|(source, pipe)| {
            if ready.next() != Some(true) {
                return true;
            }
            let length = pipe.read(&mut self.buffer).unwrap_or(0);
            deliver(*source, &self.buffer[..length]);
            length > 0
        });
    }
}
