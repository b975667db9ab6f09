"""The long runs that ship in data/experiments: finding, checking, confirming and making them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from catan_kit import places
from catan_kit.experiments import storing
from catan_kit.experiments.calls import Call, Record, files_are_unchanged
from catan_kit.experiments.storing import Result

FOLDER = places.HOME / "data/experiments"
LONG, SMALL = ".csv", ".small.csv"
SEED_SHIFT = 100_000  # so that a long run meets no seed on which its experiment was worked out


def find(call: Call) -> tuple[Record, Result] | None:
    """The long run that is confirmed for just this call and this code, from any essay."""
    for file in sorted(FOLDER.glob(f"*/{call.function.__name__}*.json")):
        if found := storing.load(file):
            record, results = found
            if record["key"] == call.key and files_are_unchanged(record["long"]):
                return record["long"], results[LONG]
    return None


@dataclass(frozen=True)
class LongRun:
    """The place of a long run, the essay's call that it stands in for, and its two sizes."""

    file: Path
    call: Call
    long: dict[str, Any]
    small: dict[str, Any]

    def checked(self) -> tuple[Record, Result] | None:
        """It, once its small run has been repeated, whatever code made it. None if there is none."""
        if not (found := storing.load(self.file)):
            return None
        record, results = found
        if not self._small_call.compute()[1].agrees_with(results[SMALL]):
            raise ValueError(
                f"the small run of {self.file.stem} no longer gives its recorded result; "
                "if that is meant, run `make experiments`"
            )
        return record["long"], results[LONG]

    def renewed(self) -> tuple[str, Record, Result]:
        """Bring it up to date with as little work as will do, and say what that took."""
        record, results = storing.load(self.file) or ({}, {})
        is_same_call = bool(record) and record["long"]["call"] == self._long_call.settings()
        is_same_call = is_same_call and files_are_unchanged(record["long"])
        if is_same_call and record["key"] == self.call.key:
            return "up to date", record["long"], results[LONG]

        small_record, small = self._small_call.compute()
        if is_same_call and small.agrees_with(results[SMALL]):
            done, long_record, long = "confirmed", record["long"], results[LONG]
        else:
            done, (long_record, long) = "made", self._long_call.compute()
        record = {
            "experiment": self.call.function.__name__,
            "key": self.call.key,
            "made_by_code": self.call.code if done == "made" else record["made_by_code"],
            "confirmed_for_code": self.call.code,
            "long": long_record,
            "small": small_record,
        }
        storing.save(self.file, record, {LONG: long, SMALL: small})
        return done, long_record, long

    @property
    def _small_call(self) -> Call:
        return self.call.having(self.small)

    @property
    def _long_call(self) -> Call:
        seed = self.call.arguments.get("seed")
        return self.call.having(self.long | ({} if seed is None else {"seed": seed + SEED_SHIFT}))
