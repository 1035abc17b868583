//! One engine's open streams, their aliases, and the current input and output.
//!
//! The three standard streams are always open, and so are the current ones. No id is used twice.

use std::collections::{BTreeMap, HashMap};
use std::io;

use super::{EofAction, Input, Output, Position};

/// With this much input at hand no wait is near, so a filter need not flush at every character.
const AMPLE_INPUT_BYTES: usize = 1024;

const STANDARD_ALIASES: [(&str, StreamId); 3] = [
    ("user_input", StreamId::USER_INPUT),
    ("user_output", StreamId::USER_OUTPUT),
    ("user_error", StreamId::USER_ERROR),
];

/// The `N` of `'$stream'(N)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StreamId(pub usize);

impl StreamId {
    pub const USER_INPUT: StreamId = StreamId(0);
    pub const USER_OUTPUT: StreamId = StreamId(1);
    pub const USER_ERROR: StreamId = StreamId(2);
}

pub enum Channel {
    Input(Input),
    Output(Output),
}

/// An open stream and how it was opened.
pub struct Stream {
    pub channel: Channel,
    pub file_name: Option<String>,
    pub binary: bool,
    pub appends: bool,
    pub repositions: bool,
    /// The size of a source that is in memory, beside the buffer.
    pub held_bytes: usize,
}

impl Stream {
    pub fn position(&self) -> Position {
        match &self.channel {
            Channel::Input(input) => input.position(),
            Channel::Output(output) => output.position(),
        }
    }

    fn bytes(&self) -> usize {
        2 * size_of::<Stream>()
            + self.held_bytes
            + self.file_name.as_ref().map_or(0, String::len)
            + match &self.channel {
                Channel::Input(input) => input.buffered_bytes(),
                Channel::Output(output) => output.buffered_bytes(),
            }
    }

    fn new(channel: Channel) -> Stream {
        Stream { channel, file_name: None, binary: false, appends: false, repositions: false, held_bytes: 0 }
    }
}

impl From<Input> for Stream {
    fn from(input: Input) -> Stream {
        Stream::new(Channel::Input(input))
    }
}

impl From<Output> for Stream {
    fn from(output: Output) -> Stream {
        Stream::new(Channel::Output(output))
    }
}

fn alias_bytes(alias: &str) -> usize {
    2 * alias.len() + 160
}

pub struct Streams {
    open: BTreeMap<StreamId, Stream>,
    /// Each has its stream, and a number that gives their order.
    aliases: HashMap<String, (StreamId, usize), foldhash::fast::RandomState>,
    by_stream: BTreeMap<(StreamId, usize), String>,
    aliases_made: usize,
    alias_bytes: usize,
    next_id: usize,
    /// The stream last lent out: the only one whose size may have changed.
    lent: StreamId,
    /// The memory that all the others take.
    other_bytes: usize,
    pub current_input: StreamId,
    pub current_output: StreamId,
    /// What `prompt/2` last set.
    pub prompt: String,
    /// Whether standard input is a terminal, where a read shows the prompt.
    pub shows_prompt: bool,
    /// No stream reads further ahead than this, to find the end of a line or a clause.
    pub most_pending_bytes: Option<usize>,
}

/// Standard input is empty, and standard output and error are thrown away.
impl Default for Streams {
    fn default() -> Streams {
        let mut streams = Streams {
            open: BTreeMap::new(),
            aliases: HashMap::default(),
            by_stream: BTreeMap::new(),
            aliases_made: 0,
            alias_bytes: 0,
            next_id: STANDARD_ALIASES.len(),
            lent: StreamId::USER_INPUT,
            other_bytes: 0,
            current_input: StreamId::USER_INPUT,
            current_output: StreamId::USER_OUTPUT,
            prompt: "|: ".to_owned(),
            shows_prompt: false,
            most_pending_bytes: None,
        };
        STANDARD_ALIASES.into_iter().for_each(|(alias, id)| streams.set_alias(alias, id));
        streams.set_user_input(Input::default());
        for id in [StreamId::USER_OUTPUT, StreamId::USER_ERROR] {
            streams.insert(id, Stream { appends: true, ..Output::discarding().into() });
        }
        streams
    }
}

impl Streams {
    pub fn set_user_input(&mut self, mut input: Input) {
        input.eof_action = EofAction::Reset;
        self.insert(StreamId::USER_INPUT, input.into());
    }

    fn insert(&mut self, id: StreamId, stream: Stream) {
        self.lend(id);
        self.open.insert(id, stream);
    }

    /// Must come before any change to a stream, to keep the count of memory right.
    #[inline]
    fn lend(&mut self, id: StreamId) {
        if id != self.lent {
            self.other_bytes = self.stream_bytes() - self.get(id).map_or(0, Stream::bytes);
            self.lent = id;
        }
    }

    /// Sends an output stream, such as a standard one, somewhere else. Returns where it went before.
    pub fn replace_output(&mut self, id: StreamId, output: Output) -> Option<Output> {
        self.output(id).map(|old| std::mem::replace(old, output))
    }

