"""The fault run: real workers and a real Redis, under traffic, while everything goes wrong."""
