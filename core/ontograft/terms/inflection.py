"""Put a phrase into the form that a dictionary would list."""

from __future__ import annotations

import re
from functools import cached_property

import numpy as np

from ontograft.corpus import Ints, Tag
from ontograft.terms.acronyms import singular
from ontograft.terms.marks import Mask, among, is_acronym, one_of
from ontograft.terms.options import Gender, TermRules
from ontograft.terms.phrases import PhraseReader


class Inflector:
    """Knows which forms a corpus has, and the gender of its nouns."""

    def __init__(self, reader: PhraseReader, rules: TermRules) -> None:
        self._reader, self._corpus, self._genders = reader, reader.corpus, rules.genders
        self._capitals = rules.capital_nouns

    def is_base(self, token: int) -> bool:
        """Say whether a token is written as its lemma."""
        return self._corpus.strings[self._reader.form[token]].lower() == self._lemma(token).lower()

    def base(self, forms: list[str], start: int, head: int, settled: bool) -> list[str]:
        """Give the tokens from `start` on with the head in its base form, and its adjectives to match.

        A `settled` phrase is often seen, and always inflected. It is changed only where that is safe.
        """
        changed = list(forms)
        if not self.is_base(head):
            changed[head - start] = self._noun(forms[head - start], head, settled)
            if changed == forms:
                return forms
        if len(forms) == 1 or not self._genders:
            return changed
        tag, agreeing = self._reader.tag, []
        for at in range(start, start + len(forms)):
            if tag[at] in (Tag.ADP, Tag.DET):
                break
            # A plural after a plural head agrees with it, whatever its tag.
            follows = at > head and changed != forms
            if at != head and (follows or tag[at] in (Tag.ADJ, Tag.VERB)) and forms[at - start].islower():
                agreeing.append(at)
        gender = self._gender(head) if agreeing else None
        if gender is None:
            return forms if agreeing else changed
        for at in agreeing:
            changed[at - start] = self._agreeing(forms[at - start], at, gender)
        return changed

    def _lemma(self, token: int) -> str:
        reader, strings = self._reader, self._corpus.strings
        # A noun in a heading is often taken for a name, and then left as it is.
        if reader.tag[token] == Tag.PROPN and self._corpus.is_form[reader.key[token]]:
            return strings[reader.key[token]]
        return strings[reader.lemma[token]]

    def _noun(self, form: str, token: int, settled: bool) -> str:
        reader, lemma = self._reader, self._lemma(token)
        if is_acronym(form):
            return singular(form)
        tag = reader.tag[token]
        if tag == Tag.VERB or (tag == Tag.NOUN and self._capitals and form.islower()):
            return form  # a wrong tag, or a foreign word
        base = lemma.lower() if form.islower() else form[0] + lemma[1:]
        if not self._is_written(base) and self._is_ever_lemma(form):
            return form  # `postgres` is no plural of anything, if the text also has the name `Postgres`
        if not settled or tag == Tag.ADJ:
            return base
        # `erector spinae` is no plural, and `goods` has no singular.
        regular = self._genders or form.endswith("s") or reader.tag[token - 1] != Tag.NOUN
        ids = [
            self._corpus.ids[word] for word in (base, *reader.parts(token)[-1:]) if word in self._corpus.ids
        ]
        return base if regular and self._is_noun[ids].any() else form

    def _is_written(self, word: str) -> bool:
        return any(map(self._corpus.has_form, (word, word.lower(), word.capitalize())))

    def _is_ever_lemma(self, word: str) -> bool:
        ids = (self._corpus.ids.get(cased) for cased in (word, word.capitalize()))
        return any(number is not None and self._is_own_lemma[number] for number in ids)

    def _agreeing(self, form: str, token: int, gender: Gender) -> str:
        if self.is_base(token) and not gender.articles:
            return form
        if gender.bare and self._reader.tag[token] == Tag.ADJ:
            return self._corpus.strings[self._reader.lemma[token]].lower()
        for ending, replacement in gender.endings.items():
            if found := re.search(f"(?:{ending})$", form):
                return form[: found.start()] + replacement
        return form

    def _gender(self, head: int) -> Gender | None:
        if len(self._genders) == 1:
            return self._genders[0]
        votes = self._votes[:, self._reader.key[head]]
        if parts := self._reader.parts(head):
            votes = votes + self._votes[:, self._corpus.ids.get(parts[-1].lower(), self._reader.key[head])]
        best = int(votes.argmax())
        return self._genders[best] if (votes == votes[best]).sum() == 1 else None

    @cached_property
    def _is_noun(self) -> Mask:
        return self._forms(one_of(self._corpus.tag, Tag.NOUN))

    @cached_property
    def _is_own_lemma(self) -> Mask:
        """Which strings are somewhere a noun or name that is written as its lemma."""
        corpus = self._corpus
        return self._forms(one_of(corpus.tag, Tag.NOUN, Tag.PROPN) & (corpus.form == corpus.lemma))

    def _forms(self, tokens: Mask) -> Mask:
        found = np.zeros(len(self._corpus.strings), bool)
        found[self._corpus.form[tokens]] = True
        return found

    @cached_property
    def _votes(self) -> Ints:
        """For each gender and key, how often the noun's base form follows one of its articles."""
        corpus = self._corpus
        nouns = np.flatnonzero(one_of(corpus.tag, Tag.NOUN) & (corpus.form == corpus.lemma))
        before = nouns - 1
        for _ in range(2):
            before = np.maximum(before - (corpus.tag[before] == Tag.ADJ), 0)
        votes, forms = [], corpus.form[before]
        for gender in self._genders:
            articles = among(corpus, [*gender.articles, *map(str.capitalize, gender.articles)])
            keys = corpus.key[nouns[articles[forms]]]
            votes.append(np.bincount(keys, minlength=len(corpus.strings)).astype(np.int32))
        return np.array(votes)
