//! A process with all that it starts, on Unix: a process group.

use std::{
    io,
    os::unix::process::CommandExt,
    process::{Child, Command, ExitStatus, Stdio},
};

use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

/// Dropping it kills them all.
pub(super) struct Family {
    leader: Child,
    watchman: Option<Child>,
}

impl Family {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        let leader = command.process_group(0).spawn()?;
        Ok(Self { watchman: watchman(leader.id()), leader })
    }

    /// How the first process ended, if it has, whatever the others do.
    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        self.leader.try_wait().ok().flatten()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let group = Pid::from_child(&self.leader);
        // Each of these fails only if there is nobody left to kill.
        let _ = kill_process_group(group, Signal::KILL);
        let _ = self.leader.kill().and_then(|()| self.leader.wait());
        if let Some(watchman) = &mut self.watchman {
            let _ = watchman.kill().and_then(|()| watchman.wait());
        }
        // The members that we adopted as orphans would otherwise stay as zombies.
        while waitpgid(group, WaitOptions::empty()).is_ok() {}
    }
}

/// Starts a shell that kills the group if the judge dies without cleaning up. The shell waits for
/// the end of its input, which comes when the judge's process ends.
fn watchman(group: u32) -> Option<Child> {
    let mut shell = Command::new("/bin/sh");
    shell.arg("-c").arg(format!("read line; kill -s KILL -- -{group}")).process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}
