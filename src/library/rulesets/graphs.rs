//! Games on graphs as rulesets.
