use super::*;

fn read(text: &str) -> Config {
    Config::read(text.as_bytes()).unwrap()
}

#[test]
fn file_reads_alike_however_it_was_saved() {
    let text = "[manners]\ngreeting = \"Grüß dich\"\n";
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
    for bytes in [windows.as_bytes(), &utf16, &latin, text.replace('\n', "\r").as_bytes()] {
        assert_eq!(Config::read(bytes).unwrap().manners.greeting, "Grüß dich");
    }
}

#[test]
fn every_fault_names_its_cause() {
    for (text, line, cause) in [
        ("version = 2\nnovelty = 1", None, "of version 2"),
        ("\n[engine]\npondre = true", Some(3), "unknown field `pondre`"),
        ("[challenges]\nvariants = [\"duck\"]", Some(2), "it plays standard, chess960"),
        ("[engine]\nbook = \"C:\\Users\\me\\a.bin\"", Some(2), "in single quotes"),
        ("[manners]\ngreeting = “Hello”", Some(2), "straight quotation marks"),
        ("[matchmaking]\nclocks = [\"0.25+0\"]", Some(2), "not a clock that a bot may offer"),
        ("[matchmaking]\nclocks = [\"300+2\"]", Some(2), "minutes+seconds"),
        ("engine.level = \"1500\"", Some(1), "expected a whole number"),
        ("challenges.speeds = \"blitz\"", Some(1), "a list in square brackets"),
        ("[matchmaking]\ndaily_games = 101", None, "limit of 100"),
        ("[resources]\ngames = 4\nthreads = 2", None, "at least 4, one for each game"),
        ("[resources]\ngames = 0", None, "from 1 to 64"),
        ("[resources]\nthreads = 0", None, "at least 1"),
        ("[challenges]\nmin_rating = 9\nmax_rating = 8", None, "min_rating is above"),
        ("challenges = { rated = false, casual = false }", None, "rules out every game"),
        ("engine.options = { Hash = 64 }", None, "resources.memory"),
        ("engine = 3", Some(1), "expected the section"),
        ("token = \"lip_secret\"", Some(1), "put it in LICHESS_BOT_TOKEN"),
        ("engine = \"lip_secret\"", Some(1), "put it in LICHESS_BOT_TOKEN"),
    ] {
        let error = Config::read(text.as_bytes()).unwrap_err();
        assert!(error.message.contains(cause) && !error.message.contains("secret"), "{error}");
        assert_eq!(error.line, line, "{error}");
    }
}

#[test]
fn endless_file_is_refused() {
    assert!(Config::read(std::io::repeat(b'#')).unwrap_err().message.contains("1 MiB"));
}

#[test]
fn games_share_the_threads_and_the_memory() {
    let share = read("[resources]\ngames = 3\nthreads = 8\nmemory = 100").share();
    assert_eq!(share, Share { games: 3, threads: 2, megabytes: 33 });
    assert_eq!(
        read("resources.threads = 1").share(),
        Share { games: 1, threads: 1, megabytes: 256 }
    );
}

#[test]
fn paths_start_from_the_files_folder() {
    let mut config = read("folder = 'my games'\nengine.tablebases = ['tables']");
    config.anchor(Path::new("bot"));
    assert_eq!(config.folder.unwrap(), Path::new("bot").join("my games"));
    assert_eq!(config.engine.tablebases, [Path::new("bot").join("tables")]);
}
