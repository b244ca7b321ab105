"""What `charlie plugins check` prints for a person."""

import json
from textwrap import indent

from charlie.blackjack.checking.run import Finding, Verdict
from charlie.blackjack.game.rules import Rules
from charlie.cli.output import printable


def print_verdict(verdict: Verdict, rules: Rules) -> None:
    for finding in verdict.findings:
        print(printable(_describe(finding)), end="\n\n")
    if edge := verdict.house_edge:
        method = "exact, off the top of the shoe"
        if not edge["exact"]:
            method = f"standard error {edge['se']:.2%}, over {edge['rounds']:,} rounds of basic"
        print(f"House edge: {edge['edge']:.{4 if edge['exact'] else 2}%} ({method})")
        print(f"Rules: {rules.describe()}")
    count = len(verdict.findings)
    found = f"{count or 'no'} problem{'s' * (count != 1)}"
    print(printable(f"{verdict.spec}: {found} in {verdict.rounds:,} rounds (seed {verdict.seed})."))
    if not verdict.complete:
        print("The check ended early. Fix this, and run it again.")
    if any(finding.record for finding in verdict.findings):
        print("`charlie replay -` plays a record. In it, the seat stands where the plugin failed.")


def _describe(finding: Finding) -> str:
    method = f" in `{finding.method}`" if finding.method else ""
    times = f" ({finding.times:,} times)" if finding.times > 1 else ""
    details = []
    if finding.table:
        details.append(f"While {finding.doing}, at the table {finding.table}")
    if finding.traceback:
        details.append(finding.traceback.rstrip())
    if finding.record:
        details.append(f"Record: {json.dumps(finding.record)}")
    head = f"{finding.problem}{method}{times}: {finding.message}"
    return "\n".join([head, *(indent(detail, "  ") for detail in details)])
