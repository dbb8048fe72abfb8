//! Each remedy of a refusal leads to an answer, or to a further refusal that has remedies.

use std::{collections::HashSet, fs, path::Path};

use gridsweep::{Change, Error, Purpose, Remedy, Request};

use crate::harness::{Desk, assert_has};

const FILES: [(&str, &str); 19] = [
    ("field", "0 0 0\n0 1 0\n0 0 0\n"),
    ("corner", "0 1 0\n0 0 0\n1 0 0\n"),
    ("corridor", "1 0 1\n1 0 1\n1 0 1\n"),
    ("closed", "+-+-+\n|   |\n+-+ +\n|   |\n+-+-+\n"),
    ("cell", "###\n#.#\n###\n"),
    ("exits", "##.##\n..S..\n##.##\n"),
    ("inverted", "2 1 1 0\n0 0 1 0\n0 0 1 3\n"),
    ("digits", "1 1 3 1\n1 0 0 1\n1 1 0 1\n0 1 4 1\n"),
    ("lake", "SFFH\nHHFF\nFFFH\nFHFG\n"),
    ("stars", "S***\n*BB*\n***F\n"),
    ("begin", "+-+-+-+\n|   |c|\n+ + + +\n|b|   |\n+-+-+-+\n"),
    ("ones", "1 2 1\n2 1 2\n1 1 2\n"),
    ("hill", "1 9 1\n1 5 1\n1 1 1\n"),
    ("two-starts", "#S#S#\n#...#\n##G##\n"),
    ("words", "all,any\nany,c\nc,all\n"),
    ("plain.map", "type octile\nheight 2\nwidth 2\nmap\n..\n..\n"),
    ("other.map", "type octile\nheight 2\nwidth 2\nmap\n..\n..\n"),
    ("other.map.scen", "0 other.map 9 9 0 0 1 0 1\n"),
    ("pairs", "0 1 2 1\n"),
];

/// Requests for `count` that are refused. A word that begins with `@` is a file.
const REFUSED: [&str; 48] = [
    "mazes=@field",
    "mazes=@field zero-based=true start=0,1",
    "mazes=@field goal=2,3",
    "mazes=@field start=0,0 goal=2,2",
    "mazes=@field start=all",
    "mazes=@field start=1,2 goal=1,1 start-mark=S",
    "mazes=@corner",
    "mazes=@inverted start=1,2",
    "mazes=@closed",
    "mazes=@closed zero-based=true start=0,0",
    "mazes=@closed start=1,1 goal=2,2 wall=1",
    "mazes=@cell",
    "mazes=@exits",
    "mazes=@inverted",
    "mazes=@digits wall=0",
    "mazes=@lake wall=H",
    "mazes=@stars",
    "mazes=@begin start=2,1",
    "mazes=@ones",
    "mazes=@hill costs=numbers question=shortest-routes",
    "mazes=@corridor length=2",
    "mazes=@corridor by-length=true",
    "mazes=@corridor cost-rule=sum",
    "mazes=@corridor cell=5",
    "mazes=@corridor queries=5",
    "mazes=@corridor goal-mark=Z",
    "mazes=@corridor pairs=@pairs",
    "mazes=@corridor pairs=2 start=1,2",
    "mazes=@plain.map",
    "mazes=@other.map",
    "graph=@words start=all",
    "graph=@words start=c question=route",
    "graph=@words moves=king wrap=both costs=numbers wall=1",
    "graph=@words question=route pairs=@pairs",
    "board=3x4 question=tours start=1,1 goal=2,1",
    "board=3x3 question=cycles start=any goal=3,3",
    "board=3x3 question=route",
    "board=3x3 question=round-trips undirected=true",
    "board=3x3 question=tours start=1,1 undirected=true",
    "board=3x3 distinct=true",
    "board=3x3 question=tours start=1,1 distinct=true",
    "board=3x3 question=cycles wrap=both distinct=true",
    "board=3x3 question=routes goal=3,3 distinct=true",
    "graph=@words question=cycles distinct=true",
    "mazes=@corridor distinct=true",
    "board=3x3 question=shortest-routes goal=3,3 via=1,2",
    "board=3x3 question=tours pairs=2",
    "board=3x3 wall=2,2 skip=1 columns=1 read-as=matrix",
];

type Flags = Vec<(String, String)>;

fn desk() -> Desk {
    let desk = Desk::new();
    for (name, text) in FILES {
        desk.write(name, text);
    }
    desk
}

/// Fails if the request is refused.
fn load(flags: &Flags, purpose: Purpose) -> Result<(), Error> {
    let request = flags.iter().fold(Request::new(), |request, (name, value)| {
        request.set(name, value)
    });
    let cases = request.load(purpose)?;
    for case in cases.iter() {
        let case = case?;
        if purpose == Purpose::List {
            case.walks()?;
        }
    }
    Ok(())
}

