//! A process with all that it starts, on Windows: a job object, which ends if the judge dies.

use std::{
    io,
    process::{Command, ExitStatus},
};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

/// A process that is started with this flag does not get the console's Ctrl-C.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Dropping it kills them all.
pub(super) struct Family(Box<dyn ChildWrapper>);

impl Family {
    pub(super) fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(JobObject).wrap(KillOnDrop);
        command.spawn().map(Self)
    }

    /// How the first process ended, if it has, whatever the others do.
    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        self.0.inner_mut().try_wait().ok().flatten()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // These fail only if there is nobody left to kill.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}
