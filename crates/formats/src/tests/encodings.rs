//! Text that is not UTF-8.

use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

use super::samples::{DRAWING, MATRIX, PICTURE, maze, refusal};
use crate::{Hints, Scenario, read};

const REMEDY: &str = "save it as UTF-8";
const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n...\n@..\n";
const NUM: &str = "0 0 0 0 1 1\n0 1 1 0 0 1\n1 0 0 1 1 0\n1 1 1 1 0 0\n";

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn latin1(text: &str) -> Vec<u8> {
    WINDOWS_1252.encode(text).0.into()
}

fn cp1251(text: &str) -> Vec<u8> {
    WINDOWS_1251.encode(text).0.into()
}

#[test]
fn utf16_is_read_with_a_byte_order_mark_and_refused_without() {
    for text in [MATRIX, PICTURE, DRAWING] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let marked = utf16(&format!("\u{feff}{text}"), to_bytes);
            assert_eq!(maze(marked).grid, maze(text).grid, "{text}");
            assert!(refusal(utf16(text, to_bytes)).contains(REMEDY), "{text}");
        }
    }
}

#[test]
fn a_title_in_a_legacy_code_page_is_passed_over() {
    let titles = [
        latin1("Labyrinthe d'été\n"),
        latin1("Été 1\n"),
        cp1251("Лабиринт\n"),
        cp1251("Мой самый первый большой лабиринт\n"),
        cp1251("# Лабиринт 1\n"),
        cp1251("Лабиринт [уровень 2]\n"),
    ];
    for title in &titles {
        for text in [MATRIX, PICTURE, DRAWING, MAP, NUM] {
            let titled = [title, text.as_bytes()].concat();
            assert_eq!(maze(titled).grid, maze(text).grid, "{title:?} {text}");
        }
    }
}

#[test]
fn a_comment_in_a_legacy_code_page_is_passed_over() {
    for text in [MATRIX, PICTURE, DRAWING] {
        let commented = cp1251(&format!("{text}Конец лабиринта\n"));
        assert_eq!(maze(commented).grid, maze(text).grid, "{text}");
    }
    let beside_row = cp1251(&MATRIX.replacen('\n', " # вход\n", 1));
    assert_eq!(maze(beside_row).grid, maze(MATRIX).grid);
}

#[test]
fn a_legacy_code_page_inside_the_grid_is_refused() {
    // Û is the byte that DOS shows as █.
    let cases = [
        (2, "1 0 1\n1 é 1\n1 0 1\n"),
        (1, "1,éé,1\n1,0,1\n1,0,1\n"),
        (1, "1ééé1\n10001\n11101\n"),
        (2, "#S###\n# · #\n###G#\n"),
        (1, "ÛÛÛÛÛ\nÛS GÛ\nÛÛÛÛÛ\n"),
        (1, "ÛÛÛÛÛ\nS   G\nÛÛÛÛÛ\n"),
        (1, "ÛÛ ÛÛ\nÛÛ ÛÛ\n"),
        (3, "#S###\n#  G#\nÛÛÛÛÛ\n"),
        (2, "+--+--+\n|S · G|\n+--+--+\n"),
        (1, "+——+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n"),
        (5, "type octile\nheight 1\nwidth 3\nmap\n.é.\n"),
        (1, "0 0 0 0 1 é\n0 1 1 0 0 1\n1 0 0 1 1 0\n1 1 1 1 0 0\n"),
    ];
    // `--wall` makes unknown symbols open, and must not do so for these.
    let walls_named = Hints {
        walls: vec!["#".into(), "1".into()],
        ..Hints::default()
    };
    for (line, text) in cases {
        for hints in [&Hints::default(), &walls_named] {
            let said = read(&latin1(text), hints).expect_err(text).to_string();
            assert!(said.starts_with(&format!("line {line}: ")), "{text}{said}");
            assert!(said.contains(REMEDY), "{text}{said}");
        }
    }
}

#[test]
fn a_scenario_needs_only_its_maps_name_in_utf8() {
    let scenario = |path: &str| Scenario::read(&latin1(&format!("0 {path} 2 1 0 0 1 0 1\n")));
    assert!(scenario("été/a.map").unwrap().maps().contains("a.map"));
    let said = scenario("maps/été.map").unwrap_err().to_string();
    assert!(said.contains(REMEDY), "{said}");
}
