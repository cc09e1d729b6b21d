//! The scanner, on pictures that are drawn here.
