"""The core's commands."""

import json
from pathlib import Path
from typing import Annotated

import typer

import ontograft
from ontograft.cli.common import (
    CorpusArgument,
    JobsOption,
    LangOption,
    SetOption,
    settings,
    shows_progress,
    write_stdout,
)
from ontograft.cli.group import Commands
from ontograft.errors import OntograftError
from ontograft.registry import Registry

app = typer.Typer(
    cls=Commands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

_OUTPUT = typer.Option("--output", "-o", metavar="DIR", help="The result folder.")
_Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Annotate and count on this Dask cluster.")
]


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"ontograft {version('ontograft')}")
        raise typer.Exit


@app.callback()
def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Documents in, an OWL ontology out, with the evidence for every statement."""


@app.command()
def learn(
    output: Annotated[Path, _OUTPUT],
    corpus: Annotated[list[Path] | None, typer.Argument(metavar="CORPUS", help="Files or folders.")] = None,
    lang: LangOption = None,
    terms: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Organise these terms instead of extracting them.")
    ] = None,
    seed: Annotated[Path | None, typer.Option(metavar="FILE", help="An ontology to extend.")] = None,
    wordnet: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH|default|none", help="Background knowledge; repeat for several."),
    ] = None,
    decisions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Decisions, beside those in the result folder.")
    ] = None,
    jobs: JobsOption = 1,
    scheduler: _Scheduler = None,
    set_: SetOption = None,
) -> None:
    """Learn an ontology from documents, or from a list of terms."""
    from ontograft.cli.summary import summarise

    result = ontograft.learn(
        corpus or (),
        output,
        lang=lang,
        terms=terms,
        seed=seed,
        wordnets=wordnet or None,
        decisions=decisions,
        jobs=jobs,
        scheduler=scheduler,
        settings=settings(set_),
        progress=shows_progress(),
    )
    summarise(result, output)


@app.command()
def run(
    file: Annotated[Path, typer.Argument(metavar="RUN.yaml", help="The run file.")],
    output: Annotated[Path | None, _OUTPUT] = None,
    set_: SetOption = None,
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="Processes to work with.")
    ] = None,
    scheduler: _Scheduler = None,
    check: Annotated[bool, typer.Option("--check", help="Only validate, and print every setting.")] = False,
) -> None:
    """Carry out a run that a YAML file describes."""
    from ontograft.api import check_run, execute
    from ontograft.cli.summary import summarise
    from ontograft.config import load_config

    given = {"output": output and output.absolute(), "jobs": jobs, "scheduler": scheduler}
    config = load_config(file, settings(set_) | {key: value for key, value in given.items() if value})
    if check:
        check_run(config)
        write_stdout(_json(config.as_data()))
    elif config.output is None:
        raise OntograftError(f"{file} names no result folder: give -o DIR, or add `output: DIR`")
    else:
        summarise(execute(config, progress=shows_progress()), output or config.output, config.experiment)


@app.command()
def terms(
    corpus: CorpusArgument,
    lang: LangOption = None,
    scorer: Annotated[str | None, typer.Option(metavar="NAME", help="See `ontograft plugins`.")] = None,
    top: Annotated[int, typer.Option(min=0, metavar="N", help="How many terms to list; 0 is all.")] = 100,
    jobs: JobsOption = 1,
    set_: SetOption = None,
) -> None:
    """List the terms of documents, best first, as a table."""
    from ontograft.tables import format_table
    from ontograft.terms import term_table

    concepts = ontograft.extract_terms(
        corpus,
        lang=lang,
        scorer=scorer,
        top=top,
        jobs=jobs,
        settings=settings(set_),
        progress=shows_progress(),
    )
    write_stdout(format_table(term_table(concepts)))


@app.command()
def annotate(
    corpus: CorpusArgument, lang: LangOption = None, jobs: JobsOption = 1, set_: SetOption = None
) -> None:
    """Show tokens, tags, lemmas, names and phrases, as CoNLL-U."""
    from ontograft.conllu import format_conllu

    corpora = ontograft.annotate(
        corpus, lang=lang, jobs=jobs, settings=settings(set_), progress=shows_progress()
    )
    write_stdout(text.encode() for annotated in corpora.values() for text in format_conllu(annotated))


@app.command()
def plugins(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Explain the options of this component.")
    ] = None,
    schema: Annotated[bool, typer.Option("--schema", help="Print the JSON Schema of run files.")] = False,
) -> None:
    """List the components, their options, and failed plugins."""
    from ontograft.cli.listing import describe, list_components

    registry = Registry.load()
    if schema:
        from ontograft.config import Config
        from ontograft.schema import json_schema

        write_stdout(_json(json_schema(Config, registry)))
    else:
        typer.echo("\n".join(describe(registry, name) if name else list_components(registry)))


def _json(data: object) -> bytes:
    return (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode()
