//! Feedback, figures and job scripts replace and remove only their own unchanged output.

use std::fs;

use crate::harness::{Desk, assert_has, native};

/// The run `old` has the programs ann, bob and cy. In `new`, only ann is left, and she is wrong.
fn two_runs() -> Desk {
    let desk = Desk::new();
    let sweep = "sweep --board 4x5 --start 1,1 --solver frontier --samples 1";
    desk.run(&format!("{sweep} --out old --program 'ann=echo 1508' --program 'bob=echo 1508' --program 'cy=echo 1508'"));
    desk.exits(1, &format!("{sweep} --out new --program 'ann=echo 7'"));
    desk
}

fn visible_files(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(desk.path(folder)).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}

#[test]
fn stale_feedback_is_removed_unless_it_was_edited() {
    let desk = two_runs();
    desk.write("f/notes.txt", "mine")
        .run("report old --feedback f --format html");
    desk.run("report old --feedback f");
    assert_eq!(visible_files(&desk, "f").len(), 7);
    desk.write("f/cy.txt", "Well done.")
        .run("report new --feedback f");
    assert_eq!(
        visible_files(&desk, "f"),
        ["ann.txt", "cy.txt", "notes.txt"]
    );
    assert_has(&desk.read("f/ann.txt"), "0 of 1 right");
}

#[test]
fn edited_feedback_is_refused_before_anything_changes() {
    let desk = two_runs();
    desk.run("report old --feedback f");
    let said = desk
        .write("f/ann.txt", "See me.")
        .exits(2, "report new --feedback f")
        .err;
    assert_has(
        &said,
        &native("f/ann.txt has been edited since gridsweep wrote it: move or remove it"),
    );
    assert_eq!(desk.read("f/ann.txt"), "See me.");
    assert_eq!(visible_files(&desk, "f"), ["ann.txt", "bob.txt", "cy.txt"]);
}

#[test]
fn a_file_with_no_record_is_replaced_only_by_the_same_text() {
    let desk = two_runs();
    desk.write("f/cy.txt", "mine");
    assert_has(
        &desk.exits(2, "report old --feedback f").err,
        &native("f/cy.txt is in the way"),
    );
    assert_eq!(visible_files(&desk, "f"), ["cy.txt"]);
    desk.write("f/cy.txt", desk.run("report old --program cy"))
        .run("report old --feedback f");
}

#[test]
fn figures_share_a_folder_with_feedback_and_keep_to_their_own_files() {
    let desk = two_runs();
    desk.run("sweep --board 3x4 --solver frontier --samples 1 --out other");
    desk.run("report other --figures fresh");
    desk.run("report old --figures f --feedback f");
    desk.run("report other --figures f");
    let mut expected = visible_files(&desk, "fresh");
    let figure = native(&format!("f/{}", expected[0]));
    expected.extend(["ann.txt", "bob.txt", "cy.txt"].map(String::from));
    expected.sort();
    assert_eq!(visible_files(&desk, "f"), expected);

    assert_has(
        &desk
            .write(&figure, "mine")
            .exits(2, "report other --figures f")
            .err,
        &figure,
    );
    assert_eq!(desk.read(&figure), "mine");
}

#[test]
fn feedback_replaces_no_file_of_the_run() {
    let desk = Desk::new();
    desk.run("sweep --board 4x5 --start 1,1 --solver frontier --samples 1 --out run --program 'results=echo 1508'");
    let rows = desk.read("run/results.csv");
    desk.exits(2, "report run --feedback run --format csv");
    assert_eq!(desk.read("run/results.csv"), rows);
}

#[test]
fn an_edited_job_script_is_kept_until_it_is_moved() {
    let desk = Desk::new();
    let slurm = "slurm --plan plan.toml --shards 2 --out job";
    desk.write("plan.toml", "boards = '3..4'\n").run(slurm);
    desk.run(&format!("{slurm} -- --time=5"));
    let edited = desk.read("job/sweep.sbatch") + "module load python\n";
    desk.write("job/sweep.sbatch", &edited);
    assert_has(
        &desk.exits(2, slurm).err,
        &native("job/sweep.sbatch has been edited"),
    );
    assert_eq!(desk.read("job/sweep.sbatch"), edited);
    assert_has(&desk.read("job/submit.sh"), "--time=5");

    fs::rename(desk.path("job/sweep.sbatch"), desk.path("job/mine.sbatch")).unwrap();
    desk.run(slurm);
}

#[test]
fn a_job_script_does_not_replace_the_plan() {
    let desk = Desk::new();
    desk.write("job/submit.sh", "boards = '3x3'\n");
    let said = desk
        .exits(2, "slurm --plan job/submit.sh --shards 1 --out ./job")
        .err;
    assert_has(&said, "submit.sh is an input");
}
