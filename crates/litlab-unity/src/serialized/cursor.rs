//! Checked reading of a binary file's numbers and strings.

use litlab_scene::{Result, invalid_asset};
use litlab_source::Diagnostic;

pub struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
    pub big_endian: bool,
}

pub fn damaged() -> Diagnostic {
    invalid_asset("it is damaged or cut short")
}

impl<'a> Cursor<'a> {
    /// A file's header is big-endian.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0, big_endian: true }
    }

    /// With the same byte order.
    pub fn over(&self, bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0, big_endian: self.big_endian }
    }

    fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.at..).unwrap_or_default()
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let taken = self.rest().get(..length).ok_or_else(damaged)?;
        self.at += length;
        Ok(taken)
    }

    /// Of one to eight bytes.
    pub fn unsigned(&mut self, width: usize) -> Result<u64> {
        let bytes = self.take(width)?.iter();
        let push = |number: u64, byte: &u8| number << 8 | u64::from(*byte);
        Ok(if self.big_endian { bytes.fold(0, push) } else { bytes.rev().fold(0, push) })
    }

    pub fn signed(&mut self, width: usize) -> Result<i64> {
        let unused = 64 - 8 * width;
        Ok((self.unsigned(width)? << unused) as i64 >> unused)
    }

    /// The length of a list whose items, of at least a byte each, follow.
    pub fn length(&mut self) -> Result<usize> {
        let length = self.unsigned(4)? as usize;
        if length <= self.rest().len() { Ok(length) } else { Err(damaged()) }
    }

    /// Up to a zero byte.
    pub fn skip_string(&mut self) -> Result<()> {
        self.at += self.rest().iter().position(|&byte| byte == 0).ok_or_else(damaged)? + 1;
        Ok(())
    }

    pub fn align(&mut self) {
        self.at = self.at.next_multiple_of(4);
    }
}