fn following(remedy: &Remedy, flags: &Flags) -> Flags {
    let mut flags = flags.clone();
    for change in remedy.changes() {
        let (Change::Give(name, _) | Change::LeaveOut(name)) = change;
        flags.retain(|(other, _)| other != name);
        if let Change::Give(_, values) = change {
            flags.extend(values.iter().map(|value| (name.to_string(), value.clone())));
        }
    }
    flags.sort();
    flags
}

/// Follows every remedy, however deep. Adds each dead end to `faults`, and says so if no remedy gives an answer.
fn follow_all(flags: Flags, purpose: Purpose, faults: &mut Vec<String>) {
    let mut seen = HashSet::from([flags.clone()]);
    let mut to_try = vec![(flags.clone(), "nothing".to_string())];
    let mut has_answer = false;
    while let Some((flags, offered_by)) = to_try.pop() {
        let Err(error) = load(&flags, purpose) else {
            has_answer = true;
            continue;
        };
        if error.remedies().is_empty() {
            faults.push(format!(
                "{flags:?} is a dead end: {error}\n  after {offered_by}"
            ));
        }
        assert!(error.to_string().starts_with(&error.reason()));
        for remedy in error.remedies() {
            let next = following(remedy, &flags);
            assert_ne!(next, flags, "a remedy changes nothing: {error}");
            if seen.insert(next.clone()) {
                to_try.push((next, error.to_string()));
            }
        }
    }
    if !has_answer {
        faults.push(format!("no remedy of {flags:?} leads to an answer"));
    }
}

fn flags_of(line: &str, desk: &Desk) -> Flags {
    let mut flags = Flags::new();
    for (name, value) in line.split(' ').map(|word| word.split_once('=').unwrap()) {
        let file = value
            .strip_prefix('@')
            .map(|file| desk.path(file).display().to_string());
        flags.push((name.into(), file.unwrap_or(value.into())));
    }
    flags
}

#[test]
fn no_remedy_of_a_request_is_a_dead_end() {
    let desk = desk();
    let mut faults = Vec::new();
    let listed = [
        "mazes=@two-starts",
        "board=3x3 question=tours start=any",
        "mazes=@corridor question=route",
    ];
    for (lines, purpose) in [(&REFUSED[..], Purpose::Count), (&listed[..], Purpose::List)] {
        for line in lines {
            let flags = flags_of(line, &desk);
            assert!(load(&flags, purpose).is_err(), "{line} is not refused");
            follow_all(flags, purpose, &mut faults);
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn no_remedy_of_a_file_is_a_dead_end() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/cases");
    let mut faults = Vec::new();
    for file in fs::read_dir(cases).unwrap() {
        let path = file.unwrap().path().display().to_string();
        for (kind, costs) in [("mazes", None), ("mazes", Some("numbers")), ("graph", None)] {
            let mut flags = vec![(kind.to_string(), path.clone())];
            flags.extend(costs.map(|costs| ("costs".into(), costs.into())));
            // Some files can be read in no way, and their refusals offer nothing.
            if load(&flags, Purpose::Count).is_err_and(|error| !error.remedies().is_empty()) {
                follow_all(flags, Purpose::Count, &mut faults);
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// What follows "give" in each remedy of a message.
fn offers(message: &str) -> Vec<&str> {
    let remedies = message.trim().split("; ");
    remedies
        .map(|remedy| remedy.split_once(", give ").unwrap().1)
        .collect()
}

#[test]
fn the_flags_of_a_message_work_as_they_are_printed() {
    let desk = desk();
    for (line, answers) in [
        ("count field", &["4", "2"][..]),
        ("count field --zero-based", &["4", "2"]),
        ("count closed", &["2", "0"]),
        ("count inverted", &["5", "-1"]),
        ("count lake --wall H", &["6", "1", "1"]),
    ] {
        let said = desk.exits(1, line).err;
        for (index, answer) in answers.iter().enumerate() {
            let offer = offers(&said)[index];
            assert_eq!(
                desk.run(&format!("{line} {offer}")).trim(),
                *answer,
                "{line} {offer}"
            );
        }
    }
}

#[test]
fn a_plan_is_offered_keys_in_its_own_numbering() {
    let desk = desk();
    for (top, start) in [("", "1,1"), ("zero-based = true\n", "0,0")] {
        let plan = format!("{top}[[maze]]\npath = 'closed'\n");
        let said = desk
            .write("plan.toml", &plan)
            .exits(1, "sweep --plan plan.toml --dry-run")
            .out;
        assert_has(
            &said,
            &format!("give `start = \"{start}\"` and `goal = \"last,last\"`"),
        );
        for offer in offers(&said) {
            desk.write(
                "plan.toml",
                plan.clone() + &offer.replace("` and `", "\n").replace('`', ""),
            );
            assert_has(
                &desk.run("sweep --plan plan.toml --dry-run"),
                "closed: route",
            );
        }
    }
    // A key could not overrule the flag.
    desk.write("plan.toml", "boards = '3x3'\n");
    assert_has(
        &desk.exits(2, "sweep --plan plan.toml --goal 3,3").err,
        "leave out --goal",
    );
}
