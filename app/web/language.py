"""Each person's language: asked for in the address, chosen earlier, or else their browser's."""

from starlette.requests import HTTPConnection

from app.engine.kernel.text import LANGUAGES, Language

COOKIE = "waytable_language"


def language_of(connection: HTTPConnection) -> Language:
    accepted = [part.strip()[:2].lower() for part in connection.headers.get("accept-language", "").split(",")]
    wanted = (connection.query_params.get("lang"), connection.cookies.get(COOKIE), *accepted)
    return next((language for code in wanted for language in LANGUAGES if code == language), LANGUAGES[0])
