"""Settings from the environment and `.env`, read once into one frozen object."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from dotenv import dotenv_values

from indexer.errors import SettingsError

# Index names join their parts with dots, so a collection's name has none.
_COLLECTION_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,99}")
NO_MODEL = "none"
_ON = ("true", "yes", "on", "1")
_OFF = ("false", "no", "off", "0")


@dataclass(frozen=True)
class Settings:
    home: Path
    cache: Path
    collection: str = "papers"
    title: str = "Paperfacet"
    # A name on Hugging Face, an absolute folder, or NO_MODEL.
    model: str = "Xenova/all-MiniLM-L6-v2"
    # Empty when Paperfacet runs the local engine. An address may hold a password.
    engine_urls: tuple[str, ...] = field(default=(), repr=False)
    username: str = "elastic"
    password: str | None = field(default=None, repr=False)
    api_key: str | None = field(default=None, repr=False)
    ca_certs: Path | None = None
    shards: int = 1
    replicas: int = 1
    secret_key: str | None = field(default=None, repr=False)
    admin_password: str | None = field(default=None, repr=False)
    # Whether to believe the X-Forwarded headers of the one proxy in front of the site.
    behind_proxy: bool = False
    # None sizes the local engine's heap from the machine's memory.
    engine_heap_mb: int | None = None
    arxiv_url: str = field(default="https://oaipmh.arxiv.org/oai", repr=False)
    huggingface_url: str = field(default="https://huggingface.co", repr=False)
    huggingface_token: str | None = field(default=None, repr=False)
    conference_url: str = field(default="https://{conference}.cc", repr=False)
    openalex_url: str = field(default="https://api.openalex.org", repr=False)
    openalex_key: str | None = field(default=None, repr=False)
    arxiv_api_url: str = field(default="https://export.arxiv.org/api/query", repr=False)
    crossref_url: str = field(default="https://api.crossref.org", repr=False)
    datacite_url: str = field(default="https://api.datacite.org", repr=False)
    pubmed_url: str = field(default="https://eutils.ncbi.nlm.nih.gov/entrez/eutils", repr=False)


def load_settings(environment: Mapping[str, str] | None = None) -> Settings:
    """Read `environment`, or else the process's environment laid over `./.env`."""
    if environment is None:
        environment = {**_read_dotenv(Path(".env")), **os.environ}
    given = {name: value for name, value in environment.items() if value.strip()}
    return Settings(
        home=_folder(given.get("PAPERFACET_HOME") or platformdirs.user_data_dir("paperfacet")),
        cache=_folder(given.get("PAPERFACET_CACHE") or platformdirs.user_cache_dir("paperfacet")),
        collection=_collection(given.get("PAPERFACET_COLLECTION", Settings.collection)),
        title=given.get("PAPERFACET_TITLE", Settings.title),
        model=_model(given.get("PAPERFACET_MODEL", Settings.model).strip()),
        engine_urls=_engine_urls(given.get("ELASTICSEARCH_URL", "")),
        username=given.get("ELASTICSEARCH_USERNAME", Settings.username),
        password=given.get("ELASTICSEARCH_PASSWORD"),
        api_key=given.get("ELASTICSEARCH_API_KEY"),
        ca_certs=_ca_file(given.get("ELASTICSEARCH_CA_CERTS")),
        shards=_number(given, "PAPERFACET_SHARDS", Settings.shards, range(1, 129)),
        replicas=_number(given, "PAPERFACET_REPLICAS", Settings.replicas, range(33)),
        secret_key=given.get("PAPERFACET_SECRET_KEY"),
        admin_password=given.get("PAPERFACET_ADMIN_PASSWORD"),
        behind_proxy=_switch(given, "PAPERFACET_BEHIND_PROXY"),
        engine_heap_mb=_heap_mb(given.get("PAPERFACET_ENGINE_HEAP")),
        arxiv_url=_source_url(given, "PAPERFACET_ARXIV_URL") or Settings.arxiv_url,
        huggingface_url=_source_url(given, "PAPERFACET_HUGGINGFACE_URL")
        or Settings.huggingface_url,
        huggingface_token=_key(given, "PAPERFACET_HUGGINGFACE_TOKEN"),
        conference_url=_source_url(given, "PAPERFACET_CONFERENCE_URL") or Settings.conference_url,
        openalex_url=_source_url(given, "PAPERFACET_OPENALEX_URL") or Settings.openalex_url,
        openalex_key=_key(given, "PAPERFACET_OPENALEX_KEY"),
        arxiv_api_url=_source_url(given, "PAPERFACET_ARXIV_API_URL") or Settings.arxiv_api_url,
        crossref_url=_source_url(given, "PAPERFACET_CROSSREF_URL") or Settings.crossref_url,
        datacite_url=_source_url(given, "PAPERFACET_DATACITE_URL") or Settings.datacite_url,
        pubmed_url=_source_url(given, "PAPERFACET_PUBMED_URL") or Settings.pubmed_url,
    )


