"""The coach's settings over time, so that a round is graded by the system of its own day."""

from pydantic import BaseModel

from charlie.blackjack.protocol.coach import OWN_FILE, CoachSettings

MOST_PERIODS = 200
_MOST_FILE_CHARACTERS = 512 * 1024


class Period(BaseModel):
    """The settings that bear on plays, from the time `since`."""

    since: int
    settings: CoachSettings


class Periods(BaseModel):
    """The stored list of periods, oldest first."""

    periods: list[Period] = []

    def begin(self, settings: CoachSettings, since: int) -> None:
        """Start a period, unless plays are graded as before. The oldest ones make room."""
        kept = CoachSettings(
            at_table=settings.at_table,
            system=settings.system,
            file_text=settings.file_text if settings.system == OWN_FILE else "",
            deck_estimate=settings.deck_estimate,
        )
        if not self.periods or self.periods[-1].settings != kept:
            self.periods = [*self.periods, Period(since=since, settings=kept)][-MOST_PERIODS:]
        while sum(len(each.settings.file_text) for each in self.periods) > _MOST_FILE_CHARACTERS:
            del self.periods[0]

    def coached_at(self, time: int) -> CoachSettings | None:
        """The settings, if the coach was at the table then."""
        return next((each for each in self._at(time) if each.at_table), None)

    def systems_at(self, time: int) -> list[CoachSettings]:
        """The player's own systems for a round: the one chosen then, and today's."""
        return [*self._at(time), *(period.settings for period in self.periods[-1:])]

    def _at(self, time: int) -> list[CoachSettings]:
        return [period.settings for period in self.periods if period.since <= time][-1:]
