"""Codes that people read out and type: the class code, and the one on a receipt."""

import re
import secrets

SIGNS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # without I, L, O, 0 and 1, which look alike


def new_code() -> str:
    """One of 850,000 million, so that wrong tries need not lock anybody out."""
    signs = "".join(secrets.choice(SIGNS) for _ in range(8))
    return f"{signs[:4]}-{signs[4:]}"


def is_code(typed: str, code: str) -> bool:
    """Letter case, spaces and dashes do not matter."""
    return bool(_bare(code)) and is_secret(_bare(typed), _bare(code))


def is_secret(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def _bare(code: str) -> str:
    return re.sub(r"[\W_]", "", code).upper()
