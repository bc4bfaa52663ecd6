"""The text that each arm trains on: sampled, pretranslated and cut into subwords."""
