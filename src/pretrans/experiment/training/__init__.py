"""Training and translating, in worker processes, with OpenNMT-py or the user's own commands."""
