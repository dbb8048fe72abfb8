//! Files for an online judge.

use crate::harness::{Desk, assert_has};

#[test]
fn export_writes_numbered_cases() {
    let desk = Desk::new();
    desk.run(r"export 4x5 --stdin '{rows} {cols}\n{row} {col}' --out boards");
    assert_eq!(
        [desk.read("boards/07.in"), desk.read("boards/07.out")],
        ["4 5\n2 2\n", "4596\n"]
    );
    assert_has(
        &desk
            .exits(2, "export 4x5 --stdin '{row} {col}' --out boards")
            .err,
        "not empty",
    );
    desk.write("maze", "S#G\r\n.#.\r\n")
        .run("export maze --stdin {contents} --no-route NO --out mazes");
    assert_eq!(
        [desk.read("mazes/1.in"), desk.read("mazes/1.out")],
        ["S#G\n.#.\n", "NO\n"]
    );
    assert_has(
        &desk
            .exits(2, "export 4x5 --stdin {contents} --out none")
            .err,
        "not a file",
    );
}

#[test]
fn export_says_nothing_of_a_plain_reading() {
    let desk = Desk::new();
    let said = desk
        .write("m", "101\n101\n101\n")
        .exits(0, "export m --stdin {contents} --out tests");
    assert_eq!([said.err, desk.read("tests/1.out")], ["", "2\n"]);
}
