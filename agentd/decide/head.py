"""A linear head over sentence embeddings and word features, fitted to an SOP's examples.

Ridge regression has a closed form for leaving each example out in turn. The scores that examples
get while left out are what turns scores into probabilities that mean what they say.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from agentd.decide.arguments import Arguments
from agentd.decide.calibration import fit_weights, softmax
from agentd.language.lexicon import background
from agentd.language.words import bare, split
from agentd.llm.encoder import Encoder
from agentd.sop.sop import NONE
from agentd.turn import JsonObject

Floats = NDArray[np.float32]
_RIDGE = 0.3
_BACKGROUND_RIDGE = 1.0
_WORD_WEIGHT = 0.8
_TOO_CLOSE = 0.62
"""A background sentence this like an example may be in scope here, so it is no negative."""
_IN_SCOPE = 0.7
"""The share of sentences taken to be meant for the SOP."""
_USUAL_WEIGHTS = (8.0, 4.0, 4.0, 2.0)
_VARIANT_WEIGHT = 8.0
_CERTAIN = 12.0


@dataclass(frozen=True, slots=True)
class Opinion:
    tools: dict[str, float]
    """The probability of each tool, and of none."""
    variants: dict[str, list[tuple[JsonObject, float]]]
    """For each tool, the sets of implied values, each with its probability given that tool."""

    def chance(self, tool: str, param: str, value: object) -> float:
        return sum(p for implied, p in self.variants[tool] if implied.get(param) == value)


class Head:
    def __init__(self, arguments: Arguments, encoder: Encoder) -> None:
        self._encoder, self._reader = encoder, arguments.reader
        self._tools = [*arguments.reader.sop.spec.tools, NONE]
        self._classes: list[tuple[str, JsonObject]] = [(tool, {}) for tool in self._tools]
        rows = dict.fromkeys(
            (r.general, self._class(e.tool, dict(e.args))) for r, e in arguments.examples
        )
        texts, labels = [text for text, _ in rows], [label for _, label in rows]
        own, none = len(texts), self._class(NONE, {})
        counts = Counter(texts)
        self._exact = {text: label for text, label in rows if counts[text] == 1}

        strays = [self._reader.read(text).general for text in background()]
        vectors = encoder.embed_stored([*texts, *strays])
        positives = vectors[:own][np.array(labels) != none]
        far = np.flatnonzero((vectors[own:] @ positives.T).max(axis=1, initial=0) < _TOO_CLOSE)
        self._vectors = np.concatenate([vectors[:own], vectors[own:][far]])
        texts, labels = [*texts, *(strays[at] for at in far)], [*labels, *[none] * len(far)]

        tool_of = np.array([self._tools.index(tool) for tool, _ in self._classes])
        self._to_tools = np.eye(len(self._tools), dtype=np.float32)[tool_of]
        self._members = [
            np.flatnonzero(tool_of[labels] == at) for at in range(len(self._tools) - 1)
        ]
        self._fit(texts, np.array(labels), tool_of[labels], own)

    def weigh(self, text: str) -> Opinion:
        vector = self._encoder.embed([text])[0]
        scores = vector @ self._by_vector
        for feature, value in self._word_vector(text).items():
            if (row := self._by_word.get(feature)) is not None:
                scores = scores + value * row
        clues = self._clues((scores @ self._to_tools)[None], (self._vectors @ vector)[None])
        logits, variant_logits = clues[0] @ self._weights, scores * _VARIANT_WEIGHT
        if (label := self._exact.get(text)) is not None:
            logits += _CERTAIN * self._to_tools[label]
            variant_logits[label] += _CERTAIN
        variants = {}
        for at, tool in enumerate(self._tools):
            mine = np.flatnonzero(self._to_tools[:, at])
            chances = softmax(variant_logits[mine]).tolist()
            variants[tool] = [(self._classes[c][1], p) for c, p in zip(mine, chances, strict=True)]
        return Opinion(dict(zip(self._tools, softmax(logits).tolist(), strict=True)), variants)

    def _class(self, tool: str, implied: JsonObject) -> int:
        if (tool, implied) not in self._classes:
            self._classes.append((tool, implied))
        return self._classes.index((tool, implied))

    def _fit(
        self, texts: Sequence[str], labels: NDArray[np.intp], tools: NDArray[np.intp], own: int
    ) -> None:
        size = len(texts)
        counts = Counter(feature for text in texts for feature in self._features(text))
        self._rarity = {f: 1 + math.log((1 + size) / (1 + count)) for f, count in counts.items()}
        self._rarest = 1 + math.log(1 + size)
        postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for row, text in enumerate(texts):
            for feature, value in self._word_vector(text).items():
                postings[feature].append((row, value))
        columns = {
            feature: (
                np.array([r for r, _ in entries]),
                np.array([v for _, v in entries], np.float32),
            )
            for feature, entries in postings.items()
        }
        likeness = self._vectors @ self._vectors.T
        gram = likeness + np.diag(
            np.where(np.arange(size) < own, _RIDGE, _BACKGROUND_RIDGE).astype(np.float32)
        )
        for rows, values in columns.values():
            gram[rows[:, None], rows] += values[:, None] * values
        inverse = np.linalg.inv(gram)
        targets = np.eye(len(self._classes), dtype=np.float32)[labels]
        dual = inverse @ targets
        self._by_vector = self._vectors.T @ dual
        self._by_word = {
            feature: values @ dual[rows] for feature, (rows, values) in columns.items()
        }

        left_out = targets - dual / np.diag(inverse)[:, None]
        np.fill_diagonal(likeness, 0)
        in_scope = tools != len(self._tools) - 1
        shares = np.where(
            in_scope, _IN_SCOPE / max(in_scope.sum(), 1), (1 - _IN_SCOPE) / (~in_scope).sum()
        )
        clues = self._clues(left_out @ self._to_tools, likeness)
        self._weights = fit_weights(clues, tools, shares * own, _USUAL_WEIGHTS)

    def _clues(self, scores: Floats, likeness: Floats) -> Floats:
        """A tool is judged by its score and its nearest example; none, by its score and a bias."""
        clues = np.zeros((*scores.shape, len(_USUAL_WEIGHTS)), np.float32)
        clues[:, :-1, 0], clues[:, -1, 2], clues[:, -1, 3] = scores[:, :-1], scores[:, -1], 1
        for at, members in enumerate(self._members):
            clues[:, at, 1] = likeness[:, members].max(axis=1)
        return clues

    def _features(self, text: str) -> set[str]:
        terms = self._reader.vocabulary.terms(bare(split(text)))
        keys = ["#" if term.words[0].number is not None else term.key for term in terms]
        return {*keys, *map("|".join, pairwise(["^", *keys, "$"]))}

    def _word_vector(self, text: str) -> dict[str, float]:
        weights = {
            f: self._rarity.get(f, self._rarest) * (0.6 if "|" in f else 1)
            for f in self._features(text)
        }
        length = math.hypot(*weights.values()) / _WORD_WEIGHT
        return {feature: weight / length for feature, weight in weights.items()}
