"""The `cluster` command: runs the reference on a table, and shows its working.

request -> inputs -> study -> worked_solution (text), export (JSON, CSV), page, charts
"""

from kmeans_kit.cluster_command.export import as_csv, as_json
from kmeans_kit.cluster_command.inputs import read_inputs
from kmeans_kit.cluster_command.progress import ProgressBar
from kmeans_kit.cluster_command.request import ClusterRequest, check_options, check_outputs, refusal
from kmeans_kit.cluster_command.study import work_out
from kmeans_kit.cluster_command.worked_solution import as_text, summary
from kmeans_kit.wording import Language, text

__all__ = ["ClusterRequest", "run"]


def run(request: ClusterRequest, language: Language) -> tuple[str | bytes, list[str]]:
    """Writes the files asked for. Returns the result (data in UTF-8) and notes beside it."""
    check_options(request)
    check_outputs(request)
    try:
        inputs = read_inputs(request)
        study = work_out(request, inputs, ProgressBar(len(inputs.points), language))
        if request.plot:
            from kmeans_kit.cluster_command.charts import save_charts

            save_charts(study, request.plot, language)
    except ValueError as error:  # the reference's own checks, on numbers at a float's limits
        raise refusal("not-computable", error=error) from None
    if request.html and study.result.run:
        from kmeans_kit.cluster_command.page import as_page

        request.html.write_text(as_page(study, study.result.run, language), "utf-8")

    notes = [text("cluster.idle", option=option).say(language) for option in study.idle_options]
    if request.format == "text":
        return as_text(study, language), notes
    if request.format == "json":
        return as_json(study), notes
    return as_csv(study), [summary(study, language), *notes]
