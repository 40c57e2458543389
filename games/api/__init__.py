"""The JSON API. A view reads a request, calls a service or selector, and responds."""
