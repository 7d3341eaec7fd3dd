"""A person's own settings, their standing permissions, and leaving."""

from righto_tools.settings.allowances import always_allow, list_allowances, revoke_allowance
from righto_tools.settings.erasing import forget_me
from righto_tools.settings.preferences import change_settings, show_settings

__all__ = [
    "always_allow",
    "change_settings",
    "forget_me",
    "list_allowances",
    "revoke_allowance",
    "show_settings",
]
