"""The Findings tab's content. `python -m research findings` writes it from our own studies."""

import json
from pathlib import Path
from typing import Any

from visbert.core.errors import warn

FINDINGS = "studies/findings.json"


def findings(cache: Path) -> Any:
    """What viewer/panels/findings.ts shows. None if the cache folder has none."""
    try:
        return json.loads((cache / FINDINGS).read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        warn("Cannot read %s: %s.", cache / FINDINGS, error)
        return None
