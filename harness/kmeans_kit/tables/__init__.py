"""Tables as people save them: `read_cells` for text, `read_table` for numbers."""

from kmeans_kit.tables.cells import FileRow, Format, read_cells, without_options
from kmeans_kit.tables.columns import PointTable, read_table

__all__ = ["FileRow", "Format", "PointTable", "read_cells", "read_table", "without_options"]
