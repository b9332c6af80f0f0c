//! CGSuite's notation for misère games.
