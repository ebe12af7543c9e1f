"""Internal. The limits that an operator can set, as one plain value."""

from dataclasses import dataclass

MIB = 1 << 20


@dataclass(frozen=True, slots=True)
class Limits:
    max_grid_side: int = 256
    max_word_letters: int = 256
    max_body_bytes: int = 2 * MIB
    max_file_bytes: int = 32 * MIB
    max_answer_bytes: int = 128 * MIB
    max_combo_strokes: int = 100
    max_combo_text: int = 10_000
    max_steps: int = 200_000_000
