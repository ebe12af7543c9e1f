"""What the terminal clients say, in each language."""

from typing import NamedTuple


class Messages(NamedTuple):
    language: str
    ask_dice_word: str
    ask_soup_word: str
    ask_to_go_on: str
    valid: str
    repeated: str
    too_short: str
    not_on_board: str
    offensive: str
    not_in_dictionary: str
    not_a_word: str
    too_hard: str
    reads: dict[str, str]
    does_not_read: dict[str, str]
    score: str
    best_missed: str
    understood: str
    in_lists: str
    titled: str
    skipped_line: str
    unused_column: str
    read_as: str
    at_line: str
    too_many_puzzles: str
    fewer_copies: str
    split_the_file: str
    making: str
    printing: str
    titled_list: str
    untitled_list: str
    nothing_written: str
    wrong_ending: str
    only_for_a_pdf: str
    chosen_size: str
    other_size: str
    continued: str
    would_fit: str
    no_size_fits: str
    fewer_keys: str
    unreadable: str
    unwritable: str
    os_errors: dict[str, str]  # The system's own messages are in English.
    other_os_error: str
    bad_address: str
    timed_out: str
    unreachable: str
    not_the_service: str


MESSAGES = {
    "en": Messages(
        language="en",
        ask_dice_word="Word (X to quit): ",
        ask_soup_word="Word: ",
        ask_to_go_on="Another? (Y/N): ",
        valid="{word} is valid (+{points}): {path}",
        repeated="{word} is valid, but you already have it: {path}",
        too_short="{word} is too short.",
        not_on_board="{word} is invalid: it is not on the board.",
        offensive="That word is not allowed in this game.",
        not_in_dictionary="{word} is invalid: it is not in the dictionary.",
        not_a_word="That is invalid: a word has only letters.",
        too_hard="That word is too hard to decide.",
        reads={
            "horizontal": "{word} reads horizontally: {path}",
            "line": "{word} reads in a straight line: {path}",
            "adjacency": "{word} reads through adjacent cells: {path}",
        },
        does_not_read={
            "horizontal": "{word} does not read horizontally.",
            "line": "{word} does not read in a straight line.",
            "adjacency": "{word} does not read through adjacent cells.",
        },
        score="Score: {points} of {total_points}. Words: {words} of {word_count}.",
        best_missed="Best words missed: {words}",
        understood="Words: {words}. Clues: {clues}.",
        in_lists=" Lists: {lists}.",
        titled=" Title: {title!r}.",
        skipped_line="Line {line}: passed over {text!r}. {reason}",
        unused_column="Column {number}{name} was not used.",
        read_as="The file was read as {encoding}. If its letters look wrong, give --encoding.",
        at_line="Line {line}: {message}",
        too_many_puzzles="That makes {puzzles} puzzles, and one PDF holds {most}.",
        fewer_copies="Use --copies {copies} or fewer.",
        split_the_file="Split the file, or choose one sheet of a workbook with --sheet.",
        making="Making puzzles: {done}/{total}",
        printing="Laying out the pages...",
        titled_list="{title!r}, from line {line}:",
        untitled_list="List {number}, from line {line}:",
        nothing_written="Nothing was written. Lists to put right: {faulty} of {lists}.",
        wrong_ending="Can't write {file}: its name must end in .pdf, or in .svg for pictures.",
        only_for_a_pdf="{flag} is for a PDF, and {file} is a picture.",
        chosen_size="Grids: {side}×{side}.",
        other_size="{list} its words need {side}×{side}.",
        continued="{list} its list goes on to another page. Words that fit: {fitting} of {words}.",
        would_fit="All would fit with --size {side}, if they can be hidden in that.",
        no_size_fits="Use fewer words, or a larger page.",
        fewer_keys="Some pages have only {count} keys, since more would be too small to print.",
        unreadable="Can't read {file}: {reason}",
        unwritable="Can't write {file}: {reason}",
        os_errors={},
        other_os_error="{english}",
        bad_address="Can't reach {url}: it is not a valid address.",
        timed_out="Can't reach {url}: it took too long to answer.",
        unreachable="Can't reach {url}: {english}",
        not_the_service="{url} does not answer as Letter Soup does.",
    ),
    "es": Messages(
        language="es",
        ask_dice_word="Palabra (X para salir): ",
        ask_soup_word="Palabra: ",
        ask_to_go_on="¿Otra? (S/N): ",
        valid="{word} es válida (+{points}): {path}",
        repeated="{word} es válida, pero ya la tienes: {path}",
        too_short="{word} es demasiado corta.",
        not_on_board="{word} no es válida: no está en el tablero.",
        offensive="Esa palabra no vale en este juego.",
        not_in_dictionary="{word} no es válida: no está en el diccionario.",
        not_a_word="No es válida: una palabra solo tiene letras.",
        too_hard="Esa palabra es demasiado difícil de comprobar.",
        reads={
            "horizontal": "{word} se lee en horizontal: {path}",
            "line": "{word} se lee en línea recta: {path}",
            "adjacency": "{word} se lee por casillas contiguas: {path}",
        },
        does_not_read={
            "horizontal": "{word} no se lee en horizontal.",
            "line": "{word} no se lee en línea recta.",
            "adjacency": "{word} no se lee por casillas contiguas.",
        },
        score="Puntos: {points} de {total_points}. Palabras: {words} de {word_count}.",
        best_missed="Mejores palabras que faltaron: {words}",
        understood="Palabras: {words}. Pistas: {clues}.",
        in_lists=" Listas: {lists}.",
        titled=" Título: {title!r}.",
        skipped_line="Línea {line}: se omite {text!r}. {reason}",
        unused_column="No se usó la columna {number}{name}.",
        read_as="El archivo se leyó como {encoding}. Si sus letras salen mal, indica --encoding.",
        at_line="Línea {line}: {message}",
        too_many_puzzles="Serían {puzzles} sopas de letras, y en un PDF caben {most}.",
        fewer_copies="Usa --copies {copies} o menos.",
        split_the_file="Divide el archivo, o elige una sola hoja del libro con --sheet.",
        making="Creando sopas de letras: {done}/{total}",
        printing="Componiendo las páginas...",
        titled_list="{title!r}, desde la línea {line}:",
        untitled_list="Lista {number}, desde la línea {line}:",
        nothing_written="No se ha escrito nada. Listas por corregir: {faulty} de {lists}.",
        wrong_ending="No se puede escribir {file}: debe acabar en .pdf, o en .svg para imágenes.",
        only_for_a_pdf="{flag} es para un PDF, y {file} es una imagen.",
        chosen_size="Cuadrículas: {side}×{side}.",
        other_size="{list} sus palabras necesitan {side}×{side}.",
        continued="{list} su lista sigue en otra página. Palabras que caben: {fitting} de {words}.",
        would_fit="Cabrían todas con --size {side}, si se pueden esconder en ese tamaño.",
        no_size_fits="Usa menos palabras, o una página mayor.",
        fewer_keys="En algunas páginas solo caben {count} soluciones con letra legible.",
        unreadable="No se puede leer {file}: {reason}",
        unwritable="No se puede escribir {file}: {reason}",
        os_errors={
            "ENOENT": "no existe el archivo o su carpeta.",
            "EACCES": "falta permiso, o lo tiene abierto otro programa.",
            "EPERM": "falta permiso.",
            "EISDIR": "es una carpeta.",
            "ENOTDIR": "una parte de la ruta no es una carpeta.",
            "ENAMETOOLONG": "el nombre es demasiado largo.",
            "ENOSPC": "el disco está lleno.",
            "EROFS": "el disco es de solo lectura.",
        },
        other_os_error="error {code} del sistema.",
        bad_address="No se puede conectar con {url}: la dirección no es válida.",
        timed_out="No se puede conectar con {url}: tarda demasiado en responder.",
        unreachable=(
            "No se puede conectar con {url}. "
            "Revisa la dirección, su certificado si es https, y que el servicio esté en marcha."
        ),
        not_the_service="{url} no responde como Letter Soup.",
    ),
}
