"""The one kind of error that the command line reports without a traceback."""


class UserError(Exception):
    """Its message says what went wrong and what to do."""
