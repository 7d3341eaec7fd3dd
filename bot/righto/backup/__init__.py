"""`righto backup` and `righto restore`. docs/backup.md describes the file."""

from righto.backup.lines import BackupError
from righto.backup.restoring import restore
from righto.backup.saving import save

__all__ = ["BackupError", "restore", "save"]
