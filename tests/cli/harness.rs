//! An empty folder to work in, and ways to run the binary there and read what it wrote.

#[cfg(unix)]
use std::os::unix::{fs::PermissionsExt, process::CommandExt};
use std::{
    collections::HashMap,
    fs,
    path::{MAIN_SEPARATOR_STR, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use regex::Regex;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_gridsweep");
pub const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");

pub const EVERY_RECORD: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/fixtures/format-1-every-record"
);

/// A run of commit cbb88ee, with its inputs.
pub const OPTIONAL_KEYS: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/fixtures/format-1-optional-keys"
);

/// Two runs of release 0.2.0, with their inputs: `run` has costs, a graph, pairs and guessed ends, and `class-run` has marks.
pub const RELEASE_0_2: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1-0.2.0");

pub type Row = HashMap<String, String>;

pub struct Desk(TempDir);

pub struct Said {
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A desk beside the build, since the system's temporary folder may be kept in memory.
    pub fn on_disk() -> Self {
        Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Copies the journal of the run `from` into the folder `to`, with `edit` applied to each record.
    pub fn copy_journal(&self, from: &str, to: &str, edit: impl Fn(&mut serde_json::Value)) {
        let mut journal = String::new();
        for line in self.read(&format!("{from}/journal")).lines() {
            let (_checksum, json) = line.split_once(' ').unwrap();
            let mut record = serde_json::from_str(json).unwrap();
            edit(&mut record);
            let json = record.to_string();
            journal += &format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes()));
        }
        self.write(&format!("{to}/journal"), journal);
    }

    /// A shell script, which finds the binary as `$GRIDSWEEP`.
    #[cfg(unix)]
    pub fn script(&self, name: &str, body: &str) -> &Self {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// `line` is split as a shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .env("GRIDSWEEP", BINARY);
        command
    }

    #[track_caller]
    pub fn feed(&self, line: &str, input: &str, status: i32) -> Said {
        let output = assert_cmd::Command::from_std(self.command(line))
            .write_stdin(input)
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(
            output.status.code(),
            Some(status),
            "gridsweep {line}\n{out}{err}"
        );
        Said { out, err }
    }

    #[track_caller]
    pub fn exits(&self, status: i32, line: &str) -> Said {
        self.feed(line, "", status)
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        self.exits(0, line).out
    }

    /// The child gets the default action for each signal, even if the tests run under `nohup` or in the background.
    #[allow(unsafe_code)]
    pub fn spawn(&self, line: &str) -> Child {
        let mut command = self.command(line);
        // SAFETY: signal(2) is async-signal-safe, and the hook does nothing else.
        #[cfg(unix)]
        unsafe {
            command.pre_exec(|| {
                for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
                    libc::signal(signal, libc::SIG_DFL);
                }
                Ok(())
            });
        }
        command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    }

    pub fn csv(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(name))
            .unwrap()
            .deserialize()
            .map(Result::unwrap)
            .collect()
    }

    /// Some columns of a run's results, with a space between them.
    pub fn results(&self, run: &str, columns: &str) -> Vec<String> {
        pick(&self.csv(&format!("{run}/results.csv")), columns)
    }

    /// All of a run's results but the times.
    pub fn answers(&self, run: &str) -> Vec<String> {
        self.results(
            run,
            "instance moves question start_row start_col goal solver threads status count length check note",
        )
    }
}

pub fn pick(rows: &[Row], columns: &str) -> Vec<String> {
    rows.iter()
        .map(|row| Vec::from_iter(columns.split(' ').map(|column| row[column].as_str())).join(" "))
        .collect()
}

pub fn distinct(mut lines: Vec<String>) -> Vec<String> {
    lines.sort();
    lines.dedup();
    lines
}

/// `text` with this system's separator in its paths, as a message has them.
pub fn native(text: &str) -> String {
    text.replace('/', MAIN_SEPARATOR_STR)
}

/// The output, with single spaces between cells.
pub fn squeezed(text: &str) -> String {
    Regex::new(" +").unwrap().replace_all(text, " ").into()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(
            began.elapsed() < Duration::from_secs(120),
            "it never happened"
        );
        thread::sleep(Duration::from_millis(10));
    }
}

#[cfg(unix)]
pub fn signal(child: &Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}
