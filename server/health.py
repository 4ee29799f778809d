"""The verdicts on a running game. Any other is the reason why it cannot save, such as "the disk is full"."""

WELL = "ok"
RESTARTING = "the server is starting or stopping"
SERVER_SILENT = "the server is not answering"
PORTAL_SILENT = "the portal is not answering"
PATIENCE_SECONDS = 5


def cannot_save(verdict: str) -> bool:
    return verdict not in (WELL, RESTARTING, SERVER_SILENT, PORTAL_SILENT)
