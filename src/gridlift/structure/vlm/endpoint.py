"""One picture to an OpenAI-compatible endpoint, and the model's words back."""

import base64
import io
import os
import random
import threading
import time
from typing import TYPE_CHECKING, Any

import httpx2
import msgspec

from gridlift.model.errors import ModelError, OptionsError
from gridlift.model.vlm_options import KEY_VARIABLE, LONGEST_PAUSE, VlmOptions
from gridlift.structure.vlm.replies import PROMPTS
from gridlift.structure.vlm.sketch import UnusableReply

if TYPE_CHECKING:
    from PIL.Image import Image

ROUTE = "/chat/completions"
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
FIRST_PAUSE = 0.5  # seconds; it doubles with each try
LONGEST_REPLY = 4_000_000  # bytes
MOST_SILENCES = 10  # tables in a row without an answer


class _Message(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice]


class _NoAnswer(UnusableReply):
    def __init__(self, cause: str, passing: bool = True, pause: float = 0.0) -> None:
        super().__init__(cause)
        self.passing, self.pause = passing, pause


class Endpoint:
    """A failure that concerns one table raises `UnusableReply`; one that would strike all, `ModelError`."""

    def __init__(self, options: VlmOptions) -> None:
        self._options, self._url = options, _route(options.url)
        self._turns = threading.Semaphore(options.concurrency)
        self._silences = 0
        self._client = _client(self._url, options.timeout)

    def __call__(self, picture: "Image") -> str:
        try:
            with self._turns:
                body = self._retried(_request(picture, self._options))
        except _NoAnswer as failure:
            self._silences = (self._silences + 1) % MOST_SILENCES
            if self._silences:
                raise
            raise ModelError(
                f"{self._url}: for {MOST_SILENCES} tables in a row, the model {failure}; check its server"
            ) from None
        self._silences = 0
        return _content(body)

    def _retried(self, request: dict[str, Any]) -> bytes:
        tries = 0
        while True:
            is_last = tries == self._options.retries
            try:
                return self._post(request, is_last)
            except _NoAnswer as failure:
                if is_last or not failure.passing:
                    raise
                backoff = FIRST_PAUSE * 2**tries * random.uniform(1, 1.5)
                time.sleep(min(max(backoff, failure.pause), LONGEST_PAUSE))
            tries += 1

    def _post(self, request: dict[str, Any], is_last: bool) -> bytes:
        timeout, key = self._options.timeout, _key()
        headers, deadline = {"Authorization": f"Bearer {key}"} if key else {}, time.monotonic() + timeout
        try:
            with self._client.stream("POST", self._url, json=request, headers=headers) as response:
                body = _body(response, deadline)
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
            if is_last:
                remedy = "start the server, or correct the URL"
                raise ModelError(f"{self._url}: cannot connect ({error}); {remedy}") from None
            raise _NoAnswer("could not be reached") from None
        except (httpx2.TimeoutException, TimeoutError):
            raise _NoAnswer(f"gave no answer within {timeout:g} s (vlm.timeout)") from None
        except httpx2.HTTPError:
            raise _NoAnswer("broke off its answer") from None
        if not response.is_success:
            raise self._refusal(response, body.replace(key.encode(), b"***") if key else body)
        return body

    def _refusal(self, response: httpx2.Response, body: bytes) -> Exception:
        status = response.status_code
        if status in (401, 403):  # its words are left out, since they often quote part of the key
            return ModelError(f"{self._url}: access was refused ({status}); set {KEY_VARIABLE} to its key")
        if status in (404, 405) or status < 400:
            remedy = "check the model's name, and the URL, which usually ends in /v1"
            return ModelError(f"{self._url}: no model '{self._options.model}' there ({status}); {remedy}")
        words = " ".join(body.decode(errors="replace").split())[:200]
        pause = response.headers.get("Retry-After", "")
        return _NoAnswer(
            f"answered with status {status}" + (f" ({words})" if words else ""),
            passing=status in (408, 429) or status >= 500,
            pause=float(pause) if pause.isdecimal() else 0.0,
        )


def _route(base: str) -> httpx2.URL:
    try:
        url = httpx2.URL(base)
    except httpx2.InvalidURL as error:
        raise OptionsError(f"vlm.url: {error}; give an address such as http://localhost:8080/v1") from None
    return url.copy_with(path=url.path.rstrip("/").removesuffix(ROUTE) + ROUTE)


def _client(url: httpx2.URL, timeout: float) -> httpx2.Client:
    try:
        # A proxy from the environment would carry off what was meant for this machine.
        return httpx2.Client(timeout=timeout, trust_env=url.host not in THIS_MACHINE)
    except OSError as error:
        raise OptionsError(
            f"cannot load certificates ({error}); correct SSL_CERT_FILE, or unset it"
        ) from None
    except (ImportError, ValueError, httpx2.InvalidURL):  # its words may quote the proxy's password
        raise OptionsError(
            "the proxy in HTTP_PROXY, HTTPS_PROXY or ALL_PROXY cannot be used; "
            "correct or unset it, or for a socks5:// proxy run `pip install socksio`"
        ) from None


def _key() -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise OptionsError(f"{KEY_VARIABLE} holds a line break or a character beyond ASCII; copy it again")
    return key


def _request(picture: "Image", options: VlmOptions) -> dict[str, Any]:
    picture.save(png := io.BytesIO(), "PNG")
    address = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    content = [
        {"type": "image_url", "image_url": {"url": address}},
        {"type": "text", "text": options.prompt or PROMPTS[options.asked_markup]},
    ]
    request = {
        "model": options.model,
        "messages": [{"role": "user", "content": content}],
        "temperature": 0,
        "max_tokens": options.max_tokens,
    }
    # OTSL's tags are special tokens, which vLLM would drop. Hosted APIs refuse a field that they don't know.
    return request | ({"skip_special_tokens": False} if options.asked_markup == "otsl" else {})


def _body(response: httpx2.Response, deadline: float) -> bytes:
    """The client's own timeout starts afresh with each byte."""
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if time.monotonic() > deadline:
            raise TimeoutError
        if len(body) > LONGEST_REPLY:
            raise _NoAnswer(f"sent more than {LONGEST_REPLY:,} bytes", passing=False)
    return bytes(body)


def _content(body: bytes) -> str:
    try:
        choice = msgspec.json.decode(body, type=_Completion).choices[0]
    except (msgspec.DecodeError, ValueError, IndexError, RecursionError):
        raise UnusableReply("sent something other than a chat completion") from None
    if choice.finish_reason == "length":
        raise UnusableReply("was cut off at its limit of tokens (vlm.max_tokens)")
    return choice.message.content or ""
