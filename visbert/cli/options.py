"""The arguments that several commands share."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from visbert.cli.shell import positive
from visbert.model.checkpoints import BUILT_IN, Checkpoint, resolve
from visbert.pipeline import PROJECTIONS

_SAMPLE = "a seeded random sample of N questions; a larger N holds a smaller one's sample"


def question(command: ArgumentParser) -> None:
    """A question with its context, and the true answer if it is known."""
    command.add_argument("question", metavar="QUESTION")
    command.add_argument("context", metavar="CONTEXT")
    command.add_argument("--answer", metavar="A", help="the true answer, if you know it")


def file(command: ArgumentParser, limit: str = _SAMPLE) -> None:
    """A file of questions, and `--limit`, of which `limit` says what it takes."""
    about = "a data set, or a table of questions"
    command.add_argument("file", type=Path, metavar="FILE", help=about)
    command.add_argument("--limit", type=positive, metavar="N", help=limit)


def model(command: ArgumentParser) -> None:
    """`--model`, with its `--tokenizer` and `--abstains`."""
    about = f"{', '.join(BUILT_IN)}, a Hub id or a folder (default: squad)"
    command.add_argument("--model", default="squad", metavar="M", help=about)
    tokenizer(command)
    abstains(command)


def tokenizer(command: ArgumentParser) -> None:
    """`--tokenizer`, for a model that was saved without one."""
    about = "a model or folder with its tokenizer, if the model was saved without one"
    command.add_argument("--tokenizer", metavar="M", help=about)


def checkpoint(args: Namespace) -> Checkpoint:
    """Resolve the checkpoint from the arguments that `model` declares."""
    return resolve(args.model, args.tokenizer, abstains=args.abstains)


def against(command: ArgumentParser, *, required: bool = False) -> None:
    """`--against`, a second model."""
    about = "a second model, such as the one before fine-tuning"
    command.add_argument("--against", required=required, metavar="M", help=about)


def table(command: ArgumentParser) -> None:
    """`--out`, for a results table."""
    about = "write a row for each question as .csv, .jsonl or .parquet; a killed run resumes"
    command.add_argument("--out", type=Path, metavar="TABLE", help=about)


def chart(command: ArgumentParser) -> None:
    """`--out`, for curves over the layers."""
    about = "save the curves as .svg, .png or .pdf, or the data as .json"
    command.add_argument("--out", type=Path, metavar="FIGURE", help=about)


def abstains(command: ArgumentParser) -> None:
    """`--abstains` and `--no-abstains`, which overrule the model's card."""
    about = "whether the model can say that there is no answer (default: as its card says)"
    command.add_argument("--abstains", action=BooleanOptionalAction, help=about)


def why(command: ArgumentParser) -> None:
    """`--why`, to explain an answer."""
    about = "also find the words and layers that an answer needs; some 30 times as slow"
    command.add_argument("--why", action="store_true", help=about)


def picture(command: ArgumentParser) -> None:
    """How one analysis is projected and saved."""
    command.add_argument("--projection", choices=PROJECTIONS, default="pca")
    about = "save it as .json, .html or .csv, or one layer as .svg, .png or .pdf"
    command.add_argument("--out", type=Path, metavar="FILE", help=about)
    about = "the layer of that picture; 0 is the embeddings (default: the last)"
    command.add_argument("--layer", type=int, metavar="N", help=about)


def json(command: ArgumentParser) -> None:
    """`--json`, in place of the text for a reader."""
    command.add_argument("--json", action="store_true", help="print the result as JSON")


def cache(command: ArgumentParser) -> None:
    """`--cache`, the folder of the user's collections."""
    about = "your collections (default: ~/.cache/visbert)"
    command.add_argument("--cache", type=Path, metavar="DIR", help=about)
