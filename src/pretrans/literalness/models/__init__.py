"""Loading and running Hugging Face models, and caching what they compute."""
