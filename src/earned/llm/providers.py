"""One HTTP request to one model, through pydantic-ai. Imported only when a model is asked."""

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
BLOCKED, CUT_OFF = "its reply was blocked by a filter", "its reply was cut off"
UNFINISHED = {"content_filter": BLOCKED, "length": CUT_OFF, "error": "it failed while replying"}


async def request(tier: Tier, prompt: Prompt, schema: type[Schema], usage: RunUsage) -> Schema:
    """A whole reply that fits the schema, or `ModelFailureError`. Tokens are added to `usage`."""
    timeout = httpx2.Timeout(None, connect=CONNECT_SECONDS)  # The cascade keeps the deadline.
    pictures = [BinaryContent(picture, media_type="image/jpeg") for picture in prompt.pictures]
    # What is meant for this machine must not go through a proxy.
    async with httpx2.AsyncClient(timeout=timeout, trust_env=not tier.is_loopback) as client:
        try:
            model = _model(tier, client)
            is_native = model.profile.get("supports_json_schema_output")
            agent = Agent(
                model,
                output_type=NativeOutput(schema) if is_native else PromptedOutput(schema),
                instructions=prompt.instructions,
                model_settings=ModelSettings(max_tokens=MAX_REPLY_TOKENS, temperature=TEMPERATURE),
                retries=0,
            )
            result = await agent.run([prompt.text or "The pages:", *pictures], usage=usage)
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

    sdk = AsyncOpenAI(
        base_url=tier.url, api_key=tier.key or "none", http_client=client, max_retries=0
    )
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


def _failure(error: Exception, tier: Tier) -> ModelFailureError:
    match error:
        case exceptions.ModelHTTPError():
            return _http_failure(error, tier)
        case exceptions.ContentFilterError():
            return ModelFailureError(BLOCKED)
        case exceptions.OutputTokenLimitExceeded():
            return ModelFailureError(CUT_OFF)
        case exceptions.ModelConnectionError() | httpx2.TransportError():
            return ModelFailureError(f"{tier.host} could not be reached")
        case exceptions.UnexpectedModelBehavior():
            return ModelFailureError("its reply was empty or not in the form asked for")
    return ModelFailureError(f"its reply could not be used ({type(error).__name__})")


def _http_failure(error: exceptions.ModelHTTPError, tier: Tier) -> ModelFailureError:
    status, body = error.status_code, str(error.body)
    if status == 401 or "API_KEY_INVALID" in body:
        reason = f"its key was refused (check {tier.key_variable})"
    elif status == 429 and DAILY.search(body):
        reason = "its daily quota is used up"
    elif status == 402 or "insufficient_quota" in body:
        reason = "its account has no credit"
    elif status == 404:
        reason = "the server has no such model (check its name)"
    elif isinstance(error, exceptions.ModelContextWindowExceededError):
        reason = "the request is longer than its context"
    elif status < 500 and status not in (408, 429):
        reason = f"it refused the request (HTTP {status})"
    else:
        reason = "it is rate limited" if status == 429 else f"its server failed (HTTP {status})"
        return ModelFailureError(reason, delay=error.retry_after)
    return ModelFailureError(reason, retry=False)
