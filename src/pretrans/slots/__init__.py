"""Making a rule's output reach the translation, with any toolkit and without torch.

A small model cannot copy a rare word from its source. A slot is one symbol that stands for such a
word on both sides of a training pair. The model learns where the symbol goes, and `restore` puts
the word back. Labels say which rule wrote each hidden word, and respelling makes the words that
stay in sight easy to copy.
"""
