"""What goes on a wire or in a file, and the Python client."""
