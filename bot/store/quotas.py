"""Whether there is room for one more deck, table or pool: in the scope, and in a member's share of a server."""

from typing import Literal

from bot.errors import UserError
from bot.scope import Scope
from bot.store import limits
from bot.store.database import Transaction

Kind = Literal["deck", "table", "pool"]
# The owner of each one that counts. Pools outlive a starter who is forgotten, and are then member 0's.
OWNERS: dict[Kind, str] = {
    "deck": "SELECT owner_id FROM decks WHERE scope = ?1 AND NOT deleted",
    "table": "SELECT owner_id FROM turn_tables WHERE scope = ?1",
    "pool": "SELECT ifnull(starter_id, 0) AS owner_id FROM pools WHERE scope = ?1",
}


async def check_room(transaction: Transaction, kind: Kind, scope: Scope, owner_id: int | None) -> None:
    """With no `owner_id`, only the scope's own limit applies."""
    ((held, owned),) = await transaction.run(
        f"SELECT count(*), total(owner_id = ?2) FROM ({OWNERS[kind]})",  # noqa: S608
        scope,
        owner_id,
    )
    advice = "End one first." if kind == "pool" else "Delete one first."
    if scope.kind == "server" and owned >= limits.MAX_PER_MEMBER:
        raise UserError(
            f"One member may have {limits.MAX_PER_MEMBER:,} {kind}s here, and this would pass that limit. {advice}",
            "/storage",
        )
    if held >= limits.MAX_PER_SCOPE:
        raise UserError(f"There are {limits.MAX_PER_SCOPE:,} {kind}s here, which is the limit. {advice}", "/storage")
