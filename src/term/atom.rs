//! Atoms, and the table that holds their text. Strings keep their text here too.
//!
//! The collector frees an entry that no term holds. Whatever keeps an [`Atom`] outside a term, from one
//! call of the machine to the next, must [`pin`](AtomTable::pin) it.

use std::hash::BuildHasher;

use hashbrown::HashTable;

use rustc_hash::FxHashMap;

use super::{Dialect, Handle, Text, names};

/// What an entry costs beside its text.
const ENTRY_BYTES: usize = size_of::<Entry>() + 44;

/// What a handle is taken to cost, so that many of them bring a sweep.
const HANDLE_BYTES: usize = 1024;

/// A place in an [`AtomTable`]. It has 28 bits, so that a functor fits in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Atom(u32);

impl Atom {
    #[inline(always)]
    pub(super) const fn from_index(index: u32) -> Atom {
        Atom(index)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
struct Entry {
    text: Text,
    /// The first bytes of the text, as a number that orders as they do. If it lingers, the hash of its last text.
    prefix: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// For as long as some term holds it.
    Held,
    Pinned,
    Free,
}

/// A text of up to seven bytes and then its length, or the hash of a longer one and then [`LONG`].
type Digest = [u8; 8];
const LONG: u8 = u8::MAX;

/// One engine's atoms.
#[derive(Clone)]
pub struct AtomTable {
    entries: Vec<Entry>,
    uses: Vec<Use>,
    /// Each atom with its digest, so that only finding a long text reads an entry.
    by_text: HashTable<(Digest, Atom)>,
    /// The atoms of one ASCII character that have been asked for, which are pinned.
    characters: [Option<Atom>; 128],
    /// The entries that no text leads to, and each by the address of its value.
    handles: FxHashMap<Atom, Handle>,
    by_address: FxHashMap<usize, Atom>,
    free: Vec<Atom>,
    /// So many of the last that are free stay in `by_text` until they are taken again. That way, a sweep that frees
    /// few need not read the whole table.
    lingering: usize,
    hasher: foldhash::fast::RandomState,
    bytes: usize,
}

fn prefix_of(text: &str) -> u64 {
    match text.as_bytes().first_chunk() {
        Some(&bytes) => u64::from_be_bytes(bytes),
        None => text
            .bytes()
            .zip((0..8).rev())
            .fold(0, |prefix, (byte, place)| prefix | u64::from(byte) << (8 * place)),
    }
}

impl AtomTable {
    /// Half of what an [`Atom`] can number. The machine raises a resource error past it.
    pub const COMFORTABLE_COUNT: usize = 1 << 27;

    /// A table that holds the atoms of [`names`]. In ISO Prolog the list constructor is `'.'` and `[]` is
    /// the atom `'[]'`; otherwise the one is `'[|]'` and the other a constant that no text interns to.
    pub fn new(dialect: Dialect) -> AtomTable {
        let mut table = AtomTable {
            entries: Vec::with_capacity(1024),
            uses: Vec::with_capacity(1024),
            by_text: HashTable::with_capacity(1024),
            characters: [None; 128],
            handles: FxHashMap::default(),
            by_address: FxHashMap::default(),
            free: Vec::new(),
            lingering: 0,
            hasher: foldhash::fast::RandomState::default(),
            bytes: 0,
        };
        table.pinned("[]");
        if dialect == Dialect::Everyday {
            table.by_text.clear();
        }
        table.pinned(if dialect == Dialect::Iso { "." } else { "[|]" });
        for text in &names::TEXTS[2..] {
            table.pinned(text);
        }
        table
    }

    fn digest(&self, text: &str) -> Digest {
        if text.len() < size_of::<Digest>() {
            (prefix_of(text) | text.len() as u64).to_be_bytes()
        } else {
            (self.hasher.hash_one(text) | u64::from(LONG)).to_be_bytes()
        }
    }

    fn hash(&self, digest: Digest) -> u64 {
        self.hasher.hash_one(u64::from_be_bytes(digest))
    }

    fn find_digested(&self, text: &str, digest: Digest) -> Option<Atom> {
        let is_it = |&(own, atom): &(Digest, Atom)| {
            digest == own
                && self.uses[atom.index()] != Use::Free
                && (digest[7] != LONG || self.name(atom) == text)
        };
        let hash = self.hash(digest);
        // A search reads the table's control bytes and then a bucket. In a large table both miss the cache, so the
        // likeliest bucket is fetched meanwhile.
        let likeliest = self.by_text.get_bucket(hash as usize & (self.by_text.num_buckets() - 1));
        std::hint::black_box(likeliest.map(|&(_, atom)| atom));
        self.by_text.find(hash, is_it).map(|&(_, atom)| atom)
    }

    /// The atom with this text, if there is one already.
    pub fn find(&self, text: &str) -> Option<Atom> {
        self.find_digested(text, self.digest(text))
    }

    pub fn intern(&mut self, text: &str) -> Atom {
        let digest = self.digest(text);
        if let Some(atom) = self.find_digested(text, digest) {
            return atom;
        }
        let entry = (digest, self.add(text));
        let hash = |&(digest, _): &(Digest, Atom)| self.hasher.hash_one(u64::from_be_bytes(digest));
        self.by_text.insert_unique(hash(&entry), entry, hash);
        entry.1
    }

    /// The entry that keeps a host's value.
    pub fn intern_handle(&mut self, handle: &Handle) -> Atom {
        self.by_address.get(&handle.address()).copied().unwrap_or_else(|| {
            let atom = self
                .add(&format!("<handle>({})", self.free.last().map_or(self.extent(), |next| next.index())));
            self.bytes += HANDLE_BYTES;
            self.handles.insert(atom, handle.clone());
            self.by_address.insert(handle.address(), atom);
            atom
        })
    }

    pub fn handle(&self, atom: Atom) -> Option<&Handle> {
        self.handles.get(&atom)
    }

    fn add(&mut self, text: &str) -> Atom {
        let entry = Entry { text: Text::new(text), prefix: prefix_of(text) };
        let atom = self.free.pop().unwrap_or(Atom(self.entries.len() as u32));
        if self.lingering > 0 {
            self.lingering -= 1;
            let stale = self.by_text.find_entry(self.prefix(atom), |&(_, own)| own == atom);
            stale.into_iter().for_each(|stale| _ = stale.remove());
        }
        match self.entries.get_mut(atom.index()) {
            Some(vacant) => (*vacant, self.uses[atom.index()]) = (entry, Use::Held),
            None => {
                self.entries.push(entry);
                self.uses.push(Use::Held);
            }
        }
        self.bytes += text.len() + ENTRY_BYTES;
        atom
    }

    #[inline]
    pub fn character(&mut self, character: char) -> Atom {
        match self.characters.get(character as usize) {
            Some(&Some(known)) => known,
            Some(None) => {
                let atom = self.pinned(character.encode_utf8(&mut [0; 4]));
                *self.characters[character as usize].insert(atom)
            }
            None => self.intern(character.encode_utf8(&mut [0; 4])),
        }
    }

    /// Keeps `atom` for as long as the table lives.
    pub fn pin(&mut self, atom: Atom) -> Atom {
        self.uses[atom.index()] = Use::Pinned;
        atom
    }

    /// Interns and pins.
    pub fn pinned(&mut self, text: &str) -> Atom {
        let atom = self.intern(text);
        self.pin(atom)
    }

    pub fn text(&self, atom: Atom) -> &Text {
        &self.entries[atom.index()].text
    }

    pub fn name(&self, atom: Atom) -> &str {
        self.text(atom)
    }

    /// Of two atoms with different prefixes, the one with the lower has the earlier text.
    #[inline(always)]
    pub fn prefix(&self, atom: Atom) -> u64 {
        self.entries[atom.index()].prefix
    }

    /// The character of a text that has just one.
    #[inline(always)]
    pub fn only_character(&self, atom: Atom) -> Option<char> {
        let Entry { text, prefix, .. } = &self.entries[atom.index()];
        let first = (prefix >> 56) as u8;
        (text.char_count() == 1)
            .then(|| if first.is_ascii() { Some(first.into()) } else { text.chars().next() })?
    }

    /// One more than the highest index in use.
    pub fn extent(&self) -> usize {
        self.entries.len()
    }

    pub fn count(&self) -> usize {
        self.entries.len() - self.free.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Frees each atom that is neither pinned nor marked in `kept`, which has [`Self::extent`] items.
    pub fn sweep(&mut self, mut kept: Vec<bool>) {
        kept.iter_mut().zip(&self.uses).for_each(|(kept, &usage)| *kept |= usage != Use::Held);
        self.by_address.retain(|_, atom| kept[atom.index()]);
        self.bytes -= HANDLE_BYTES * (self.handles.len() - self.by_address.len());
        self.handles.extract_if(|atom, _| !kept[atom.index()]).for_each(|(_, handle)| handle.discard());
        let dead = kept.iter().filter(|&&kept| !kept).count();
        self.lingering = if 2 * dead > self.by_text.len() { 0 } else { self.lingering + dead };
        let vacant = Text::new("\u{fffd}");
        for index in (0..kept.len()).rev().filter(|&index| !kept[index]) {
            if self.lingering > 0 {
                self.entries[index].prefix = self.hash(self.digest(&self.entries[index].text));
            }
            let entry = &mut self.entries[index];
            self.bytes -= entry.text.len() + ENTRY_BYTES;
            (entry.text, self.uses[index]) = (vacant.clone(), Use::Free);
            self.free.push(Atom(index as u32));
        }
        if self.lingering == 0 && dead > 0 {
            self.by_text.retain(|(_, atom)| self.uses[atom.index()] != Use::Free);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_that_differ_only_in_length_or_past_a_digest_are_different_atoms() {
        let texts =
            ["", "\0", "a", "a\0", "abcdefg", "abcdefg\0", "abcdefg\u{7}", "abcdefgh", "abcdefghi", "ééé"];
        let mut table = AtomTable::new(Dialect::Everyday);
        let atoms = texts.map(|text| table.intern(text));
        assert_eq!(atoms.map(|atom| table.name(atom)), texts);
        assert_eq!(texts.map(|text| table.find(text)), atoms.map(Some));
    }

    #[test]
    fn a_freed_text_is_not_found_until_it_is_interned_again() {
        let texts = ["gone", "gone, and longer", "\u{fffd}", "last"];
        let mut table = AtomTable::new(Dialect::Everyday);
        let (kept, count) = (table.intern("kept"), table.by_text.len());
        for round in 0..3 * texts.len() {
            for text in texts.iter().cycle().skip(round).take(texts.len()) {
                assert_eq!(table.find(text), None);
                let atom = table.intern(text);
                assert_eq!((table.name(atom), table.find(text)), (*text, Some(atom)));
            }
            table.sweep((0..table.extent()).map(|index| index == kept.index()).collect());
        }
        assert_eq!((table.find("kept"), table.by_text.len()), (Some(kept), count + texts.len()));
    }
}
