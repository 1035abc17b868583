//! The standard streams that an engine shares with its forks.

use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::machine::Machine;
use crate::stream::{Buffering, Input, Output, StreamId};

pub(super) struct Shared<T: ?Sized>(pub Arc<Mutex<T>>);

impl<T: ?Sized> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Shared(Arc::clone(&self.0))
    }
}

impl Read for Shared<dyn Read + Send> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.lock().read(buffer)
    }
}

impl Write for Shared<dyn Write + Send> {
    /// All at once, so that the lines of two engines do not mix.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lock().write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.lock().flush()
    }
}

#[derive(Clone, Default)]
pub(super) struct Standard {
    pub input: Option<Shared<dyn Read + Send>>,
    pub output: Option<Shared<dyn Write + Send>>,
    pub error_output: Option<Shared<dyn Write + Send>>,
}

impl Standard {
    pub fn connect(&self, machine: &mut Machine) {
        if let Some(reader) = self.input.clone() {
            machine.streams.set_user_input(Input::from_reader(Box::new(reader)));
        }
        for (stream, writer) in
            [(StreamId::USER_OUTPUT, &self.output), (StreamId::USER_ERROR, &self.error_output)]
        {
            if let Some(writer) = writer.clone() {
                machine.streams.replace_output(stream, Output::to_writer(Box::new(writer), Buffering::Line));
            }
        }
    }
}
