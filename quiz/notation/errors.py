"""Why a text could not be read, and the limits on what is read."""

MAX_LINE_LENGTH = 2000
MAX_LINES = 50
MAX_DEPTH = 50
MAX_SYMBOLS = 20_000
MAX_OPERATIONS = 300_000


class UnreadableError(Exception):
    """The cause is a key for a catalogue to put into words, with these details."""

    def __init__(self, cause: str, column: int | None = None, **details: object) -> None:
        super().__init__(cause)
        self.cause = cause
        self.details = details
        self.column = column  # from 0
        self.line: int | None = None  # from 1
        self.text = ""  # of that line
