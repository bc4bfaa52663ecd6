"""Running every step, for several arms and seeds, from one YAML file."""
