"""Internal. Reads the settings at start-up, and says plainly what is wrong with them."""

import os
import sys
from difflib import get_close_matches

from pydantic import ValidationError

from service.settings import Settings

_PREFIX = Settings.model_config["env_prefix"]


def read_settings() -> Settings:
    """If a setting is bad, exits with one line. The line omits the value, which may be secret."""
    _warn_of_misspellings()
    try:
        return Settings()
    except ValidationError as invalid:
        error = invalid.errors()[0]
        reason = error["msg"].removeprefix("Value error, ")
        raise SystemExit(f"{_PREFIX}{str(error['loc'][0]).upper()}: {reason}") from None


def server_settings(data_file: str | None) -> Settings:
    """A server has a data file by default. The app reads its name from the environment later."""
    variable = f"{_PREFIX}DATA_FILE"
    os.environ[variable] = data_file or os.environ.get(variable) or "letter-soup.db"
    return read_settings()


def _warn_of_misspellings() -> None:
    """Warns only of near misses, since Kubernetes sets other variables with our prefix."""
    known = [name.upper() for name in Settings.model_fields]
    for variable in os.environ:
        name = variable.removeprefix(_PREFIX)
        if name != variable and name.upper() not in known:
            for meant in get_close_matches(name, known, n=1, cutoff=0.75):
                print(f"{variable} is not a setting. Is it {_PREFIX}{meant}?", file=sys.stderr)
