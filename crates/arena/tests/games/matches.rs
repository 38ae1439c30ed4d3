use tabiya_arena::{
    BookFile, Contest, Format, Host, Hypothesis, Match, Model, Opening, Played, ResignRule, Rules,
    Settings, Sprt, Unit, Worker,
};

use crate::support::{finish, play, puppet, settings, unit};

const SHUFFLED: &str = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1";

fn prepare(settings: Settings) -> Match {
    Match::new(settings, &Host::default()).unwrap()
}

/// A match that the first engine wins in every game, with a test that soon says so.
fn one_sided() -> Settings {
    let mut settings = settings(&["strong", "weak"], 100);
    settings.engines[1].arguments = "'score=cp -900'".into();
    let moves = 1.try_into().unwrap();
    settings.adjudication.resign = Some(ResignRule::new(moves, 500));
    let mut test = Sprt::default();
    (test.elo1, test.model) = (200.0, Model::Logistic);
    settings.sprt = Some(test);
    settings
}

fn with_book(name: &str, text: &[u8], adjust: impl Fn(&mut BookFile)) -> Result<Match, String> {
    let folder = tempfile::tempdir().unwrap();
    let mut book = BookFile::new(folder.path().join(name));
    std::fs::write(&book.path, text).unwrap();
    adjust(&mut book);
    let mut settings = settings(&["a", "b"], 3);
    settings.book = Some(book);
    Match::new(settings, &Host::default()).map_err(|error| error.to_string())
}

fn openings(contest: &Match) -> Vec<String> {
    let text = |Opening { fen, moves }| fen.unwrap_or(moves.join(" "));
    contest.remaining().map(|index| text(contest.unit(index).opening)).collect()
}

