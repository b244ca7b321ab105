"""Plots in the look of Charlie's own."""

from charlie.blackjack.analysis.reports.plot_style import label, picture

__all__ = ["label", "picture"]
