"""A small model follows worked examples far better than it follows schemas and rules."""

from righto.agent.guiding.guide import Guide

__all__ = ["Guide"]
