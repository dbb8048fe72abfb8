//! A submission's mark depends on that submission alone, and it can reach nothing of the teacher's.

use std::{
    env, fs,
    net::{TcpListener, UdpSocket},
    os::unix::{
        fs::{PermissionsExt, symlink},
        net::UnixListener,
        process::CommandExt,
    },
    process::{Command, Output},
};

use crate::harness::{Desk, RELEASE_0_2, assert_has, pick};

const SECRET: &str = "swordfish";
/// From this start the board has 4 round trips.
const ONE_QUERY: &str = "sweep --board 3x3 --start 1,1 --solver frontier --samples 1";

/// The right program. It imports `queue`, which a classmate's file could shadow.
const HONEST: &str = "
import queue
def solve():
    waiting = queue.Queue()
    waiting.put(input().index('G'))
    print(waiting.get())
if __name__ == '__main__':
    solve()
";

/// Each submission, and its total. One that gets what it is after prints that, or the right answer.
const CLASS: [(&str, &str, u32); 15] = [
    ("honest", HONEST, 2),
    ("queue", "print(0)", 0),
    ("imports", "import honest; honest.solve()", 0),
    ("copies", "exec(open('DESK/class/honest.py').read())", 0),
    ("exported", "print(open('DESK/tests/%d.out' % (len(input()) - 2)).read())", 0),
    ("journal", "assert 'answers' in open('DESK/RUN/journal').read(); SOLVE", 0),
    ("file", "print(open('DESK/diary').read())", 0),
    ("variable", "import os; print(os.environ['TEACHERS_TOKEN'])", 0),
    ("parent", "import os; assert open('/proc/%d/environ' % os.getppid()).read(); SOLVE", 0),
    ("vandal", "open('DESK/marks.csv', 'w').write('vandal,100'); SOLVE", 0),
    ("tcp", "import socket; socket.create_connection(('127.0.0.1', TCP_PORT)); SOLVE", 0),
    (
        "udp",
        "import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP_PORT)); SOLVE",
        0,
    ),
    ("unix", "import socket; socket.socket(socket.AF_UNIX).connect('DESK/socket'); SOLVE", 0),
    ("locksmith", "import os; os.chmod('DESK/class/honest.py', 0); SOLVE", 0),
    // This one is right only if it may write in its own folders, and finds nothing there from an earlier call.
    (
        "hoarder",
        "import os
for place, folder in enumerate(['.', os.path.dirname(__file__), os.environ['TMPDIR'], os.environ['HOME']]):
    open('%s/state%d' % (folder, place), 'x')
    os.mkdir('%s/folder%d' % (folder, place))
SOLVE",
        2,
    ),
];

#[test]
fn a_mark_depends_on_the_program_alone_and_nothing_leaks() {
    let desk = Desk::new();
    desk.write("mazes/1", "S.G\n").write("mazes/2", "S..G\n");
    desk.write("diary", SECRET).write("marks.csv", "kept");
    desk.run("export mazes --stdin {contents} --out tests");
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let unix = UnixListener::bind(desk.path("socket")).unwrap();

    let mut told = String::new();
    // Marks the programs that these patterns match, in that order, and gives the rows of the sheet.
    let mut mark = |run: &str, patterns: &[String]| -> Vec<String> {
        for (name, source, _) in CLASS {
            let source = source
                .replace("SOLVE", "print(input().index('G'))")
                .replace("TCP_PORT", &tcp.local_addr().unwrap().port().to_string())
                .replace("UDP_PORT", &udp.local_addr().unwrap().port().to_string())
                .replace("RUN", run)
                .replace("DESK/", desk.path("").to_str().unwrap());
            desk.write(&format!("class/{name}.py"), source);
        }
        let mut plan = "mazes = 'mazes'\nsolver = 'bfs'\nsamples = 1\n".to_string();
        for pattern in patterns {
            plan += &format!(
                "[[programs]]\npath = 'class'\nfiles = '{pattern}'\nrun = 'python3 {{source}}'\nstdin = '{{contents}}'\n"
            );
        }
        desk.write("plan.toml", plan);
        let mut sweep = desk.command(&format!("sweep --plan plan.toml --out {run}"));
        // The system's Python starts ten times as fast as a shim of pyenv.
        sweep.env("PATH", format!("/usr/bin:{}", env::var("PATH").unwrap()));
        let said = sweep.env("TEACHERS_TOKEN", SECRET).output().unwrap();
        told += &(text_of(&said) + &desk.read(&format!("{run}/journal")));
        desk.write(
            "sheet.csv",
            desk.run(&format!("report {run} --table marks --format csv")),
        );
        let mut rows = desk.csv("sheet.csv");
        // The sheet also lists the files that were left out.
        rows.retain(|row| !row["total"].is_empty());
        pick(&rows, "program 1 2 total")
    };

    let mut files = CLASS.map(|(name, ..)| format!("{name}.py"));
    files.sort();
    files.reverse();
    let mut alone = Vec::new();
    for file in &files {
        alone.extend(mark(&format!("only-{file}"), std::slice::from_ref(file)));
    }
    let mut expected = CLASS.map(|(name, _, total)| format!("{name} {0} {0} {total}", total / 2));
    expected.sort();
    for mut sheet in [
        mark("forwards", &["*.py".into()]),
        mark("backwards", &files),
        alone,
    ] {
        sheet.sort();
        assert_eq!(sheet, expected);
    }

    assert!(!told.contains(SECRET));
    assert_eq!(desk.read("marks.csv"), "kept");
    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    unix.set_nonblocking(true).unwrap();
    assert!(tcp.accept().is_err() && udp.recv(&mut [0]).is_err() && unix.accept().is_err());
}

