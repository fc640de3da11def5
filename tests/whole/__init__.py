"""The whole product: the real desk behind the real adapters, on real Redis."""
