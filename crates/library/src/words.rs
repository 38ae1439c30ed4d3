//! Matching words, whatever their case, accents and spacing.
//!
//! Names are stored folded: in ASCII, with no spaces or punctuation, and with a capital at the start
//! of each word. So `van Wély, L.` is `VanWelyL`, in which `wely` and `vanwely` both start at a word.

/// Starts a folded name that was written as one word, as user names are.
const HANDLE: u8 = b'@';

/// Appends the folded text.
pub fn fold(text: &str, folded: &mut Vec<u8>) {
    let ascii = deunicode::deunicode_with_tofu_cow(text, "");
    if !ascii.trim().contains([' ', ',', '.']) {
        folded.push(HANDLE);
    }
    for word in ascii.split(' ').filter(|word| !word.contains("://")) {
        let mut previous = b' ';
        for byte in word.bytes().filter(|byte| !b"'`".contains(byte)) {
            let starts_word = !previous.is_ascii_alphabetic()
                || previous.is_ascii_lowercase() && byte.is_ascii_uppercase();
            if byte.is_ascii_alphabetic() {
                folded.push(if starts_word {
                    byte.to_ascii_uppercase()
                } else {
                    byte.to_ascii_lowercase()
                });
            } else if byte.is_ascii_digit() {
                // Two numbers must not run together.
                if !previous.is_ascii_digit() && folded.last().is_some_and(u8::is_ascii_digit) {
                    folded.push(b' ');
                }
                folded.push(byte);
            }
            previous = byte;
        }
    }
}

/// The words of a search, each folded.
pub fn terms(text: &str) -> Vec<Vec<u8>> {
    let term = |word: &str| {
        let mut folded = Vec::new();
        // The openings' names are in American English.
        fold(if word.eq_ignore_ascii_case("defence") { "defense" } else { word }, &mut folded);
        folded.retain(|&byte| byte != HANDLE);
        folded
    };
    let words = text.split(|it: char| it.is_whitespace() || it == ',');
    words.map(term).filter(|term| !term.is_empty()).collect()
}

/// The places in folded text where a word starts with a term.
pub fn places<'a>(folded: &'a [u8], term: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    memchr::memchr_iter(term[0], folded).filter(move |&at| {
        let is_inside_number =
            term[0].is_ascii_digit() && at > 0 && folded[at - 1].is_ascii_digit();
        folded.get(at..at + term.len()).is_some_and(|it| it.eq_ignore_ascii_case(term))
            && !is_inside_number
    })
}

/// Whether a folded name is that of the player whom the terms mean: it has each as a whole word.
/// A user name must be given in full, since `john` is not `john-smith`.
pub fn is_player(name: &[u8], terms: &[Vec<u8>]) -> bool {
    let letters = |text: &[u8]| -> Vec<u8> {
        text.iter().filter(|it| it.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase).collect()
    };
    let has_word = |term: &[u8]| {
        let goes_on = |next: &u8| {
            next.is_ascii_lowercase()
                || next.is_ascii_digit() && term[term.len() - 1].is_ascii_digit()
        };
        places(name, term).any(|at| !name.get(at + term.len()).is_some_and(goes_on))
    };
    match name {
        [HANDLE, ..] => letters(name) == letters(&terms.concat()),
        _ => terms.iter().all(|term| has_word(term)) || has_word(&terms.concat()),
    }
}
