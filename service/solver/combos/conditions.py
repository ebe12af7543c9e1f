"""Reads conditions in the syntax of VS Code's when clauses."""

import re
from functools import lru_cache
from typing import NamedTuple, NoReturn

from service.errors import InvalidRequest, quoted
from service.solver.budget import MICROSECOND, Budget
from service.solver.combos.patterns import compiled

MAX_LENGTH = 10_000
MAX_DEPTH = 32


class Test(NamedTuple):
    key: str
    operator: str = ""  # None, to test that the key is truthy.
    value: str = ""
    expected: bool = True


class Group(NamedTuple):
    """With no parts, `all` is true and `any` is false."""

    needs_all: bool
    parts: tuple["Tree", ...]


Tree = Test | Group

ALWAYS = Group(True, ())


class Condition(NamedTuple):
    text: str
    tree: Tree
    size: int  # Its tokens.


_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_TOKEN = re.compile(
    r"""(?:
      (?P<sign> && | \|\| | =~ | [!=]==? | [<>]=? | [!()] )
    | '(?P<quoted>[^']*)'
    | (?P<pattern> /(?: \\. | \[(?:\\.|[^]\\])*+] | [^/\\[] )*+/[gimsuy]* )
    | (?P<word> [\w\-.\\:*?+[\]^,\#@;"%$] [\w<>\-./\\:*?+[\]^,\#@;"%$]* )
    | (?P<end> \Z )
    )""",
    re.VERBOSE | re.DOTALL,
)


def read_condition(text: str | None, budget: Budget) -> Condition | None:
    if text is None or not text.strip():
        return None
    if len(text) > MAX_LENGTH:
        raise InvalidRequest(f"A condition has at most {MAX_LENGTH:,} characters.")
    budget.spend_on_input(len(text) * MICROSECOND // 2)
    budget.spend(text.count("=~") * 1000 * MICROSECOND)  # The most that compiling one takes.
    return parse_condition(text)


@lru_cache(maxsize=512)
def parse_condition(text: str) -> Condition:
    parser = _Parser(text)
    tree = parser.either(depth=0)
    if parser.kind != "end":
        parser.expected("&& or ||")
    return Condition(text, tree, parser.tokens_read)


def negated(tree: Tree) -> Tree:
    """As VS Code does it: `!(a > 1)` is `a <= 1`, so both are false if `a` is no number."""
    if isinstance(tree, Group):
        return Group(not tree.needs_all, tuple(map(negated, tree.parts)))
    if tree.operator in _OPPOSITE:
        return tree._replace(operator=_OPPOSITE[tree.operator])
    return tree._replace(expected=not tree.expected)


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._end, self.tokens_read = text, 0, 0
        self.kind = self._token = ""
        self._advance()

    def either(self, depth: int) -> Tree:
        parts = [self._both(depth)]
        while self._took("||"):
            parts.append(self._both(depth))
        return Group(False, tuple(parts)) if len(parts) > 1 else parts[0]

    def expected(self, what: str) -> NoReturn:
        rest = self._text[self._start :]
        self._refuse(f"expected {what}, but found {quoted(rest) if rest else 'the end'}")

    def _both(self, depth: int) -> Tree:
        parts = [self._term(depth)]
        while self._took("&&"):
            parts.append(self._term(depth))
        return Group(True, tuple(parts)) if len(parts) > 1 else parts[0]

    def _term(self, depth: int) -> Tree:
        is_negated = self._took("!")
        tree: Tree
        if self._took("("):
            if depth == MAX_DEPTH:
                self._refuse(f"brackets nest at most {MAX_DEPTH} deep")
            tree = self.either(depth + 1)
            if not self._took(")"):
                self.expected("a closing bracket")
        elif self.kind != "word" or self._token in ("in", "not"):
            self.expected("a key, true, false or a bracket")
        elif (key := self._advance()) in ("true", "false"):
            tree = Group(key == "true", ())
        else:
            tree = Test(key) if is_negated else self._test(key)
        return negated(tree) if is_negated else tree

    def _test(self, key: str) -> Test:
        if self._took("=~"):
            return Test(key, "=~", self._pattern())
        if self._took("not"):
            if not self._took("in"):
                self.expected("`in`")
            return Test(key, "in", self._value(), expected=False)
        if self._took("==", "===", "!=", "!=="):
            is_equal, is_bare = self._previous[0] == "=", self.kind == "word"
            value = self._value()
            if is_bare and value in ("true", "false"):
                return Test(key, expected=is_equal == (value == "true"))
            return Test(key, "==", value, is_equal)
        if self._took("in", *_OPPOSITE):
            return Test(key, self._previous, self._value())
        return Test(key)

    def _value(self) -> str:
        """VS Code lets it be left out, for the empty string."""
        return self._advance() if self.kind in ("word", "quoted") and self._token != "not" else ""

    def _pattern(self) -> str:
        if self.kind != "pattern":
            self.expected("a regular expression such as /^a/i")
        try:
            compiled(self._token)
        except ValueError as error:
            self._refuse(str(error))
        return self._advance()

    def _took(self, *tokens: str) -> bool:
        return self.kind in ("sign", "word") and self._token in tokens and bool(self._advance())

    def _advance(self) -> str:
        self._previous, rest = self._token, self._text[self._end :]
        self._start = self._end + len(rest) - len(rest.lstrip())
        match = _TOKEN.match(self._text, self._start)
        if not (match and match.lastgroup):
            self.expected("a key, a value or an operator")
        self.kind, self._token, self._end = match.lastgroup, match[match.lastgroup], match.end()
        self.tokens_read += 1
        return self._previous

    def _refuse(self, reason: str) -> NoReturn:
        raise InvalidRequest(f"At character {self._start + 1} of the condition: {reason}.")
