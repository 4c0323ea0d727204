"""From what was seen in the JVM to the points, centres and labels that the code really had."""

from kmeans_kit.tasks.kmeans.steps.finding import find_run, find_runs, never_subtracts
from kmeans_kit.tasks.kmeans.steps.online import find_online_run
from kmeans_kit.tasks.kmeans.steps.run import Places, Run, State

__all__ = ["Places", "Run", "State", "find_online_run", "find_run", "find_runs", "never_subtracts"]
