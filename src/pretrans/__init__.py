"""Rule-based partial pretranslation of corpora."""
