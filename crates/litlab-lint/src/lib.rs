//! The rules of litlab check.
