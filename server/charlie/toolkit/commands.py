"""What a game's trainer needs to behave as Charlie's own commands do."""

from charlie.cli.interrupts import INTERRUPTED, ctrl_c_safe_for_jax
from charlie.cli.options import AsJson, RuleChanges, Seed, parse_count, rule_changes
from charlie.cli.output import print_json, printable, progress_bar

__all__ = [
    "INTERRUPTED",
    "AsJson",
    "RuleChanges",
    "Seed",
    "ctrl_c_safe_for_jax",
    "parse_count",
    "print_json",
    "printable",
    "progress_bar",
    "rule_changes",
]
