//! The running lab, one test at a time, each from a healthy state.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/soft-roce-lab");
pub const SWITCH: u8 = 0;
/// Those of an incast. A mesh has a fourth.
pub const HOSTS: [u8; 3] = [1, 2, 3];

pub struct Lab {
    pub folder: PathBuf,
    _turn: MutexGuard<'static, bool>,
}

pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A process that does not outlive a failed test.
pub struct Started(Option<Child>);

impl Started {
    pub fn new(command: &mut Command) -> Self {
        let piped = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(Some(piped.spawn().unwrap()))
    }

    pub fn interrupt(&self) {
        let pid = rustix::process::Pid::from_child(self.0.as_ref().unwrap());
        rustix::process::kill_process(pid, rustix::process::Signal::INT).unwrap();
    }

    pub fn finish(mut self) -> Finished {
        let output = self.0.take().unwrap().wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let (stdout, stderr) = (text(output.stdout), text(output.stderr));
        // Shown only when the test fails.
        println!("{stdout}{stderr}");
        Finished { status: output.status.code(), stdout, stderr }
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

impl Finished {
    /// A value from roce-incast's first line of this kind.
    #[track_caller]
    pub fn value(&self, kind: &str, key: &str) -> &str {
        let line = self.stdout.lines().find(|line| line.split(' ').next() == Some(kind));
        let value = |word| str::strip_prefix(word, key)?.strip_prefix('=');
        line.and_then(|line| line.split(' ').find_map(value)).expect(key)
    }

    #[track_caller]
    pub fn number(&self, kind: &str, key: &str) -> u64 {
        self.value(kind, key).parse().unwrap()
    }
}

/// The generator that was built beside the tool.
pub fn generator() -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_roce-triage")).with_file_name("roce-incast")
}

impl Lab {
    pub fn take() -> Self {
        static INSTALLED: Mutex<bool> = Mutex::new(false);
        let mut turn = INSTALLED.lock().unwrap_or_else(PoisonError::into_inner);
        let installed = std::mem::replace(&mut *turn, true);
        let folder = Command::new(SCRIPT).arg("dir").output().unwrap().stdout;
        let lab = Self { folder: String::from_utf8(folder).unwrap().trim().into(), _turn: turn };
        if !installed {
            let mut strip = Command::new("strip");
            assert!(
                strip.arg(generator()).arg("-o").arg(lab.generator()).status().unwrap().success()
            );
            for host in 1..=4 {
                lab.must(host, "cp -f /share/roce-incast /usr/bin/");
            }
        }
        lab.must(SWITCH, "ip link set swp1 mtu 9000; tc qdisc del dev swp1 root 2>/dev/null; true");
        lab
    }

    /// A copy with no debug information, which the guests see too.
    pub fn generator(&self) -> PathBuf {
        self.folder.join("share/roce-incast")
    }

    pub fn start(&self, guest: u8, command: &str) -> Started {
        let mut ssh = Command::new("ssh");
        // A login is slow under emulation, so each is kept for a while.
        ssh.args(["-o", "ControlMaster=auto", "-o", "ControlPersist=120", "-S"]);
        ssh.arg(self.folder.join("run/%n")).arg("-F").arg(self.folder.join("ssh_config"));
        Started::new(ssh.arg(format!("lab{guest}")).arg(command))
    }

    pub fn run(&self, guest: u8, command: &str) -> Finished {
        self.start(guest, command).finish()
    }

    #[track_caller]
    pub fn must(&self, guest: u8, command: &str) -> String {
        let ran = self.run(guest, command);
        assert_eq!(ran.status, Some(0), "lab{guest}: {command}");
        ran.stdout
    }

    pub fn on_every_host(&self, command: &str) -> [String; 3] {
        HOSTS.map(|host| self.start(host, command)).map(|child| {
            let ran = child.finish();
            assert_eq!(ran.status, Some(0), "{command}");
            ran.stdout
        })
    }

    /// An RDMA device counter of each host.
    pub fn counters(&self, name: &str) -> [u64; 3] {
        self.on_every_host(&format!("cat /sys/class/infiniband/rxe0/ports/1/hw_counters/{name}"))
            .map(|text| text.trim().parse().unwrap())
    }

    pub fn await_listener(&self, host: u8, port: u16) {
        eventually("a listener", || {
            self.run(host, &format!("ss -ltn | grep :{port}")).status == Some(0)
        });
    }
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(600);
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(500));
    }
}
