//! A process with all that it starts: a process group, or on Windows a job object.

use std::{
    io,
    process::{Child, Command, ExitStatus},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// A process that Windows starts with this flag does not get the console's Ctrl-C.
#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Dropping it kills them all.
pub(super) struct Family {
    leader: Box<dyn ChildWrapper>,
    watchman: Option<Child>,
}

impl Family {
    pub(super) fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command
            .wrap(process_wrap::std::CreationFlags(CREATE_NEW_PROCESS_GROUP))
            .wrap(process_wrap::std::JobObject)
            .wrap(process_wrap::std::KillOnDrop);
        let leader = command.spawn()?;
        Ok(Self { watchman: watchman(leader.id()), leader })
    }

    /// How the first process ended, if it has, whatever the others do.
    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        self.leader.inner_mut().try_wait().ok().flatten()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Each of these fails only if there is nobody left to kill.
        let _ = self.leader.start_kill();
        let _ = self.leader.inner_mut().start_kill();
        if let Some(watchman) = &mut self.watchman {
            let _ = watchman.kill().and_then(|()| watchman.wait());
        }
        let _ = self.leader.wait();
    }
}

/// Starts a shell that kills the group if the judge dies without cleaning up. The shell waits for
/// the end of its input, which comes when the judge's process ends.
#[cfg(unix)]
fn watchman(group: u32) -> Option<Child> {
    use std::{os::unix::process::CommandExt, process::Stdio};

    let mut shell = Command::new("/bin/sh");
    shell.arg("-c").arg(format!("read line; kill -s KILL -- -{group}")).process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

/// The system ends a job when its owner dies.
#[cfg(not(unix))]
fn watchman(_group: u32) -> Option<Child> {
    None
}
