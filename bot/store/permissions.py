"""Who may change what."""

from bot.errors import UserError
from bot.scope import Caller


def check_manager(caller: Caller, action: str) -> None:
    if not caller.manager:
        raise UserError(f"Only a member with Manage Server may {action}.")


def check_may_change(caller: Caller, owner_id: int, noun: str, name: str, hint: str = "") -> None:
    if not caller.manager and caller.user_id != owner_id:
        raise UserError(
            f"The {noun} “{name}” is someone else's. Only its owner, or a member with Manage Server, may change it. "
            + (hint or "You can save your own under another name.")
        )
