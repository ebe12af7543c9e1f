// The page's own wordings of refusals, in English and in Spanish.

/** @typedef {[string | string[], string | string[]]} Wording */

/** @type {Wording} */
const NO_ROOM = [
  "The server has no more room. Delete something first.",
  "El servidor no tiene más espacio. Elimina algo antes.",
];
/** @type {Wording} */
const NO_LIST = [
  "There is no word list to judge this grid by. Its maker can list the words to find under the grid, after a line that says “Words:”.",
  "No hay diccionario con el que jugar en esta cuadrícula. Quien la crea puede escribir debajo las palabras que hay que buscar, tras una línea que diga «Palabras:».",
];
/** @type {Wording} */
const BAD_LETTERS = [
  "Some letters can’t be read. Check the Language, or save the file as UTF-8.",
  "Algunas letras no se pueden leer. Revisa el Idioma o guarda el archivo en UTF-8.",
];

/**
 * These replace the service's wordings where those speak of fields, routes or settings.
 * @type {Record<string, Wording>} The key is the reason.
 */
export const REASONS = {
  // This one is here so that a line is named even if the service's wordings can't be fetched.
  place: [
    ["Sheet {sheet!r}:", "Line {line}:", "Row {row}:", "Entry {entry}:", "Command {command!r}:"],
    ["Hoja {sheet!r}:", "Línea {line}:", "Fila {row}:", "Entrada {entry}:", "Comando {command!r}:"],
  ],
  key_needed: ["This needs a valid API key.", "Para esto hace falta una clave de API válida."],
  body_too_large: [
    "That is too large. Split it, or send less.",
    "Es demasiado grande. Divídelo o envía menos.",
  ],
  too_much_work: [
    "That is too much work at once. Try fewer or shorter words.",
    "Es demasiado trabajo de una vez. Prueba con menos palabras o más cortas.",
  ],
  store_full: NO_ROOM,
  quota_full: NO_ROOM,
  redis_full: NO_ROOM,
  no_list_for_players: NO_LIST,
  no_dictionary: NO_LIST,
  list_lacks_letters: [
    "These letters are not of the chosen Language. Choose theirs, or list the words to find under the grid.",
    "Estas letras no son del Idioma elegido. Elige el suyo, o escribe bajo la cuadrícula las palabras que hay que buscar.",
  ],
  word_does_not_fit: [
    "It does not fit. Try another shape or level.",
    "No cabe. Prueba con otra forma u otro nivel.",
  ],
  no_room: [
    "The words do not fit. Try another shape or level, or fewer words.",
    "Las palabras no caben. Prueba con otra forma, otro nivel o menos palabras.",
  ],
  no_filler_fits: [
    "The gaps can’t be filled. Try again, or use fewer short words.",
    "No se pueden rellenar los huecos. Prueba otra vez, o usa menos palabras cortas.",
  ],
  which_columns: [
    "This list can be read in more than one way. Say what its columns hold, or choose a Layout.",
    "Esta lista se puede leer de varias maneras. Indica qué hay en sus columnas, o elige un Formato.",
  ],
  which_separator: [
    "It isn’t clear where each word ends. Choose a Separator, or put commas between the words.",
    "No está claro dónde termina cada palabra. Elige un Separador, o sepáralas con comas.",
  ],
  grid_or_rolls: [
    "This is a long, thin grid. If that is right, put “{height} {width}” on a line above it.",
    "Esta cuadrícula es larga y estrecha. Si es así, pon «{height} {width}» en una línea encima.",
  ],
  several_sheets: [
    "The workbook has several sheets: {names!r}. Keep only the grid’s.",
    "El libro tiene varias hojas: {names!r}. Deja solo la de la cuadrícula.",
  ],
  not_text: [
    "This kind of file can’t be read. Save it as .xlsx, CSV or plain text.",
    "Este tipo de archivo no se puede leer. Guárdalo como .xlsx, CSV o texto.",
  ],
  wrong_encoding: BAD_LETTERS,
  no_font: [
    "This server can’t print {character!r}, which is in {text!r}.",
    "Este servidor no puede imprimir {character!r}, que está en {text!r}.",
  ],
  grid_too_large_for_page: [
    "The grid is too large for a page. Use fewer or shorter words.",
    "La cuadrícula no cabe en una página. Usa menos palabras o más cortas.",
  ],
  combo_exists: ["{keys!r} already has the text {text!r}.", "{keys!r} ya tiene el texto {text!r}."],
  send_keybindings: [
    "Use VS Code’s keybindings.json, or an extension’s package.json.",
    "Usa el keybindings.json de VS Code o el package.json de una extensión.",
  ],
};
