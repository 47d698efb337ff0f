"""The OpenAPI specification, with the failures that all routes share."""

from typing import Any, Literal

from ninja import Field, NinjaAPI, Schema
from ninja.openapi.schema import OpenAPISchema

_FAILURE_CONTENT = {"application/json": {"schema": {"$ref": "#/components/schemas/Failure"}}}


class Failure(Schema):
    detail: str = Field(description="What is wrong, in a sentence.")
    errors: list[dict[Literal["field", "message"], str]] = Field(
        [], description="The fields at fault, where the request does not fit the schema."
    )


class DocumentedAPI(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        specification = super().get_openapi_schema(**options)
        specification["components"]["schemas"]["Failure"] = Failure.json_schema()
        for path, operations in specification["paths"].items():
            for operation in operations.values():
                for status, description in _failures(path, operation).items():
                    response = {"description": description, "content": _FAILURE_CONTENT}
                    operation["responses"].setdefault(status, response)
        return specification


def _failures(path: str, operation: dict[str, Any]) -> dict[int | str, str]:
    failures: dict[int | str, str] = {}
    if "requestBody" in operation:
        failures[400] = "The body cannot be read."
        failures[413] = "The request is past a limit, which `detail` names."
    if "requestBody" in operation or operation.get("parameters"):
        failures[422] = "The input is not valid."
    if operation.get("security"):
        failures[401] = "The token is missing, unknown or revoked."
    if "{" in path:
        failures[404] = "There is no such thing, or it is another user's."
    failures[429] = "Too many requests. `Retry-After` gives the seconds to wait."
    return dict(sorted(failures.items())) | {"4XX": "Refused for the reason in `detail`."}
