"""MeCab and its dictionaries."""