def with_collection(settings: Settings, name: str) -> Settings:
    """Return the settings for another collection. Raises SettingsError for an unusable name."""
    return replace(settings, collection=_collection(name, "The collection's name"))


def _read_dotenv(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        values = dotenv_values(path, encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise SettingsError(f"Cannot read {path} as UTF-8 text: {error}") from error
    return {name: value for name, value in values.items() if value is not None}


def _folder(value: str) -> Path:
    return Path(value).expanduser().absolute()


def _model(name: str) -> str:
    if name.lower() == NO_MODEL:
        return NO_MODEL
    # The name is recorded with the collection, and read by processes that start elsewhere.
    is_folder = name.startswith((".", "~/")) or os.path.isdir(name)  # noqa: PTH112 (never raises)
    return str(_folder(name)) if is_folder else name


def _collection(name: object, setting: str = "PAPERFACET_COLLECTION") -> str:
    if not (isinstance(name, str) and _COLLECTION_NAME.fullmatch(name)):
        raise SettingsError(
            f"{setting} is {name!r}; use up to 100 lower-case letters, digits, "
            "hyphens and underscores, starting with a letter or digit."
        )
    return name


def _engine_urls(value: str) -> tuple[str, ...]:
    return tuple(_engine_url(url.strip()) for url in value.split(",") if url.strip())


def _engine_url(url: str) -> str:
    # The message does not repeat the value, which may hold a password.
    problem = SettingsError("ELASTICSEARCH_URL must be an address such as https://host:9200.")
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise problem from None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise problem
    if port is None:
        # The client insists on a port.
        default = 443 if parts.scheme == "https" else 80
        return parts._replace(netloc=f"{parts.netloc}:{default}").geturl()
    return url


def _source_url(given: Mapping[str, str], name: str) -> str | None:
    url = given.get(name, "").strip()
    if url and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", url):
        raise SettingsError(f"{name} must be an address such as https://host/path, with no query.")
    return url.rstrip("/") or None


def _key(given: Mapping[str, str], name: str) -> str | None:
    key = given.get(name, "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise SettingsError(f"{name} holds a space or another character that no key has.")
    return key or None


def _switch(given: Mapping[str, str], name: str) -> bool:
    value = given.get(name, "false").strip().lower()
    if value not in (*_ON, *_OFF):
        raise SettingsError(f"{name} is {given[name]!r}; use true or false.")
    return value in _ON


def _number(given: Mapping[str, str], name: str, default: int, allowed: range) -> int:
    value = given.get(name, str(default)).strip()
    if not re.fullmatch(r"[0-9]{1,6}", value) or int(value) not in allowed:
        raise SettingsError(
            f"{name} is {given[name]!r}; use a whole number from {allowed[0]} to {allowed[-1]}."
        )
    return int(value)


def _heap_mb(value: str | None) -> int | None:
    if value is None:
        return None
    size = re.fullmatch(r"([0-9]{1,6}) ?([mg])b?", value.strip().lower())
    megabytes = int(size[1]) * (1024 if size[2] == "g" else 1) if size else 0
    if megabytes < 256:
        raise SettingsError(
            f"PAPERFACET_ENGINE_HEAP is {value!r}; use a size of 256m or more, such as 768m or 4g."
        )
    return megabytes


def _ca_file(value: str | None) -> Path | None:
    if value is None:
        return None
    path = Path(value).expanduser()
    if not path.is_file():
        raise SettingsError(f"ELASTICSEARCH_CA_CERTS names {path}, which is not a file.")
    return path
