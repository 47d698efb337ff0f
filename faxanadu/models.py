from django.db import models

from faxanadu.alphabet import LONGEST
from faxanadu.state import GameState, decode


class SavedMantra(models.Model):
    """A mantra in its owner's history, in the very characters they saved."""

    entry = models.OneToOneField(
        "codec.Entry", models.CASCADE, primary_key=True, related_name="saved_mantra"
    )
    mantra = models.CharField(max_length=LONGEST)

    def __str__(self) -> str:
        return str(self.entry)

    @property
    def state(self) -> GameState:
        return decode(self.mantra, self.entry.title)
