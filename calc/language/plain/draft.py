"""The mentions of a question, while they are gathered."""

from dataclasses import dataclass, field

from calc.language.plain.chunks import Chunk, kind_at
from calc.language.plain.mention import Mention


@dataclass
class Draft:
    chunks: list[Chunk]
    # The mentions and the times so far, each in the order of the text.
    found: list[Mention] = field(default_factory=list)
    times: list[Chunk] = field(default_factory=list)
    # The mention that the next chunk may add to.
    open: Mention | None = None
    # What the next mention starts with. Each is a field of Mention.
    mood: str = ""
    cued: bool = False
    player: str = ""
    joins: list[str] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)
    # The chunk that is being read, and the kind of the last that said something.
    place: int = 0
    previous: str = ""

    def ahead(self, steps: int = 1) -> str:
        return kind_at(self.chunks, self.place + steps)

    def start(self, chunk: Chunk) -> Mention:
        self.open = Mention(chunk.span, self.joins, self.mood, self.cued, self.marks)
        self.open.player = self.player
        self.joins, self.marks = [], set()
        self.found.append(self.open)
        return self.open

    def extend(self, chunk: Chunk, fits: bool) -> Mention:
        """The open mention if the chunk fits it, else a new one."""
        if not (self.open and fits):
            return self.start(chunk)
        self.open.span = self.open.span[0], max(self.open.span[1], chunk.span[1])
        return self.open
