"""Finding one's way in rule files: completion, definitions, references, outlines and hovers.

Lines and columns count from 1, and columns count code points. All of it works on text that has
mistakes, since that is what an editor usually holds.
"""
