"""An item's calls. Each finished one is written down, so a resumed run pays for none twice."""

import asyncio
import contextlib
import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.errors import UserError
from app.frozen import Frozen
from app.lab.runs.lines import Lines
from app.lab.runs.providers import ModelAt, Providers
from app.lab.runs.records import Used
from app.llm.chat import LASTING_FAULTS, PASSING_FAULTS, Call, Ending, Message, ModelSettings
from app.llm.faults import ADVICE, advice_on
from app.llm.provider import Provider
from app.study.randomisation import lot
from app.tutor.guard import show_nothing


class CallLimit:
    def __init__(self, size: int) -> None:
        self._size, self._inside = size, 0
        self._waiting: dict[asyncio.Future[None], Callable[[], float]] = {}

    def resize(self, size: int) -> None:
        """At 0, the calls under way finish and no other starts."""
        self._size = size
        self._let_in()

    @contextlib.asynccontextmanager
    async def passing(self, place: Callable[[], float]) -> AsyncIterator[None]:
        """Whenever there is room, the lowest `place` at that moment goes next."""
        let_in = asyncio.get_running_loop().create_future()
        self._waiting[let_in] = place
        self._let_in()
        try:
            await let_in
            yield
        finally:
            if self._waiting.pop(let_in, None) is None:
                self._inside -= 1
                self._let_in()

    def _let_in(self) -> None:
        while self._inside < self._size:
            waiting = (it for it in self._waiting if not it.cancelled())
            if (first := min(waiting, key=lambda it: self._waiting[it](), default=None)) is None:
                return
            del self._waiting[first]
            self._inside += 1
            first.set_result(None)


# After the provider's own quick retries. Nobody waits for a run, so it can outlast a rate limit.
RATE_LIMIT_PAUSES = (5.0, 15.0, 45.0)
FAULTS_IN_A_ROW = 10
JUDGE = "judge"

_ADVICE = ADVICE | {
    Ending.BAD_KEY: "The provider refused the key.",
    Ending.REJECTED: "The provider rejected the request. Check the model's name.",
    Ending.UNREACHABLE: "The provider cannot be reached. Check its address and the network.",
    Ending.RATE_LIMITED: "The provider's rate limit was met for a minute. Lower the concurrency.",
    Ending.PROVIDER_ERROR: "The provider keeps failing.",
}


class Halt(UserError):
    """No later call would fare better, so the run stops and keeps what it has."""


class LoggedCall(Frozen):
    """One line of calls.jsonl. The call has no prompt, since only that prompt has this key."""

    item: str
    role: str
    key: str
    call: Call


@dataclass(frozen=True)
class Request:
    role: str
    prompt: Sequence[Message]
    settings: ModelSettings
    timeout: float
    schema: dict[str, Any] | None
    on_text: Callable[[str], None] | None
    usual_tokens: int | None = None

    def digest(self) -> str:
        said = [(it.role, it.content) for it in self.prompt]
        whole = json.dumps([self.role, said, self.settings.model_dump(), self.schema])
        return hashlib.sha256(whole.encode()).hexdigest()[:32]


