"""Marks work on a course's own skeleton, by what the skeleton and the teacher's solution do."""

from kmeans_kit.course.marking import mark
from kmeans_kit.course.survey import Course, Examine, refusal, survey

__all__ = ["Course", "Examine", "mark", "refusal", "survey"]
