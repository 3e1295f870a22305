"""The two ways in which tablectl says no. Both messages name the cause and the fix."""


class Refusal(Exception):
    """A command that cannot be taken. It changes nothing, and its message never names a hidden card."""

    def __init__(self, code: str, message: str, *, policy: bool = False, question: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        # S31: the director can overrule house policy, but not arithmetic.
        self.policy = policy
        # M10: it only looks wrong. The same command without `Careful` is the answer yes.
        self.question = question


class SetupError(Exception):
    """A file, folder or device that cannot be used as it is."""
