"""Field types that read the same from JSON and from what people type into a link or a form."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ..errors import Refusal


def _number(value: Any) -> Any:
    """Accept 0,0001 and a typographic minus; refuse true and false, which Python counts as numbers."""
    if isinstance(value, bool):
        raise ValueError("not a number")
    if isinstance(value, str):
        return re.sub(r"\s", "", value).replace(",", ".").replace("−", "-")
    return value


def _items(value: Any) -> Any:
    if isinstance(value, str):
        return [] if value == "none" else [item.strip() for item in value.split(",")]
    return value


def _whole(value: Any) -> Any:
    # "1,000" means one thing in English and another in French, so a count takes no comma.
    return value if isinstance(value, str) else _number(value)


Commas = BeforeValidator(_items)
Number = Annotated[float, Field(allow_inf_nan=False, ge=-1e120, le=1e120), BeforeValidator(_number)]
Whole = Annotated[int, BeforeValidator(_whole)]


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)


Model = TypeVar("Model", bound=BaseModel)


def validated(model: type[Model], fields: Mapping[str, Any]) -> Model:
    """The model, or a refusal that names the first bad field and says what it takes."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        if name not in model.model_fields:
            raise Refusal("field.unknown", name=name[:40], known=", ".join(model.model_fields)) from None
        raise Refusal(f"field.{name}", got=str(first["input"])[:40]) from None
