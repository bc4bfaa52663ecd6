"""The rule language: parse, assemble, compile. Nothing here runs once a pack is cached."""
