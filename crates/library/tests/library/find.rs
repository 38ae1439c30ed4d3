use tabiya_chess::{Color, Position};
use tabiya_library::Query;

use crate::holding;

fn games() -> String {
    let games = [
        (
            "Carlsen, Magnus",
            "Anand,Viswanathan",
            "2008.01.20",
            "Corus",
            [2733, 2799],
            "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 0-1",
        ),
        (
            "Anand, V.",
            "CARLSEN, M",
            "2013.11.??",
            "Chennai",
            [2775, 2870],
            "1. e4 e5 2. Nf3 Nc6 3. Bc4 1/2-1/2",
        ),
        (
            "Hübner, Robert",
            "Van Wely, Loek",
            "1999.??.??",
            "Köln 2008 Magnus cup",
            [2600, 0],
            "1. d4 d5 1-0",
        ),
        ("Карпов, Анатолий", "Tal", "????.??.??", "?", [0, 0], "1. c4 *"),
        (
            "john",
            "john-smith",
            "2020.05.05",
            "Arena https://example.org/carlsen",
            [1500, 1400],
            "1. g3 1-0",
        ),
        (
            "Labourdonnais, Louis",
            "McDonnell, Alexander",
            "1834.??.??",
            "London",
            [0, 0],
            "1. b3 0-1",
        ),
    ];
    let game = |(round, (white, black, date, event, [own, other], moves)): (
        usize,
        (_, _, _, _, [u16; 2], _),
    )| {
        format!(
            "[Event \"{event}\"][Date \"{date}\"][Round \"{round}\"][White \"{white}\"][Black \"{black}\"]\
             [WhiteElo \"{own}\"][BlackElo \"{other}\"]\n\n{moves}\n\n"
        )
    };
    games.into_iter().enumerate().map(game).collect()
}

/// The rounds of the games that are found, the latest first.
fn rounds(query: Query) -> String {
    holding(&games()).find(&query, 0..99).unwrap().games.into_iter().map(|row| row.round).collect()
}

#[test]
fn words_match_in_any_order_case_accent_or_spacing() {
    let cases = [
        ("", "410253"),
        ("Carlsen Anand", "10"),
        ("anand 2008", "0"),
        ("2008", "02"),
        ("2013-11", "1"),
        ("  Magnus\u{a0} Carlsen ", "10"),
        ("Viswanathan Anand Carlsen", "10"),
        ("Carlsen McDonnell", ""),
        ("Carlsen–Anand", "10"),
        ("Carlsen v Anand", "10"),
        ("M.Carlsen", "10"),
        ("Huebner", "2"),
        ("Carlsen,M", "10"),
        ("Carlsen vs Anand", "10"),
        ("carl", "10"),
        ("Sicilian Defence", "0"),
        ("b90", "0"),
        ("B90-B99", "0"),
        ("b20-89", ""),
        ("C99–B90", "10"),
        ("2008-2013", "10"),
        ("1999.06-2008.01 1-0", "2"),
        ("2013-2008 B00-B99", "0"),
        ("1-0", "42"),
        ("½-½", "1"),
        ("HUBNER koln", "2"),
        ("Hu\u{308}bner", "2"),
        ("vanwely", "2"),
        ("karpov", "3"),
        ("КАРПОВ", "3"),
        ("tal", "3"),
        ("la bourdonnais mcdonnell", "5"),
        ("Carlsen Hübner", ""),
        ("' OR 1=1; --", ""),
        ("%", ""),
    ];
    for (words, expected) in cases {
        assert_eq!(rounds(Query { words: words.into(), ..Query::default() }), expected, "{words}");
    }
}

