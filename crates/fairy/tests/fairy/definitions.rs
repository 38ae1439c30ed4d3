use tabiya_fairy::{Catalog, Color, DefinitionError, VariantError};

use crate::support::{at, chess_with, child_of, moves, try_chess_with};

fn refusal(keys: &str) -> String {
    try_chess_with(keys).unwrap_err().to_string()
}

fn catalog(text: &str) -> Catalog {
    Catalog::parse("t.ini", text).unwrap()
}

#[test]
fn built_in_variants_load_without_warnings() {
    let catalog = Catalog::built_in();
    let check = |name| assert_eq!(catalog.variant(name).unwrap().warnings(), [], "{name}");
    assert_eq!(catalog.names().map(check).count(), 13);
}

#[test]
fn layout_of_the_file_changes_nothing() {
    let plain = "[a:chess]\ncustomPiece1 = n:C\npromotionPieceTypes = nq\n";
    let expected = catalog(plain).variant("a").unwrap();
    for text in [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        plain.replace('\n', "\r"),
        plain.replace("nq", "\"nq\""),
        plain.replace('\n', " # why ; not\n\n; more\n\t"),
        plain.replace(' ', "\u{a0}"),
        "  [ a : Chess ]  \npromotionpiecetypes=N, Q\nCustomPiece1\t=\tn : C".into(),
    ] {
        let catalog = catalog(&text);
        assert_eq!(catalog.faults(), []);
        assert_eq!(catalog.variant("A").unwrap().pieces(), expected.pieces(), "{text:?}");
    }
}

#[test]
fn unsupported_rule_is_refused_by_name_unless_it_is_off() {
    assert_eq!(refusal("wallingRule = duck"), "t.ini:2: wallingRule: walls are not supported");
    assert!(refusal("gating = true").contains("gating"));
    assert!(refusal("enclosingDrop = reversi").contains("enclosing drops"));
    assert!(refusal("blastOnCapture = true").contains("inherit from atomic"));
    assert!(refusal("startFen = k*6/8/8/8/8/8/8/K7").contains("walls"));
    let harmless = "gating = false|wallingRule = none|pieceToCharTable = PN..K|pocketSize = 6";
    assert_eq!(chess_with(harmless).start().legal_moves().len(), 20);
}

#[test]
fn error_names_the_line_the_key_and_the_cause() {
    for (keys, message) in [
        ("|castlin = false", "t.ini:3:1: castlin: there is no such key; did you mean castling?"),
        ("castling = no", "t.ini:2:12: castling: \"no\" is not true or false"),
        ("castling", "t.ini:2: \"castling\" is not of the form key = value"),
        ("maxFile = 13", "t.ini:2:11: maxFile: \"13\" is not a file from a to l, or from 1 to 12"),
        ("maxRank = 11", "t.ini:2:11: maxRank: \"11\" is not a rank from 1 to 10"),
        ("flagRegion = *9", "t.ini:2:14: flagRegion: \"*9\" is not on a board of 8 by 8"),
        ("fers = x|wazir = x", "t.ini:3:9: wazir: the letter x is already used by fers"),
        ("customPiece26 = x:N", "t.ini:2:1: customPiece26: custom pieces go from"),
        ("promotionPieceTypes = qz", "t.ini:2:24: promotionPieceTypes: no piece has the letter z"),
        ("promotionPieceTypes = k", "t.ini:1: nothing can promote to the king"),
        ("mobilityRegionWhiteFers = *1", "t.ini:2:1: mobilityRegionWhiteFers: the key must end in"),
    ] {
        assert!(refusal(keys).starts_with(message), "{}", refusal(keys));
    }
}

#[test]
fn start_position_must_fit_the_board_and_the_pieces() {
    assert_eq!(
        refusal("maxFile = 10"),
        "t.ini:1: startFen: in the inherited start position, rank 8 has 8 squares, but the board has 10 files"
    );
    assert!(
        refusal("startFen = k7/K7")
            .ends_with("2:17: startFen: there are 2 ranks, but the board has 8")
    );
    assert!(refusal("bishop = -").ends_with("no piece has the letter 'b'"));
    assert!(refusal("startFen = k7/8/8/8/8/8/8/K7[N] w").contains("pieceDrops is off"));
}

#[test]
fn faulty_variant_spoils_only_itself_and_its_heirs() {
    let catalog =
        catalog("[heir:bad]\n[bad:chess]\ngating = true\n[good:chess]\n[broken\ngating = true");
    assert!(catalog.variant("good").is_ok());
    assert!(catalog.variant("heir").unwrap_err().to_string().starts_with("t.ini:3: gating"));
    assert_eq!(catalog.faults().iter().map(|fault| fault.line).collect::<Vec<_>>(), [5]);
}

