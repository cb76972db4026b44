"""Find the noun phrase that a definition opens with."""

from collections.abc import Sequence
from typing import NamedTuple

from ontograft.corpus import Corpus, Tag
from ontograft.evidence import Relation
from ontograft.terms import Terminology
from ontograft_plugins.evidence.wording import wording

LONGEST = 60
"""How many tokens of a definition are looked at."""
LONGEST_TERM = 14
LONGEST_OPENING = 10
LONGEST_ARTICLE = 4
_NOUNS = (Tag.NOUN, Tag.PROPN)
_MODIFIERS = (Tag.ADJ, Tag.ADV, Tag.NUM, Tag.SYM, Tag.X)


class Genus(NamedTuple):
    """Where the phrase starts, its head, and where it ends: alone, then with each of-phrase that follows."""

    start: int
    head: int
    ends: Sequence[int]
    relation: Relation
    bare: bool
    """Whether the definition is a bare noun phrase, with no subject and verb."""


class GenusFinder:
    def __init__(self, corpus: Corpus, terminology: Terminology) -> None:
        self._corpus, self._terminology = corpus, terminology
        self._words = wording(corpus.language)
        self._first = 0
        self._forms: list[str] = []
        self._tags: list[int] = []

    def find(self, first: int, headword: Sequence[str]) -> Genus | None:
        """Read the sentence from token `first` on as a definition of the words with these keys."""
        corpus = self._corpus
        last = min(int(corpus.sentence_starts[corpus.sentence[first] + 1]), first + LONGEST)
        self._first = first
        self._forms = [corpus.strings[form].lower() for form in corpus.form[first:last].tolist()] + [""] * 3
        self._tags = corpus.tag[first:last].tolist() + [Tag.PUNCT] * 3
        keys = [corpus.strings[key] for key in corpus.key[first:last].tolist()]
        copula = self._copula()
        if copula is not None and set(keys[:copula]) >= set(headword[-2:]):
            return self._phrase(copula + 1, bare=False)
        if copula is not None and copula < 8:
            return None
        opening = self._after_opening()
        return None if opens_with(corpus, first + opening, headword) else self._phrase(opening, bare=True)

    def _after_opening(self) -> int:
        """Step over an opening such as "In botany," or "In a star, nebula or galaxy,"."""
        commas = [at + 1 for at, form in enumerate(self._forms[:LONGEST_OPENING]) if form == ","]
        if not commas or self._tags[0] not in (Tag.ADP, Tag.ADV):
            return 0
        return next(
            (at for at in commas if self._tags[at] == Tag.DET), commas[0] if self._tags[0] == Tag.ADP else 0
        )

    def _copula(self) -> int | None:
        """Find the main clause's copula: one outside brackets, before any relative clause."""
        depth = 0
        for position, form in enumerate(self._forms):
            depth += (form in ("(", "[")) - (form in (")", "]"))
            if depth <= 0 and form in self._words.copulas:
                return position
            if depth <= 0 and (form == ";" or self._is_relative(position)):
                break
        return None

    def _is_relative(self, position: int) -> bool:
        """A tagger takes `which` and `whose` for determiners too, but an article is a short word."""
        form = self._forms[position]
        return form in self._words.relatives and (
            self._tags[position] != Tag.DET or len(form) > LONGEST_ARTICLE
        )

    def _phrase(self, start: int, *, bare: bool) -> Genus | None:
        forms, tags, words = self._forms, self._tags, self._words
        if not bare and tags[start] in (Tag.VERB, Tag.ADV, Tag.PART):
            return None
        start = self._after_articles(start)
        end, head = self._extent(start)
        ends = [end]
        while head is not None and forms[ends[-1]] in words.of and len(ends) < 3:
            further, its_head = self._extent(self._after_articles(ends[-1] + 1))
            if its_head is None:
                break
            ends.append(further)
        noun = forms[end - 1] if forms[end] in words.of else ""
        is_kind = noun in words.kinds or (noun in words.amounts and tags[end + 1] != Tag.DET)
        wholes = (self._is_term(first, further) for first in range(start, end) for further in ends[1:])
        if (is_kind or noun in words.parts) and not any(wholes):
            inner = self._phrase(end + 1, bare=bare)
            return inner if is_kind or not inner else inner._replace(relation=Relation.PART_OF)
        if head is None or (bare and self._is_finite(ends[-1])):
            return None
        first = self._first
        return Genus(first + start, first + head, [first + end for end in ends], Relation.IS_A, bare)

    def _is_finite(self, position: int) -> bool:
        tag, form = self._tags[position], self._forms[position]
        is_verb = tag in (Tag.AUX, Tag.VERB) and not self._is_relative(position)
        return is_verb and not form.endswith(self._words.participles)

    def _after_articles(self, position: int) -> int:
        forms, tags, words = self._forms, self._tags, self._words
        while forms[position]:
            if (
                forms[position] in words.kinds
                and forms[position + 1] in words.of
                and tags[position] != Tag.NOUN
            ):
                position += 2
            elif tags[position] == Tag.DET:
                position += 1
            else:
                break
        return position

    def _extent(self, start: int) -> tuple[int, int | None]:
        """Give the end of the plain noun phrase at `start`, and its head."""
        forms, tags, corpus = self._forms, self._tags, self._corpus
        head_first = corpus.language.head == "left"
        # A known term settles what the tagger may have got wrong: "hormone secreting cell".
        limit = next(
            (n for n in range(start, len(forms)) if not forms[n] or forms[n] in self._words.of), start
        )
        known = next(
            (n for n in range(min(limit, start + LONGEST_TERM), start, -1) if self._is_term(start, n)), start
        )
        nouns = [known - 1] if known > start else []
        position = known
        while forms[position] and not self._is_relative(position):
            tag, glued = tags[position], "-" in forms[max(position - 1, 0) : position + 2]
            if tag in _NOUNS and forms[position + 1] != "-":
                nouns.append(position)
            elif not (glued or tag in _MODIFIERS or (not nouns and self._joins_modifiers(position))):
                break
            position += 1
        if not nouns:
            return position, None
        return (position, start if known > start else nouns[0]) if head_first else (nouns[-1] + 1, nouns[-1])

    def _joins_modifiers(self, position: int) -> bool:
        return self._tags[position] in (Tag.VERB, Tag.CCONJ) or self._forms[position] == ","

    def _is_term(self, start: int, end: int) -> bool:
        if self._tags[end - 1] in (Tag.PUNCT, Tag.DET, Tag.ADP) or self._forms[end] == "-":
            return False
        corpus = self._corpus
        phrase = self._terminology.phrase(corpus, self._first + start, self._first + end)
        return any(concept.pos == "NOUN" for concept in self._terminology.find(phrase.lang, phrase.keys))


def opens_with(corpus: Corpus, first: int, keys: Sequence[str]) -> bool:
    """Say whether the text from a token on begins with these words, give or take articles and hyphens."""
    window = corpus.key[first : first + 2 * len(keys) + 1].tolist()
    words = [word for key in window for word in corpus.strings[key].split("-") if word]
    return list(keys) in (words[: len(keys)], words[1 : len(keys) + 1])
