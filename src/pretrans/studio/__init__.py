"""The studio: a local web page on which a linguist edits a pack and sees what it does."""
