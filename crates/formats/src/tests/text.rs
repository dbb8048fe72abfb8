//! The many ways to write one maze as text, and the files that are too ambiguous to read.

use gridsweep_solve::grid::{Numbering, Size, Square};

use super::samples::{DRAWING, MATRIX, PICTURE, each_line, hints_after, maze, refusal};
use crate::{Costs, Hints, Layout, read, read_pairs};

#[test]
fn text_reads_the_same_however_it_was_saved() {
    for text in [MATRIX, PICTURE, DRAWING] {
        let variants = [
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
        for variant in variants {
            assert_eq!(maze(&variant).grid, maze(text).grid, "{variant:?}");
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
fn ambiguous_files_are_refused_with_line_cause_and_remedy() {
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
            "line 2: \"7\" is an unknown symbol (it has \"1\" ×6, \"0\" ×2, \"7\" ×1): if it is the goal, give --goal-mark 7",
        ),
        (
            "NaN,0,1,1,1\n1,0,1,1,1\n1,0,1,1,1\n",
            "line 1: \"NaN\" is an unknown symbol",
        ),
        ("1 3 1\n1 3 1\n", "\"3\" is an unknown symbol"),
        ("#####\n#**S#\n#G###\n", "second kind of wall"),
        ("#S##\n#..\n##G#\n", "line 2: this row has 3 cells"),
        (
            "1 2 1\n0 0 0\n1 0 2\n",
            "if it is a wall, give --wall 1 --wall 2",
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
fn numbers_that_could_be_coordinates_make_the_ends_unclear() {
    for text in [
        "0 1\n3 3\n1 0 1 1\n1 0 0 1\n1 1 0 1\n",
        "4\n1 0 1 1\n1 0 0 1\n1 1 0 1\n1 1 0 1\n0 1 3 2\n",
        "start: 0, 1\n1 0 1\n1 0 1\n",
    ] {
        assert!(maze(text).unclear_ends.is_some(), "{text}");
    }
}

/// The size of the grid under each remedy of a file's refusal.
fn sizes_of_readings(text: &str, hints: &Hints) -> Vec<String> {
    let refusal = read(text.as_bytes(), hints).expect_err(text);
    let mut sizes = Vec::new();
    for remedy in refusal.remedies() {
        let mut hints = hints.clone();
        hints = hints_after(
            remedy,
            Hints {
                layout: Layout::default(),
                ..hints
            },
        );
        sizes.push(
            read(text.as_bytes(), &hints)
                .unwrap()
                .grid
                .size()
                .to_string(),
        );
    }
    sizes
}

#[test]
fn blanks_that_would_open_a_way_are_floor_if_a_header_counts_them_and_refused_if_not() {
    for text in [
        "S#E \n #  \n    \n",
        "    \nS#E \n #  \n",
        "S,X,E,\n,X,,\n,,,\n",
    ] {
        assert_eq!(
            maze(format!("3 4\n{text}")).grid.size(),
            Size::new(3, 4).unwrap()
        );
        assert_eq!(sizes_of_readings(text, &Hints::default()), ["3x4"]);
    }
}

#[test]
fn a_winding_corridor_is_one_maze_and_two_walled_ones_can_be_joined() {
    let serpentine = "S....\n####.\n.....\n.####\n.....\n####.\n.....\n.####\n....G\n";
    for text in [
        serpentine.into(),
        each_line(serpentine, |line| line.replace('.', " ").trim_end().into()),
    ] {
        assert_eq!(maze(&text).grid.open_count(), 29, "{text}");
    }
    let twice = format!("{PICTURE}\n{PICTURE}");
    assert!(refusal(&twice).contains("line 5: the file seems to hold several mazes"));
    assert_eq!(sizes_of_readings(&twice, &Hints::default()), ["9x5"]);
}

#[test]
fn a_row_or_a_column_that_could_be_labels_is_refused_with_both_readings() {
    let costs = Hints {
        costs: Some(Costs::Numbers),
        ..Hints::default()
    };
    for (text, hints, sizes) in [
        ("0,1,2,3\n9,4,7,3\n2,4,9,5\n", &costs, ["2x4", "3x4"]),
        ("2 2\n1 5\n3 4\n", &costs, ["2x2", "3x2"]),
        ("0,9,4\n1,2,4\n2,6,8\n", &costs, ["3x2", "3x3"]),
        ("0,1,2\n1,0,1\n1,0,1\n", &Hints::default(), ["2x3", "3x3"]),
    ] {
        assert_eq!(sizes_of_readings(text, hints), sizes, "{text}");
    }
    assert_eq!(read(b"1,2,3\n4,5,6\n", &costs).unwrap().grid.rows(), 2);
}

#[test]
fn pairs_come_in_many_layouts_and_lose_no_line() {
    let pairs = |text: &str| read_pairs(text.as_bytes(), Numbering::FromOne, &Layout::default());
    let both = [[(1, 2), (3, 4)], [(5, 6), (7, 8)]]
        .map(|pair| pair.map(|(row, col)| Square::new(row, col)));
    for text in [
        "1 2 3 4\n5 6 7 8 # the far one\n",
        "2\n1,2 3,4\n5,6 7,8\n",
        "1.0,2.0,3.0,4.0\n5.0,6.0,7.0,8.0\n",
        "My pairs\n(1, 2) (3, 4)\n(5, 6) (7, 8)\n",
        ",r1,c1,r2,c2\n0,1,2,3,4\n1,5,6,7,8\n",
    ] {
        assert_eq!(pairs(text), Ok(both.into()), "{text}");
    }
    for (text, cause) in [
        ("l 2 3 4\n5 6 7 8\n", "line 1: \"l 2 3 4\" is not a pair"),
        ("NA,2,3,4\n5,6,7,8\n", "line 1"),
        ("r1,r2,c1,c2\n1,2,3,4\n", "--columns 1,3,2,4"),
        ("x1,y1,x2,y2\n1,2,3,4\n", "--columns 2,1,4,3"),
    ] {
        let refusal = pairs(text).expect_err(text).to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn empty_cells_at_the_edge_are_floor_unless_a_wall_shuts_them_out() {
    for (sheet, matrix) in [
        ("S,,1,\n1,,1,G\n,,,\n", "S,0,1,0\n1,0,1,G\n0,0,0,0\n"),
        (",,,\nS,1,G,\n,1,,\n", "0,0,0,0\nS,1,G,0\n0,1,0,0\n"),
        ("S,,\n1,1,\n,,\n,1,1\n,,G\n", "S00\n110\n000\n011\n00G\n"),
        ("1, ,1,1\n1, , ,1\n1,1, ,1\n", "1011\n1001\n1101\n"),
        ("\"1\",\"\",\"1\"\n\"1\",\"\",\"1\"\n", "101\n101\n"),
        (
            ",,,,,\n,1,,1,1,\n,1,,,1,\n,1,1,,1,\n,,,,,\n",
            "1011\n1001\n1101\n",
        ),
    ] {
        assert_eq!(maze(sheet).grid, maze(matrix).grid, "{sheet}");
    }
}

#[test]
fn a_small_box_drawing_keeps_the_rows_and_columns_that_no_wall_parts() {
    let posts = maze("+-+-+-+\n|S|   |\n+ + + +\n|   |G|\n+-+-+-+\n").grid;
    for middle in ["│ ╵ ╷ │", "│ │ │ │"] {
        let boxes = format!("┌─┬───┐\n│S│   │\n{middle}\n│   │G│\n└───┴─┘\n");
        assert_eq!(maze(&boxes).grid, posts, "{boxes}");
    }
    let posts = maze("+-+-+\n|S  |\n+-+ +\n|G  |\n+-+-+\n").grid;
    assert_eq!(maze("┌───┐\n│S  │\n├─╴ │\n│G  │\n└───┘\n").grid, posts);
}

#[test]
fn a_matrix_of_only_true_is_read_as_booleans() {
    let hints = Hints {
        walls: vec!["false".into()],
        ..Hints::default()
    };
    let maze = read(b"true,true,true\nTrue,True,True\n", &hints).unwrap();
    assert_eq!(maze.grid.open_count(), 6);
}

#[test]
fn negative_heights_are_not_offered_as_walls() {
    let hints = Hints {
        costs: Some(Costs::Numbers),
        ..Hints::default()
    };
    let refusal = read(b"1.5,-2.25\n3.5,-0.75\n", &hints).unwrap_err();
    assert!(refusal.reason().contains("add a constant"), "{refusal}");
    assert!(refusal.remedies().is_empty(), "{refusal}");
}

#[test]
fn a_block_within_a_drawing_is_not_walked_through() {
    for (text, walls) in [
        ("+---+\n|S#.|\n|..G|\n+---+\n", 15),
        ("┌───┐\n│S█.│\n│..G│\n└───┘\n", 15),
        ("+---+\n|SX.|\n|..G|\n+---+\n", 15),
        (" ___\n|S#.|\n|..G|\n", 8),
    ] {
        let refusal = read(text.as_bytes(), &Hints::default()).expect_err(text);
        assert!(refusal.reason().contains("could be a wall"), "{refusal}");
        let [picture, drawing] = [0, 1].map(|index| {
            let hints = hints_after(&refusal.remedies()[index], Hints::default());
            read(text.as_bytes(), &hints).expect(text).grid
        });
        assert_eq!(
            picture.size().area() - picture.open_count(),
            walls,
            "{text}"
        );
        assert_eq!(drawing.open_count(), drawing.size().area(), "{text}");
    }
}

#[test]
fn a_tab_within_a_drawing_is_refused() {
    for text in [
        "+-+-+-+-+-+\n|S|\t|G|\n+-+-+-+-+-+\n",
        "┌───┬───┬───┐\n│ S\t│ G │\n└───┴───┴───┘\n",
    ] {
        assert!(refusal(text).contains("line 2: a tab"), "{text}");
    }
}

#[test]
fn underscores_can_have_lines_of_their_own() {
    let text = " __ __\n|S |G |\n    __\n|     |\n __ __\n";
    assert_eq!(maze(text).grid, maze(text.replace('_', "-")).grid);
}

#[test]
fn the_remedy_for_a_framed_picture_names_all_its_walls_and_not_its_floor() {
    let text = "┌────┐\n│S#█_│\n│___G│\n└────┘\n";
    let refusal = read(text.as_bytes(), &Hints::default()).unwrap_err();
    let hints = hints_after(&refusal.remedies()[0], Hints::default());
    assert_eq!(read(text.as_bytes(), &hints).unwrap().grid.open_count(), 6);
}