    pub fn add(&mut self, stream: impl Into<Stream>) -> StreamId {
        let id = StreamId(self.next_id);
        self.next_id += 1;
        self.insert(id, stream.into());
        id
    }

    /// Takes a stream out of the table, unless it is a standard one. Dropping it closes it.
    pub fn remove(&mut self, id: StreamId) -> Option<Stream> {
        if id <= StreamId::USER_ERROR {
            return None;
        }
        for (alias, standard) in STANDARD_ALIASES {
            if self.aliased(alias) == Some(id) {
                self.set_alias(alias, standard);
            }
        }
        for (_, alias) in self.by_stream.extract_if((id, 0)..=(id, usize::MAX), |_, _| true) {
            self.alias_bytes -= alias_bytes(&alias);
            self.aliases.remove(&alias);
        }
        if self.current_input == id {
            self.current_input = StreamId::USER_INPUT;
        }
        if self.current_output == id {
            self.current_output = StreamId::USER_OUTPUT;
        }
        self.lend(id);
        self.open.remove(&id)
    }

    pub fn get(&self, id: StreamId) -> Option<&Stream> {
        self.open.get(&id)
    }

    pub fn get_mut(&mut self, id: StreamId) -> Option<&mut Stream> {
        self.lend(id);
        self.open.get_mut(&id)
    }

    /// An input stream. Before a wait on standard input, standard output is shown.
    pub fn input(&mut self, id: StreamId) -> Option<&mut Input> {
        if id == StreamId::USER_INPUT
            && let Channel::Input(input) = &self.open.get(&id)?.channel
            && input.before_waiting().is_some_and(|at_hand| at_hand.len() < AMPLE_INPUT_BYTES)
        {
            self.show_user_output();
        }
        let most_pending_bytes = self.most_pending_bytes;
        match &mut self.get_mut(id)?.channel {
            Channel::Input(input) => {
                input.most_pending_bytes = most_pending_bytes;
                Some(input)
            }
            Channel::Output(_) => None,
        }
    }

    /// An output stream. Standard error never overtakes standard output.
    pub fn output(&mut self, id: StreamId) -> Option<&mut Output> {
        if id == StreamId::USER_ERROR {
            self.show_user_output();
        }
        match &mut self.get_mut(id)?.channel {
            Channel::Output(output) => Some(output),
            Channel::Input(_) => None,
        }
    }

    /// Shows the prompt on a terminal, unless the program has left one of its own on the line.
    pub fn show_prompt(&mut self) {
        let Some(prompt) = self.shows_prompt.then(|| self.prompt.clone()) else { return };
        if let Some(output) = self.output(StreamId::USER_OUTPUT) {
            if output.position().column == 0 {
                output.put_text_quietly(&prompt);
            }
            // The line that is typed will be echoed with its end.
            output.set_column(0);
        }
    }

    fn show_user_output(&mut self) {
        if let Some(output) = self.output(StreamId::USER_OUTPUT) {
            output.flush_quietly();
        }
    }

    /// Flushes every output stream, and returns the first fault. The other streams keep theirs.
    pub fn flush_all(&mut self) -> io::Result<()> {
        let mut outcome = Ok(());
        let is_due =
            |stream: &Stream| matches!(&stream.channel, Channel::Output(output) if !output.is_flushed());
        for id in self.open.iter().filter(|(_, stream)| is_due(stream)).map(|(&id, _)| id).collect::<Vec<_>>()
        {
            if let Some(Stream { channel: Channel::Output(output), .. }) = self.get_mut(id) {
                output.flush_quietly();
                outcome = outcome.and_then(|()| output.flush());
            }
        }
        outcome
    }

    /// The open streams, oldest first.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = StreamId> {
        self.open.keys().copied()
    }

    pub fn aliased(&self, alias: &str) -> Option<StreamId> {
        self.aliases.get(alias).map(|&(id, _)| id)
    }

    pub fn aliases_of(&self, id: StreamId) -> impl Iterator<Item = &str> {
        self.by_stream.range((id, 0)..=(id, usize::MAX)).map(|(_, alias)| alias.as_str())
    }

    pub fn set_alias(&mut self, alias: &str, id: StreamId) {
        self.aliases_made += 1;
        let place = self.aliases.entry(alias.to_owned()).or_insert((id, self.aliases_made));
        if self.by_stream.remove(place).is_none() {
            self.alias_bytes += alias_bytes(alias);
        }
        place.0 = id;
        self.by_stream.insert(*place, alias.to_owned());
    }

    /// The memory that the streams take.
    pub fn bytes(&self) -> usize {
        self.stream_bytes() + self.alias_bytes + self.prompt.len()
    }

    fn stream_bytes(&self) -> usize {
        self.other_bytes + self.get(self.lent).map_or(0, Stream::bytes)
    }
}
