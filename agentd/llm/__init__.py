"""Local models: fetching, converting and running them."""