#[test]
fn player_is_one_person_by_whole_words() {
    let of =
        |name: &str, color| rounds(Query { player: Some(name.into()), color, ..Query::default() });
    assert_eq!(of("carlsen", None), "10");
    assert_eq!(of("Magnus Carlsen", None), "10");
    assert_eq!(of("M. Carlsen", None), "10");
    assert_eq!(of("Henrik Carlsen", None), "");
    assert_eq!(of("Carlsen", Some(Color::Black)), "1");
    assert_eq!(of("Carlsen Anand", None) + &of("carl", None) + &of("john", Some(Color::Black)), "");
    assert_eq!(of("John-Smith", Some(Color::Black)), "4");
}

#[test]
fn player_is_found_by_half_a_surname_and_namesakes_are_named() {
    let game = |(round, (white, black))| {
        format!("[Round \"{round}\"][White \"{white}\"][Black \"{black}\"]\n\n1. e4 *\n\n")
    };
    let pairs =
        [("Vachier-Lagrave", "Polgár, Judit"), ("Polgar, Susan", "Tal"), ("Polgar,Judit", "Tal")];
    let mut library = holding(&String::from_iter(pairs.into_iter().enumerate().map(game)));
    let mut names = |player: &str, color| {
        let query = Query { player: Some(player.into()), color, ..Query::default() };
        let found = library.find(&query, 0..0).unwrap().players;
        assert_eq!(library.explore(&Position::START, &query).unwrap().players, found);
        Vec::from_iter(found.iter().map(|it| format!("{} {}", it.name, it.games)))
    };
    assert_eq!(names("vachier", None), ["Vachier-Lagrave 1"]);
    assert_eq!(names("Vachier Lagrave", None), ["Vachier-Lagrave 1"]);
    assert_eq!(names("polgar", None), ["Polgár, Judit 2", "Polgar, Susan 1"]);
    assert_eq!(names("polgar", Some(Color::Black)), ["Polgár, Judit 1"]);
}

#[test]
fn date_with_unknown_parts_is_inside_any_period_that_it_may_be_in() {
    let between = |from: &str, to: &str| {
        rounds(Query { from: from.parse().ok(), to: to.parse().ok(), ..Query::default() })
    };
    assert_eq!(between("1999.01.01", "1999.12.31"), "2");
    assert_eq!(between("2013.11.09", "2013.11.22"), "1");
    assert_eq!(between("2013.12", "2019") + &between("2000.01.01", "2007"), "");
}

#[test]
fn ratings_dates_and_results_narrow_the_search() {
    let any = Query::default;
    assert_eq!(rounds(Query { min_rating: Some(2600), ..any() }), "10");
    assert_eq!(rounds(Query { max_rating: Some(2799), ..any() }), "40");
    assert_eq!(
        rounds(Query { from: "2008.01.20".parse().ok(), to: "2013".parse().ok(), ..any() }),
        "10"
    );
    assert_eq!(rounds(Query { to: "2007".parse().ok(), ..any() }), "25");
    assert_eq!(rounds(Query { result: "draw".parse().ok(), ..any() }), "1");
    assert_eq!(
        rounds(Query { player: Some("anand".into()), result: "win".parse().ok(), ..any() }),
        "0"
    );
    assert_eq!(
        rounds(Query { player: Some("anand".into()), result: "loss".parse().ok(), ..any() }),
        ""
    );
}

#[test]
fn row_shows_ratings_opening_and_length_and_pages_follow_on() {
    let found = holding(&games()).find(&Query::default(), 2..3).unwrap();
    let row = &found.games[0];
    assert_eq!((found.total, found.games.len()), (6, 1));
    assert_eq!(
        (row.ratings, &*row.eco, row.plies, &*row.result),
        ((Some(2733), Some(2799)), "B90", 10, "0-1")
    );
}

#[test]
fn senseless_or_huge_query_is_refused() {
    let queries = [
        Query { words: "a ".repeat(100), ..Query::default() },
        Query { color: Some(Color::White), ..Query::default() },
        Query { collection: Some("Other".into()), ..Query::default() },
    ];
    assert!(queries.iter().all(|query| holding("1. e4 *").find(query, 0..1).is_err()));
}
