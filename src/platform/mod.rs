//! How each platform spells each read, by release.
