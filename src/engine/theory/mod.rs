//! The theory of short games beyond order, sums and temperature.
