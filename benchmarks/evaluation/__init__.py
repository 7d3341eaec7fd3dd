"""Conversations with a real model, judged by what was stored and shown. See docs/evaluation.md."""
