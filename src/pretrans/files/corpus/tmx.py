"""To be deleted once literalness reads TMX through `reader`."""

NATIVE_CODE = ("bpt", "ept", "it", "ph", "ut")
