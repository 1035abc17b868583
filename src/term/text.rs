//! The text of an atom or a string, with characters found by position in about constant time.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use smol_str::SmolStr;

/// Long text outside ASCII remembers where every `STRIDE`th character starts.
const STRIDE: usize = 32;

/// Immutable text, cheap to clone. It dereferences to `str`.
#[derive(Clone, Debug)]
pub struct Text {
    /// Short text is held in place, and longer text shared.
    content: SmolStr,
    char_count: usize,
    landmarks: Option<Arc<OnceLock<Box<[usize]>>>>,
}

impl Text {
    pub fn new(content: &str) -> Text {
        let char_count = if content.is_ascii() { content.len() } else { content.chars().count() };
        let needs_landmarks = char_count != content.len() && char_count > STRIDE;
        Text { content: content.into(), char_count, landmarks: needs_landmarks.then(Arc::default) }
    }

    pub fn content(&self) -> SmolStr {
        self.content.clone()
    }

    pub fn char_count(&self) -> usize {
        self.char_count
    }

    /// Where the character at `position` starts; the length in bytes for any position past the last.
    pub fn byte_offset(&self, position: usize) -> usize {
        if position >= self.char_count {
            return self.content.len();
        }
        if self.char_count == self.content.len() {
            return position;
        }
        let (start, skip) = match &self.landmarks {
            Some(landmarks) => {
                let starts = || self.content.char_indices().step_by(STRIDE).map(|(at, _)| at).collect();
                (landmarks.get_or_init(starts)[position / STRIDE], position % STRIDE)
            }
            None => (0, position),
        };
        self.content[start..].char_indices().nth(skip).map_or(self.content.len(), |(at, _)| start + at)
    }

    /// Up to `length` characters, from the one at `start`.
    pub fn slice(&self, start: usize, length: usize) -> &str {
        &self.content[self.byte_offset(start)..self.byte_offset(start.saturating_add(length))]
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.content
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_count_characters() {
        for content in ["plain".to_owned(), "é東🙂".to_owned(), "aé東🙂".repeat(40)] {
            let (text, chars) = (Text::new(&content), content.chars().collect::<Vec<_>>());
            for start in 0..chars.len() + 2 {
                assert_eq!(text.slice(start, 3), chars.iter().skip(start).take(3).collect::<String>());
            }
        }
    }
}
