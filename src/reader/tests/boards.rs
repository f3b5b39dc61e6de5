use super::samples::BOARD;
use super::*;

fn board(text: &str) -> Option<String> {
    found(text).filter(|it| it.kind == Kind::Board).map(|it| it.text)
}

#[test]
fn rows_are_read_as_people_write_them() {
    let on_lines = BOARD.replace('/', "\n");
    let spelt_out: String = on_lines.chars().flat_map(|sign| [sign, ' ']).collect();
    for text in [
        BOARD.replace('/', " "),
        BOARD.replace('/', " / "),
        BOARD.replace('/', "/\n"),
        format!("/{BOARD}/"),
        on_lines.replace('#', "X").replace('.', "_"),
        on_lines.replace('#', "x"),
        on_lines.replace('#', "G"),
        on_lines.replace("...", "…"),
        format!("|{}|", BOARD.replace('/', "|\n|")),
        format!("[\"{}\"]", BOARD.replace('/', "\", \"")),
        format!("4\n{on_lines}\n\nJT"),
        format!("Can you clear **{BOARD}**?"),
        format!("看这个{BOARD}谢谢"),
        spelt_out,
    ] {
        assert_eq!(board(&text).as_deref(), Some(BOARD), "{text}");
    }
    assert_eq!(board("tt........\nIIII..zz.G").unwrap(), "TT......../IIII..ZZ.#");
}

#[test]
fn a_blank_line_ends_a_board_unless_every_row_has_one() {
    for (rows, blank) in [("/", "\n\n"), ("\n", "\n\n"), ("\n", "\n \n\n"), ("\n\n", "\n\n\n\n")] {
        let written = BOARD.replace('/', rows);
        for other in ["__________\nAnn", "Ann\n_______________", "TILJSZO"] {
            let text = [&*written, &other.replace('\n', rows)].join(blank);
            assert_eq!(board(&text).as_deref(), Some(BOARD), "{text}");
        }
    }
    let broken = BOARD.replacen('/', "\n", 1).replacen('/', "\n\n", 1).replace('/', "\n");
    assert_eq!(board(&broken).unwrap(), "###.....##/###....###//###...####/###....###");
    for at in 10..BOARD.len() - 8 {
        let text = format!("{}\n\n{}", &BOARD[..at], &BOARD[at..]);
        assert_eq!(board(&text).as_deref(), Some(BOARD), "{text}");
    }
    assert_eq!(board("####....##\n\n__________\n\nAnn").unwrap(), "####....##");
}

#[test]
fn a_row_with_a_mistake_is_kept_for_the_check_to_name() {
    for row in ["###..?..##", "###....##", "###.....###", "###", "# # # . . ? . . # #"] {
        for rows in [[row, "####....##"], ["####....##", row]] {
            let read = board(&format!("Look:\n{}\nthanks", rows.join("\n"))).unwrap();
            assert_eq!(read.replace('/', ""), rows.concat().replace(' ', ""));
        }
    }
}

#[test]
fn a_queue_with_a_mistake_is_kept_too() {
    for pattern in [
        "I,[SX] *p4",
        "IOLJX\nT,*p4",
        "T,*p4\nIOLJX",
        "i,*p4\nt,*x4",
        "*p7\nioljszq",
        "i o l j s z t",
        "#Q=[I](T)SZO",
    ] {
        let found = found(&format!("```\n{pattern}\n```")).unwrap();
        assert_eq!((found.kind, &*found.text), (Kind::Pattern, pattern));
    }
}

#[test]
fn the_words_beside_a_pattern_are_no_pieces() {
    for text in ["So it is, *p4 still", "*p4 I think", "PC: *p4 solutions", "OK *p4, lol"] {
        assert_eq!(found(text).unwrap().text, "*p4", "{text}");
    }
    for pattern in ["I,*p4", "I,*!", "[SZ]!"] {
        for text in ["Look (_)!", "_!", "||_||", "看这个_谢谢"].map(|it| it.replace('_', pattern))
        {
            assert_eq!(found(&text).unwrap().text, pattern, "{text}");
        }
    }
}

#[test]
fn a_field_for_a_queue_takes_it_with_any_punctuation_but_takes_no_pattern() {
    let letters =
        |text| pieces_of(text).map(|it| String::from_iter(it.iter().map(|it| it.letter())));
    for text in ["tzilj", "T, Z, I, L, J.", "`TZILJ`", "\u{feff}#Q=[T](Z)ILJ"] {
        assert_eq!(letters(text).as_deref(), Some("TZILJ"), "{text}");
    }
    assert_eq!(["TQ", "[SZ]T", "T*", "IO #Q=[](T)"].map(letters), [const { None }; 4]);
}
