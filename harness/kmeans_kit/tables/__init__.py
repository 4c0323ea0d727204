"""Tables as people save them: `read_cells` for text, `read_table` for numbers."""

from kmeans_kit.tables.cells import Format, Row, read_cells, without_options
from kmeans_kit.tables.columns import Table, read_table

__all__ = ["Format", "Row", "Table", "read_cells", "read_table", "without_options"]
