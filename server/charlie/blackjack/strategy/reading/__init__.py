"""Reading charts as people save them: cells, then rows, then a chart."""
