use crate::harness::{Desk, assert_has, distinct};

const PLAN: &str = r#"
samples = 1
solver = "auto"
mazes = "mazes"

[[board]]
size = "4x5"
start = ["1,1", "2,2"]
known = { "1,1" = 1508, "2,2" = 4597 }

[[maze]]
path = "mazes/odd.txt"
wall = 7
goal = "3,3"
known = 3
"#;

#[test]
fn a_plan_has_settings_and_known_answers_for_each_instance() {
    let desk = Desk::new();
    desk.write("p/plan.toml", PLAN)
        .write("p/mazes/odd.txt", "757\n755\n775\n")
        .write("p/mazes/plain.txt", "101\n101\n101\n");
    desk.exits(1, "sweep --plan p/plan.toml --out run");
    let expected = [
        "4x5 1508  agreed",
        "4x5 4596  wrong",
        "mazes/plain.txt 1 2 unchecked",
        "mazes/odd.txt 1 3 agreed",
    ];
    assert_eq!(desk.results("run", "instance count length check"), expected);
}

#[test]
fn flags_override_a_plan_and_void_its_known_answers() {
    let desk = Desk::new();
    desk.write(
        "plan.toml",
        "solver = 'bitboard'\n[[board]]\nsize = '3x4'\nknown = 1\n",
    );
    desk.run("sweep --plan plan.toml --question tours --solver frontier --out run");
    assert_eq!(
        distinct(desk.results("run", "question solver check")),
        ["tours frontier unchecked"]
    );
}

#[test]
fn a_mistake_in_a_plan_is_an_error_with_its_line() {
    let cases = [
        (
            "boards = '4x5'\nsampels = 3\n",
            "line 2: unknown key `sampels`",
        ),
        (
            "[[board]]\nsize = '4x5'\n\nstrat = '1,1'\n",
            "line 4: unknown key `strat`",
        ),
        (
            "boards = '4x5'\nquestion = ['tours', 'turs']\n",
            "line 2: \"turs\" is not a question",
        ),
    ];
    for (plan, cause) in cases {
        assert_has(
            &Desk::new()
                .write("plan.toml", plan)
                .exits(2, "sweep --plan plan.toml")
                .err,
            cause,
        );
    }
}

#[test]
fn a_dry_run_lists_the_cases_and_writes_nothing() {
    let desk = Desk::new();
    let expected = "3x3: round-trips with knight moves, 9 starts: frontier\n4x4: round-trips with knight moves, 16 starts: frontier\n";
    assert_eq!(
        desk.run("sweep --board 3..4 --solver frontier --dry-run"),
        expected
    );
    assert!(!desk.path("results").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_plan_of_format_1_with_every_key_opens() {
    let desk = Desk::new();
    desk.write("plan.toml", include_str!("../fixtures/format-1.toml"))
        .script("class/one", "echo 1");
    desk.write("mazes/plain.txt", "101\n101\n101\n")
        .write("mazes/odd.txt", "757\n755\n775\n");
    let listing = desk.run("sweep --plan plan.toml --dry-run");
    assert_has(
        &listing,
        "3x4: cycles with king moves, 2 starts: frontier, mine, one",
    );
    assert_has(
        &listing,
        "4x5: round-trips with knight moves, 1 start (block 2): bitboard, mine, one",
    );
    assert_has(
        &listing,
        "mazes/odd.txt: route with 4 moves, 1 start: bfs, mine, one",
    );
}

#[test]
fn a_unit_that_two_entries_name_gets_the_solvers_and_answers_of_both() {
    let desk = Desk::new();
    desk.write(
        "plan.toml",
        "boards = '3x3'\nsolver = 'frontier'\n[[board]]\nsize = '3x3'\nsolver = 'bitboard'\nknown = 7\n",
    );
    desk.exits(1, "sweep --plan plan.toml --out run");
    assert_eq!(
        distinct(desk.results("run", "solver check")),
        ["bitboard wrong", "frontier wrong"]
    );
}

#[test]
fn the_benchmarks_that_need_no_download_can_be_listed() {
    let desk = Desk::new();
    for name in [
        "cycles-7x7",
        "enumerate-5x6",
        "grid-routes-15x15",
        "round-trips-6x7",
    ] {
        let plan = format!("{}/benches/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(
            desk.run(&format!("sweep --plan '{plan}' --dry-run"))
                .lines()
                .count(),
            1
        );
    }
}

#[test]
fn a_unit_that_two_entries_name_has_routes_if_either_asks_for_them() {
    let [plain, with_routes] = [
        "[[maze]]\npath = 'm'\n",
        "[[maze]]\npath = 'm'\nwith-routes = true\n",
    ];
    for entries in [[plain, with_routes], [with_routes, plain]] {
        let desk = Desk::new();
        desk.write("m", "101\n101\n101\n")
            .write("plan.toml", entries.concat());
        desk.exits(
            1,
            "sweep --plan plan.toml --solver none --program 'p=echo 2' --samples 1 --out run",
        );
        assert_has(
            &desk.results("run", "note")[0],
            "--with-routes needs its route",
        );
    }
}
