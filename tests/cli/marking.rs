//! A class's marks: the sheet, the feedback, what is left out, and the manual's recipes for four languages.

use crate::harness::{Desk, assert_has, pick};

const PLAN: &str = r"
mazes = 'mazes'
solver = 'bfs'
samples = 1
[[programs]]
path = 'class'
files = '*.sh'
run = 'sh {source}'
stdin = '{contents}'
output = 'YES\n{length}\n{route}'
no-route = 'NO'
";

fn marked_class() -> (Desk, String) {
    let desk = Desk::new();
    desk.write("mazes/open", "S.#\n#.#\nG.#\n")
        .write("mazes/shut", "S.#\n###\nG..\n")
        .write("plan.toml", PLAN);
    let either = |open: &str| format!("grep -q '###' && echo NO || printf '{open}'");
    desk.write("class/=x.sh", either(r"YES\n4\nRDDL"))
        .write("class/ann.sh", either(r"YES\n2\nDD"));
    desk.write("class/Ann.sh", "exit 3")
        .write("class/bob.SH", "")
        .write("class/cy/main.sh", "");
    let warnings = desk.exits(1, "sweep --plan plan.toml --out run").err;
    (desk, warnings)
}

#[test]
#[cfg(target_os = "linux")]
fn the_sheet_has_a_row_a_program_and_keeps_names_as_text() {
    let (desk, _) = marked_class();
    let sheet = desk.run("report run --table marks --format csv");
    assert_eq!(
        sheet,
        r#"program,open,shut,total,note
'=x,1,1,2,
Ann,0,0,0,
ann,0,1,1,
class/bob.SH,,,,"it does not match *.sh, and was left out"
class/cy,,,,"it does not match *.sh, and was left out"
"#
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_submission_that_matches_no_pattern_is_named() {
    let (desk, warnings) = marked_class();
    for file in ["class/bob.SH", "class/cy"] {
        assert_has(
            &warnings,
            &format!("{file} does not match *.sh, and is left out"),
        );
        assert_has(&desk.run("report run --table programs"), file);
        assert_has(&desk.run("report run --table marks"), file);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn each_author_gets_a_file_with_the_input_and_the_step_that_fails() {
    let (desk, _) = marked_class();
    desk.run("report run --feedback feedback");
    let feedback = desk.read("feedback/ann_2.txt");
    assert_eq!(feedback, desk.run("report run --program ann"));
    assert_has(
        &feedback,
        "\
mazes/open, from 1,1 to 3,1: wrong
  Input:
      S.#
      #.#
      G.#
  Expected:
      YES
      4
      (a route of length 4)
  Your program printed:
      YES
      2
      DD
  What went wrong:
      its route goes through the wall at 2,1 (move 1)
",
    );
    assert_has(&desk.read("feedback/Ann.txt"), "it exited with status 3");
    assert_eq!(desk.read("feedback/=x.txt").trim(), "=x: 2 of 2 right.");
    desk.run("report run --feedback feedback --format html");
    assert_has(&desk.read("feedback/ann_2.html"), "Input:\n    S.#\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_submission_whose_name_is_taken_keeps_its_extension() {
    let desk = Desk::new();
    let table = &PLAN[PLAN.find("[[programs]]").unwrap()..];
    desk.write("mazes/shut", "S#G\n").write(
        "plan.toml",
        PLAN.to_string() + &table.replace("*.sh", "*.bash"),
    );
    for file in ["bfs.sh", "bob.sh", "bob.bash"] {
        desk.write(&format!("class/{file}"), "echo NO");
    }
    desk.run("sweep --plan plan.toml --out run");
    assert_eq!(
        desk.run("report run --table marks --format csv"),
        "program,shut,total\nbfs.sh,1,1\nbob.sh,1,1\nbob.bash,1,1\n"
    );
}

#[test]
#[cfg(unix)]
fn a_route_of_no_moves_is_a_blank_line_in_a_batch_and_a_pipe() {
    let desk = Desk::new();
    let answer =
        "while read row col rest; do case $col in 1) echo RR;; 2) echo R;; *) echo;; esac; done";
    desk.write("maze", "S.G\n")
        .script("batch", answer)
        .script("piped", &format!("echo ready; {answer}"));
    desk.run("sweep --mazes maze --start 1,3 --start 1,1 --start 1,2 --solver bfs --samples 1 --out run --program b=./batch --batch b --pipe p=./piped --program-answer all=letters");
    assert_eq!(desk.results("run", "check"), ["agreed"; 9]);
}

#[test]
fn settings_that_cannot_work_are_named() {
    let desk = Desk::new();
    desk.write("maze", "S.G\n");
    let said = desk.exits(
        2,
        r"sweep --mazes maze --pipe p=cat --program-output 'p=YES\n{length}'",
    );
    assert_has(&said.err, "write its output on one line");
    let said = desk.exits(
        0,
        "sweep --mazes maze --program p=cat --program-answer p=marks --suboptimal p=1.5 --dry-run",
    );
    assert_has(&said.err, "marks have no length");
}

#[test]
fn feedback_names_one_answer_to_all_and_answers_that_nothing_checks() {
    let desk = Desk::new();
    desk.write("mazes/a", "S.G\n").write("mazes/b", "S..G\n");
    desk.exits(
        1,
        "sweep --mazes mazes --solver bfs --samples 1 --program 'p=echo -1' --out run",
    );
    assert_has(
        &desk.run("report run --program p"),
        "the same answer to every query",
    );
    desk.run("sweep --mazes mazes --solver none --samples 1 --program 'p=echo 2' --out alone");
    assert_has(
        &desk.run("report alone --program p"),
        "2 answers could not be checked",
    );
}

#[test]
#[cfg(unix)]
fn shell_syntax_is_named_and_the_advice_works() {
    let desk = Desk::new();
    desk.write("$(touch run-as-code)", "S.G\n")
        .script("solve", r#"read maze; [ "$maze$A" = S.G1 ] && echo 2"#);
    let sweep = |command: &str| {
        format!(
            "sweep --mazes '$(touch run-as-code)' --solver bfs --samples 1 --program {}",
            shlex::try_quote(&format!("p={command}")).unwrap()
        )
    };
    for word in ["<", "|", ">out", "&&", "~/data"] {
        let warning = desk
            .exits(0, &(sweep(&format!("echo {word} 2")) + " --dry-run"))
            .err;
        assert_has(
            &warning,
            &format!("`{word}` is passed on as a word, since there is no shell"),
        );
    }
    let refusal = desk
        .exits(2, &sweep("A=1 ./solve < {file} | awk '{{print}}'"))
        .err;
    let (_, advice) = refusal.split_once("write: ").unwrap();
    desk.run(&(sweep(advice.trim_end().trim_end_matches(')')) + " --out run"));
    assert_eq!(desk.results("run", "check"), ["agreed", "agreed"]);
    assert!(!desk.path("run-as-code").exists());
}

#[test]
#[cfg(unix)]
fn a_shells_braces_are_left_alone_and_double_braces_are_literal() {
    let desk = Desk::new();
    desk.script("log", r#"echo "$@" > words; echo 1508"#);
    desk.run("sweep --board 4x5 --start 1,1 --solver frontier --samples 1 --param w=2 --out run --program 'p=./log ${map} {{cases}} {{{cols}}} {{w}} {w} {\\\"r\\\":{rows}}'");
    assert_eq!(desk.read("words"), "${map} {cases} {5} {w} 2 {\"r\":4}\n");
}

/// A solver for a maze of 7 by 7, in the part of C that is also C++. `FAULT` picks what it does wrong.
const IN_C: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
char maze[64], routes[64][64];
int main(void) {
    int queue[64], end = 0, steps[] = {-8, 8, -1, 1}, size = fread(maze, 1, 63, stdin);
    if (FAULT == CRASH) abort();
    if (FAULT == HANG && maze[1] == 'G') sleep(100);
    if (FAULT == GREEDY && maze[1] == 'G') for (;;) ((volatile char *) malloc(4000))[2000] = 1;
    queue[end++] = 0;
    for (int next = 0; next < end; next++) {
        for (int move = 0; move < 4; move++) {
            int from = queue[next], to = from + steps[move];
            if (to < 0 || to >= size || !strchr(FAULT == WALLS ? ".G#" : ".G", maze[to])) continue;
            strcpy(routes[to], routes[from]);
            strncat(routes[to], &"UDLR"[move], 1);
            if (maze[to] == 'G') {
                int length = FAULT == LENGTH ? 777 : strlen(routes[to]) + 2 * (FAULT == DETOUR);
                const char *detour = FAULT == DETOUR ? "DU" : "";
                printf("%s%d\n%s%s\n", FAULT == NO_YES ? "" : "YES\n", length, detour, routes[to]);
                return FAULT == CHATTY && puts("bye") < 0;
            }
            maze[to] = 'x';
            queue[end++] = to;
        }
    }
    puts(FAULT == MINUS_ONE ? "-1" : "NO");
}
"#;

const IN_PYTHON: &str = r#"
import os, sys, time
maze = sys.stdin.read()
if FAULT == CRASH: raise IndexError
if FAULT == HANG and maze[1] == "G": time.sleep(100)
if FAULT == GREEDY and maze[1] == "G": hoard = [os.urandom(1 << 20) for _ in range(2000)]
routes, queue = {0: ""}, [0]
for at in queue:
    for step, letter in zip([-8, 8, -1, 1], "UDLR"):
        to = at + step
        if 0 <= to < len(maze) and to not in routes and maze[to] in (".G#" if FAULT == WALLS else ".G"):
            routes[to] = routes[at] + letter
            queue.append(to)
route = routes.get(maze.index("G"))
if route is None:
    print(-1 if FAULT == MINUS_ONE else "NO")
else:
    route = "DU" * (FAULT == DETOUR) + route
    print("YES" * (FAULT != NO_YES), 777 if FAULT == LENGTH else len(route), route, "bye" * (FAULT == CHATTY))
"#;

const JAVA_MAIN: &str = "public class Main {
    public static void main(String[] arguments) throws Exception {
        System.out.println(Search.answer(new String(System.in.readAllBytes())));
    }
}";

const JAVA_SEARCH: &str = r#"import java.util.*;
class Search {
    static String answer(String maze) {
        Map<Integer, String> routes = new HashMap<>(Map.of(0, ""));
        Deque<Integer> queue = new ArrayDeque<>(List.of(0));
        int[] steps = {-8, 8, -1, 1};
        while (!queue.isEmpty()) {
            int from = queue.poll();
            for (int move = 0; move < 4; move++) {
                int to = from + steps[move];
                if (to < 0 || to >= maze.length() || ".G".indexOf(maze.charAt(to)) < 0 || routes.containsKey(to)) continue;
                routes.put(to, routes.get(from) + "UDLR".charAt(move));
                queue.add(to);
            }
        }
        String route = routes.get(maze.indexOf('G'));
        return route == null ? "NO" : "YES " + route.length() + " " + route;
    }
}"#;

/// Each fault, with its verdict and a part of the reason.
const FAULTS: [(&str, &str, &str); 11] = [
    ("NONE", "right", ""),
    ("LENGTH", "wrong", "length as 777"),
    ("NO_YES", "wrong", "where \"YES\" should be"),
    ("MINUS_ONE", "wrong", "must print just \"NO\""),
    ("DETOUR", "wrong", "bfs gives"),
    ("WALLS", "wrong", "through the wall"),
    ("CHATTY", "wrong", "\"bye\""),
    ("CRASH", "error", "it "),
    ("HANG", "timeout", "no answer within"),
    ("GREEDY", "memory", "memory"),
    ("SYNTAX", "error", "it "),
];

/// Twenty mazes with S at the top left and a free square below it. Only the first has G beside S.
fn write_mazes(desk: &Desk) {
    let mut rng = fastrand::Rng::with_seed(1);
    for number in 0..20 {
        let mut cells = Vec::from_iter((0..49).map(|_| if rng.f64() < 0.25 { '#' } else { '.' }));
        cells[0] = 'S';
        cells[7] = '.';
        cells[if number == 0 { 1 } else { 48 }] = 'G';
        let rows = cells.chunks(7).map(|row| String::from_iter(row) + "\n");
        desk.write(&format!("mazes/{number:02}.txt"), String::from_iter(rows));
    }
}

#[test]
#[ignore = "needs gcc, g++, python3 and javac"]
#[cfg(target_os = "linux")]
fn the_recipes_of_the_manual_mark_a_class_in_four_languages() {
    let desk = Desk::new();
    write_mazes(&desk);
    let names = FAULTS.map(|(name, ..)| name).join(", ");
    for (fault, ..) in FAULTS {
        let typo = if fault == "SYNTAX" { ")" } else { "" };
        let in_c = format!("enum {{ {names} }};\n#define FAULT {fault}\n{IN_C}{typo}");
        desk.write(&format!("submissions/c-{fault}.c"), &in_c)
            .write(&format!("submissions/cpp-{fault}.cpp"), &in_c);
        desk.write(
            &format!("submissions/py-{fault}.py"),
            format!("{names} = range(11)\nFAULT = {fault}\n{IN_PYTHON}{typo}"),
        );
    }
    for (student, search) in [
        ("=x", JAVA_SEARCH.into()),
        ("dee dee", JAVA_SEARCH.replace("\"NO\"", "\"-1\"")),
    ] {
        desk.write(&format!("submissions/{student}/Main.java"), JAVA_MAIN)
            .write(&format!("submissions/{student}/Search.java"), search);
    }
    desk.write("submissions/eve/Solution.java", "");
    let manual = include_str!("../../docs/judging.md");
    let recipes = manual
        .split("```toml\n")
        .skip(1)
        .map(|block| block.split_once("```").unwrap().0);
    desk.write("class.toml", String::from_iter(recipes));

    let warnings = desk
        .exits(
            1,
            "sweep --plan class.toml --memory 200M --program-timeout 3s --out run",
        )
        .err;
    assert_eq!(warnings.matches("left out").count(), 1, "{warnings}");
    assert_has(&warnings, "submissions/eve ");

    desk.write(
        "programs.csv",
        desk.run("report run --table programs --format csv"),
    );
    let cells = pick(&desk.csv("programs.csv"), "row column shown");
    let cell = |start: String| {
        cells
            .iter()
            .find_map(|cell| cell.strip_prefix(&start))
            .unwrap_or("")
    };
    for language in ["c", "cpp", "py"] {
        for (fault, verdict, reason) in FAULTS {
            assert_eq!(
                cell(format!("{language}-{fault} verdict ")),
                verdict,
                "{language}-{fault}"
            );
            assert_has(cell(format!("{language}-{fault} why ")), reason);
        }
    }
    assert_eq!(cell("dee dee/Main verdict ".into()), "wrong");

    desk.write(
        "marks.csv",
        desk.run("report run --table marks --format csv"),
    );
    let totals = pick(&desk.csv("marks.csv"), "program total");
    assert_eq!(totals.len(), 36);
    for total in [
        "'=x/Main 20",
        "c-NONE 20",
        "py-HANG 19",
        "cpp-SYNTAX 0",
        "submissions/eve ",
    ] {
        assert!(
            totals.iter().any(|row| row == total),
            "{total} is not in {totals:?}"
        );
    }
}
