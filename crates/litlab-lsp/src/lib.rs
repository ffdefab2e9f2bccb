//! The language server of litlab.