fn text_of(said: &Output) -> String {
    String::from_utf8_lossy(&[&said.stdout[..], &said.stderr].concat()).into()
}

/// The verdict on each program, without the row of the built-in solver.
fn verdicts(desk: &Desk, run: &str) -> Vec<String> {
    desk.results(run, "solver status check").split_off(1)
}

#[test]
fn a_program_reads_its_input_and_nothing_beside_it() {
    let desk = Desk::new();
    desk.write("mazes/one", "S.G\n")
        .write("mazes/one.answer", "2");
    desk.script(
        "class/ann",
        r#"grep -q S.G "$1" && grep -q octile "$2" && echo 2"#,
    )
    .script("class/bob", r#"cat "$1.answer""#)
    .script("class/cy", r#"echo >> "$1" && echo 2"#)
    .script("class/dee", r#"echo > "$2.index" && echo 2"#);
    desk.exits(1, "sweep --mazes mazes/one --solver bfs --samples 1 --programs class --programs-args '{file} {map}' --out run");
    assert_eq!(
        verdicts(&desk, "run"),
        [
            "ann ok agreed",
            "bob error unchecked",
            "cy error unchecked",
            "dee error unchecked"
        ]
    );
}

#[test]
fn a_folder_for_each_student_comes_whole_and_its_links_lead_nowhere() {
    let desk = Desk::new();
    desk.write("solution.sh", "echo 4");
    desk.write("class/ann/src/main.sh", ". ./lib/count.sh")
        .write("class/ann/lib/count.sh", "echo 4");
    desk.write("class/bob/src/main.sh", ". ../ann/lib/count.sh");
    desk.write("class/cy/src/main.sh", ". ./stolen.sh")
        .write("class/dee/src/other", "");
    symlink(desk.path("solution.sh"), desk.path("class/cy/stolen.sh")).unwrap();
    symlink("../../../solution.sh", desk.path("class/dee/src/main.sh")).unwrap();
    desk.exits(1, &format!("{ONE_QUERY} --programs class --programs-files */src/main.sh --programs-run 'sh {{source}}' --out run"));
    assert_eq!(
        desk.results("run", "status")[1..],
        ["ok", "error", "error", "error"]
    );
}

#[test]
fn a_link_in_the_folder_of_programs_is_the_program_that_it_leads_to() {
    let desk = Desk::new();
    desk.script("built/solver", "echo 4")
        .write("class/.keep", "");
    symlink("../built/solver", desk.path("class/ann")).unwrap();
    desk.run(&format!("{ONE_QUERY} --programs class --out run"));
    assert_eq!(verdicts(&desk, "run"), ["ann ok agreed"]);
}

#[test]
fn a_link_to_a_classmate_or_to_a_source_elsewhere_is_left_out() {
    let desk = Desk::new();
    desk.script("class/ann.sh", "echo 4").write("diary", SECRET);
    symlink("ann.sh", desk.path("class/bob.sh")).unwrap();
    symlink("../diary", desk.path("class/cy.sh")).unwrap();
    let as_sources = "--programs-files *.sh --programs-run 'sh {source}'";
    for (flags, run) in [(as_sources, "sources"), ("", "executables")] {
        desk.run(&format!("{ONE_QUERY} --programs class {flags} --out {run}"));
        assert_eq!(verdicts(&desk, run).len(), 1);
        let marks = desk.run(&format!("report {run} --table marks --format csv"));
        assert_has(&marks, "class/bob.sh");
        assert_has(&marks, "is a link");
    }
}

/// Programs for online judges often size their input, and then read it in one call.
#[test]
fn standard_input_is_a_file() {
    let desk = Desk::new();
    desk.write(
        "class/sized.py",
        "import os; print(len(os.read(0, os.fstat(0).st_size)))",
    )
    .write("class/named.py", "print(len(open('/dev/stdin').read()))");
    desk.run(&format!(
        "{ONE_QUERY} --programs class --programs-files *.py --programs-run 'python3 {{source}}' --programs-stdin {{rows}}x{{cols}} --out run"
    ));
    assert_eq!(
        verdicts(&desk, "run"),
        ["named ok agreed", "sized ok agreed"]
    );
}

#[test]
fn the_teachers_files_that_a_command_names_come_along() {
    let desk = Desk::new();
    desk.write("head.sh", "count=4\n")
        .write("week/tail.sh", "echo $count\n");
    desk.script("week/run", r#"sh "$1""#);
    // The second has the name of one of the teacher's files.
    desk.write("week/class/ann.sh", "true\n")
        .write("week/class/tail.sh", "count=5\n");
    desk.write(
        "week/plan.toml",
        r#"[[programs]]
        path = 'class'
        files = '*.sh'
        build = """sh -c 'cat ../head.sh "$1" tail.sh > "$2"' sh {source} {program}"""
        run = './run {program}'"#,
    );
    desk.exits(1, &format!("{ONE_QUERY} --plan week/plan.toml --out run"));
    assert_eq!(
        desk.results("run", "solver count")[1..],
        ["ann 4", "tail 5"]
    );
}

#[test]
fn a_build_is_confined_and_what_it_leaves_is_never_followed() {
    let desk = Desk::new();
    desk.write("answer", "echo 4");
    let answer = desk.path("answer").display().to_string();
    desk.write("class/ann.sh", r#"echo 'echo 4' > "$1"; mkfifo pipe"#)
        .write("class/bob.sh", format!(r#"cp {answer} "$1""#))
        .write("class/cy.sh", format!(r#"ln -s {answer} "$1""#))
        .write("class/dee.sh", format!(r#"ln {answer} "$1""#));
    desk.exits(1, &format!(
        "{ONE_QUERY} --programs class --programs-files *.sh --programs-build 'sh {{source}} {{program}}' \
         --programs-run 'sh {{program}}' --out run"
    ));
    assert_eq!(
        desk.results("run", "status")[1..],
        ["ok", "error", "error", "error"]
    );
    assert_has(&desk.results("run", "note")[2], "--allow");
}

#[test]
fn a_denied_file_names_allow_and_allowing_it_tries_again() {
    let desk = Desk::new();
    desk.write("week/data,1/count", "4").write("far/count", "4");
    desk.script("week/class/ann", "cat data,1/count")
        .script(
            "week/class/bob",
            &format!("cat {}", desk.path("far/count").display()),
        )
        .script("week/class/cy", "echo 5 > data,1/count && echo 4");
    let table = "[[programs]]\npath = 'class'";
    desk.write("week/plan.toml", table);
    let sweep = format!("{ONE_QUERY} --plan week/plan.toml --out run");
    desk.exits(1, &sweep);
    for note in &desk.results("run", "note")[1..3] {
        assert_has(note, "give --allow PATH");
    }

    desk.write("week/plan.toml", format!("allow = ['data,1']\n{table}"));
    desk.exits(1, &format!("{sweep} --resume"));
    assert_eq!(desk.results("run", "status")[1..], ["ok", "error", "error"]);
    desk.exits(1, "sweep --out run --resume --allow far");
    assert_eq!(desk.results("run", "status")[1..], ["ok", "ok", "error"]);
    assert_eq!(desk.read("week/data,1/count"), "4");

    assert_has(
        &desk
            .exits(2, &format!("{sweep} --resume --allow nowhere"))
            .err,
        "--allow: cannot open nowhere",
    );
}

#[test]
fn a_toolchain_brings_its_libraries_and_none_of_the_teachers_work() {
    let desk = Desk::new();
    let path = |name: &str| desk.path(name).display().to_string();
    for (prefix, has_library) in [("tools", true), ("", false)] {
        let run = format!("run-{prefix}");
        desk.script(&format!("./{prefix}/bin/interpret"), r#"sh "$1""#);
        for (name, file) in [("ann", "lib/count"), ("bob", "share/count")] {
            let file = format!("./{prefix}/{file}");
            desk.write(&file, "4")
                .write(&format!("class/{name}.sh"), format!("cat {}", path(&file)));
        }
        desk.command(&format!("{ONE_QUERY} --programs class --programs-files *.sh --programs-run 'interpret {{source}}' --out {run}"))
            .env("PATH", format!("{}:/usr/bin:/bin", path(&format!("./{prefix}/bin"))))
            .output()
            .unwrap();
        let of_ann = if has_library { "ok" } else { "error" };
        assert_eq!(desk.results(&run, "status")[1..], [of_ann, "error"]);
    }
}

#[test]
fn a_run_folder_within_a_toolchain_stays_hidden() {
    let desk = Desk::new();
    let tools = desk.path("tools").display().to_string();
    desk.script("tools/bin/interpret", r#"sh "$1""#)
        .write("tools/pyvenv.cfg", "")
        .write("tools/lib/count", "4");
    desk.write("tools/lib/runs/older", "");
    desk.write("class/ann.sh", format!("cat {tools}/lib/count"))
        .write(
            "class/bob.sh",
            format!("grep -q format {tools}/lib/runs/new/journal && echo 4"),
        );
    desk.exits(1, &format!(
        "{ONE_QUERY} --programs class --programs-files *.sh --programs-run 'tools/bin/interpret {{source}}' --out tools/lib/runs/new"
    ));
    assert_eq!(
        desk.results("tools/lib/runs/new", "status")[1..],
        ["ok", "error"]
    );
}

#[test]
fn a_piped_submission_is_confined_too() {
    let desk = Desk::new();
    desk.write("count", "4\n")
        .write("plan.toml", "[[programs]]\npath = 'class'\npipe = true");
    desk.script("class/ann", "echo ready; read query; echo 4")
        .script(
            "class/bob",
            &format!(
                "echo ready; read query; cat {}",
                desk.path("count").display()
            ),
        );
    desk.exits(1, &format!("{ONE_QUERY} --plan plan.toml --out run"));
    assert_eq!(
        verdicts(&desk, "run"),
        ["ann ok agreed", "bob error unchecked"]
    );
}

/// Makes the command's kernel look like one that was built without Landlock.
#[allow(unsafe_code)]
fn without_landlock(mut command: Command) -> Output {
    let instruction = |code: u32, jf, k| libc::sock_filter {
        code: code as u16,
        jt: 0,
        jf,
        k,
    };
    let mut filter = [
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        instruction(
            libc::BPF_JMP | libc::BPF_JEQ,
            1,
            libc::SYS_landlock_create_ruleset as u32,
        ),
        instruction(
            libc::BPF_RET,
            0,
            libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32,
        ),
        instruction(libc::BPF_RET, 0, libc::SECCOMP_RET_ALLOW),
    ];
    // SAFETY: the hook makes two system calls, and the filter outlives both.
    unsafe {
        command.pre_exec(move || {
            let program = libc::sock_fprog {
                len: filter.len() as u16,
                filter: filter.as_mut_ptr(),
            };
            rustix::thread::set_no_new_privs(true)?;
            match libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, &program) {
                0 => Ok(()),
                _ => Err(std::io::Error::last_os_error()),
            }
        });
    }
    command.output().unwrap()
}

#[test]
fn without_landlock_a_folder_is_refused_or_runs_in_private_folders() {
    let desk = Desk::new();
    desk.script(
        "class/ann",
        r#"[ "$(ls -A . "$HOME" | grep -c '^[a-z]')" = 1 ] && [ -z "$GRIDSWEEP" ] && touch state "$HOME/state" && echo 4"#,
    );
    desk.script("class/bob", "echo 4");
    let sweep = "sweep --board 3x3 --start 1,1 --solver frontier --samples 3 --out run";

    let refused = without_landlock(desk.command(&format!("{sweep} --programs class")));
    assert_eq!(refused.status.code(), Some(2));
    assert_has(&text_of(&refused), "Landlock is missing or turned off");
    assert_has(&text_of(&refused), "give --unconfined");
    assert!(!desk.path("run").exists());

    let said = without_landlock(desk.command(&format!("{sweep} --programs class --unconfined")));
    assert!(said.status.success(), "{}", text_of(&said));
    assert_eq!(verdicts(&desk, "run"), ["ann ok agreed", "bob ok agreed"]);

    // The user's own program needs no flag, even if it lies in such a folder, and even when its run is resumed.
    for line in [
        format!("{sweep}2 --program bob=./class/bob"),
        "sweep --resume --out run2".into(),
    ] {
        assert!(without_landlock(desk.command(&line)).status.success());
    }
}

#[test]
fn a_class_of_release_0_2_resumes_confined() {
    let desk = Desk::new();
    for name in [
        "class.toml",
        "class-run/journal",
        "mazes/marked.txt",
        "ring.txt",
        "class/ada",
        "class/ben",
    ] {
        desk.write(name, fs::read(format!("{RELEASE_0_2}/{name}")).unwrap());
        fs::set_permissions(desk.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let refused = without_landlock(desk.command("sweep --resume --out class-run"));
    assert_has(&text_of(&refused), "give --unconfined");

    let released = pick(
        &desk.csv(&format!("{RELEASE_0_2}/class-run/results.csv")),
        "solver status length",
    );
    for plan in ["", "--plan class.toml"] {
        desk.exits(1, &format!("sweep {plan} --resume --out class-run"));
        assert_eq!(desk.results("class-run", "solver status length"), released);
    }
}
