mod writers;

use ::image::ImageFormat;
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::grid::{
    Grid, Size, Square,
    generate::{Kind, generate},
};

const MATRIX: &str = "1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n1 1 1 0 1\n";
const PICTURE: &str = "# ###\n#   #\n### #\n### #\n";
const DRAWING: &str = "+--+--+--+\n|S    |  |\n+--+  +  +\n|       G|\n+--+--+--+\n";

fn maze(text: impl AsRef<[u8]>) -> Maze {
    let bytes = text.as_ref();
    read(bytes, &Hints::default())
        .unwrap_or_else(|refusal| panic!("{refusal}: {:?}", String::from_utf8_lossy(bytes)))
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    read(text.as_ref(), &Hints::default())
        .expect_err("it should be refused")
        .to_string()
}

fn ends(maze: &Maze) -> (Vec<Square>, Vec<Square>) {
    let starts = maze.default_starts(&mut Vec::new()).unwrap();
    let goal = maze.default_goal(&starts, &mut Vec::new()).unwrap();
    (starts, goal.squares)
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    for text in [MATRIX, PICTURE, DRAWING] {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2], bom: &str| {
            format!("{bom}{text}")
                .encode_utf16()
                .flat_map(to_bytes)
                .collect()
        };
        let mut variants: Vec<Vec<u8>> = vec![
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
            utf16(u16::to_le_bytes, ""),
        ];
        variants.push([b"Labyrinthe d'\xe9t\xe9\n", text.as_bytes()].concat());
        let texts = [
            format!("\u{feff}{text}"),
            format!("\n\n{text}\n \n"),
            format!("My maze, number 3\n\n{text}"),
            format!("# a comment\n{text}drawn in class\n"),
            text.trim_end().into(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "\n\n"),
            text.replace('\n', "  \n"),
            each_line(text, |line| format!("// {line}")),
            each_line(text, |line| format!("    {line}")),
            each_line(text, |line| format!("\"{line}\"")),
        ];
        for variant in variants.into_iter().chain(texts.map(Vec::from)) {
            assert_eq!(
                maze(&variant).grid,
                maze(text).grid,
                "{:?}",
                String::from_utf8_lossy(&variant)
            );
        }
    }
}

#[test]
fn matrices_and_pictures_come_in_many_layouts() {
    let commas = MATRIX.replace(' ', ",");
    let spelt = |separator: &str| {
        each_line(PICTURE, |line| {
            Vec::from_iter(line.chars().map(String::from)).join(separator)
        })
    };
    let layouts = [
        MATRIX.replace(' ', ""),
        MATRIX.replace(' ', "\t"),
        MATRIX.replace(' ', ";"),
        MATRIX.replace(' ', ", "),
        MATRIX.replace('1', "1.0").replace(" 0", " 0.0"),
        MATRIX.replace(" 1", " 1.000e+00"),
        format!("```\n{MATRIX}```\n"),
        format!("4 5\n{}", MATRIX.replacen('\n', "\n\n", 1)),
        format!("4 5\n{MATRIX}"),
        format!("sep=,\nA,B,C,D,E\n{commas}"),
        format!("V1,V2,V3,V4,V5\n{commas}"),
        format!(
            "{}  # the way out\n",
            MATRIX.trim_end().replacen('\n', " // in\n", 1)
        ),
        format!("# A\n\n{PICTURE}"),
        format!("5\n4\n{}", MATRIX.replace(' ', "")),
        format!("Maze,,,,\n4,5,,,\n{commas},,,,\n"),
        format!("0,1,2,3,4\n{commas}"),
        format!(
            ",0,1,2,3,4\n{}",
            String::from_iter(
                commas
                    .lines()
                    .enumerate()
                    .map(|(row, line)| format!("{row},{line}\n"))
            )
        ),
        each_line(&commas, |line| format!("{line},")),
        each_line(&commas, |line| {
            format!("\"{}\"", line.replace(',', "\",\""))
        }),
        format!(
            "int maze[4][5] = {{\n{}}};\n",
            each_line(&commas, |line| format!("  {{{line}}}, // row 1"))
        ),
        format!("[[{}]]", commas.trim().replace('\n', "],[")),
        format!(
            "maze = [\n{}]\n",
            each_line(PICTURE, |line| format!("    '{line}',"))
        ),
        format!("Maze [level 2]\n{PICTURE}"),
        format!("5 4\n{PICTURE}"),
        PICTURE.replace('#', "█"),
        PICTURE.replace(' ', "."),
        PICTURE.replace(' ', "0"),
        spelt(" "),
        spelt(","),
        PICTURE.into(),
    ];
    for layout in layouts {
        assert_eq!(maze(&layout).grid, maze(MATRIX).grid, "{layout}");
    }
}

