"""The one error type for anything a user got wrong."""


class InputError(Exception):
    """Bad input. The message names the file, the place and the cause, and is shown as plain text."""
