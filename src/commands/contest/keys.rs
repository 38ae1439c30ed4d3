//! The `KEY=VALUE` words that follow a flag.

use std::str::FromStr;

use crate::usage::{Usage, usage};

/// A flag's words, from which each known key is taken until only mistakes are left.
pub struct Keys<'a> {
    flag: &'a str,
    words: Vec<&'a str>,
    /// The keys that have been asked for, to list when a word is left over.
    known: Vec<&'static str>,
}

impl<'a> Keys<'a> {
    pub fn new(flag: &'a str, words: &'a [String]) -> Keys<'a> {
        Keys { flag, words: words.iter().map(String::as_str).collect(), known: Vec::new() }
    }

    /// None if the flag was not given.
    pub fn of(flag: &'a str, words: &'a [String]) -> Option<Keys<'a>> {
        (!words.is_empty()).then(|| Keys::new(flag, words))
    }

    /// What follows `prefix` in every word that starts with it.
    pub fn starting(&mut self, prefix: &str, shown: &'static str) -> Vec<&'a str> {
        self.known.push(shown);
        let taken = self.words.extract_if(.., |word| word.starts_with(prefix));
        taken.map(|word| &word[prefix.len()..]).collect()
    }

    /// A key's last value.
    pub fn text(&mut self, key: &'static str) -> Option<&'a str> {
        self.starting(&format!("{key}="), key).pop()
    }

    pub fn read<T>(
        &mut self,
        key: &'static str,
        expected: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Usage<Option<T>> {
        let (flag, Some(text)) = (self.flag, self.text(key)) else { return Ok(None) };
        let wrong = || usage(format_args!("{flag}: {key} must be {expected}, not {text:?}"));
        read(text).ok_or_else(wrong).map(Some)
    }

    pub fn whole<T: FromStr>(&mut self, key: &'static str) -> Usage<Option<T>> {
        self.read(key, "a whole number from 0", |text| text.parse().ok())
    }

    /// For the types that refuse zero.
    pub fn positive<T: FromStr>(&mut self, key: &'static str) -> Usage<Option<T>> {
        self.read(key, "a whole number from 1", |text| text.parse().ok())
    }

    pub fn number(&mut self, key: &'static str) -> Usage<Option<f64>> {
        self.read(key, "a number", |text| text.parse().ok().filter(|n: &f64| n.is_finite()))
    }

    pub fn choice<T: Copy>(
        &mut self,
        key: &'static str,
        choices: &[(&str, T)],
    ) -> Usage<Option<T>> {
        let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        self.read(key, &names.join(" or "), |text| {
            choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(text)).map(|choice| choice.1)
        })
    }

    /// A key that is true or false. The key alone means true.
    pub fn switch(&mut self, key: &'static str) -> Usage<Option<bool>> {
        let is_alone = self.words.extract_if(.., |word| *word == key).count() > 0;
        let value = self.read(key, "true or false", |text| match &*text.to_ascii_lowercase() {
            "true" | "on" => Some(true),
            "false" | "off" => Some(false),
            _ => None,
        })?;
        Ok(value.or(is_alone.then_some(true)))
    }

    /// A key whose name may be left out. It must be the last that is asked for.
    pub fn main(&mut self, key: &'static str) -> Option<&'a str> {
        // A command may have "=" among its arguments.
        let is_bare = |word: &&str| !word.split(' ').next().unwrap_or_default().contains('=');
        self.text(key).or_else(|| Some(self.words.remove(self.words.iter().position(is_bare)?)))
    }

    /// Like [`main`](Keys::main) and then [`finish`](Keys::finish), for a key that must be given.
    pub fn finish_with(mut self, key: &'static str) -> Usage<&'a str> {
        let (flag, value) = (self.flag, self.main(key));
        self.finish()?;
        value
            .filter(|value| !value.is_empty())
            .ok_or_else(|| usage(format_args!("{flag} needs {key}=…")))
    }

    /// Refuses any word that has not been taken.
    pub fn finish(self) -> Usage<()> {
        let Some(word) = self.words.first() else { return Ok(()) };
        let (flag, known) = (self.flag, self.known.join(", "));
        Err(usage(format_args!("{flag} does not take {word:?}; its keys are {known}")))
    }
}
