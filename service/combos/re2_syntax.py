r"""Rewrites a JavaScript regular expression in RE2's syntax, where the two differ.

A few spellings that JavaScript reads as plain letters keep the meaning that RE2 gives them, since
stored conditions rely on it: `\pL`, `\A`, `\z`, `\Q…\E`, `\x{78}` and `[[:alpha:]]`.
"""

import re
import sys

from service.errors import InvalidRequest

# These are the ranges of JavaScript's \s, and the gaps between them.
_SPACE = r"\t-\r \xa0\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}"
_NOT_SPACE = (
    r"\x00-\x08\x0e-\x1f!-\x9f\xa1-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}"
    r"\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}"
)
_SETS = {r"\s": _SPACE, r"\S": _NOT_SPACE} | {f"\\{name}": f"\\{name}" for name in "dDwW"}
_OUTSIDE_CLASSES = {
    r"\s": f"[{_SPACE}]",
    r"\S": f"[^{_SPACE}]",
    "[]": r"[^\x00-\x{10ffff}]",
    **dict.fromkeys(("[^]", r"[\s\S]", r"[\S\s]"), "(?s:.)"),
    **{same: same for same in (r"\b", r"\B", r"\A", r"\z")},
}
_DOT = r"[^\n\r\x{2028}\x{2029}]"
_CONTROLS = {"b": 0x08, "t": 0x09, "n": 0x0A, "v": 0x0B, "f": 0x0C, "r": 0x0D}

_CATEGORIES = """
Letter=L Uppercase_Letter=Lu Lowercase_Letter=Ll Titlecase_Letter=Lt Modifier_Letter=Lm
Other_Letter=Lo Mark=M Combining_Mark=M Nonspacing_Mark=Mn Spacing_Mark=Mc Enclosing_Mark=Me
Number=N Decimal_Number=Nd digit=Nd Letter_Number=Nl Other_Number=No Punctuation=P punct=P
Connector_Punctuation=Pc Dash_Punctuation=Pd Open_Punctuation=Ps Close_Punctuation=Pe
Initial_Punctuation=Pi Final_Punctuation=Pf Other_Punctuation=Po Symbol=S Math_Symbol=Sm
Currency_Symbol=Sc Modifier_Symbol=Sk Other_Symbol=So Separator=Z Space_Separator=Zs
Line_Separator=Zl Paragraph_Separator=Zp Other=C Control=Cc cntrl=Cc Format=Cf Private_Use=Co
Surrogate=Cs"""
_SHORT_NAMES = dict(pair.split("=") for pair in _CATEGORIES.split())
_POSIX_NAMES = {"ASCII": "ascii", "ASCII_Hex_Digit": "xdigit", "AHex": "xdigit"}
_PROPERTY = re.compile(r"\\([pP])\{(?:(?:General_Category|gc|Script|sc)=)?(.*)\}")

_ESCAPE = r"""\\ (?:
      u[dD][89abAB]HEX{2} \\u[dD][c-fC-F]HEX{2} | uHEX{4} | xHEX{2} | [BRACED]\{HEX+\}
    | [pP] (?: \{[\w=^]+\} | [CLMNPSZ] ) | c[A-Za-z] | [0-3][0-7]{0,2} | [4-7][0-7]? | .
)""".replace("HEX", "[0-9a-fA-F]")
_POSIX = r"""\[: \^?
    (?:alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|upper|word|xdigit) :\]"""
_TOKEN = r"""
      (?P<verbatim> \\Q .*? (?:\\E|\Z) )
    | (?P<reference> \\ (?: k< | [1-9][0-9]{0,5} ) )
    | (?P<look> \(\?<?[=!] )
    | (?P<named> \(\?< [\w$]+ > )
    | (?P<set> \[ (?: POSIX | \\. | [^]\\] )*+ \] )
    | (?P<unclosed> \[ .* )
    | (?P<count> \{ [0-9]+ (?:,[0-9]*)? \} )
    | (?P<escape> ESCAPE )
    | (?P<dot> \. )
    | (?P<group> \( (?!\?) )
"""
_MEMBER = r"POSIX | \\c[0-9_] | ESCAPE | ."


