"""A racer's points, and whether they have won."""

from catan_lib.compiled import kernel
from catan_lib.race.state import POINT, Record
from catan_lib.rules import AWARD_POINTS


@kernel
def card_points(table: Record, me: Record) -> int:
    """From point cards and Largest Army."""
    return int(me.cards[POINT] + AWARD_POINTS * (table.army_holder == me.seat))


@kernel
def points(table: Record, me: Record) -> int:
    road = AWARD_POINTS * (table.road_holder == me.seat)
    return int(2 * me.cities + me.settlements + card_points(table, me) + road)


@kernel
def has_won(table: Record, me: Record) -> bool:
    """On points or, for a plan that names a victory, by having all its parts."""
    if not me.by_parts:
        return bool(points(table, me) >= table.points)
    built = me.cities >= me.want_cities and me.cities + me.settlements >= me.want_buildings
    road = table.road_holder == me.seat or not me.want_road
    return bool(built and road and card_points(table, me) >= me.want_card_points)
