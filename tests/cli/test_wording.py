"""The command words errors from their causes, and in Spanish it is Spanish throughout."""

import subprocess
import sys

import pytest

from scripts import servers
from service.cli import main as command
from service.cli.client import Refused
from service.cli.fields import PUZZLE_FLAGS
from service.cli.messages import MESSAGES
from service.cli.refusals import explain
from service.cli.translation import spanish_texts
from service.errors import because


@pytest.fixture
def in_spanish(tmp_path, monkeypatch, capsys):
    """Runs a command that ends early, and returns all that it said."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lista").write_text("gato\nc++\nelefante\n")
    (tmp_path / "sopa").write_text("ABC\nDEF\nGH\n")

    def run(line):
        with pytest.raises(SystemExit) as ended:
            command.main([*line.split(), "--language", "es"])
        return "".join(capsys.readouterr()) + str(ended.value.code)

    return run


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("puzzle lista --size 4", "Línea 3: 'elefante' no cabe."),
        ("puzzle lista --size 4", "Línea 2: se omite 'c++'. '+' no es una letra."),
        ("puzzle lista --height 9", "Indica --size, o bien --height y --width, o ninguno."),
        ("puzzle lista -o .", "No se puede escribir .: es una carpeta."),
        ("puzzle nada", "No se puede leer nada: no existe el archivo o su carpeta."),
        ("puzzle lista --level x", "argumento --level: 'x' no es válido (elige entre"),
        ("puzzle", "faltan estos argumentos: ARCHIVO_DE_PALABRAS"),
        ("puzzle --help", "uso: letter-soup puzzle ARCHIVO_DE_PALABRAS"),
        ("play --soup sopa", "Línea 3: Esta fila tiene 2 casillas"),
        ("play --size 0", "--size: Debe ser 1 como mínimo."),
        ("play --url http://127.0.0.1:x", "la dirección no es válida."),
    ],
)
def test_what_it_says_in_spanish(in_spanish, line, said):
    assert said in in_spanish(line)


def test_a_service_that_is_not_running(in_spanish):
    assert in_spanish(f"play --url 127.0.0.1:{servers.free_port()}").endswith("esté en marcha.")


def test_every_text_of_the_help_has_its_spanish():
    asked = set()
    command._parser(lambda text: asked.add(text) or text, with_puzzle_options=True)
    assert len(asked) > 50
    assert asked - spanish_texts().keys() == set()


def said_for(cause):
    refused = Refused({"code": "invalid_file", "detail": "Set `size`.", **cause})
    return explain(refused, PUZZLE_FLAGS, MESSAGES["es"]).code


@pytest.mark.parametrize(
    "cause", [{}, because("newer"), because("no_list_for_players", cause=because("newer"))]
)
def test_a_cause_from_another_release_is_given_by_its_detail(cause):
    assert said_for(cause) == "Set `size`."


def test_a_users_text_is_never_turned_into_a_flag():
    said = said_for(because("sides_disagree", sheet="`size` `"))
    assert said == "Hoja '`size` `': Indica --size, o bien --height y --width, o ninguno."


def test_only_the_puzzle_command_loads_the_schemas_to_parse():
    code = "import sys, service.cli.main as m; m._parse(['serve']); print(*sys.modules)"
    assert (
        "pydantic" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
    )