#[test]
fn inheritance_must_end() {
    let catalog = catalog("[a:b]\n[b:a]\n[c:c]\n[d:nowhere]\n[e:amazons]");
    let error = |name| catalog.variant(name).unwrap_err().to_string();
    assert_eq!(error("a"), "t.ini:2:4: inheritance goes in a circle: a : b : a");
    assert!(error("c").ends_with("c : c"));
    assert!(error("d").contains("\"nowhere\" is not in this file"));
    assert!(error("e").contains("needs walls"));
}

#[test]
fn file_may_redefine_a_built_in_variant_without_changing_the_others() {
    let catalog = catalog("[chess:chess]\ndoubleStep = false\n[mine:chess]");
    let first_moves = |name| catalog.variant(name).unwrap().start().legal_moves().len();
    assert_eq!(["chess", "mine", "3check"].map(first_moves), [12, 12, 20]);
}

#[test]
fn piece_keeps_its_roles_under_a_new_letter_and_does_not_pass_them_on_with_the_old() {
    let promotions = |keys: &str| moves(&at(&chess_with(keys), "7k/P7/8/8/8/8/8/K7 w - -"), "a7");
    let start = "|startFen = 7k/P7/8/8/8/8/8/K7";
    assert_eq!(promotions(&format!("queen = d{start}")), "a7a8b a7a8d a7a8n a7a8r");
    assert_eq!(promotions("amazon = q"), "a7a8b a7a8n a7a8r");
    assert_eq!(promotions("customPiece1 = p:fmWfcF"), "a7a8");
}

#[test]
fn role_that_stays_with_a_replaced_piece_is_warned_of() {
    let warnings =
        |keys| chess_with(keys).warnings().iter().map(|it| it.message.clone()).collect::<Vec<_>>();
    assert_eq!(
        warnings("amazon = q"),
        ["amazon can be promoted to only if promotionPieceTypes lists q"]
    );
    assert_eq!(warnings("amazon = q|promotionPieceTypes = r"), [""; 0]);
}

#[test]
fn every_parent_can_be_inherited_without_warnings() {
    let headers = include_str!("../../src/definition/parents.ini")
        .lines()
        .filter_map(|it| it.strip_prefix('['));
    let names = headers.filter_map(|header| header.split([':', ']']).next());
    assert_eq!(names.map(|name| assert_eq!(child_of(name).warnings(), [], "{name}")).count(), 16);
}

#[test]
fn older_keys_say_what_the_present_ones_do() {
    let fen = "4k3/8/1P6/8/8/2P5/8/P3K2N w - -";
    let legal = |keys, from| moves(&at(&chess_with(keys), fen), from);
    assert_eq!(legal("promotionRank = 7|promotionPieceTypes = q", "b6"), "b6b7q");
    assert_eq!(legal("promotionRegion = *8|promotionRank = 7", "b6"), "b6b7");
    assert_eq!(legal("doubleStepRank = 3", "c3"), "c3c4 c3c5");
    assert_eq!(legal("doubleStepRankMin = 1", "a1"), "a1a2 a1a3");
    let knights = chess_with("castlingRookPiece = n");
    assert_eq!(moves(&at(&knights, "4k3/8/8/8/8/8/8/4K2N w K -"), "e1g"), "e1g1");
    assert_eq!(chess_with("whiteFlag = d4 e4").flag_region(Color::White).count(), 2);
}

#[test]
fn narrower_key_wins_whatever_the_order() {
    let variant = chess_with("promotionPieceTypesWhite = n|promotionPieceTypes = q");
    assert_eq!(moves(&at(&variant, "7k/P7/8/8/8/8/8/K7 w - -"), "a7"), "a7a8n");
}

#[test]
fn likely_slips_are_warned_of() {
    let warning = |keys| chess_with(keys).warnings()[0].to_string();
    assert!(warning("customPiece1 = d:BN").ends_with("never appears; put d in startFen"));
    assert!(warning("nMoveRule = 1|nMoveRule = 2").ends_with("replaces the value on line 2"));
    assert!(warning("maxRank = 4|startFen = k7/p7/P7/K7").contains("White's pawns never promote"));
    assert!(warning("promotionPieceTypes =").ends_with("promotionPieceTypes is empty"));
    assert!(warning("checkCounting = true").contains("1+1 is assumed"));
}

#[test]
fn input_past_the_limits_is_refused() {
    let error = |text: &str| Catalog::parse("t.ini", text).unwrap_err().message;
    assert!(error("# nothing").contains("no variant here"));
    assert!(error("pawn = p").contains("before any header"));
    assert!(error(&"#".repeat(Catalog::MAX_BYTES + 1)).contains("over 4 MB"));
    assert!(error(&"[a]\n".repeat(Catalog::MAX_VARIANTS + 1)).contains("2000 variants"));
    let chain: String = (0..200).map(|it| format!("[v{it}:v{}]\n", it + 1)).collect();
    assert!(catalog(&chain).variant("v0").unwrap_err().to_string().contains("100 ancestors"));
}

