import re
import signal
import subprocess
import time

import pytest

from scripts import servers
from service.dictionaries.shipped import ShippedList
from tests.support import BATCH, BATCH_ANSWERS, FIGURE


def run(*arguments, typed="", **settings):
    command = [*servers.COMMAND, *map(str, arguments)]
    env = servers.environment(**settings)
    return subprocess.run(
        command, input=typed, env=env, capture_output=True, encoding="utf-8", timeout=60
    )


def output(*arguments, **options):
    result = run(*arguments, **options)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def failure(*arguments, **options):
    result = run(*arguments, **options)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    return line


@pytest.fixture
def soup(tmp_path):
    path = tmp_path / "soup.txt"
    path.write_text("\n".join(FIGURE), "cp1252")
    return path


def test_dice():
    text = output("play", "--seed", 7, typed="at\nzebra\nc4t\nleft\nleft\nx\nfeet\n")
    assert text.count("E G L A\n") == 6
    assert [line for line in text.splitlines() if " is " in line] == [
        "AT is too short.",
        "ZEBRA is invalid: it is not on the board.",
        "That is invalid: a word has only letters.",
        "LEFT is valid (+1): (0,2) (1,2) (2,1) (1,1)",
        "LEFT is valid, but you already have it: (0,2) (1,2) (2,1) (1,1)",
    ]


def test_dice_with_a_dictionary_ends_with_the_score_even_at_the_end_of_input():
    text = output("play", "--seed", 7, "--dictionary", typed="gentle\ngentle\negl")
    assert "EGL is invalid: it is not in the dictionary." in text
    assert "Score: 3 of 117. Words: 1 of 98.\nBest words missed: " in text


def test_a_soup_in_spanish(soup):
    text = output(
        "play", "--soup", soup, "--language", "es", typed="notar.\nquizá\ns\nratón. n\nnotar\n"
    )
    assert "R D Q Ñ A Y I" in text
    assert text.count("NOTAR se lee en horizontal: (7,1) (7,2)") == 1
    assert text.count("¿Otra? (S/N)") == 2
    assert text.endswith("RATON no se lee en horizontal.\n")


def test_a_soup_in_another_mode(soup):
    assert "RATON reads in a straight line" in output(
        "play", "--soup", soup, "--mode", "line", typed="ratón"
    )


def test_combos_from_a_file_and_from_standard_input(tmp_path):
    (tmp_path / "combos.txt").write_text(BATCH)
    expected = "".join(f"{answer or ''}\n" for answer in BATCH_ANSWERS)
    assert output("combos", tmp_path / "combos.txt") == output("combos", typed=BATCH) == expected


def test_text_cannot_steer_the_terminal():
    assert output("combos", typed="1\nA\n\x1b[2Jhi\n1\nA") == "\\x1b[2Jhi\n"


def test_a_running_service_with_a_key():
    with servers.service(api_keys="red:one") as server:
        assert output("combos", "--url", server.url, typed=BATCH, client_key="one").startswith(
            "save\n"
        )
        assert "API key" in failure("combos", "--url", server.url, typed=BATCH)


def test_failures_are_one_line(tmp_path):
    (tmp_path / "ragged.txt").write_text("ABC\nDEF\nGH")
    assert failure("play", "--soup", tmp_path / "ragged.txt").startswith("Line 3: ")
    assert failure("combos", tmp_path / "absent.txt").startswith("Can't read")
    assert failure("play", "--url", f"127.0.0.1:{servers.free_port()}").startswith("Can't reach")
    assert failure("play", "--url", "http://127.0.0.1:port").startswith("Can't reach")
    assert "no dictionary" in failure("play", "--dictionary", "klingon")


def test_the_game_is_family_friendly_and_names_common_words():
    def missed(*flags):
        command = [*servers.COMMAND, "play", "--dictionary", *flags]
        return subprocess.check_output(command, input="X\n", text=True).splitlines()[-1]

    assert ("GENTLE" in (last := missed("--seed", "7")), "FLOTEL" in last) == (True, False)
    offensive = set(ShippedList("en", "offensive").words())
    assert not offensive & set(re.findall(r"\w+", missed("--seed", "2006")))


def test_ctrl_c_leaves_cleanly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A test run in the background would hand down an ignored SIGINT.
    with subprocess.Popen(
        [*servers.COMMAND, "play"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as game:
        shown = b""
        while b"quit): " not in shown:
            shown += game.stdout.read1() or pytest.fail("it ended")
        time.sleep(1)  # Python misses a signal that lands between its prompt and its read.
        game.send_signal(signal.SIGINT)
        assert game.wait(30) == 130
        assert game.stderr.read() == b""
