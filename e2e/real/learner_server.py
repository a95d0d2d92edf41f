"""A learner's usual mistakes, one in each function."""

from mcp.server.fastmcp import FastMCP
from mcp.types import Completion

mcp = FastMCP("learner")


@mcp.tool()
def refnud(id: str) -> str:
    return id


@mcp.tool()
def no_parameters() -> str:
    return "done"


@mcp.tool()
def other_parameter(key: str) -> str:
    return key


@mcp.tool()
def other_type(id: int) -> str:
    return str(id)


@mcp.tool()
def raising(id: str) -> str:
    raise ValueError("No such id")


@mcp.tool()
def no_return(id: str) -> str:
    pass


@mcp.tool()
def untyped_no_return(id: str):
    pass


@mcp.prompt()
def no_default(id: str, tone: str) -> str:
    return id


@mcp.prompt()
def looking_up(id: str) -> str:
    return {}[id]


@mcp.prompt()
def silent(id: str):
    pass


@mcp.prompt()
def bare_dict(id: str):
    return {"text": id}


@mcp.resource("notes://{id}")
def note(id: str) -> str:
    raise ValueError("No such note")


async def suggest(values):
    return values


@mcp.completion()
def complete(ref, argument, context):
    return suggest(["A"]) if argument.name == "list" else Completion(values=["A"])


if __name__ == "__main__":
    mcp.run()
