"""Finds the word lists that a board's rules call for."""

from service.dictionaries.catalogue import unknown_dictionary
from service.dictionaries.shipped import ShippedList
from service.errors import InvalidRequest, UnknownDictionary
from service.operations.services import Services
from service.solver.boards.board import Board
from service.solver.words.lexicon import Ban, Lexicon
from service.store.protocols import DictionaryEntry


async def lexicon_for(services: Services, owner: str, board: Board) -> Lexicon:
    """Turns the rules into what they ask of a word. A new rule about words gets its clause here.

    The common words are left out, because most requests don't need them.
    """
    rules, dictionaries = board.rules, services.dictionaries
    allowed, banned = None, []
    if rules.dictionary:
        entry = await _required(services, owner, board, rules.dictionary, "dictionary")
        allowed = await dictionaries.index(owner, entry)
    if rules.family_friendly:
        banned.append(Ban("offensive", await dictionaries.shipped_index(_offensive(board))))
    return Lexicon(board.min_length, allowed, tuple(banned), own=board.own_words)


async def with_common(services: Services, owner: str, board: Board, lexicon: Lexicon) -> Lexicon:
    """With no list of common words, all are required. So only a bonus word makes any uncommon."""
    if entry := await _common(services, owner, board):
        return lexicon._replace(common=await services.dictionaries.index(owner, entry))
    return lexicon._replace(common=lexicon.allowed) if board.rules.bonus_words else lexicon


async def with_any_common(
    services: Services, owner: str, board: Board, lexicon: Lexicon
) -> Lexicon:
    """Marking words as common is an extra, so a list that can't be used refuses nothing."""
    try:
        return await with_common(services, owner, board, lexicon)
    except (UnknownDictionary, InvalidRequest):
        return lexicon


async def check_rules(services: Services, owner: str, board: Board) -> None:
    """Refuses a new board that could not be played, without loading any list."""
    board.check_scoring()
    board.check_premiums()
    if name := board.rules.dictionary:
        await _required(services, owner, board, name, "dictionary")
    if board.rules.common_dictionary:
        await _common(services, owner, board)
    if board.rules.family_friendly:
        _offensive(board)


async def _common(services: Services, owner: str, board: Board) -> DictionaryEntry | None:
    if name := board.rules.common_dictionary:
        return await _required(services, owner, board, name, "common_dictionary")
    entry = await services.dictionaries.find(owner, f"{board.language}-common")
    return entry if entry and entry.alphabet == board.alphabet else None


async def _required(
    services: Services, owner: str, board: Board, name: str, field: str
) -> DictionaryEntry:
    entry = await services.dictionaries.find(owner, name)
    if entry is None:
        raise unknown_dictionary(name, field)
    if entry.alphabet != board.alphabet:
        theirs = _query(entry.language, entry.alphabet.exact)
        ours = _query(board.language, board.alphabet.exact)
        raise InvalidRequest(
            "spellings_differ", field, name=name, of_dictionary=theirs, of_board=ours
        )
    return entry


def _query(language: str, exact: bool) -> str:
    return f"language={language}" + ("&exact_letters=true" if exact else "")


def _offensive(board: Board) -> ShippedList:
    words = ShippedList(board.language, "offensive")
    if not words.word_count:
        raise InvalidRequest("no_offensive_list", "family_friendly", language=board.language)
    return words
