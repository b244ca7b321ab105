"""Results for people to read. `page` and `plot_style` serve any kind of report."""
