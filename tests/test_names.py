import re
from collections import Counter

from scripts.servers import ROOT


def test_no_two_classes_share_a_name():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "service").rglob("*.py"))
    counts = Counter(re.findall(r"^class (\w+)", source, re.MULTILINE))
    assert [name for name, count in counts.items() if count > 1] == []
