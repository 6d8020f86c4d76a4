/// Catches the processes that slip out of a solver's process group, as daemons do, on Linux.
///
/// While this exists, they become children of the calling process. Dropping it kills every child
/// that the process has gained since, so it suits only a program that starts no others meanwhile.
/// On other systems it does nothing.
#[derive(Debug)]
#[must_use = "the orphans are killed when this is dropped"]
pub struct Orphans {
    #[cfg(target_os = "linux")]
    _adoption: linux::Adoption,
}

impl Orphans {
    /// Starts to catch them.
    pub fn adopt() -> Self {
        Self {
            #[cfg(target_os = "linux")]
            _adoption: linux::Adoption::begin(),
        }
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;

    use rustix::process::{
        Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
    };

    #[derive(Debug)]
    pub(super) struct Adoption {
        /// The children that the process already had, which no solver started.
        spared: Vec<Pid>,
    }

    impl Adoption {
        pub(super) fn begin() -> Self {
            // If this is refused, process groups still catch all but daemons.
            let _ = set_child_subreaper(Some(getpid()));
            Self { spared: children() }
        }
    }

    impl Drop for Adoption {
        fn drop(&mut self) {
            // A killed orphan's own children become ours, so look again until none is left.
            loop {
                let mut orphans = children();
                orphans.retain(|pid| !self.spared.contains(pid));
                orphans.retain(|&pid| kill_process(pid, Signal::KILL).is_ok());
                if orphans.is_empty() {
                    break;
                }
                for pid in orphans {
                    let _ = waitpid(Some(pid), WaitOptions::empty());
                }
            }
            let _ = set_child_subreaper(None);
        }
    }

    fn children() -> Vec<Pid> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let all =
            entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
        all.filter(|&pid| parent(pid) == Some(getpid())).collect()
    }

    /// The file reads `PID (NAME) STATE PARENT …`, and the name may hold any bytes, even `)`.
    fn parent(pid: Pid) -> Option<Pid> {
        let stat = fs::read(format!("/proc/{}/stat", pid.as_raw_nonzero())).ok()?;
        let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        Pid::from_raw(after_name.split_whitespace().nth(1)?.parse().ok()?)
    }
}
