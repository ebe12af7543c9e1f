"""Puts the service's refusals in the command's terms: flags for fields, and lines for words."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from service.cli.client import Refused
from service.cli.fields import Fields, flag_for
from service.cli.messages import Messages
from service.cli.terminal import printable
from service.errors import because
from service.reasons import in_words, wordings

_FIELD_NAME = re.compile(r"`([a-z_.]+)(?:: false|=([\w,]+))?`")


class Complaint(NamedTuple):
    field: str  # It is empty if this is about the whole request.
    item: int | None  # This is the place in the field, if that is a list.
    text: str


def complaints_in(refused: Refused, fields: Fields, say: Messages) -> list[Complaint]:
    """Gives one for each error, and then the problem's own cause if that is another."""
    complaints = []
    for error in refused.errors:
        steps = error["pointer"].split("/")[1:]
        field = ".".join(step for step in steps if not step.isdecimal())
        item = next((int(step) for step in steps if step.isdecimal()), None)
        complaints.append(Complaint(field, item, worded(error, error["message"], fields, say)))
    detail = refused.problem["detail"]
    if refused.errors:
        detail = detail.removeprefix(f"{refused.errors[0]['pointer']}: ")
    text = worded(refused.problem, detail, fields, say)
    if all(complaint.text != text for complaint in complaints):
        complaints.append(Complaint("", None, text))
    return complaints


def worded(cause: Any, fallback: str, fields: Fields, say: Messages) -> str:
    """`fallback` is the service's own English, for a cause that only another release knows."""
    if not (cause and "reason" in cause and _is_known(cause)):
        return printable(fallback)
    text = in_words(because(cause["reason"], **cause["values"]), say.language)
    # A twin with no backticks in its values shows which backticks are the wording's own.
    twin = in_words(json.loads(json.dumps(cause).replace("`", "?")), say.language)
    for name in reversed(list(_FIELD_NAME.finditer(twin))):
        if flag := flag_for(name[1], fields):
            text = text[: name.start()] + _with_value(flag, name[2]) + text[name.end() :]
    return printable(text or fallback)


def describe(complaint: Complaint, fields: Fields, say: Messages, lines: Sequence[int] = ()) -> str:
    """Starts with what to change. `lines` has the line of each word of the list."""
    field, item, text = complaint
    if item is not None and field in ("words", "clues"):
        return say.at_line.format(line=lines[item], message=text)
    if item is not None and field == "mask":
        text = say.at_line.format(line=item + 1, message=text)
    flag = flag_for(field, fields)
    return f"{flag}: {text}" if flag and flag not in text else text


def explain(refused: Refused, fields: Fields, say: Messages) -> SystemExit:
    """Ends the program, for a refusal that is about no list in particular."""
    complaints = complaints_in(refused, fields, say)
    return SystemExit("\n".join(describe(each, fields, say) for each in complaints))


def _with_value(flag: str, value: str | None) -> str:
    if value == "false":
        return flag.replace("--", "--no-", 1)
    return flag if value in (None, "true") else f"{flag} {value}"


def _is_known(value: Any) -> bool:
    """Says whether this release has a wording for every cause within the value."""
    if isinstance(value, dict):
        return value.get("reason") in wordings("en") and _is_known(list(value["values"].values()))
    return not isinstance(value, list) or all(map(_is_known, value))
