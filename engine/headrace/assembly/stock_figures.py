"""The measures of a stock, and of each of its items."""

from headrace.kernel.base.context import TICKS_PER_HOUR
from headrace.kernel.base.levels import Level
from headrace.kernel.core.stock import Item
from headrace.results.replication import Figures


def stock_figures(name: str, on_hand: Level, items: list[Item], end: int) -> Figures:
    """`items` are all of a stock's, or one of them, and `on_hand` is their total."""
    short = items[0].stock.short if len(items) > 1 else items[0].short
    backorders = worth = cost = delivered = 0.0
    requests = filled = orders = 0
    for item in items:
        backorders += item.backorders.mean(end) or 0.0
        worth += item.worth.mean(end) or 0.0
        cost += item.order_costs + item.holding.total(end) / (24.0 * TICKS_PER_HOUR)
        delivered += item.delivered
        requests += int(item.requests)
        filled += int(item.filled)
        orders += int(item.orders)
    mean, least = on_hand.mean(end), on_hand.minimum(end)
    stem = f"stocks.{name}"
    return {
        f"{stem}.mean": mean,
        f"{stem}.min": on_hand.value if least is None else min(least, on_hand.value),
        f"{stem}.final": on_hand.value,
        f"{stem}.backorders.mean": None if mean is None else backorders,
        f"{stem}.fill_rate": filled / requests if requests else None,
        f"{stem}.short": short.mean(end),
        f"{stem}.orders": orders,
        f"{stem}.delivered": delivered,
        f"{stem}.value.mean": None if mean is None else worth,
        f"{stem}.cost": cost,
    }
