"""The manual's lines for each provider, and the proxies between a school and its provider."""

import base64
import contextlib
import os
import re
import socket
from urllib.parse import urlsplit

import pytest

from app.content.problem import load_problem
from app.errors import UserError
from app.lab.harness.server import free_port
from app.llm.connect import connect
from app.llm.embedded.known import checkpoint_of
from app.llm.faults import advice_on
from app.settings import load_settings
from app.study.conditions.condition_file import ConditionFile, make_tutor
from app.tutor.conversation import Conversation
from app.tutor.turn import take_turn
from benchmarks.serving import PROGRAM
from tests.support.model_server import serving_on_a_thread
from tests.support.providers import MOCKS, InspectingProxy
from tests.support.waiting import run
from tests.test_manual import page

SECTIONS = dict(re.findall(r"^##+ ([^\n]*)\n(.*?)(?=^##|\Z)", page("providers"), re.S | re.M))
BLOCKS = {name: re.findall("```sh\n(.*?)```", text, re.S) for name, text in SECTIONS.items()}
OPENAI = BLOCKS["OpenAI"][0]


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def proxy(model, monkeypatch, tmp_path, quick_retries):
    """No name is looked up, so a call that missed the proxy could reach nobody."""
    real = socket.getaddrinfo

    def only_loopback(host, *arguments, **options):
        if host not in ("localhost", "127.0.0.1"):
            raise socket.gaierror(f"{host} was looked up")
        return real("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    monkeypatch.chdir(tmp_path)
    before = dict(os.environ)
    for name in before:
        if name.upper().endswith("_PROXY") or name.startswith("SSL_CERT"):
            del os.environ[name]
    with serving_on_a_thread((proxy := InspectingProxy(model.url)).serving):
        proxy.authority.cert_pem.write_to_path(tmp_path / "school.pem")
        yield proxy
    os.environ.clear()
    os.environ.update(before)


@pytest.fixture
def turn(proxy, tmp_path):
    """Under the lines of a `.env`. Later lines win."""

    async def take(settings, condition):
        chat = Conversation(load_problem("consistency"), "Hello!", (), "How do I start?")
        async with contextlib.aclosing(connect(settings)) as provider:
            return await take_turn(provider, make_tutor(condition, settings), chat, lambda _: None)

    def under(*lines, **keys):
        usual = [f"HTTPS_PROXY={proxy.url}", f"HTTP_PROXY={proxy.url}", "SSL_CERT_FILE=school.pem"]
        (tmp_path / ".env").write_text("\n".join([*usual, *lines]))
        return run(take(load_settings(), ConditionFile(name="mine", **keys)))

    return under


def outcome(record):
    return record.ending, [*record.calls.values()][-1].error


def advice(record):
    return advice_on(*outcome(record))


@pytest.mark.parametrize(
    ("name", "lines"),
    [(name, lines) for name in MOCKS for lines in BLOCKS[name]],
    ids=lambda it: it[:12],
)
def test_each_providers_lines_give_a_steered_turn(turn, model, proxy, name, lines):
    model.provider = MOCKS[name]
    record = turn(re.sub(r"localhost:\d+", f"localhost:{urlsplit(model.url).port}", lines))
    assert outcome(record) == ("complete", None)
    assert record.assessment.features == "g"
    assert record.reply.sent | {"messages": model.requests[-1]["messages"]} == model.requests[-1]
    assert record.reply.token_limit == 800
    assert bool(proxy.asked) is ("localhost" not in lines)


def test_every_provider_on_the_page_has_a_mock():
    assert re.findall("^### (.*)", page("providers"), re.M) == sorted(MOCKS, key=[*SECTIONS].index)
    assert all(BLOCKS[name] for name in MOCKS)


@pytest.mark.parametrize(
    "address",
    [
        "mine.openai.azure.com",
        "mine.openai.azure.com/openai/v1/",
        "mine.openai.azure.com/openai/v1/chat/completions",
        "mine.openai.azure.com/openai/deployments/your-deployment",
        "mine.openai.azure.com/openai/deployments/other/chat/completions?api-version=2024-10-21",
        "mine.cognitiveservices.azure.com/",
        "mine.cognitiveservices.azure.com/openai/responses?api-version=2025-04-01-preview",
        "mine.services.ai.azure.com/api/projects/study",
    ],
)
def test_azure_works_from_each_address_that_its_portal_shows(turn, model, address):
    model.provider = MOCKS["Azure"]
    record = turn(BLOCKS["Azure"][0], f"OPENAI_BASE_URL=https://{address}")
    assert (outcome(record), record.reply.requests) == (("complete", None), 1)


def test_a_deployments_address_is_known_at_any_host(turn, model):
    seen = []
    model.provider = lambda request, body: seen.append(
        (request.path_qs, request.headers["api-key"])
    )
    path = "/gateway/openai/deployments/tutor/chat/completions?api-version=2024-10-21"
    turn("OPENAI_API_KEY=k", f"OPENAI_BASE_URL={model.url.removesuffix('/v1')}{path}")
    assert seen == [(path, "k")] * 2


def test_a_models_name_in_place_of_a_deployments_is_explained(turn, model):
    model.provider = MOCKS["Azure"]
    assert "no deployment of that name" in advice(turn(BLOCKS["Azure"][0], "STRATL_MODEL=gpt-4o"))


def test_a_further_providers_lines_work_with_no_key_of_the_servers(turn, model):
    model.provider = MOCKS["Azure"]
    lines = BLOCKS["Several providers"][0]
    record = turn("OPENAI_API_KEY=the-servers-own", lines, model="your-deployment@campus")
    assert (outcome(record), {*model.keys}) == (("complete", None), {"Bearer your-key"})


@pytest.mark.parametrize(
    "lines", [BLOCKS["Gemini"][0], f"{BLOCKS['OpenRouter'][0]}STRATL_MODEL=Gemini-x"]
)
def test_gemini_gets_the_problem_and_the_steering_in_its_one_system_message(turn, model, lines):
    record = turn(lines, placement="last-system")
    system, student = model.tutor_calls[-1]["messages"]
    assert "Problem:" in system["content"]
    assert system == turn(lines, placement="first-system").reply.prompt[0].as_sent()
    assert [message.as_sent() for message in record.reply.prompt] == [system, student]


def test_an_unknown_authority_is_named_as_the_cause(turn, model):
    assert "name that authority's file in SSL_CERT_FILE" in advice(turn(OPENAI, "SSL_CERT_FILE="))
    assert model.requests == []


@pytest.mark.parametrize("address", ["https://models.example/v1", "http://models.example/v1"])
@pytest.mark.parametrize("password", ["right", "wrong-one"])
def test_a_proxy_that_wants_a_password(turn, proxy, address, password, caplog):
    proxy.refusal = lambda head: base64.b64encode(b"me:right").decode() not in head and 407
    signed = proxy.url.replace("//", f"//me:{password}@")
    record = turn(f"OPENAI_BASE_URL={address}", f"HTTPS_PROXY={signed}", f"HTTP_PROXY={signed}")
    if password == "right":
        assert outcome(record) == ("complete", None)
    else:
        assert "The proxy wants a name and password" in caplog.text
        assert password not in caplog.text + record.model_dump_json()


def test_a_proxy_that_blocks_the_provider(turn, proxy):
    proxy.refusal = lambda head: 403
    assert "does not let calls through" in advice(turn(OPENAI))


def test_a_proxy_that_is_not_there(turn):
    assert "proxy cannot be reached" in advice(turn(OPENAI, f"HTTPS_PROXY=127.0.0.1:{free_port()}"))


def test_no_proxy_is_read_from_the_file(turn, proxy):
    assert (turn(OPENAI, "NO_PROXY=api.openai.com").ending, proxy.asked) == ("unreachable", [])


def test_the_environments_proxy_comes_before_the_files(turn, proxy):
    os.environ["https_proxy"] = proxy.url
    assert outcome(turn(OPENAI, f"HTTPS_PROXY=127.0.0.1:{free_port()}")) == ("complete", None)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (
            "SSL_CERT_FILE=gone.pem",
            r"SSL_CERT_FILE names .*gone\.pem, which cannot be used: No such",
        ),
        ("SSL_CERT_FILE=.env", "it holds no PEM certificate"),
        ("HTTPS_PROXY=ftp://me:hunter2@127.0.0.1", "HTTPS_PROXY or HTTP_PROXY is not valid"),
        ("STRATL_PROVIDER_EMBEDDED_URL=http://localhost/v1", "has the embedded model's name"),
        ("STRATL_PROVIDER_A_URL=http://localhost\nSTRATL_PROVIDER_A_KEY=hunter2 é", "A_KEY is not"),
        ("\n".join(f"STRATL_PROVIDER_P{n}_URL=http://localhost" for n in range(21)), "20 further"),
    ],
    ids=lambda it: it[:20],
)
def test_a_setting_that_cannot_be_used_is_named(turn, line, said):
    with pytest.raises(UserError, match=said) as raised:
        turn(OPENAI, line)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("authority", ["school.pem", "gone.pem"])
def test_the_download_takes_the_files_proxy_and_the_pinned_revision(
    proxy, model, stratl, tmp_path, authority
):
    name, asked = "HuggingFaceTB/SmolLM2-360M-Instruct", []
    model.others = lambda request: asked.append(request.path)
    (tmp_path / ".env").write_text(f"HTTPS_PROXY={proxy.url}\nSSL_CERT_FILE={authority}")
    stratl.program = PROGRAM  # The hub's client reads its settings once.
    stratl.settings = {
        **{"STRATL_DATA_DIR": str(tmp_path / "data"), "STRATL_MODEL": name},
        **{"HF_HOME": str(tmp_path / "hub"), "XDG_CACHE_HOME": str(tmp_path / "cache")},
        "HF_ENDPOINT": f"https://localhost:{free_port()}",  # Only the proxy leads anywhere.
    }
    said = stratl.mistake("simulate", "--limit", 1)
    if authority == "gone.pem":
        assert "SSL_CERT_FILE names" in said
    else:
        assert f"/{name}/resolve/{checkpoint_of(name).revision}/config.json" in asked