tests! {
    fn round_robin_has_every_meeting_and_a_gauntlet_only_the_seeds() {
        let mut settings = settings(&["a", "b", "c", "d"], 2);
        let all = play(settings.clone());
        assert_eq!(all.games, 24);
        assert!(all.standings.iter().all(|one| one.against.values().map(|it| it.games()).eq([4; 3])));
        assert!(all.to_string().contains("Points against"));
        settings.format = Format::Gauntlet { seeds: 1 };
        let gauntlet = play(settings);
        assert_eq!((gauntlet.games, gauntlet.first.record.games()), (12, 12));
    }

    fn single_games_swap_colours_from_round_to_round() {
        let mut settings = settings(&["a", "b"], 3);
        settings.paired = false;
        let contest = prepare(settings);
        assert_eq!([0, 1, 2].map(|index| contest.unit(index).engines[0].name.clone()), ["a", "b", "a"]);
        let report = finish(contest, 1);
        assert_eq!((report.games, report.first.pentanomial), (3, None));
    }

    fn test_stops_at_the_same_pair_however_the_work_is_shared() {
        let alone = finish(prepare(one_sided()), 1);
        assert_eq!(alone.sprt.unwrap().accepted, Some(Hypothesis::H1));
        // Each won pair adds ln(0.76 / 0.5) = 0.418, so the eighth passes 2.94.
        assert_eq!(alone.first.pentanomial, Some([0, 0, 0, 0, 8]));
        assert_eq!(finish(prepare(one_sided()), 5), alone);
    }

    fn results_count_in_index_order_and_once_after_a_trip_through_json() {
        let mut contest = prepare(one_sided());
        let mut worker = Worker::new(&Host::default());
        let mut play = |contest: &mut Match, index| {
            let sent = serde_json::to_string(&contest.unit(index)).unwrap();
            let played = worker.play(serde_json::from_str::<Unit>(&sent).unwrap()).unwrap();
            let back = serde_json::to_string(&played).unwrap();
            contest.record(serde_json::from_str::<Played>(&back).unwrap()).unwrap();
            contest.report().games
        };
        assert_eq!([2, 1, 2, 0, 0, 3].map(|index| play(&mut contest, index)), [0, 0, 0, 6, 6, 8]);
    }

    fn result_of_another_match_is_refused() {
        let mut other = one_sided();
        other.seed = 1;
        let played = Worker::new(&Host::default()).play(prepare(other).unit(0)).unwrap();
        let mut contest = prepare(one_sided());
        assert!(contest.record(played).is_err());
        let own = Worker::new(&Host::default()).play(contest.unit(0)).unwrap();
        let changes: [fn(&mut Unit); 3] = [
            |unit| unit.index = u64::MAX,
            |unit| unit.adjudication.resign = None,
            |unit| unit.rules = Rules::Chess960,
        ];
        for change in changes {
            let mut played = own.clone();
            change(&mut played.unit);
            assert!(contest.record(played).is_err());
        }
    }

    fn engines_without_names_take_their_own_as_plain_text() {
        let named = || puppet("", "'name=<b>&\x1b[31m'");
        let contest = prepare(Settings::new(vec![named(), named()]));
        let names: Vec<_> = contest.settings().engines.iter().map(|it| &it.name).collect();
        assert_eq!(names, ["<b>& [31m", "<b>& [31m (2)"]);
        let chart = contest.report().chart();
        assert!(chart.contains("&lt;b&gt;&amp;") && !chart.contains("<b>"));
    }

    fn wrapping_openings_and_repeated_games_are_warned_of() {
        let contest = with_book("two.pgn", b"1. e4 e5 *\n\n1. d4 *\n", |_| {}).unwrap();
        assert_eq!(openings(&contest), ["e2e4 e7e5", "d2d4", "e2e4 e7e5"]);
        assert!(contest.warnings()[0].contains("wrap after 2 of 3 rounds"));
        let report = finish(contest, 1);
        assert_eq!(report.repeated_games, 2);
        assert!(report.warnings[0].starts_with("2 games repeated"));
    }

    fn book_is_cut_skipped_and_shuffled_as_asked() {
        let text = b"1. a3 a6 * 1. b3 b6 * 1. c3 c6 * 1. d3 d6 * 1. e3 e6 *";
        let cut = with_book("book", text, |book| (book.plies, book.skip) = (Some(1), 3)).unwrap();
        assert_eq!(openings(&cut), ["d2d3", "e2e3", "a2a3"]);
        let shuffled = with_book("book", text, |book| (book.plies, book.shuffle) = (Some(1), true));
        assert_eq!(openings(&shuffled.unwrap()), ["a2a3", "d2d3", "c2c3"]);
    }

    fn epd_book_is_known_by_its_contents_and_its_repairs_are_told() {
        let text = "\u{feff}# a comment\r\n4k3/8/8/8/8/8/8/R3K3 w KQ - id \"x\";\r\n\
                    R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1\r\n";
        let contest = with_book("book.txt", text.as_bytes(), |_| {}).unwrap();
        assert_eq!(openings(&contest), ["4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"; 3]);
        assert!(contest.warnings()[0].contains("line 2: castling"), "{:?}", contest.warnings());
        assert!(contest.warnings()[1].contains("line 3: an opening is left out"));
    }

    fn faulty_book_is_refused_with_its_line() {
        for (name, text, problem) in [
            ("a.epd", "4k3/8/8/8/8/8/8/R3K3 w -\n8/8/8/8/8/8/8/R3K3 w - -", "a.epd: line 2: Black has no king"),
            ("a.pgn", "1. e4 *\n\n1. e5 *", "a.pgn: line 3: game 2"),
            ("a.pgn", "1. e4 -- *", "null move"),
            ("a.pgn", "[Variant \"Chess960\"] 1. e4 *", "is Chess960"),
            ("a.epd", SHUFFLED, "a.epd: line 1: the position is Chess960"),
            ("a.epd", "", "holds no opening"),
        ] {
            let error = with_book(name, text.as_bytes(), |_| {}).unwrap_err();
            assert!(error.contains(problem), "{error}");
        }
    }

    fn blank_name_is_no_name() {
        let mut settings = settings(&[" ", ""], 1);
        settings.engines[1].arguments = "name=\x01".into();
        let report = play(settings);
        assert!(report.to_string().starts_with("Puppet vs self puppet\nGames    2"), "{report}");
    }

    fn names_that_differ_only_in_what_is_dropped_are_refused() {
        let error = Match::new(settings(&["a", "a\n"], 1), &Host::default()).unwrap_err();
        assert!(error.to_string().starts_with("two engines are named"));
    }

    fn unit_of_standard_chess_cannot_start_from_a_chess960_position() {
        let unit = unit(puppet("a", ""), puppet("b", ""), Some(SHUFFLED));
        let error = Worker::new(&Host::default()).play(unit).unwrap_err();
        assert!(error.to_string().contains("is Chess960"), "{error}");
    }
}
