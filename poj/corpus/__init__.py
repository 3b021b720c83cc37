"""Users' files, the bundled reviews and the public corpora."""

from poj.corpus.public import Entry, Passage, read_corpus, read_entries

__all__ = ["Entry", "Passage", "read_corpus", "read_entries"]
