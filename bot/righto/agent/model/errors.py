"""What went wrong with the model, in words that are safe to log and to show."""


class ModelError(Exception):
    """A failed request. `setting` is the one to look at; `passing` says a retry may help."""

    def __init__(
        self, cause: str, setting: str = "OPENAI_BASE_URL", *, passing: bool = False
    ) -> None:
        super().__init__(cause)
        self.setting = setting
        self.passing = passing


def refusal(status: int, body: str) -> ModelError:
    """Explain an HTTP error. The body is never quoted: it may repeat the key or the message."""
    said = body.lower()

    def error(cause: str, setting: str, passing: bool = False) -> ModelError:
        return ModelError(f"{cause} (HTTP {status})", setting, passing=passing)

    if status == 402 or "insufficient_quota" in said:
        return error("the model account is out of credit", "OPENAI_API_KEY")
    if status == 429:
        return error("the model's rate limit was reached", "OPENAI_API_KEY", passing=True)
    if any(sign in said for sign in ("--jinja", "--enable-auto-tool-choice", "support tools")):
        return error("the model or its server is not set up to call tools", "RIGHTO_MODEL")
    if status >= 500 or status == 408:
        return error("the model server failed", "OPENAI_BASE_URL", passing=True)
    if "reasoning_effort" in said or "reasoning.effort" in said or "v1/responses" in said:
        return error("the model does not work over this API", "RIGHTO_MODEL_API")
    if "model_not_found" in said or (status == 404 and "model" in said):
        return error("the server has no such model", "RIGHTO_MODEL")
    if status in (401, 403) or "api key" in said:
        return error("the model server refused the API key", "OPENAI_API_KEY")
    if status in (404, 405):
        return error("there is no model API at that address", "OPENAI_BASE_URL")
    if status == 413 or "context" in said:
        return error("the conversation is too long for the model", "RIGHTO_MODEL")
    return error("the model server refused the request", "RIGHTO_MODEL")


def broke_off() -> ModelError:
    return ModelError("the model's answer broke off", passing=True)
