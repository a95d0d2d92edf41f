"""A sound server on FastMCP."""

from dataclasses import dataclass
from datetime import date
from enum import Enum
from typing import Annotated

from fastmcp import FastMCP

server = FastMCP("library")


class Shelf(str, Enum):
    FICTION = "fiction"
    SCIENCE = "science"


@dataclass
class Loan:
    title: str
    due: date | None


@server.tool(annotations={"readOnlyHint": True}, tags={"sums"})
def add(a: Annotated[int, "One number"], b: Annotated[int, "The other"]) -> int:
    """Adds two whole numbers."""
    return a + b


@server.tool
def loans(shelf: Shelf, titles: set[str] | None = None, before: date | None = None) -> list[Loan]:
    """Lists the books that are out."""
    return [Loan(title, before) for title in titles or []]


@server.resource("library://hours", mime_type="application/json")
def hours() -> str:
    """When the library is open."""
    return '{"opens": 9, "closes": 17}'


@server.resource("library://books/{path*}{?edition}")
def book(path: str, edition: int = 1) -> str:
    """One book."""
    return f"{path}, edition {edition}"


@server.prompt
def recommend(count: int, shelf: Shelf = Shelf.FICTION) -> str:
    """Recommends books."""
    return f"Recommend {count} books from the {shelf.value} shelf."


server.run(show_banner=False)
