//! A process's pipes, served by a thread each, for systems that cannot poll them.

use std::{
    io::{self, PipeReader, PipeWriter, Read, Write},
    sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel},
    thread,
    time::Duration,
};

use super::source::Source;

const CHUNK: usize = 16 << 10;
/// Lines that may wait for a full pipe.
const QUEUED_LINES: usize = 1024;

pub(super) struct Pipes {
    input: Option<SyncSender<Vec<u8>>>,
    chunks: Receiver<Chunk>,
    /// Keeps `chunks` waiting, not failing, once both pipes are closed.
    _open: SyncSender<Chunk>,
}

type Chunk = (Source, Vec<u8>);

impl Pipes {
    pub(super) fn new(
        mut input: PipeWriter,
        output: PipeReader,
        log: PipeReader,
    ) -> io::Result<Self> {
        let (lines, queue) = sync_channel::<Vec<u8>>(QUEUED_LINES);
        thread::Builder::new().spawn(move || queue.iter().try_for_each(|l| input.write_all(&l)))?;
        let (sender, chunks) = sync_channel(1);
        forward(output, Source::Output, sender.clone())?;
        forward(log, Source::Log, sender.clone())?;
        Ok(Self { input: Some(lines), chunks, _open: sender })
    }

    /// Fails with `WouldBlock` if the pipe is full.
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self.input.as_ref().map(|input| input.try_send(bytes.to_vec())) {
            Some(Err(TrySendError::Full(_))) => Err(io::ErrorKind::WouldBlock.into()),
            _ => Ok(()),
        }
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    pub(super) fn unread(&self) -> Option<u64> {
        None
    }

    /// Waits up to `wait` for anything to arrive.
    pub(super) fn read(&mut self, wait: Duration, deliver: &mut dyn FnMut(Source, &[u8])) {
        if let Ok((source, bytes)) = self.chunks.recv_timeout(wait) {
            deliver(source, &bytes);
        }
    }
}

fn forward(mut pipe: PipeReader, source: Source, sender: SyncSender<Chunk>) -> io::Result<()> {
    let work = move || {
        let mut buffer = vec![0; CHUNK];
        loop {
            let length = pipe.read(&mut buffer).unwrap_or(0);
            if sender.send((source, buffer[..length].to_vec())).is_err() || length == 0 {
                return;
            }
        }
    };
    thread::Builder::new().spawn(work).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_pass_both_ways_and_the_end_is_seen() {
        let [(its_input, input), (output, mut its_output), (log, mut its_log)] =
            [(); 3].map(|()| io::pipe().unwrap());
        let mut pipes = Pipes::new(input, output, log).unwrap();
        pipes.write(b"1 0\n").unwrap();
        pipes.close_input();
        assert_eq!(io::read_to_string(its_input).unwrap(), "1 0\n");
        assert_eq!(pipes.unread(), None);

        its_log.write_all(b"thinking").unwrap();
        its_output.write_all(b"1122\n").unwrap();
        drop(its_output);
        let (mut said, mut logged, mut closed) = (Vec::new(), Vec::new(), false);
        for _ in 0..3 {
            pipes.read(Duration::from_secs(60), &mut |source, bytes| match source {
                Source::Output if bytes.is_empty() => closed = true,
                Source::Output => said.extend_from_slice(bytes),
                Source::Log => logged.extend_from_slice(bytes),
            });
        }
        assert_eq!((&said[..], &logged[..], closed), (&b"1122\n"[..], &b"thinking"[..], true));
    }

    #[test]
    fn writing_to_a_process_that_never_reads_fails_and_does_not_block() {
        let [(_its_input, input), (output, _), (log, _)] = [(); 3].map(|()| io::pipe().unwrap());
        let mut pipes = Pipes::new(input, output, log).unwrap();
        let error = (0..10_000).find_map(|_| pipes.write(&[0; 1024]).err()).unwrap();
        assert_eq!(error.kind(), io::ErrorKind::WouldBlock);
    }
}
