"""Check what a client sent, against the server's limits."""

from __future__ import annotations

from typing import Any

from poj.errors import InputError

MOST_TEXTS = 2048
LONGEST_TEXT = 100_000
MOST_CHARACTERS = 1_000_000
LARGEST_REQUEST = 8_000_000  # JSON's escapes take six bytes for a Han character.


class ParameterError(InputError):
    """`parameter` names the key of the request that is at fault."""

    def __init__(self, parameter: str, message: str) -> None:
        super().__init__(f"`{parameter}` {message}")
        self.parameter = parameter


def texts_in(body: dict[str, Any]) -> list[str]:
    match body.get("input"):
        case str(text):
            texts = [text]
        case [int() | [int(), *_], *_]:
            raise ParameterError(
                "input",
                "holds token ids, which only OpenAI's models can read. Send text: in LangChain, "
                "give OpenAIEmbeddings check_embedding_ctx_length=False.",
            )
        case list(texts) if texts and all(isinstance(text, str) for text in texts):
            pass
        case _:
            raise ParameterError("input", "must be a string, or a list of one string or more.")
    for count, most, what in [
        (len(texts), MOST_TEXTS, "texts"),
        (max(map(len, texts)), LONGEST_TEXT, "characters in one text"),
        (sum(map(len, texts)), MOST_CHARACTERS, "characters in all"),
    ]:
        if count > most:
            message = f"has {count:,} {what}, and the limit is {most:,}. Send it in parts."
            raise ParameterError("input", message)
    return texts


def dimensions_in(body: dict[str, Any], most: int) -> int:
    if (dimensions := body.get("dimensions")) is None:
        return most
    if type(dimensions) is not int or not 1 <= dimensions <= most:
        raise ParameterError("dimensions", f"must be a whole number from 1 to {most}.")
    return dimensions


def wants_base64(body: dict[str, Any]) -> bool:
    if body.get("encoding_format") not in (None, "float", "base64"):
        raise ParameterError("encoding_format", 'must be "float" or "base64".')
    return body.get("encoding_format") == "base64"
