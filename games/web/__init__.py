"""The site's pages. A view reads a request, calls a service or selector, and responds."""
