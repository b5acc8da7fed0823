"""One HTTP request to one model, through pydantic-ai. Imported only when a model is asked."""

import asyncio
import re
from typing import TypeVar

import httpx2
from pydantic import BaseModel
from pydantic_ai import Agent, BinaryContent, NativeOutput, PromptedOutput, exceptions
from pydantic_ai.models import Model
from pydantic_ai.settings import ModelSettings
from pydantic_ai.usage import RunUsage

from earned.llm.failure import ModelFailureError
from earned.llm.prompt import Prompt
from earned.llm.tiers import PROVIDERS, Tier

Schema = TypeVar("Schema", bound=BaseModel)

MAX_REPLY_TOKENS = 8192
TEMPERATURE = 0.3
CONNECT_SECONDS = 10
DAILY = re.compile(r"per.?day|daily", re.IGNORECASE)
NEEDED_HEADERS = {
    "accept", "accept-encoding", "authorization", "content-length", "content-type", "host",
    "user-agent",
}  # fmt: skip
TOO_SLOW = "it took too long (EARNED_MODEL_DEADLINE allows more time)"
BLOCKED, CUT_OFF = "its reply was blocked by a filter", "its reply was cut off"
UNFINISHED = {"content_filter": BLOCKED, "length": CUT_OFF, "error": "it failed while replying"}


async def request(
    tier: Tier, prompt: Prompt, schema: type[Schema], usage: RunUsage, seconds: float
) -> Schema:
    """A whole reply that fits the schema, or `ModelFailureError`. Tokens are added to `usage`."""
    timeout = httpx2.Timeout(None, connect=CONNECT_SECONDS)  # The whole has a deadline.
    pictures = [BinaryContent(picture, media_type="image/jpeg") for picture in prompt.pictures]
    # What is meant for this machine must not go through a proxy.
    async with httpx2.AsyncClient(timeout=timeout, trust_env=not tier.is_loopback) as client:
        try:
            model = _model(tier, client)
            is_native = model.profile.get("supports_json_schema_output")
            options = ModelSettings(max_tokens=MAX_REPLY_TOKENS)
            if not model.profile.get("openai_supports_reasoning"):  # Those take no temperature.
                options["temperature"] = TEMPERATURE
            agent = Agent(
                model,
                output_type=NativeOutput(schema) if is_native else PromptedOutput(schema),
                instructions=prompt.instructions,
                model_settings=options,
                retries=0,
            )
            async with asyncio.timeout(seconds):
                result = await agent.run([prompt.text or "The pages:", *pictures], usage=usage)
        except TimeoutError:
            raise ModelFailureError(TOO_SLOW, retry=False) from None
        except Exception as error:  # A malformed reply can raise anything inside a vendor's SDK.
            raise _failure(error, tier) from error
    if reason := UNFINISHED.get(result.response.finish_reason or ""):
        raise ModelFailureError(reason)
    return result.output


def _model(tier: Tier, client: httpx2.AsyncClient) -> Model:
    if tier.provider == "gemini":
        from pydantic_ai.models.google import GoogleModel
        from pydantic_ai.providers.google import GoogleProvider

        google = GoogleProvider(api_key=tier.key, base_url=tier.url, http_client=client)
        return GoogleModel(tier.model, provider=google)

    from openai import AsyncOpenAI

    key = tier.key or "none"
    sdk = AsyncOpenAI(base_url=tier.url, api_key=key, http_client=client, max_retries=0)
    if tier.provider != "openai":
        sdk = sdk.with_options(set_default_headers={"Authorization": f"Bearer {key}"})
        client.event_hooks["request"].append(_drop_foreign_headers)
    if tier.provider == "openrouter":
        from pydantic_ai.models.openrouter import OpenRouterModel, OpenRouterModelSettings
        from pydantic_ai.providers.openrouter import OpenRouterProvider

        routing = OpenRouterModelSettings(openrouter_provider={"require_parameters": True})
        router = OpenRouterProvider(openai_client=sdk)
        return OpenRouterModel(tier.model, provider=router, settings=routing)
    if tier.provider == "ollama":
        from pydantic_ai.models.ollama import OllamaModel
        from pydantic_ai.providers.ollama import OllamaProvider

        return OllamaModel(tier.model, provider=OllamaProvider(openai_client=sdk))

    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai import OpenAIProvider

    profile = OpenAIModelProfile(
        supports_json_schema_output=True,
        openai_chat_supports_max_completion_tokens=tier.url == PROVIDERS["openai"].url,
    )
    return OpenAIChatModel(tier.model, provider=OpenAIProvider(openai_client=sdk), profile=profile)


async def _drop_foreign_headers(request: httpx2.Request) -> None:
    """OpenAI's SDK adds the account and headers in OPENAI_* variables, whoever it is talking to."""
    for name in set(request.headers) - NEEDED_HEADERS:
        del request.headers[name]


def _failure(error: Exception, tier: Tier) -> ModelFailureError:
    if reason := _refusal(error, tier):
        return ModelFailureError(reason, retry=False)
    match error:
        case exceptions.ModelRateLimitError():
            return ModelFailureError("it is rate limited", delay=error.retry_after)
        case exceptions.ModelHTTPError():
            reason = f"its server failed (HTTP {error.status_code})"
            return ModelFailureError(reason, delay=error.retry_after)
        case exceptions.ContentFilterError():
            return ModelFailureError(BLOCKED)
        case exceptions.OutputTokenLimitExceeded():
            return ModelFailureError(CUT_OFF)
        case exceptions.ModelConnectionError() | httpx2.TransportError():
            return ModelFailureError(f"{tier.host} could not be reached")
        case exceptions.UnexpectedModelBehavior():
            return ModelFailureError("its reply was empty or not in the form asked for")
    return ModelFailureError(f"its reply could not be used ({type(error).__name__})")


def _refusal(error: Exception, tier: Tier) -> str:
    """Why asking again would not help; empty if it might."""
    if not isinstance(error, exceptions.ModelHTTPError):
        return ""
    body = str(error.body)
    match error:
        case exceptions.ModelAuthenticationError():
            return f"its key was refused (check {tier.key_variable})"
        case _ if error.status_code == 429 and DAILY.search(body):
            return "its daily quota is used up"
        case exceptions.ModelQuotaExceededError():
            return "its account has no credit"
        case exceptions.ModelNotFoundError() if "data policy" in body:
            return "the account's privacy settings on OpenRouter rule out all of its providers"
        case exceptions.ModelNotFoundError():
            return "the server has no such model (check its name)"
        case exceptions.ModelContextWindowExceededError():
            return "the request is longer than its context"
    is_final = error.status_code < 500 and error.status_code not in (408, 429)
    return f"it refused the request (HTTP {error.status_code})" if is_final else ""
