"""Scores a round: several players' words on one board."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from typing import Literal, NamedTuple

from service.solver.boards.board import Board
from service.solver.boards.readings import PathReader
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.play.ruling import Reason
from service.solver.play.solve import rule_on_all
from service.solver.words.lexicon import Lexicon
from service.solver.words.speller import Speller

RoundReason = Literal["invalid", "repeated", Reason, "not_listed", "shared"]


class Ruling(NamedTuple):
    word: str  # If the text is not a word, this is the text as it was given.
    points: int
    reason: RoundReason | None


def score_round(
    board: Board,
    players: Sequence[Sequence[str]],
    lexicon: Lexicon,
    speller: Speller,
    budget: Budget,
    *,
    as_player: bool = False,
) -> list[list[Ruling]]:
    """Adds the rules that only a round has: a word may be invalid, repeated or another's too."""
    budget.spend(sum(len(texts) + 1 for texts in players) * 2 * STEPS_PER_MICROSECOND)
    word_of = speller.words_or_none((text for texts in players for text in texts), budget)
    claims = Counter(word for texts in players for word in {word_of[text] for text in texts})
    paths, reasons = rule_on_all(
        sorted(filter(None, claims)), board, lexicon, budget, as_player=as_player
    )
    reader = PathReader(board, paths, budget)
    points_for = cache(lambda word: reader.points(word, paths[word]))
    keep_shared = board.rules.scoring and board.rules.scoring.keep_shared

    def rule(text: str, played: set[str]) -> Ruling:
        if (word := word_of[text]) is None:
            return Ruling(text, 0, "invalid")
        if word in played:
            return Ruling(word, 0, "repeated")
        played.add(word)
        if reason := reasons[word]:
            return Ruling(word, 0, reason)
        if claims[word] > 1 and not keep_shared:
            return Ruling(word, 0, "shared")
        return Ruling(word, points_for(word), None)

    return [list(map(partial(rule, played=set()), texts)) for texts in players]
