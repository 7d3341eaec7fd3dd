"""The model client: the only code that knows OpenAI's protocols."""

from righto.agent.model.client import DEFAULT_MODEL, Model
from righto.agent.model.errors import ModelError
from righto.agent.model.messages import Answer, Message, ToolCall

__all__ = ["DEFAULT_MODEL", "Answer", "Message", "Model", "ModelError", "ToolCall"]
