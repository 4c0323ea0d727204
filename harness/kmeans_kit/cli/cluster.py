from collections.abc import Callable
from typing import Any

import click

from kmeans_kit.cli.options import PATH, help_text, language_option, plain_errors
from kmeans_kit.wording import Language, locale_language

COUNT = click.IntRange(min=1)


def option(name: str, *choices: str, **settings: Any) -> Callable[[Any], Any]:
    if choices:
        settings["type"] = click.Choice(choices, case_sensitive=False)
    return click.option(name, help=help_text(f"cluster.help-{name.lstrip('-')}"), **settings)


@click.command(help=help_text("cluster.help"), epilog=help_text("cluster.help-examples"))
@click.argument("file")
@option("-k", type=COUNT, metavar="K")
@option("--start", metavar="FILE|kmeans++|random-points|random-positions")
@option("--start-rows", metavar="1,51,101")
@option("--steps", is_flag=True)
@option("--format", "text", "json", "csv")
@option("--html", type=PATH, metavar="FILE")
@option("--plot", type=PATH, metavar="FILE")
@option("--chart", "clusters", "elbow", "silhouette", "dendrogram", multiple=True)
@option("--columns", metavar="A,B")
@option("--ordinal", metavar="COLUMN=LOW,HIGH", multiple=True)
@option("--scale", is_flag=True)
@option("--metric", "euclidean", "manhattan")
@option("--classify", metavar="POINT|FILE", multiple=True)
@option("--neighbours", type=COUNT, metavar="N")
@option("--method", "kmeans", "mixture", "agglomerative")
@option("--compare", is_flag=True)
@option("--linkage", "single", "average", "centroid")
@option("--height", type=click.FloatRange(min=0), metavar="H")
@option("--choose-k", is_flag=True)
@option("--max-k", type=click.IntRange(min=3), metavar="K")
@option("--criterion", "bic", "aic")
@option("--restarts", type=COUNT, metavar="N")
@option("--seed", type=click.IntRange(min=0), metavar="N")
@option("--reseed", is_flag=True)
@option("--max-iterations", type=COUNT, metavar="N")
@option("--separator", "comma", "semicolon", "tab")
@option("--decimal", "point", "comma")
@option("--header-row", type=click.IntRange(min=0), metavar="N")
@option("--sheet", metavar="NAME")
@language_option
def cluster(lang: Language | None, **options: Any) -> None:
    from kmeans_kit.cluster_command import ClusterRequest, run

    given = {name: value for name, value in options.items() if value is not None}
    with plain_errors(lang):
        result, notes = run(ClusterRequest(**given), lang or locale_language())
        for note in notes:
            click.echo(note, err=True)
        click.echo(result)
