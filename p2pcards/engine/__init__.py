"""Runs a game: feeds its coroutine, and knows what each seat may see."""
