"""Reads conditions in the syntax of VS Code's when clauses."""

import re
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

from service.combos.numbers import leading_number, whole_text_as_number
from service.combos.patterns import MAX_COMPILE_STEPS, Pattern
from service.errors import Cause, InvalidRequest, because, excerpt
from service.solver.budget import STEPS_PER_MICROSECOND, Budget

MAX_LENGTH = 10_000
MAX_DEPTH = 32

_TOKEN_STEPS = 4 * STEPS_PER_MICROSECOND
_TOKEN_BYTES = 80


class Test(NamedTuple):
    key: str
    operator: str = ""  # With no operator, the test is that the key is truthy.
    value: str = ""
    expected: bool = True
    number: float | None = None  # This is `value` as the operator reads it.
    pattern: Pattern | None = None


class Group(NamedTuple):
    """Joins its parts by && or by ||. An empty && is true, and an empty || is false."""

    needs_all: bool
    parts: tuple["Tree", ...]


Tree = Test | Group

ALWAYS = Group(True, ())


@dataclass(frozen=True, slots=True)
class Condition:
    """A parsed when clause. Two are equal if their trees are, however they were written."""

    text: str
    tree: Tree
    tokens: int
    size: int  # This estimates its memory, in bytes.
    tree_hash: int  # A tuple would compute its hash again on every use.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Condition) and self.tree == other.tree

    def __hash__(self) -> int:
        return self.tree_hash


NO_CONDITION = Condition("", ALWAYS, 0, 0, hash(ALWAYS))

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_TOKEN = re.compile(
    r"""(\s*+) (?:
      (?P<sign> && | \|\| | =~ | [!=]==? | [<>]=? | [!()] )
    | '(?P<quoted>[^']*)'
    | (?P<pattern> /(?: \\. | \[(?:\\.|[^]\\])*+] | [^/\\[] )*+/[gimsuy]* )
    | (?P<word> [\w\-.\\:*?+[\]^,\#@;"%$] [\w<>\-./\\:*?+[\]^,\#@;"%$]* )
    | (?P<end> \Z )
    | (?P<unknown>)
    )""",
    re.VERBOSE | re.DOTALL,
)


def read_condition(text: str | None, budget: Budget) -> Condition | None:
    if text is None or not text.strip():
        return None
    if len(text) > MAX_LENGTH:
        raise InvalidRequest("condition_too_long", most=MAX_LENGTH)
    budget.spend(2 * len(text))
    return _Parser(text, budget).condition()


def parse_condition(text: str) -> Condition:
    """Parses a stored condition. It was checked before, so its patterns compile on first use."""
    return _Parser(text, None).condition()


def unread_condition(text: str) -> Condition:
    """Keeps the text of an unusable combo's condition, which never holds."""
    never = Group(False, ())
    return Condition(text, never, 0, len(text), hash(never))


def negated(tree: Tree) -> Tree:
    """Negates as VS Code does: `!(a > 1)` is `a <= 1`, so both are false if `a` is no number."""
    if isinstance(tree, Group):
        return Group(not tree.needs_all, tuple(map(negated, tree.parts)))
    if tree.operator in _OPPOSITE:
        return tree._replace(operator=_OPPOSITE[tree.operator])
    return tree._replace(expected=not tree.expected)


class _Parser:
    """A recursive descent parser. Given a budget, it also pays for its work and checks patterns."""

    def __init__(self, text: str, budget: Budget | None) -> None:
        self._text, self._budget = text, budget
        self._end = self._tokens_read = self._pattern_bytes = 0
        self._kind = self._token = ""
        self._advance()

    def condition(self) -> Condition:
        tree = self._or(depth=0, negate=False)
        if self._kind != "end":
            self._expected("expected_and_or")
        size = len(self._text) + _TOKEN_BYTES * self._tokens_read + self._pattern_bytes
        return Condition(self._text, tree, self._tokens_read, size, hash(tree))

    def _or(self, depth: int, negate: bool) -> Tree:
        """Negation is passed down, so that nested brackets don't each rebuild the tree."""
        parts = [self._and(depth, negate)]
        while self._accept("||"):
            parts.append(self._and(depth, negate))
        return Group(negate, tuple(parts)) if len(parts) > 1 else parts[0]

    def _expected(self, reason: str) -> NoReturn:
        rest = self._text[self._start :]
        found = because("found_text", text=excerpt(rest)) if rest else because("found_the_end")
        self._refuse(because(reason, found=found))

    def _and(self, depth: int, negate: bool) -> Tree:
        parts = [self._term(depth, negate)]
        while self._accept("&&"):
            parts.append(self._term(depth, negate))
        return Group(not negate, tuple(parts)) if len(parts) > 1 else parts[0]

    def _term(self, depth: int, negate: bool) -> Tree:
        has_not = self._accept("!")
        negate ^= has_not
        if self._accept("("):
            if depth == MAX_DEPTH:
                self._refuse(because("brackets_too_deep", most=MAX_DEPTH))
            tree = self._or(depth + 1, negate)
            if not self._accept(")"):
                self._expected("expected_closing_bracket")
            return tree
        if self._kind != "word" or self._token in ("in", "not"):
            self._expected("expected_term")
        if (key := self._advance()) in ("true", "false"):
            return Group((key == "true") != negate, ())
        test = Test(key) if has_not else self._test(key)
        return negated(test) if negate else test

    def _test(self, key: str) -> Test:
        if self._accept("=~"):
            return Test(key, "=~", self._token, pattern=self._pattern())
        if self._accept("not"):
            if not self._accept("in"):
                self._expected("expected_in")
            return Test(key, "in", self._value(), expected=False)
        if self._accept("==", "===", "!=", "!=="):
            is_equal, is_bare = self._previous[0] == "=", self._kind == "word"
            value = self._value()
            if is_bare and value in ("true", "false"):
                return Test(key, expected=is_equal == (value == "true"))
            return Test(key, "==", value, is_equal, whole_text_as_number(value))
        if self._accept("in", *_OPPOSITE):
            operator, value = self._previous, self._value()
            return Test(key, operator, value, number=leading_number(value))
        return Test(key)

    def _value(self) -> str:
        """VS Code lets a value be left out, and reads that as the empty string."""
        has_value = self._kind == "quoted" or (self._kind == "word" and self._token != "not")
        return self._advance() if has_value else ""

    def _pattern(self) -> Pattern:
        if self._kind != "pattern":
            self._expected("expected_pattern")
        pattern = Pattern(self._token)
        if self._budget:
            if pattern.compile_steps > MAX_COMPILE_STEPS:
                self._refuse(because("pattern_too_slow"))
            try:
                pattern.compile(self._budget)
            except InvalidRequest as refusal:
                self._refuse(refusal.cause)
        self._pattern_bytes += pattern.size
        self._advance()
        return pattern

    def _accept(self, *tokens: str) -> bool:
        return self._token in tokens and self._kind in ("sign", "word") and bool(self._advance())

    def _advance(self) -> str:
        if self._budget:
            self._budget.spend(_TOKEN_STEPS)
        match = _TOKEN.match(self._text, self._end)
        assert match
        assert match.lastgroup
        self._previous = self._token
        self._kind, self._token = match.lastgroup, match[match.lastgroup]
        self._start, self._end = match.end(1), match.end()
        if self._kind == "unknown":
            self._expected("expected_token")
        self._tokens_read += 1
        return self._previous

    def _refuse(self, cause: Cause) -> NoReturn:
        raise InvalidRequest("bad_condition", character=self._start + 1, cause=cause)
