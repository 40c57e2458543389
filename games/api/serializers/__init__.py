"""One serializer for each shape: it checks a request, writes an answer and describes both."""
