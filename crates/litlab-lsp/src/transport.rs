//! The protocol's frames: headers, an empty line, and JSON. After a damaged frame, reading goes on at the next.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::Value;

const LENGTH_HEADER: &str = "content-length";
/// A longer one is taken for a mistake, since waiting for it would swallow all later messages.
const MAX_MESSAGE_BYTES: u64 = 256 << 20;

pub struct Reader<Input> {
    input: Input,
    /// A body that did not parse is searched for headers: with too large a length, it holds those of the next frame.
    again: VecDeque<u8>,
    /// Whether what comes before the next length is the rest of a frame that has been reported.
    is_recovering: bool,
}

impl<Input: BufRead> Reader<Input> {
    pub fn new(input: Input) -> Self {
        Self { input, again: VecDeque::new(), is_recovering: false }
    }

    /// The next frame's JSON, or why it has none. `None` at the end of the input.
    pub fn read(&mut self) -> io::Result<Option<Result<Value, String>>> {
        let mut input = (&mut self.again).chain(&mut self.input);
        let (mut has_headers, mut length, mut body) = (false, None, Vec::new());
        loop {
            let mut line = Vec::new();
            if input.read_until(b'\n', &mut line)? == 0 {
                return Ok(None);
            }
            match String::from_utf8_lossy(&line).trim() {
                "" if has_headers && !self.is_recovering => break,
                "" => {}
                header => {
                    let announced = announced_length(header);
                    self.is_recovering &= announced.is_none();
                    (has_headers, length) = (true, announced.or(length));
                }
            }
        }
        let parsed = match length.flatten() {
            Some(length) => {
                input.take(length).read_to_end(&mut body)?;
                parse(&mut body).map_err(|cause| cause.to_string())
            }
            None => Err("the headers give no usable Content-Length".into()),
        };
        if parsed.is_err() {
            self.again = body.into_iter().chain(self.again.drain(..)).collect();
            self.is_recovering = true;
        }
        Ok(Some(parsed))
    }
}

/// `None` for another header, and `Some(None)` for an unusable length. The rest of a damaged frame may come first.
fn announced_length(line: &str) -> Option<Option<u64>> {
    let (name, value) = line.rsplit_once(':')?;
    let length = || value.trim().parse().ok().filter(|&length| length <= MAX_MESSAGE_BYTES);
    let name = name.trim_end().to_ascii_lowercase();
    name.strip_suffix(LENGTH_HEADER).filter(|before| !before.ends_with('-')).map(|_| length())
}

fn parse(body: &mut [u8]) -> serde_json::Result<Value> {
    serde_json::from_slice(body).or_else(|_| {
        replace_lone_surrogates(body);
        serde_json::from_slice(body)
    })
}

/// JSON and editors allow half an emoji, and Rust's strings do not. U+FFFD is as long, so positions hold.
fn replace_lone_surrogates(json: &mut [u8]) {
    let unit_at = |json: &[u8], at: usize| {
        let digits = json.get(at..at + 6)?.strip_prefix(br"\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while at < json.len() {
        match (unit_at(json, at), unit_at(json, at + 6)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => at += 6,
            (Some(0xd800..=0xdfff), _) => json[at + 2..at + 6].copy_from_slice(b"fffd"),
            _ => {}
        }
        at += if json[at] == b'\\' { 2 } else { 1 };
    }
}

/// Threads share it, and each frame is written whole.
#[derive(Clone)]
pub struct Writer(Arc<Mutex<dyn Write + Send>>);

impl Writer {
    pub fn new(output: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(output)))
    }

    pub fn write(&self, message: &Value) -> io::Result<()> {
        let (body, mut output) = (message.to_string(), self.0.lock().unwrap_or_else(PoisonError::into_inner));
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}
