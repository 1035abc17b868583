//! How characters are stored as bytes. Decoding never fails.

/// What Windows-1252 has from 0x80 to 0x9F; elsewhere it is Latin-1.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}', '\u{90}',
    '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// A byte that is not valid UTF-8 is read as Windows-1252.
    #[default]
    Utf8,
    Latin1,
    Octet,
    Ascii,
    Utf16Le,
    Utf16Be,
}

const NAMES: [(&str, Encoding); 11] = [
    ("utf8", Encoding::Utf8),
    ("iso_latin_1", Encoding::Latin1),
    ("octet", Encoding::Octet),
    ("ascii", Encoding::Ascii),
    ("utf16le", Encoding::Utf16Le),
    ("utf16be", Encoding::Utf16Be),
    ("text", Encoding::Utf8),
    ("UTF-8", Encoding::Utf8),
    ("ISO-8859-1", Encoding::Latin1),
    ("unicode_le", Encoding::Utf16Le),
    ("unicode_be", Encoding::Utf16Be),
];

impl Encoding {
    pub(super) const MARKS: [(&[u8], Encoding); 3] = [
        (b"\xef\xbb\xbf", Encoding::Utf8),
        (b"\xff\xfe", Encoding::Utf16Le),
        (b"\xfe\xff", Encoding::Utf16Be),
    ];

    pub fn named(name: &str) -> Option<Encoding> {
        NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, encoding)| encoding)
    }

    pub fn name(self) -> &'static str {
        NAMES.iter().find(|&&(_, encoding)| encoding == self).map_or("text", |(name, _)| name)
    }

    /// The bytes in a code unit.
    pub(super) fn unit_width(self) -> usize {
        if matches!(self, Encoding::Utf16Le | Encoding::Utf16Be) { 2 } else { 1 }
    }

    /// The first code unit of `bytes`, if they hold a whole one.
    #[inline]
    pub(super) fn unit(self, bytes: &[u8]) -> Option<u16> {
        match self {
            Encoding::Utf16Le => bytes.first_chunk().copied().map(u16::from_le_bytes),
            Encoding::Utf16Be => bytes.first_chunk().copied().map(u16::from_be_bytes),
            _ => bytes.first().copied().map(u16::from),
        }
    }

    /// The first character of `bytes`, which are not empty, and how many of them it takes.
    pub(super) fn decode(self, bytes: &[u8]) -> (char, usize) {
        let first = bytes[0];
        match self {
            Encoding::Utf8 if !first.is_ascii() => {
                let width = (first.leading_ones() as usize).min(bytes.len());
                match str::from_utf8(&bytes[..width]).ok().and_then(|text| text.chars().next()) {
                    Some(character) => (character, width),
                    None => (WINDOWS_1252.get(usize::from(first - 0x80)).copied().unwrap_or(first.into()), 1),
                }
            }
            Encoding::Utf16Le | Encoding::Utf16Be => {
                match char::decode_utf16(bytes.chunks(2).map_while(|pair| self.unit(pair))).next() {
                    Some(Ok(character)) => (character, 2 * character.len_utf16()),
                    _ => (char::REPLACEMENT_CHARACTER, bytes.len().min(2)),
                }
            }
            _ => (first.into(), 1),
        }
    }

    /// Appends `text`. A character that the encoding lacks is written as a Prolog escape.
    pub(super) fn encode(self, text: &str, bytes: &mut Vec<u8>) {
        match self {
            Encoding::Utf8 => bytes.extend_from_slice(text.as_bytes()),
            Encoding::Utf16Le => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Encoding::Utf16Be => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Encoding::Latin1 | Encoding::Octet | Encoding::Ascii => {
                for character in text.chars() {
                    match u8::try_from(character) {
                        Ok(byte) if byte.is_ascii() || self != Encoding::Ascii => bytes.push(byte),
                        _ => bytes.extend(format!("\\x{:X}\\", u32::from(character)).bytes()),
                    }
                }
            }
        }
    }
}
