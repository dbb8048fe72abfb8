//! `count` answers the graphs of a file of graph6 as they arrive.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use crate::harness::{Desk, assert_has};

const TOURS: &str = "count --graph - --question closed-tours --start any";
/// A triangle, a path, and the complete graphs on 4 and 5 vertices.
const GRAPHS: [(&str, &str); 4] = [("Bw", "1"), ("Bg", "0"), ("C~", "3"), ("D~{", "12")];

#[test]
fn each_graph_is_answered_before_the_next_is_written() {
    let desk = Desk::new();
    let mut command = desk.command(TOURS);
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (graph, tours) in GRAPHS {
        writeln!(input, "{graph}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), tours);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn many_graphs_keep_their_order_and_fit_in_little_memory() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut graphs, mut expected) = (String::new(), String::new());
    for index in 0..6000 {
        // The complete graph on 11 vertices takes longer than the others.
        let (graph, tours) = match index % 2500 {
            7 => ("J~~~~~~~~~_", "1814400"),
            _ => random.choice(GRAPHS).unwrap(),
        };
        graphs += &format!("{graph}\n");
        expected += &format!("{tours}\n");
    }
    let line = format!("{TOURS} --threads 3 --memory 20M");
    assert_eq!(Desk::new().feed(&line, &graphs, 0).out, expected);
}

#[test]
fn an_only_graph_is_laid_out_by_vertex_and_several_by_line() {
    let desk = Desk::new();
    let count = |graphs| {
        desk.feed("count --graph - --question cycles", graphs, 0)
            .out
    };
    assert_eq!(count("Bw\n"), "0 1\n1 1\n2 1\n");
    assert_eq!(count(">>graph6<<Bw\r\n\r\nBg"), "1 1 1\n0 0 0\n");
}

#[test]
fn a_broken_line_is_named_after_the_answers_before_it() {
    let said = Desk::new().feed(TOURS, "Bw\nC~\n\nBg\nD~\nBw\n", 1);
    assert_eq!(said.out, "1\n3\n0\n");
    assert_has(&said.err, "line 5");
}

#[test]
fn words_below_the_first_graphs_do_not_make_them_titles() {
    for (input, answers, line) in [
        ("C~\nSegmentation fault\n", "3\n", "line 2"),
        ("DQc\nC~\nSegmentation fault\n", "0\n3\n", "line 3"),
    ] {
        let said = Desk::new().feed(TOURS, input, 1);
        assert_eq!(said.out, answers);
        assert_has(&said.err, line);
    }
}

#[test]
fn a_title_that_is_also_a_graph_is_a_title() {
    let said = Desk::new().feed(TOURS, "Edge\n1 2\n2 3\n1 3\n", 0);
    assert_eq!(said.out, "1\n");
}

#[test]
fn no_graphs_have_no_answers() {
    let said = Desk::new().feed(TOURS, "", 0);
    assert_eq!(said.out + &said.err, "");
}

#[cfg(unix)]
#[test]
fn standard_input_may_be_a_socket() {
    use std::os::{fd::OwnedFd, unix::net::UnixStream};

    for (graphs, answers) in [("Bw\nC~\n", "1\n3\n"), ("a b\nb c\na c\n", "1\n"), ("", "")] {
        let (mut ours, theirs) = UnixStream::pair().unwrap();
        ours.write_all(graphs.as_bytes()).unwrap();
        drop(ours);
        let desk = Desk::new();
        let mut command = desk.command(TOURS);
        let output = command.stdin(OwnedFd::from(theirs)).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        assert_eq!(output.stdout, answers.as_bytes());
    }
}
