"""`kmeans-kit cluster`: runs the reference on a table, and shows its working."""

from kmeans_kit.clustering.export import as_csv, as_json, as_replay
from kmeans_kit.clustering.inputs import read_inputs
from kmeans_kit.clustering.progress import progress_bar
from kmeans_kit.clustering.request import Request, check_options, check_outputs, refusal
from kmeans_kit.clustering.solution import summary, worked_solution
from kmeans_kit.clustering.study import work_out
from kmeans_kit.wording import Language

__all__ = ["Request", "run"]


def run(request: Request, language: Language) -> tuple[str | bytes, str]:
    """Writes the files asked for. Returns the result (data in UTF-8) and notes beside it."""
    check_options(request)
    check_outputs(request)
    with progress_bar(language) as bar:
        bar.stage("reading")
        try:
            study = work_out(request, read_inputs(request), bar)
            bar.stage("writing")
            if request.plot:
                from kmeans_kit.clustering.charts import save_charts

                save_charts(study, request.plot, language)
        except ValueError as error:  # the reference's own checks, on numbers at a float's limits
            raise refusal("not-computable", error=error) from None
        if request.html and study.result.run:
            from kmeans_kit.report.drawing import Axis, Captions
            from kmeans_kit.report.page import stepper_page

            inputs, cells = study.inputs, request.metric == "euclidean"
            replay = as_replay(inputs.points, study.result.run)
            page = stepper_page(
                replay,
                inputs.title,
                language,
                Captions([Axis(name) for name in inputs.table.columns], euclidean=cells),
            )
            request.html.write_text(page, "utf-8")
        if request.format == "text":
            return worked_solution(study, language), ""
        if request.format == "json":
            return as_json(study), ""
        return as_csv(study), summary(study, language)