class RunCaller:
    """Makes the calls of a whole run."""

    def __init__(
        self,
        providers: Providers,
        models: Mapping[str, ModelAt],
        seed: int,
        call_limit: CallLimit,
        log: Lines[LoggedCall],
        unfinished: Collection[str],
    ) -> None:
        self.providers, self.models, self.made = providers, models, 0
        self._seed, self._call_limit, self._log = str(seed), call_limit, log
        self._logged: dict[tuple[str, str], Call] = {}
        self._answered: set[tuple[str, str]] = set()
        self._faults = Counter[str]()
        for it in log:
            if it.item in unfinished:
                self._logged[it.item, it.key] = it.call
            if it.call.ending is Ending.COMPLETE:
                self._answered.add((it.role, str(it.call.sent.get("model"))))

    async def answer(
        self, item: str, key: str, request: Request, place: Callable[[], float]
    ) -> Call:
        if logged := self._logged.pop((item, key), None):
            if request.on_text and logged.text:
                request.on_text(logged.text)
            return logged.model_copy(update={"prompt": tuple(request.prompt)})
        async with self._call_limit.passing(place):
            call = await self._call(request, seed=lot(self._seed, f"{item}/{key}"))
            self._halt_if_hopeless(request, call)
            brief = call.model_copy(update={"prompt": ()})
            self._log.add(LoggedCall(item=item, role=request.role, key=key, call=brief))
        self.made += 1
        return call

    async def _call(self, request: Request, seed: bytes) -> Call:
        model = self.models[request.role].serving(request.settings)
        seeded = request.settings.model_copy(update={"seed": int.from_bytes(seed[:4]) // 2})

        if request.settings.provider:
            self.providers.settings_for(model)  # It refuses a host that has changed.

        async def once() -> Call:
            async with self.providers.slot_at(model):
                return await self.providers.connect(model).complete(
                    request.prompt,
                    seeded,
                    timeout=request.timeout,
                    schema=request.schema,
                    on_text=request.on_text,
                    usual_tokens=request.usual_tokens,
                )

        call = await once()
        for pause in RATE_LIMIT_PAUSES:
            if call.ending is Ending.RATE_LIMITED:
                await asyncio.sleep(pause)
                call = await once()
        # A student whose reply broke off would press Try again.
        broke_off = call.text and call.ending in PASSING_FAULTS and request.on_text
        return await once() if broke_off else call

    def _halt_if_hopeless(self, request: Request, call: Call) -> None:
        role, ending, asked = request.role, call.ending, (request.role, request.settings.name)
        if ending not in PASSING_FAULTS | LASTING_FAULTS:
            self._answered.add(asked)
            self._faults[role] = 0
            return
        self._faults[role] += 1
        # One prompt may be too long for a model that takes the others.
        unknown_model = ending is Ending.REJECTED and asked not in self._answered
        if role == JUDGE:
            # Whatever it was to judge is kept, so its other faults lose nothing.
            hopeless = unknown_model and str(call.error).startswith("404")
        else:
            hopeless = unknown_model or self._faults[role] >= FAULTS_IN_A_ROW
        lasting = (Ending.QUOTA, Ending.BAD_KEY, Ending.UNREACHABLE, Ending.RATE_LIMITED)
        if hopeless or ending in lasting:
            host = self.models[role].serving(request.settings).host
            whose = f"The model for {role}, {request.settings.name} at {host}"
            advice = advice_on(ending, call.error, request.settings.provider, _ADVICE)
            raise Halt(f"{whose}, failed. {advice} ({call.error})")


class Calls:
    """What an item calls its models through."""

    def __init__(self, caller: RunCaller, item: str, place: Callable[[int], float]) -> None:
        """`place` gives the item's place in the queue, from the calls that it has made."""
        self._caller, self._item, self._place = caller, item, place
        self._asked = Counter[str]()
        self._made: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)

    def of(self, role: str) -> Provider:
        """It raises `Halt` where a provider would record a fault that stops every call."""
        return _InRole(self, role, self._caller.providers.connect(self._caller.models[role]))

    @property
    def used(self) -> tuple[Used, ...]:
        return tuple(
            Used(
                role=role,
                model=model,
                calls=len(tokens),
                read=sum(read for read, _ in tokens),
                written=sum(written for _, written in tokens),
            )
            for (role, model), tokens in self._made.items()
        )

    async def answer(self, request: Request) -> Call:
        self._asked[digest := request.digest()] += 1
        key, so_far = f"{digest}-{self._asked[digest]}", self._asked.total()
        call = await self._caller.answer(self._item, key, request, lambda: self._place(so_far))
        self._made[request.role, request.settings.name].append(call.tokens)
        return call


class _InRole(Provider):
    """Has no client of its own. The classroom's turn takes it for any other provider."""

    def __init__(self, calls: Calls, role: str, real: Provider) -> None:
        self._calls, self._role = calls, role
        self.fast_tracer, self.others = real.fast_tracer, {}
        self.reply_timeout, self.tracer_timeout = real.reply_timeout, real.tracer_timeout

    def is_limiting(self, settings: ModelSettings) -> bool:
        return False  # A run's calls must not depend on timing, or it could not be resumed.

    async def complete(
        self,
        prompt: Sequence[Message],
        settings: ModelSettings,
        *,
        timeout: float,
        schema: dict[str, Any] | None = None,
        on_text: Callable[[str], None] | None = None,
        usual_tokens: int | None = None,
        on_cancel: Callable[[Call], None] | None = None,
    ) -> Call:
        # A streamed reply gets all its tokens at once, since nobody is there to press Try again.
        usual_tokens = None if on_text else usual_tokens
        if on_text and schema:
            # It streams so as to be timed. But only a whole answer is logged, and can be resumed.
            on_text = show_nothing
        request = Request(self._role, prompt, settings, timeout, schema, on_text, usual_tokens)
        return await self._calls.answer(request)
