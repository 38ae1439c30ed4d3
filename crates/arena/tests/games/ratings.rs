use tabiya_arena::{Contest, Host, Output, Rating, RatingReport, ResignRule, Settings, Worker};

use crate::support::{puppet, settings};

/// An engine that beats the opponent when that is set below `worth`, and otherwise draws.
fn rising_to(worth: i64) -> Settings {
    let mut settings = settings(&["it", "opponent"], 10);
    settings.engines[1].arguments = format!("worth={worth}");
    let moves = 1.try_into().unwrap();
    settings.adjudication.resign = Some(ResignRule::new(moves, 1));
    settings
}

fn finish(mut rating: Rating) -> RatingReport {
    rating.run(&Host::default(), 1, |_, _| {}).unwrap();
    rating.report()
}

fn rate(settings: Settings) -> RatingReport {
    finish(Rating::new(settings, None, &Host::default()).unwrap())
}

tests! {
    fn opponent_follows_the_results() {
        let report = rate(rising_to(2500));
        let elo = report.performance.elo.unwrap();
        assert!((2500.0..2800.0).contains(&elo) && !report.beyond_range, "{report:?}");
        assert!((elo - report.level as f64).abs() < 20.0);
    }

    fn engine_above_the_range_is_said_to_be() {
        let report = rate(rising_to(9000));
        assert_eq!((report.level, report.performance.elo, report.beyond_range), (3000, None, true));
        assert!(report.to_string().contains("is above the opponent's range of 1000 to 3000"));
    }

    fn engine_below_the_range_is_said_to_be() {
        let mut settings = rising_to(0);
        settings.engines[0].arguments = "'score=cp -5'".into();
        let report = rate(settings);
        assert!(report.performance.elo_high.unwrap() < 1000.0);
        assert!(report.to_string().contains("is below the opponent's range"));
    }

    fn opponent_needs_an_elo_option() {
        let settings = Settings::new(vec![puppet("it", ""), puppet("fixed", "plain")]);
        let problem = Rating::new(settings, None, &Host::default()).unwrap_err().to_string();
        assert!(problem.starts_with(r#"engine "fixed" has no option UCI_Elo"#));
    }

    fn resumed_rating_is_the_uninterrupted_one() {
        let (folder, host) = (tempfile::tempdir().unwrap(), Host::default());
        let mut output = Output::new(folder.path().join("rating.pgn"));
        output.resume = true;
        let open = || Rating::saved(rising_to(2500), None, &host, &output).unwrap();
        let mut begun = open();
        for index in 0..3 {
            begun.record(Worker::new(&host).play(begun.unit(index)).unwrap()).unwrap();
        }
        drop(begun);
        let resumed = open();
        assert_eq!(resumed.remaining(), 3..10);
        assert_eq!(finish(resumed), rate(rising_to(2500)));
    }

    fn first_setting_is_the_one_asked_for_or_is_refused() {
        let level = |start| {
            let mut settings = rising_to(0);
            settings.engines[1].set_option("UCI_Elo", 1200);
            Rating::new(settings, start, &Host::default()).map(|rating| rating.report().level)
        };
        assert_eq!([level(None).unwrap(), level(Some(1300)).unwrap()], [1200, 1300]);
        assert!(level(Some(3001)).unwrap_err().to_string().contains("from 1000 to 3000"));
    }

    fn repeated_games_are_warned_of() {
        let mut settings = settings(&["it", "twin"], 1);
        settings.engines[1].arguments.clear();
        assert!(rate(settings).warnings[0].starts_with("1 game repeated"));
    }
}
