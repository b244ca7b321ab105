"""The events that bring a new listener up to date with a table."""

from charlie.core.events import Event, Left, Seated


class Recap:
    """`events` has who was seated at the last fresh start, such as a shuffle, and all since."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self._seated: dict[int, Seated] = {}

    def hear(self, event: Event) -> None:
        if event.starts_afresh:
            self.events = list(self._seated.values())
        elif isinstance(event, Seated):
            self._seated[event.seat] = event
        elif isinstance(event, Left):
            self._seated.pop(event.seat, None)
        self.events.append(event)
