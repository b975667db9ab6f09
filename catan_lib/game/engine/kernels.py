"""The ways in from Python to the compiled rules. Actions cross as rows of numbers."""

from catan_lib.compiled import kernel
from catan_lib.game.engine.actions import action_in
from catan_lib.game.engine.knowledge import apply_in_sight, deal_unknown, hide_from
from catan_lib.game.engine.legal import broken_rule
from catan_lib.game.engine.listing import list_actions
from catan_lib.game.engine.luck import decided
from catan_lib.game.engine.table import Table
from catan_lib.simulation import Array


@kernel
def legal_rows(table: Table, rows: Array) -> int:
    return list_actions(table, rows)


@kernel
def rule_broken_by(table: Table, row: Array) -> int:
    return broken_rule(table, action_in(row)).value


@kernel
def outcome_of(table: Table, row: Array) -> int:
    return decided(table, action_in(row)).outcome


@kernel
def apply_rows(table: Table, rows: Array) -> None:
    for index in range(len(rows)):
        apply_in_sight(table, action_in(rows[index]))


@kernel
def hide(table: Table, watcher: int) -> None:
    hide_from(table, watcher)


@kernel
def deal(table: Table) -> None:
    deal_unknown(table)
