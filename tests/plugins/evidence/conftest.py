from dataclasses import replace

import pytest

from ontograft.components import EVIDENCE_SOURCE, LANGUAGE
from ontograft.evidence import Evidence, Relation
from ontograft.lexicons import shipped_wordnet


@pytest.fixture(scope="module")
def likely(registry, context):
    """Give the pairs of labels that a source finds likely, after the `given` is-a and sibling pairs."""
    wordnet = shipped_wordnet(registry.build(LANGUAGE, "en"), registry)

    def find(source, terms, texts=(), lang="en", is_a=(), siblings=(), least=0.5, relation=Relation.IS_A):
        found = context(list(texts), lang, terms)
        by_label = {concept.label: concept for concept in found.terminology.concepts}
        earlier = [
            Evidence(by_label[first], kind, by_label[second], "test", 0.95)
            for kind, given in ((Relation.IS_A, is_a), (Relation.SIBLING, siblings))
            for first, second in given
        ]
        found = replace(found, wordnets=[wordnet], evidence=earlier)
        evidence = registry.build(EVIDENCE_SOURCE, source).find(found).evidence
        return {
            (e.subject.label, e.object.label)
            for e in evidence
            if e.relation is relation and e.strength >= least
        }

    return find