#[test]
fn taller_board_with_the_regions_of_chess_is_warned_of() {
    let tall =
        "[tall:chess]\nmaxRank = 10\nstartFen = 4k3/pppppppp/8/8/8/8/8/8/PPPPPPPP/4K3 w - - 0 1\n";
    let warnings = |text: &str| {
        Catalog::parse("tall.ini", text).unwrap().variant("tall").unwrap().warnings().to_vec()
    };
    let [promotion, double_step] = &warnings(tall)[..] else { panic!("{:?}", warnings(tall)) };
    assert!(promotion.message.contains("promotionRegionWhite = *10"));
    assert!(double_step.message.contains("doubleStepRegionBlack"));
    assert_eq!(
        warnings(&format!("{tall}promotionRegionWhite = *10\ndoubleStepRegionBlack = *9")),
        []
    );
}

/// The line that a complaint is about, with « and » round the characters that it marks.
fn marked(text: &str, error: &DefinitionError) -> String {
    let mut line: Vec<char> = text.lines().nth(error.line - 1).unwrap().chars().collect();
    let start = error.column.unwrap() - 1;
    line.insert(start + error.length, '»');
    line.insert(start, '«');
    line.into_iter().collect()
}

#[test]
fn wrong_characters_are_marked_in_every_kind_of_value() {
    for line in [
        "castling = «ture»",
        "  «castlign» = true",
        "nMoveRule = 5«o»",
        "nMoveRule = «99999»",
        "nMoveRule =«»",
        "maxRank = 1«x»",
        "castlingKingFile = «z»",
        "stalemateValue = “«lose»”",
        "flagRegion = d4,\u{a0}e4 «e44» d5",
        "promotionPieceTypes = nb, r«é»q",
        "extinctionPieceTypes = * q«z»",
        "pieceValueMg = p : 100 n:3«O»0",
        "pieceValueMg = p:100 «z»:300",
        "pieceValueMg = p:100 «n300»",
        "promotedPieceType = n:q b:«z»",
        "customPiece1 = «dd»:BN",
        "customPiece1 = d:B«X»N",
        "knight = n:«C»",
        "startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBN«X» w",
        "startFen = 4k3/8/8/8/8/8/8/4K3«RR» w",
        "startFen = 4k3/«7»/8/8/8/8/8/4K3 w",
        "startFen = 4k3/8/8/8/8/8/8/4K3«/8» w",
        "startFen = 4k3/8/8/8/8/8/4K3«» w",
        "startFen = 4k3/8/8/8/8/8/8/K3«K»3 w",
        "startFen = 4k3/8/8/8/8/8/8/«+»N3K3 w",
        "startFen = 4k3/8/8/8/8/8/8/4K3[«N»] w",
        "startFen = 4k3/8/8/8/8/8/8/4K3 «x»",
        "startFen = 4k3/4R3/8/8/8/8/8/4K3 «w»",
        "startFen = 4k3/8/8/8/8/8/8/4K3 w K«X»q",
        "startFen = 4k3/8/8/8/8/8/8/4K3 w - «e9»",
        "startFen = 4k3/8/8/8/8/8/8/4K3 w - - 0 «l»",
        "[t:«chass»]",
    ] {
        let header = if line.starts_with('[') { "" } else { "[t:chess]\n" };
        let text = format!("{header}{}", line.replace(['«', '»'], ""));
        let Err(VariantError::Faulty(error)) = catalog(&text).variant("t") else {
            panic!("{line}")
        };
        assert_eq!(marked(&text, &error), line);
    }
}

#[test]
fn wrong_character_of_a_name_and_a_dropped_right_are_marked() {
    let text = "[my game:chess]\n[t:chess]\nstartFen = r3k2r/8/8/8/8/8/8/4K2R w KQkq";
    let catalog = catalog(text);
    assert_eq!(marked(text, &catalog.faults()[0]), "[my« »game:chess]");
    assert!(marked(text, &catalog.variant("t").unwrap().warnings()[0]).ends_with(" K«Q»kq"));
}

#[test]
fn start_without_a_king_is_warned_of_unless_extinction_decides() {
    let warnings = |keys: &str| {
        Vec::from_iter(chess_with(keys).warnings().iter().map(|it| it.message.clone()))
    };
    let start = "startFen = 4k3/8/8/8/8/8/PPPPPPPP/8 w - -";
    assert_eq!(warnings(start), ["White has no king, and so cannot be mated; put K in startFen"]);
    assert_eq!(
        warnings(&format!("{start}|extinctionValue = loss|extinctionPieceTypes = *")),
        [""; 0]
    );
}
