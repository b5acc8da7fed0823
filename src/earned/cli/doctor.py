from typing import Annotated

from typer import Option

from earned.cli import options
from earned.cli.console import show_json, show_notices, working


def doctor(
    download: Annotated[bool, Option("--download", help="Fetch the models now.")] = False,
    ping: Annotated[
        bool, Option("--ping", help="Send each language model a test with nothing of yours in it.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Say what is installed and working."""
    import asyncio
    from importlib.metadata import version
    from importlib.util import find_spec

    from earned import settings
    from earned.cli.views import show_rows, text
    from earned.domain.errors import EarnedError
    from earned.inference.weights import is_prepared
    from earned.workflow.models import health

    with working() as context:
        models = context.models
        works = (download or is_prepared()) and models.entailment is not None
        tiers = asyncio.run(health(context, ping))
    if download and not works:
        raise EarnedError(models.problem)
    findings = {
        "version": version("earned"),
        "home": str(settings.home()),
        "models": "ready" if works else "not ready; run `earned doctor --download` (400 MB)",
        "ocr": "installed" if find_spec("rapidocr") else "not installed; scans need the ocr extra",
        "language models": ", ".join(tiers) or "none; `earned models use` sets them up",
        **tiers,
        "tracing": ", ".join(settings.trace_collectors()) or "off",
    }
    if as_json:
        show_json(findings)
    else:
        show_rows((text(name, "dim"), text(finding)) for name, finding in findings.items())
    show_notices(models.notices)
