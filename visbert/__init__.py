"""VisBERT: see how a BERT model answers a question, layer by layer.

An independent implementation of van Aken, Winter, Löser and Gers,
"VisBERT: Hidden-State Visualizations for Transformers" (WWW '20 Companion).
"""

from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.core.errors import InputError
from visbert.export.saving import load
from visbert.lab.api import Attacked, attack, compare
from visbert.lab.patched import Patched, patch
from visbert.pipeline import analyze, analyze_text, explain, hidden_states
from visbert.pipeline.decomposition import Move, decompose
from visbert.studies.drift import Drift, drift
from visbert.studies.evaluation import evaluate
from visbert.studies.evaluation_report import Evaluation
from visbert.studies.stress import stress
from visbert.studies.stress_report import Stressed
from visbert.studies.study import Study, study

__version__ = "0.4.0"
__all__ = [
    "Analysis",
    "Attacked",
    "Comparison",
    "Drift",
    "Evaluation",
    "InputError",
    "Move",
    "Patched",
    "Stressed",
    "Study",
    "analyze",
    "analyze_text",
    "attack",
    "compare",
    "decompose",
    "drift",
    "evaluate",
    "explain",
    "hidden_states",
    "load",
    "patch",
    "stress",
    "study",
]