def _with_and_without_u(pattern: str) -> dict[bool, re.Pattern[str]]:
    r"""Only with the `u` flag is `\u{78}` one character."""
    pattern = pattern.replace("POSIX", _POSIX)
    return {
        has_u: re.compile(
            pattern.replace("ESCAPE", _ESCAPE.replace("BRACED", "xu" if has_u else "x")),
            re.VERBOSE | re.DOTALL,
        )
        for has_u in (False, True)
    }


_TOKENS, _MEMBERS = _with_and_without_u(_TOKEN), _with_and_without_u(_MEMBER)


def translate(source: str, flags: str) -> str:
    """Refuses what RE2 can't do. Other mistakes are left for RE2 to find."""
    has_u = "u" in flags
    kinds = [token.lastgroup for token in _TOKENS[has_u].finditer(source)]
    groups, has_names = kinds.count("group") + kinds.count("named"), "named" in kinds
    # `(?s)` is RE2's own way to set the flag, and there we leave the dot to it.
    dot = "." if "s" in flags or re.search(r"\(\?[imU-]*s", source) else _DOT

    def rewrite(token: re.Match[str]) -> str:
        text = token[0]
        match token.lastgroup:
            case "look":
                raise InvalidRequest("pattern_looks_around")
            case "reference" if has_names if text == r"\k<" else int(text[1:]) <= groups:
                raise InvalidRequest("pattern_refers_back")
            case "reference":  # With no such group, it is an ordinary escape and what follows.
                first, *rest = _MEMBERS[has_u].findall(text)
                return _member(first) + "".join(rest)
            case "named":
                return "(?:"
            case "set":
                return _OUTSIDE_CLASSES.get(text) or _class(text[1:-1], has_u)
            case "count":
                return re.sub(r"\b0+(?=[0-9])", "", text)
            case "escape":
                escape = _OUTSIDE_CLASSES.get(text) or _member(text)
                return f"[{escape}]" if escape.startswith("[:") else escape
            case "dot":
                return dot
        return text

    return _TOKENS[has_u].sub(rewrite, source)


def _class(inside: str, has_u: bool) -> str:
    negation = "^" * inside.startswith("^")
    members = _MEMBERS[has_u].findall(inside[len(negation) :])
    parts, at = [], 0
    while at < len(members):
        if members[at + 1 : at + 2] == ["-"] and at + 2 < len(members):
            first, last = members[at], members[at + 2]
            # Beside a set such as `\d`, the dash is itself a member.
            dash = r"\-" if _is_set(first) or _is_set(last) else "-"
            parts.append(_member(first) + dash + _member(last))
            at += 3
        else:
            parts.append(_member(members[at]))
            at += 1
    return f"[{negation}{''.join(parts)}]"


def _is_set(member: str) -> bool:
    return member in _SETS or (len(member) > 2 and member.startswith((r"\p", r"\P", "[:")))


def _member(text: str) -> str:
    """Rewrites one character or one set of them, as it can stand within a class."""
    if text == r"\c":  # With no letter after it, it is two characters.
        return r"\\c"
    if named := _PROPERTY.fullmatch(text):
        letter, name = named.groups()
        if name in _POSIX_NAMES:
            return f"[:{'^' * (letter == 'P')}{_POSIX_NAMES[name]}:]"
        return rf"\{letter}{{{_SHORT_NAMES.get(name, name)}}}"
    if _is_set(text):
        return _SETS.get(text, text)
    if (code := _code_of(text)) > sys.maxunicode:
        raise InvalidRequest("pattern_code_point")
    return rf"\x{{{code:x}}}"


def _code_of(text: str) -> int:
    if len(text) == 1:
        return ord(text)
    kind, rest = text[1], text[2:]
    if kind in "01234567":
        return int(text[1:], 8)
    if not rest:
        return _CONTROLS.get(kind, ord(kind))
    if kind == "c":
        return ord(rest) % 32
    high, _, low = rest.strip("{}").partition(r"\u")
    if low:  # These are the two halves of one character.
        return ord(bytes.fromhex(high + low).decode("utf-16-be"))
    return int(high, 16)
