"""Computer commanders and other slow work, in processes that the server can kill."""
