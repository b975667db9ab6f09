"""Open files and folders of real games, whatever their forms, as one collection."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from catan_kit.essay import game_file
from catan_kit.essay.words import listing, plural
from catan_kit.real import _sheets
from catan_lib import dice, game
from catan_lib.rules import TOTALS

SUFFIXES = (".txt", ".json", ".csv")


@dataclass(frozen=True, eq=False)
class Games:
    """Whole games at one size of table.

    `records` are those whose every move is known. `results` has a row for each player, by game.
    `tallies` has a row for each game that had the commonest kind of `dice`, and `rolled` has their
    totals in order, where that is known. `notes` say what was left out.
    """

    records: list[game.Record]
    results: pd.DataFrame
    tallies: pd.DataFrame
    rolled: list[game.Record]
    dice: str
    notes: list[str]


def read(paths: Iterable[Path], *, players: int | None = None) -> Games:
    """The games in these files and folders. With `players`, only those at a table of that size."""
    notes: list[str] = []
    records: dict[str, game.Record] = {}
    sheets, tallies = {}, []
    for file in _files(paths, notes):
        if file.suffix.lower() == ".csv":
            sheet = _sheet(file)
            if "won" in sheet:
                sheets[file] = sheet
            else:
                tallies.append(sheet)
            continue
        record, remarks = game_file.read(file)
        notes += [f"{file.name}: {remark}" for remark in remarks]
        if fault := _why_left_out(record, records.values()):
            notes.append(f"{file.name} is left out: {fault}.")
        else:
            records[str(file)] = record
            if record.end.dev_cards.isna().to_numpy().any():
                notes.append(f"{file.name}: cards that it never names are not counted as points.")
    results = [_with_lengths(sheet, file, tallies) for file, sheet in sheets.items()]
    results += [_result_of(record, name) for name, record in records.items()]

    endings = pd.concat(results) if results else pd.DataFrame(index=pd.Index([], name="game"))
    endings = _at_one_size_of_table(endings, players, bool(tallies), notes)
    kept = [record for name, record in records.items() if name in endings.index]
    if len(targets := {record.start.rules.points for record in kept}) > 1:
        notes.append(f"Games to {listing(sorted(targets))} points are summarised together.")

    kinds = Counter(map(_dice_of, kept)) + Counter(unknown=sum(map(len, tallies)))
    kind = max(sorted(kinds), key=kinds.__getitem__, default="unknown")
    if others := kinds.total() - kinds[kind]:
        notes.append(
            f"The tables of rolls are for the {plural(kinds[kind], 'game')} with {kind} dice, "
            f"and leave out {plural(others, 'other')}."
        )
    rolled = [record for record in kept if _dice_of(record) == kind]
    counts = [dice.tally(record.end.rolls) for record in rolled]
    if kind == "unknown":
        counts += [row for sheet in tallies for row in sheet.to_numpy()]
    if endings.empty and not counts:
        raise ValueError(" ".join(["found no whole game to summarise.", *notes[:3]]))
    return Games(kept, endings, pd.DataFrame(counts, columns=list(TOTALS)), rolled, kind, notes)


def _files(paths: Iterable[Path], notes: list[str]) -> Iterator[Path]:
    """Each file once. A folder gives its own files, and not those of the folders in it."""
    seen = set()
    for path in paths:
        files = [path]
        if path.is_dir():
            entries = sorted(entry for entry in path.iterdir() if not entry.name.startswith("."))
            files = [file for file in entries if file.is_file() and file.suffix.lower() in SUFFIXES]
            if passed := [entry.name for entry in entries if entry not in files]:
                notes.append(f"Not read, in {path.resolve().name}: {listing(passed)}.")
        for file in files:
            if file.resolve() not in seen:
                seen.add(file.resolve())
                yield file


def _sheet(file: Path) -> pd.DataFrame:
    try:
        return _sheets.read(file)
    except ValueError as error:
        raise ValueError(f"{file.name}: {error}") from None


def _with_lengths(results: pd.DataFrame, file: Path, tallies: list[pd.DataFrame]) -> pd.DataFrame:
    """A sheet of results, with `rolls` and `sevens` if just one sheet of tallies has the same games."""
    twins = [sheet for sheet in tallies if set(sheet.index) == set(results.index)]
    tally = twins[0] if len(twins) == 1 else pd.DataFrame(columns=list(TOTALS), dtype=float)
    joined = results.join(pd.DataFrame({"rolls": tally.sum(axis=1), "sevens": tally[7]}))
    return joined.rename(index=lambda name: f"{file}: {name}")  # two files may both have a game 1


def _why_left_out(record: game.Record, earlier: Iterable[game.Record]) -> str:
    if record.start.points.any():
        return "it does not start from the empty board"
    if record.end.winner is None or not record.end.rolls:
        return "it was not played to a win"
    if any(record.moves == other.moves for other in earlier):
        return "it repeats another game"
    return ""


def _result_of(record: game.Record, name: str) -> pd.DataFrame:
    """A game's ending, in the columns of a sheet of results, and by seat."""
    end = record.end
    seats = pd.Series(range(end.players))
    deals = Counter(
        state.turn
        for state, move in zip(record.states(), record.moves, strict=False)
        if move.kind == "trade" and move.partner is not None
    )
    columns = {
        "seat": seats,
        "won": seats == end.winner,
        "reached_target": (seats == end.winner) & (end.points >= end.rules.points),
        "points": end.points,
        "rolls": len(end.rolls),
        "sevens": end.rolls.count(7),
        "settlements": [len(end.settlements[seat]) for seat in seats],
        "cities": [len(end.cities[seat]) for seat in seats],
        "point_cards": end.points - end.points_shown,
        "longest_road": (seats == end.longest_road).astype(int),
        "largest_army": (seats == end.largest_army).astype(int),
        "cards_bought": end.accounts["cards_bought"],
        "stole": end.accounts["stole"],
        "deals": [deals[seat] for seat in seats],
    }
    return pd.DataFrame(columns).set_axis(pd.Index([name] * end.players, name="game"))


def _at_one_size_of_table(
    results: pd.DataFrame, players: int | None, has_tallies: bool, notes: list[str]
) -> pd.DataFrame:
    sizes = results.groupby("game").size()
    if players is None:
        if sizes.nunique() > 1:
            raise ValueError(
                f"these games have {listing(sorted(set(sizes)))} players; "
                "choose one size of table with --players"
            )
        return results
    if others := int((sizes != players).sum()):
        notes.append(f"Left out: {plural(others, 'game')} without {players} players.")
        if has_tallies:
            notes.append("A sheet of tallies does not say who played, so all of it is counted.")
    return results[results.index.isin(sizes.index[sizes == players])]


def _dice_of(record: game.Record) -> str:
    return "balanced" if isinstance(record.start.dice_model, dice.Balanced) else "fair"
