class Refusal(Exception):
    """What was asked for cannot be done. The message says why, to whoever asked."""
