"""Shows a cell's value in its number format."""

from datetime import datetime

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel


def as_shown(value: str | float | bool, code: str, epoch: datetime) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if is_date_format(code):
        return str(from_excel(value, epoch)).removesuffix(" 00:00:00")
    return f"{value:.15g}"
