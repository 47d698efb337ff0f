from django.http import HttpRequest, JsonResponse
from ninja import Router
from ninja.errors import HttpError

from faxanadu import FieldError, GameState, MantraError, decode, report
from faxanadu.repairs import diagnose
from faxanadu.schemas import DiagnosisOut, Hero, MantraIn, MantraOut, RefusalOut, RepairIn

router = Router(tags=["mantras"])


@router.post("/mantras/encode", response=MantraOut)
def encode_mantra(request: HttpRequest, hero: Hero) -> dict[str, object]:
    """Build the mantra for a hero."""
    try:
        return report.as_json(GameState.from_names(**hero.model_dump()))
    except FieldError as error:
        raise HttpError(422, str(error)) from error


@router.post("/mantras/decode", response={200: MantraOut, 422: RefusalOut})
def decode_mantra(request: HttpRequest, body: MantraIn) -> dict[str, object] | JsonResponse:
    """Read a mantra as the game would."""
    try:
        return report.as_json(decode(body.mantra))
    except MantraError as error:
        return JsonResponse({"detail": str(error), "rule": error.rule}, status=422)


@router.post("/mantras/repair", response=DiagnosisOut)
def repair_mantra(request: HttpRequest, body: RepairIn) -> dict[str, object]:
    """List the valid mantras near a refused one. `_` stands for an unreadable character."""
    return report.diagnosis_as_json(*diagnose(body.mantra, limit=body.limit))
