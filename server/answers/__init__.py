"""The answer to each request. One that returns None has sent its reply itself."""
