"""Errors that we expect, and that reach the player as a sentence in their language."""

from p2pcards.api import PackError
from p2pcards.language import Phrase

#: What a pack's code can raise by mistake. A pack that calls `sys.exit` must not end the program.
PACK_ERRORS = (Exception, SystemExit)


class UserError(PackError):
    """A problem that a player can fix: a sentence that says what is wrong and what to do next."""

    def __init__(self, sentence: str, /, **args: object) -> None:
        super().__init__(sentence.format(**args))
        self.text = Phrase(sentence, **args)


def explanation(error: Exception) -> Phrase:
    """What to tell a player of an error. A pack's own message has no translation."""
    return error.text if isinstance(error, UserError) else Phrase("{why}", why=str(error))


def first_error(error: BaseException) -> BaseException:
    """An error without the groups that nurseries wrap round it."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error
