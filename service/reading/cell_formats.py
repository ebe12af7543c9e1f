"""Shows a cell's value as its number format says, such as `0%`, `000` or `d mmm yyyy`."""

import operator
import re
from contextlib import suppress
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache

_MAX_CODE_LENGTH = 255  # This is Excel's limit.
_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^]]*]|general|am/pm|e[+-]0+|(?<=s)\.0+|[#?0]+/[#?\d]+|y+|m+|d+|h+|s+|.',
    re.IGNORECASE,
)
_DIGITS = ("0", "#", "?")
_DATE_PART = re.compile(r"[ymdhs]+|\[(h+|m+|s+)]", re.IGNORECASE)
_CONDITION = re.compile(r"\[([<>=]+)(-?[\d.]+)]")
_COMPARISONS = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq,
    ">": operator.gt, ">=": operator.ge, "<>": operator.ne,
}  # fmt: skip
_ENGLISH_LOCALE = re.compile(r"\[\$-(\w*09|en\b.*)]")


def as_shown(value: str | float, code: str, epoch: datetime) -> str:
    sections = _sections(code if 0 < len(code) <= _MAX_CODE_LENGTH else "General")
    if isinstance(value, str):
        tokens = sections[-1] if len(sections) > 3 or "@" in sections[-1] else ["@"]
        return "".join(value if t.lower() in ("@", "general") else _literal(t) for t in tokens)
    tokens, sign = _section_for(value, sections)
    with suppress(ArithmeticError, ValueError):  # The value may be too large for its format.
        if any(map(_DATE_PART.fullmatch, tokens)):
            return _date(value, tokens, epoch)
        shown = _number(Decimal(f"{abs(value):.15g}"), tokens)
        return sign + shown if re.search("[1-9]", shown) else shown
    return f"{value:.15G}"


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _section_for(value: float, sections: list[list[str]]) -> tuple[list[str], str]:
    """Sections are for positive, negative and zero, unless they state their own conditions."""
    *tested, otherwise = [each for each in sections[:3] if "@" not in each] or [["General"]]
    sign = "-" if value < 0 else ""
    for tokens, usual in zip(tested, (">" if len(tested) > 1 else ">=", "<"), strict=False):
        stated = next(filter(None, map(_CONDITION.fullmatch, tokens)), None)
        comparison, bound = stated.groups() if stated else (usual, "0")
        if _COMPARISONS[comparison](value, float(bound)):
            return tokens, "" if comparison == "<" and float(bound) <= 0 else sign
    is_for_negatives = len(tested) == 1 and not any(map(_CONDITION.fullmatch, tested[0]))
    return otherwise, "" if is_for_negatives else sign


def _literal(token: str) -> str:
    if currency := re.match(r"\[\$([^]-]*)", token):
        return currency[1]
    # Colours, conditions and padding leave no text.
    return {'"': token[1:-1], "\\": token[1:], "[": "", "_": "", "*": ""}.get(token[0], token)


def _number(value: Decimal, tokens: list[str]) -> str:
    value *= 100 ** tokens.count("%")
    shape = "".join("0" if t in _DIGITS else t if t in (".", ",") else "x" for t in tokens)
    point = (shape + ".").index(".")
    whole = [at for at in range(point) if shape[at] == "0"]
    decimals = [at for at in range(point, len(shape)) if shape[at] == "0"]
    shown = [f"{float(value):.15G}" if t.lower() == "general" else _literal(t) for t in tokens]
    for commas in re.finditer("(?<=0),+", shape):
        shown[commas.start() : commas.end()] = [""] * len(commas[0])
        if not shape.startswith("0", commas.end()):  # A comma after the digits counts thousands.
            value /= 1000 ** len(commas[0])
    for at, token in enumerate(tokens):
        if re.fullmatch("[eE][+-]0+", token):
            step = max(len(whole), 1)
            power = Decimal(f"{value:.{len(decimals) + step - 1}e}").adjusted() if value else 0
            power -= power % step
            value = value.scaleb(-power)
            shown[at] = f"{token[0]}{power:+0{len(token) - 1}}"
        elif parts := re.fullmatch(r"[#?0]+/(?:([1-9]\d*)|([#?0]+))", token):
            nearest = Fraction(value).limit_denominator(10 ** len(parts[2] or "?") - 1)
            below = int(parts[1] or nearest.denominator)
            above = int((value * below).to_integral_value(ROUND_HALF_UP))
            units, above = divmod(above, below) if whole else (0, above)
            value, shown[at] = Decimal(units), f"{above}/{below}" if above else "" if units else "0"
    rounded = value.quantize(Decimal(10) ** -len(decimals), ROUND_HALF_UP)
    before, _, after = f"{rounded:f}".partition(".")
    before = before.lstrip("0").zfill(sum(tokens[at] == "0" for at in whole))
    if "0,0" in shape:
        before = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", before)
    for at in reversed(whole):  # The first place takes all the digits that are left.
        before, shown[at] = ("", before) if at == whole[0] else (before[:-1], before[-1:])
    if decimals and not whole:
        shown[point] = f"{before}."
    for place, at in enumerate(decimals):
        shown[at] = after[place] if tokens[at] == "0" or int(after[place:]) else ""
    return "".join(shown)


def _date(days: float, tokens: list[str], epoch: datetime) -> str:
    codes = [token.lower() for token in tokens]
    places = max((len(code) - 1 for code in codes if code.startswith(".0")), default=0)
    span = timedelta(seconds=round(days * 86400, places))
    # Excel counts a 29 February in 1900, so earlier days are one out.
    when = epoch + span + timedelta(days=epoch.year < 1900 and days < 60)
    is_foreign = any(t.startswith("[$-") and not _ENGLISH_LOCALE.fullmatch(t) for t in tokens)
    if is_foreign and any(code.startswith(("mmm", "ddd")) for code in codes):
        return str(when).removesuffix(" 00:00:00")  # We have the names of months only in English.
    hour = (when.hour % 12 or 12) if "am/pm" in codes else when.hour
    numbers = {"d": when.day, "m": when.month, "h": hour, "s": when.second}
    names = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A"}
    parts = [at for at, code in enumerate(codes) if _DATE_PART.fullmatch(code)]
    letters = "".join(codes[at].strip("[")[0] for at in parts)
    shown = list(map(_literal, tokens))
    for order, at in enumerate(parts):
        code = codes[at]
        if code in names:
            shown[at] = when.strftime(names[code])
        elif code[0] == "[":
            unit = timedelta(seconds={"h": 3600, "m": 60, "s": 1}[code[1]])
            shown[at] = f"{span // unit:0{len(code) - 2}}"
        else:
            is_minute = letters[: order + 1].endswith("hm") or letters.startswith("ms", order)
            number = when.minute if is_minute else numbers.get(code[0], when.year)
            shown[at] = f"{number:0{len(code[:2])}}"
    for at, code in enumerate(codes):
        if code == "am/pm":
            shown[at] = "AM" if when.hour < 12 else "PM"
        elif code.startswith(".0"):
            shown[at] = f".{when:%f}"[: len(code)]
    return "".join(shown)
