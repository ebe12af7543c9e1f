"""Parses a JSON file. Numbers stay as they were written, since they may be words or clues."""

import json
import re
from typing import Any

from service.errors import InvalidFile

JSON_START = re.compile(r'\s*(\[\s*["\[{]|\[\s*\]\s*\Z|\[\s*\d+\s*,|\{\s*")')
_LAST_COMMA = re.compile(r'(?<="),(?=\s*+\]\s*+\Z)')  # People leave one after a list's last item.


def load_json(text: str) -> Any:
    try:
        document = json.loads(_LAST_COMMA.sub("", text), parse_int=str, parse_float=str)
        # An escape can stand for half of a character, which no answer could hold.
        json.dumps(document, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise InvalidFile("file_not_json", parser_message=error.msg, line=error.lineno) from None
    except RecursionError:
        raise InvalidFile("json_too_deep") from None
    except UnicodeError:
        raise InvalidFile("not_text") from None
    return document
