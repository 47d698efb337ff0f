from django.urls import reverse


def sheet_url(mantra: str) -> str:
    """The page that reopens this mantra. Its `,` and `?` are escaped, so chat apps keep them."""
    return reverse("faxanadu:index", query={"mantra": mantra})
