from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """Immutable and strict about unknown fields, so values can be shared and stored safely."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
