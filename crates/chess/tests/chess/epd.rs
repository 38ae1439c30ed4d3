use tabiya_chess::epd::{ReadError, Reader};
use tabiya_chess::{Epd, EpdError, Variant};

const ROOKS: &str = "4k3/8/8/8/8/8/8/R3K2R w KQ -";

fn epd(operations: &str) -> Epd {
    format!("{ROOKS} {operations}").parse().unwrap()
}

#[test]
fn best_moves_may_be_parted_by_commas() {
    for operations in
        ["bm Ra8+, O-O;", "bm Ra8,O-O", "BM Ra8 O-O;", "bm Ra8; bm O-O;", "bm \"Ra8 O-O\";"]
    {
        assert_eq!(epd(operations).moves("bm").unwrap().len(), 2, "{operations}");
    }
}

#[test]
fn strings_keep_their_semicolons_and_quotes() {
    assert_eq!(epd(r#"id "a; \"b\""; c0 x;"#).text("id").unwrap(), r#"a; "b""#);
    assert_eq!(epd("id “a; b”;").text("id").unwrap(), "a; b");
    assert_eq!(format!("{ROOKS} id \"a").parse::<Epd>(), Err(EpdError::OpenQuote));
}

#[test]
fn counters_come_from_fields_or_operations() {
    assert_eq!(epd("7 12 ;D1 26").position, epd("hmvc 7; fmvn 12;").position);
    assert_eq!(epd("7 12 ;D1 26").text("D1").unwrap(), "26");
}

#[test]
fn mate_distance_is_read_in_both_spellings() {
    assert_eq!(
        (epd("dm 3;").mate(), epd("bm #-2;").mate(), epd("").mate()),
        (Some(3), Some(-2), None)
    );
    assert_eq!(epd("bm #2;").moves("bm"), Ok(vec![]));
}

#[test]
fn stray_dashes_are_skipped() {
    for operations in ["- bm O-O;", "- - - bm O-O;", "- 0 1 bm O-O", "0 1 - bm O-O; -", "bm O-O -;"]
    {
        let read = epd(operations);
        assert_eq!(
            (read.position, read.moves("bm")),
            (epd("").position, epd("bm O-O").moves("bm"))
        );
    }
    assert_eq!(epd("- 7 12").position, epd("7 12").position);
}

#[test]
fn field_with_no_opcode_is_kept_as_a_comment() {
    let read = epd("bm #3; ep; 00:00;");
    assert_eq!((read.mate(), read.text("c0").unwrap()), (Some(3), "00:00".into()));
    assert_eq!(epd("c0 a; 1-0").text("c1").unwrap(), "1-0");
    assert_eq!(read.to_string().parse(), Ok(read));
    assert_eq!(format!("{ROOKS} 0 1 2").parse::<Epd>(), Err(EpdError::Opcode("2".into())));
}

#[test]
fn written_line_reads_back_the_same() {
    let line = format!(r#"{ROOKS} bm Ra8+ O-O; id "a; \"b\" \\"; noop; hmvc 7; fmvn 12;"#);
    assert_eq!(line.parse::<Epd>().unwrap().to_string(), line);
}

#[test]
fn files_read_alike_in_every_encoding_and_line_ending() {
    let clean = format!("# suite\n{ROOKS} id \"Réti\";\n\n{ROOKS} bm O-O;");
    let read = |bytes: &[u8]| {
        Reader::new(bytes, Variant::Standard).map(Result::unwrap).collect::<Vec<_>>()
    };
    let expected = read(clean.as_bytes());
    assert_eq!(expected.iter().map(|record| record.0).collect::<Vec<_>>(), [2, 4]);
    let marked = format!("\u{feff}{clean}");
    for bytes in [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.chars().map(|c| c as u8).collect(),
        clean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.clone().into_bytes(),
    ] {
        assert_eq!(read(&bytes), expected);
    }
}

#[test]
fn endless_line_is_refused_and_ends_the_reading() {
    let records: Vec<_> = Reader::new(std::io::repeat(b'x'), Variant::Standard).collect();
    assert!(matches!(records[..], [Err(ReadError::Line { line: 1, fault: EpdError::TooLong })]));
}
