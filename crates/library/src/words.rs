//! Matching words, whatever their case, accents and spacing.
//!
//! Names are stored folded: in ASCII, with no spaces or punctuation, and with a capital at the start
//! of each word. So `van Wély, L.` is `VanWelyL`, in which `wely` and `vanwely` both start at a word.

/// Starts a folded name that was written as one word, as user names are.
const HANDLE: u8 = b'@';

/// Appends the folded text.
pub fn fold(text: &str, folded: &mut Vec<u8>) {
    let ascii = deunicode::deunicode_with_tofu_cow(text, "");
    if !ascii.trim().contains([' ', ',', '.']) && !is_double_surname(ascii.trim()) {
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

/// Such as `Vachier-Lagrave`, which user names seldom look like.
fn is_double_surname(name: &str) -> bool {
    let is_surname = |part: &str| match part.as_bytes() {
        [b'A'..=b'Z', rest @ ..] => !rest.is_empty() && rest.iter().all(u8::is_ascii_lowercase),
        _ => false,
    };
    name.contains('-') && name.split('-').all(is_surname)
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

/// Whether a folded name is the player's: it has each term as a whole word, or one of the two is
/// only an initial. A user name must be given in full, since `john` is not `john-smith`.
pub fn is_player(name: &[u8], terms: &[Vec<u8>]) -> bool {
    let letters = |text: &[u8]| -> Vec<u8> {
        text.iter().filter(|it| it.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase).collect()
    };
    if name.first() == Some(&HANDLE) {
        return letters(name) == letters(&terms.concat());
    }
    let is_typed_initial = |term: &[u8]| term.len() == 1 && places(name, term).any(|at| at > 0);
    let fits =
        |term: &Vec<u8>| has_word(name, term) || has_initial(name, term) || is_typed_initial(term);
    terms.iter().all(fits) && terms.iter().any(|term| has_word(name, term))
        || has_word(name, &terms.concat())
}

pub fn has_word(name: &[u8], term: &[u8]) -> bool {
    let ends_in_digit = term.last().is_some_and(u8::is_ascii_digit);
    let goes_on = |next: &u8| next.is_ascii_lowercase() || next.is_ascii_digit() && ends_in_digit;
    places(name, term).any(|at| !name.get(at + term.len()).is_some_and(goes_on))
}

/// Whether a name has a given name's first letter or two, as `Carlsen,M` and `Nakamura,Hi` do.
pub fn has_initial(name: &[u8], given: &[u8]) -> bool {
    let is_initial = |length: usize| length < given.len() && has_word(name, &given[..length]);
    name.first() != Some(&HANDLE) && given[0].is_ascii_alphabetic() && (1..=2).any(is_initial)
}

/// Whether a name's first word is the term, or a user name is all of it.
pub fn is_surname(name: &[u8], term: &[u8]) -> bool {
    match name {
        [HANDLE, rest @ ..] => rest.eq_ignore_ascii_case(term),
        _ => has_word(&name[..name.len().min(term.len() + 1)], term),
    }
}
