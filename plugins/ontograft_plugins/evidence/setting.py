"""Where a definition says that a thing belongs: a soleus is a muscle in the back of the *leg*."""

from collections.abc import Iterator

import numpy as np

from ontograft.concepts import Concept, Role
from ontograft.corpus import Corpus, Tag
from ontograft.terms import Terminology
from ontograft_plugins.evidence.wording import wording

LONGEST = 18
"""How many tokens after the genus are looked at."""
_BEFORE_NOUN = (Tag.DET, Tag.ADJ)
_AFTER_NOUN = (Tag.NOUN, Tag.ADJ)


def settings(corpus: Corpus, head: int, terminology: Terminology) -> Iterator[tuple[Concept, int, int]]:
    """Give the classes that end the first prepositional phrases after a genus, with their tokens."""
    words, mentions = wording(corpus.language), terminology.mentions[corpus.language.code]
    last = min(head + LONGEST, corpus.sentence_starts[corpus.sentence[head] + 1])
    forms = [*(corpus.strings[form].lower() for form in corpus.form[head:last].tolist()), ";"]
    tags = [*corpus.tag[head:last].tolist(), Tag.PUNCT]
    prepositions, breaks = words.of | words.places, (words.relatives - words.of) | {",", ";"}
    opening = next((at for at, form in enumerate(forms) if form in prepositions), len(forms) - 1)
    closing = next(at for at in range(opening, len(forms)) if forms[at] in breaks)
    for at in range(*np.searchsorted(mentions.start, (head + opening, head + closing))):
        start, end = int(mentions.start[at]), int(mentions.end[at])
        before, after = start - head - 1, min(end - head, closing)
        while forms[before] not in prepositions and tags[before] in _BEFORE_NOUN:
            before -= 1
        while tags[after] in _AFTER_NOUN:
            after += 1
        concept = terminology.concepts[mentions.label[at]]
        # In "the back of the leg", the back is no place in its own right.
        if forms[before] in prepositions and forms[after] not in words.of and concept.role is Role.CLASS:
            yield concept, start, end
