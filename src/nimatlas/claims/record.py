"""The base of everything that a certificate holds."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

LARGEST_NUMBER = 10**12
Whole = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class Record(BaseModel):
    """Frozen and strict: `true`, `1.0` and `"1"` are not numbers, and no key is ignored."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")
