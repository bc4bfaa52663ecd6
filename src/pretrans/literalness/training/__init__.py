"""Fine-tuning a translation model on the literal and non-literal sets."""
