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
        spelt_out,
    ] {
        assert_eq!(board(&text).as_deref(), Some(BOARD), "{text}");
    }
    assert_eq!(board("tt........\nIIII..zz.G").unwrap(), "TT......../IIII..ZZ.#");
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
}