#[test]
fn doubtful_files_are_refused_with_line_cause_and_remedy() {
    let cases = [
        (
            "1 0 1\n1 0\n1 0 1\n",
            "line 2: this row has 2 cells and others have 3",
        ),
        ("1 0 1 1\n1 0 1 1\n1 0 1\n", "line 3: this row has 3 cells"),
        ("101\n1011\n1011\n", "line 1: this row has 3 cells"),
        (
            "1 0 1\n1 0 1\n\n1 0 1\n1 0 1\n",
            "line 3: an empty line splits",
        ),
        (
            "1 0 1\n1 7 1\n1 0 1\n",
            "line 2: \"7\" is an unknown symbol (it has \"1\" ×6, \"0\" ×2, \"7\" ×1): name the wall symbols with --wall",
        ),
        (
            "NaN,0,1,1,1\n1,0,1,1,1\n1,0,1,1,1\n",
            "line 1: \"NaN\" is an unknown symbol",
        ),
        ("1 3 1\n1 3 1\n", "\"3\" is an unknown symbol"),
        ("#####\n#**S#\n#G###\n", "second kind of wall"),
        ("#S##\n#..\n##G#\n", "line 2: this row has 3 cells"),
        (
            "0 1\n3 3\n1 0 1 1\n1 0 0 1\n1 1 0 1\n",
            "give both --start and --goal",
        ),
        (
            "4\n1 0 1 1\n1 0 0 1\n1 1 0 1\n1 1 0 1\n0 1 3 2\n",
            "give both --start and --goal",
        ),
        (
            "start: 0, 1\n1 0 1\n1 0 1\n",
            "give both --start and --goal",
        ),
        (
            "+--+--+\n|     |\n+--+--+\n|  |",
            "line 4: the drawing is cut off",
        ),
        (
            "+--+--+\n|   | |\n+--+--+\n",
            "line 2: a | stands between two posts",
        ),
        (
            "type octile\nheight 99999\nwidth 99999\nmap\n..\n",
            "line 2: 99999x99999 is too large",
        ),
        (
            "type octile\nheight 3\nwidth 2\nmap\n..\n",
            "the height is 3 and the map has 1 rows",
        ),
        ("\0\x01\x02\x03\0\0", "binary file"),
        ("", "no maze in it"),
    ];
    for (text, cause) in cases {
        assert!(refusal(text).contains(cause), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn open_edges_are_kept_if_a_header_counts_them_and_noted_if_not() {
    for text in ["S#E \n #  \n    \n", "S,X,E,\n,X,,\n,,,\n"] {
        assert_eq!(
            maze(format!("3 4\n{text}")).grid.size(),
            Size::new(3, 4).unwrap()
        );
        assert!(
            maze(text)
                .notes
                .concat()
                .contains("unless a header says 3 4")
        );
    }
}

#[test]
fn ends_come_from_marks_or_openings() {
    let at = Square::new;
    let cases = [
        ("1 2 1\n0 0 3\n", vec![at(1, 2)], vec![at(2, 3)]),
        (
            "#a#s#\n#   #\n#f###\n",
            vec![at(1, 2), at(1, 4)],
            vec![at(3, 2)],
        ),
        ("%%%%\n%P %\n% .%\n%%%%\n", vec![at(2, 2)], vec![at(3, 3)]),
        ("1111\n0001\n0101\n", vec![at(2, 1)], vec![at(3, 3)]),
        ("111\n000\n111\n", vec![at(2, 1)], vec![]),
        ("####\n....\n####\n", vec![at(2, 1)], vec![at(2, 4)]),
        (
            "+  +--+\n|     |\n+--+  +\n|      \n+--+--+\n",
            vec![at(1, 1)],
            vec![at(2, 2)],
        ),
    ];
    for (text, starts, goal) in cases {
        assert_eq!(ends(&maze(text)), (starts, goal), "{text}");
    }
    assert!(
        maze("####\n# #\n####\n")
            .default_starts(&mut Vec::new())
            .unwrap_err()
            .contains("row is short")
    );
}

#[test]
fn the_micromouse_formats_agree_with_a_drawing() {
    // The outer wall, and one more to the east of the bottom left cell.
    let walls = |x: u8, y: u8| {
        [
            y == 15,
            x == 15 || (x, y) == (0, 0),
            y == 0,
            x == 0 || (x, y) == (1, 0),
        ]
        .map(u8::from)
    };
    let cells = || (0..16).flat_map(|x| (0..16).map(move |y| (x, y, walls(x, y))));
    let mut maz: Vec<u8> = cells()
        .map(|(_, _, [n, e, s, w])| n + 2 * e + 4 * s + 8 * w)
        .collect();
    let num: String = cells()
        .map(|(x, y, [n, e, s, w])| format!("{x} {y} {n} {e} {s} {w}\n"))
        .collect();
    assert!(
        maze(&maz)
            .grid
            .has_thin_wall(Square::new(16, 1), crate::grid::Side::Right)
    );
    assert_eq!(maze(&num).grid, maze(&maz).grid);
    assert_eq!(
        maze(writers::drawing(&maze(&maz).grid)).grid,
        maze(&maz).grid
    );
    assert_eq!(
        ends(&maze(&num)),
        (
            vec![Square::new(16, 1)],
            [(8, 8), (8, 9), (9, 8), (9, 9)]
                .map(|(row, col)| Square::new(row, col))
                .into()
        )
    );
    maz[0] ^= 2;
    assert!(refusal(&maz).contains("disagree"));
    assert!(refusal(&num[..num.len() - 14]).contains("255 cells"));
}

#[test]
fn images_lose_their_margin_and_are_refused_if_cut_off() {
    let inner = maze(MATRIX).grid;
    let framed = Grid::from_fn(Size::new(8, 9).unwrap(), |at| {
        !inner.size().contains(at.shifted((-2, -2))) || inner.is_open(at.shifted((-2, -2)))
    });
    let png = writers::image(&framed, ImageFormat::Png);
    for format in [
        ImageFormat::Png,
        ImageFormat::Bmp,
        ImageFormat::Gif,
        ImageFormat::Jpeg,
    ] {
        let bytes = writers::image(&framed, format);
        assert_eq!(maze(&bytes).grid, inner, "{format:?}");
        assert!(
            refusal(&bytes[..bytes.len() * 2 / 3]).contains("cut off"),
            "{format:?}"
        );
    }
    assert!(
        read(
            &png,
            &Hints {
                squares_typed: true,
                ..Hints::default()
            }
        )
        .is_err()
    );
}

fn mutated() -> impl Strategy<Value = Vec<u8>> {
    let png = writers::image(&maze(MATRIX).grid, ImageFormat::Png);
    let texts = [
        MATRIX,
        PICTURE,
        DRAWING,
        "m = [[1,0],[0,1]]",
        "height 1\nwidth 2\nmap\n.@\n",
        "0 0 1 1 1 1\n",
        "0 a.map 2 1 0 0 1 0 1\n",
    ];
    let samples = prop::sample::select(Vec::from_iter(
        texts.map(Vec::from).into_iter().chain([png]),
    ));
    let bytes = prop_oneof![
        any::<u8>(),
        prop::sample::select(&b"0129 ,;\n\r\t+-|o#[]{}=\"/Sx"[..])
    ];
    (
        samples,
        prop::collection::vec(
            (
                any::<prop::sample::Index>(),
                0..3_usize,
                prop::option::of(bytes),
            ),
            0..8,
        ),
    )
        .prop_map(|(mut sample, edits)| {
            for (place, cut, byte) in edits {
                let at = place.index(sample.len() + 1);
                sample.splice(at..(at + cut).min(sample.len()), byte);
            }
            sample
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_give_a_grid_or_a_refusal(bytes in prop_oneof![mutated(), any::<Vec<u8>>()]) {
        let _ = Scenario::read(&bytes);
        match read(&bytes, &Hints::default()) {
            Ok(maze) => {
                let starts = maze.default_starts(&mut Vec::new()).unwrap_or_default();
                let goal = maze.default_goal(&starts, &mut Vec::new()).map_or(Vec::new(), |goal| goal.squares);
                prop_assert!(starts.iter().chain(&goal).all(|&square| maze.grid.is_open(square)));
            }
            Err(refusal) => prop_assert!(!refusal.to_string().is_empty()),
        }
    }

    #[test]
    fn generated_mazes_read_back_the_same(
        kind in prop::sample::select(&[Kind::Perfect, Kind::Braided, Kind::Rooms, Kind::Obstacles][..]),
        (rows, cols, seed) in (3..24_usize, 3..24_usize, any::<u64>()),
    ) {
        let grid = generate(kind, Size::new(rows, cols).unwrap(), seed, 0.3);
        let files = [writers::picture(&grid).into(), writers::matrix(&grid).into(), writers::image(&grid, ImageFormat::Png)];
        for file in files {
            prop_assert_eq!(&maze(file).grid, &grid);
        }
    }
}
